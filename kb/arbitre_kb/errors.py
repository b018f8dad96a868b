"""The one exception that users are meant to see."""


class ArbitreError(Exception):
    """A fault that the user can mend. Its message is one line that names the file and the cause."""


class RefusalError(ArbitreError):
    """One that the desk explains in French. Takes the message, then a name for its `reason`."""

    def __str__(self) -> str:
        return str(self.args[0])

    @property
    def reason(self) -> str:
        return str(self.args[1])
