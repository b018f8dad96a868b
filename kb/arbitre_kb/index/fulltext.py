"""The FTS5 tables: three for Datasette's table search, and a directory of which game uses which word.

They hold analysed text, not their content table's. FTS5 can only forget a row if it is told exactly
what it indexed, so that text is kept, packed, beside the game's index.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterator

FullText = dict[str, list[list[str]]]
"""By table, the analysed columns of each of a game's rows."""

SEARCHED_COLUMNS = {
    "rules": ("number", "title", "text"),
    "terms": ("name", "aliases", "definition"),
    "cards": ("name", "aliases", "type", "fields", "text"),
}
DIRECTORY = "index_directory"
DIRECTORY_COLUMNS = ("named", "frequent", "rare")
_PAGES_MERGED = 64


def create(connection: sqlite3.Connection) -> None:
    for table, columns in SEARCHED_COLUMNS.items():
        connection.execute(
            f'CREATE VIRTUAL TABLE "{table}_fts" USING FTS5 ({", ".join(columns)}, '
            f"""tokenize="unicode61 tokenchars '.'", content="{table}")"""
        )
    connection.execute(
        f"create virtual table {DIRECTORY} using fts5 "
        f"({', '.join(DIRECTORY_COLUMNS)}, content='', detail=column, columnsize=0)"
    )
    connection.execute(f"create virtual table index_vocabulary using fts5vocab ({DIRECTORY}, row)")


def pack(rows: FullText) -> bytes:
    return zlib.compress(json.dumps(rows).encode(), 1)


def _tables(
    connection: sqlite3.Connection, game: str, number: int, packed: bytes
) -> Iterator[tuple[str, tuple[str, ...], list[list[object]]]]:
    rows: FullText = json.loads(zlib.decompress(packed))
    for table, columns in SEARCHED_COLUMNS.items():
        rowids = connection.execute(f"select rowid from {table} where game = ? order by rowid", (game,))
        yield (
            f"{table}_fts",
            columns,
            [[*rowid, *row] for rowid, row in zip(rowids, rows[table], strict=True)],
        )
    yield DIRECTORY, DIRECTORY_COLUMNS, [[number, *row] for row in rows[DIRECTORY]]


def insert(connection: sqlite3.Connection, game: str, number: int, packed: bytes) -> None:
    for table, columns, rows in _tables(connection, game, number, packed):
        sql = f"insert into {table} (rowid, {', '.join(columns)}) values (?{', ?' * len(columns)})"
        connection.executemany(sql, rows)


def remove(connection: sqlite3.Connection, game: str, number: int, packed: bytes) -> None:
    for table, columns, rows in _tables(connection, game, number, packed):
        marks = ", ?" * len(columns)
        sql = f"insert into {table} ({table}, rowid, {', '.join(columns)}) values ('delete', ?{marks})"
        connection.executemany(sql, rows)


def tidy(connection: sqlite3.Connection) -> None:
    """A bounded share of the merging that `optimize` would do, whose cost grows with the library."""
    for table in (*(f"{name}_fts" for name in SEARCHED_COLUMNS), DIRECTORY):
        connection.execute(f"insert into {table} ({table}, rank) values ('merge', ?)", (_PAGES_MERGED,))
