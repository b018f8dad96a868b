"""The one shape that JSON, YAML and spreadsheets are parsed to."""

from collections.abc import Iterable
from typing import TypeAlias

Value: TypeAlias = "str | list[Value] | Fields"
"""Every scalar stays as it was typed: rule 4.10 is not rule 4.1."""


class Fields(dict[str, Value]):
    """An object, or a row under its header."""

    __slots__ = ("line",)

    def __init__(self, pairs: Iterable[tuple[str, Value]] = (), line: int | None = None) -> None:
        """A name that comes twice keeps both of its values."""
        super().__init__()
        self.line = line
        repeated: dict[str, list[Value]] = {}
        for name, value in pairs:
            if name in self:
                repeated.setdefault(name, [self[name]]).append(value)
            self[name] = value
        for name, values in repeated.items():
            self[name] = [value for value in values if value]

    def text(self, name: str | None) -> str:
        value = self.get(name) if name is not None else None
        return value.strip() if isinstance(value, str) else ""
