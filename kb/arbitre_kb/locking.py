"""Taking turns between processes. The system frees the lock of one that is killed."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from arbitre_kb.errors import ArbitreError


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait until no other process is changing `path`. A hidden lock file stays beside it."""
    from filelock import FileLock  # slow to import

    with ExitStack() as held:
        try:
            held.enter_context(FileLock(path.with_name(f".{path.name}.lock")))
        except OSError as error:
            raise ArbitreError(f"{path}: cannot be written: {error.strerror}") from error
        yield


@contextmanager
def locked_folder(folder: Path) -> Iterator[None]:
    """The same for a folder's files. It leaves no file, where the system can lock a folder."""
    with ExitStack() as held:
        if not _lock_itself(folder, held):
            held.enter_context(locked(folder / "arbitre"))
        yield


def _lock_itself(folder: Path, held: ExitStack) -> bool:
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):  # network shares refuse
            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            return True
    return False
