"""The search index: one self-contained set of tables a game, so that no game affects another.

`prepare` is pure and runs in a worker. The other functions write what it made.

The index is made from the public tables alone. One of another layout is never read: it is made again.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from arbitre_kb.checksums import DecodingError, verified, with_checksum
from arbitre_kb.index import fulltext
from arbitre_kb.index.game_index import COLUMNS, GameIndex
from arbitre_kb.index.records import RECORD_COLUMNS, PassageRecord
from arbitre_kb.model import GameContent

VERSION = 5
"""Raise it when the same game would be indexed differently. A change of columns is noticed without it."""

_LAYOUT = " ".join([str(VERSION), *COLUMNS, *RECORD_COLUMNS])
_SELECT_PASSAGE = f"select {', '.join(RECORD_COLUMNS)}, checksum from index_passages where number = ?"


@dataclass(frozen=True, slots=True)
class Prepared:
    game: str
    directory: str
    """The game's row of the directory, one column a line: `publish` reads it faster here than from FTS5."""
    tables: list[str | bytes]
    passages: list[tuple[Any, ...]]
    fulltext: bytes


def create(connection: sqlite3.Connection) -> None:
    (others,) = connection.execute("select coalesce(max(rowid), 0) from sqlite_master").fetchone()
    connection.execute(
        "create table index_games (number integer primary key, game text not null unique, "
        f"directory text, directory_checksum, {', '.join(COLUMNS)}, checksum, "
        "fulltext blob, fulltext_checksum)"
    )
    connection.execute(
        f"create table index_passages (number integer primary key, {', '.join(RECORD_COLUMNS)}, checksum)"
    )
    fulltext.create(connection)
    connection.execute(
        "create table index_definitions as select sql from sqlite_master where rowid > ? and sql not null",
        (others,),
    )
    connection.execute("create table index_version as select ? as layout", (_LAYOUT,))


def is_current(connection: sqlite3.Connection) -> bool:
    if not connection.execute("select 1 from sqlite_master where name = 'index_version'").fetchone():
        return False
    if connection.execute("select * from index_version").fetchall() != [(_LAYOUT,)]:
        return False
    # A damaged letter in a column's name would otherwise pass for a mistake in a query.
    if connection.execute("select * from index_definitions except select sql from sqlite_master").fetchone():
        raise DecodingError("the definition of an index table has changed")
    return True


def drop(connection: sqlite3.Connection, kept: Collection[str] = ()) -> None:
    """Whatever its layout. Virtual tables go first, and take their own tables with them."""
    sql = (
        "select name from sqlite_master where type = 'table' and (name glob 'index_*' or name glob '*_fts') "
        "order by sql not like 'create virtual%'"
    )
    for (table,) in connection.execute(sql).fetchall():
        if table not in kept:
            connection.execute(f"drop table if exists [{table}]")


def prepare(content: GameContent) -> Prepared:
    # Searching imports this package too, and must not pay for the stemmer.
    from arbitre_kb.index.building import build

    words = defaultdict(list)
    for synonym in content.synonyms:
        words[synonym.word].append(synonym.other)
    index, passages, rows = build(content, words)
    directory = "\n".join(rows[fulltext.DIRECTORY][0])
    records = list(map(with_checksum, passages))
    return Prepared(content.game.id, directory, index.encode(), records, fulltext.pack(rows))


def _first_row(number: int) -> int:
    """A game's passages have consecutive row ids, from its own number shifted left."""
    return number << 32


def write(connection: sqlite3.Connection, prepared: Prepared) -> None:
    """Call this after the game's rows are inserted."""
    values = [
        prepared.game,
        *with_checksum([prepared.directory]),
        *with_checksum(prepared.tables),
        *with_checksum([prepared.fulltext]),
    ]
    cursor = connection.execute(f"insert into index_games values (null{', ?' * len(values)})", values)
    number = cursor.lastrowid or 0
    connection.executemany(
        f"insert into index_passages values (?{', ?' * len(RECORD_COLUMNS)}, ?)",
        [(row, *passage) for row, passage in enumerate(prepared.passages, _first_row(number))],
    )
    fulltext.insert(connection, prepared.game, number, prepared.fulltext)


def delete(connection: sqlite3.Connection, game: str) -> None:
    """Call this before the game's rows are deleted."""
    sql = "select number, fulltext, fulltext_checksum from index_games where game = ?"
    row = connection.execute(sql, (game,)).fetchone()
    if row is None:
        return
    number, (packed,) = row[0], verified(row[1:], "index_games")
    fulltext.remove(connection, game, number, packed)
    connection.execute(
        "delete from index_passages where number >= ? and number < ?",
        (_first_row(number), _first_row(number + 1)),
    )
    connection.execute("delete from index_games where number = ?", (number,))


def finish(connection: sqlite3.Connection) -> None:
    fulltext.tidy(connection)


def load(connection: sqlite3.Connection, game: str) -> GameIndex | None:
    sql = f"select number, {', '.join(COLUMNS)}, checksum from index_games where game = ?"
    row = connection.execute(sql, (game,)).fetchone()
    return GameIndex.decode(game, row[0], verified(row[1:], "index_games")) if row else None


def load_directory(connection: sqlite3.Connection, game: str) -> list[str]:
    """By column of the directory: the game's words, sorted, between spaces."""
    sql = "select directory, directory_checksum from index_games where game = ?"
    (lines,) = verified(connection.execute(sql, (game,)).fetchone(), "index_games")
    return str(lines).split("\n")


def load_passage(connection: sqlite3.Connection, index: GameIndex, passage: int) -> PassageRecord:
    row = connection.execute(_SELECT_PASSAGE, (_first_row(index.number) + passage,)).fetchone()
    return PassageRecord(verified(row, "index_passages"))
