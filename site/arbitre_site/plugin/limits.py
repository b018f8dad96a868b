"""What a visitor's SQL may cost, beside the time that Datasette limits, and what it may not read."""

import sqlite3
from typing import Any

MAX_VALUE_BYTES = 500_000
MAX_REPLY_BYTES = 5_000_000
MAX_COLUMNS = 100
MAX_SQL_BYTES = 10_000

_NUMBER_BYTES = 8
_MACHINE_PATHS = {("pragma_database_list", "file"), ("build_sources", "recipe")}


def _authorise(action: int, table: str | None, column: str | None, *_: str | None) -> int:
    is_path = action == sqlite3.SQLITE_READ and ((table or "").lower(), column) in _MACHINE_PATHS
    return sqlite3.SQLITE_IGNORE if is_path else sqlite3.SQLITE_OK


def restrict(connection: sqlite3.Connection) -> None:
    connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)
    connection.setlimit(sqlite3.SQLITE_LIMIT_COLUMN, MAX_COLUMNS)
    connection.setlimit(sqlite3.SQLITE_LIMIT_SQL_LENGTH, MAX_SQL_BYTES)
    connection.set_authorizer(_authorise)


class CountedRows:
    """A row factory for one query, which it stops once the rows are too large together."""

    def __init__(self) -> None:
        self._size = 0

    def __call__(self, cursor: sqlite3.Cursor, values: tuple[Any, ...]) -> sqlite3.Row:
        self._size += sum(len(value) if isinstance(value, str | bytes) else _NUMBER_BYTES for value in values)
        if self._size > MAX_REPLY_BYTES:
            raise sqlite3.OperationalError(
                f"the reply is over {MAX_REPLY_BYTES // 1_000_000} MB: ask for fewer rows or columns"
            )
        return sqlite3.Row(cursor, values)
