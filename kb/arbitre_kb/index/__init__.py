"""The search index: one self-contained set of tables a game, so that no game affects another.

`prepare` is pure and runs in a worker. The other functions write what it made.
"""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from arbitre_kb.index import fulltext
from arbitre_kb.index.game_index import COLUMNS, GameIndex
from arbitre_kb.index.records import RECORD_COLUMNS, PassageRecord
from arbitre_kb.model import GameContent

_SELECT_PASSAGE = f"select {', '.join(RECORD_COLUMNS)} from index_passages where number = ?"


@dataclass(frozen=True, slots=True)
class Prepared:
    game: str
    directory: str
    """The game's row of the directory, one column a line: `publish` reads it faster here than from FTS5."""
    tables: list[str | bytes]
    passages: list[tuple[Any, ...]]
    fulltext: bytes


def create(connection: sqlite3.Connection) -> None:
    connection.execute(
        "create table index_games (number integer primary key, game text not null unique, "
        f"directory text, {', '.join(COLUMNS)}, fulltext blob)"
    )
    connection.execute(
        f"create table index_passages (number integer primary key, {', '.join(RECORD_COLUMNS)})"
    )
    fulltext.create(connection)


def prepare(content: GameContent, words: Mapping[str, Sequence[str]]) -> Prepared:
    """Index one game. `words` are the user's additions to the word list."""
    # Searching imports this package too, and must not pay for the stemmer.
    from arbitre_kb.index.building import build

    index, passages, rows = build(content, words)
    directory = "\n".join(rows[fulltext.DIRECTORY][0])
    return Prepared(content.game.id, directory, index.encode(), passages, fulltext.pack(rows))


def _first_row(number: int) -> int:
    """A game's passages have consecutive row ids, from its own number shifted left."""
    return number << 32


def write(connection: sqlite3.Connection, prepared: Prepared) -> None:
    """Call this after the game's rows are inserted."""
    values = [prepared.game, prepared.directory, *prepared.tables, prepared.fulltext]
    cursor = connection.execute(f"insert into index_games values (null{', ?' * len(values)})", values)
    number = cursor.lastrowid or 0
    connection.executemany(
        f"insert into index_passages values (?{', ?' * len(RECORD_COLUMNS)})",
        [(row, *passage) for row, passage in enumerate(prepared.passages, _first_row(number))],
    )
    fulltext.insert(connection, prepared.game, number, prepared.fulltext)


def delete(connection: sqlite3.Connection, game: str) -> None:
    """Call this before the game's rows are deleted."""
    row = connection.execute("select number, fulltext from index_games where game = ?", (game,)).fetchone()
    if row is None:
        return
    number, packed = row
    fulltext.remove(connection, game, number, packed)
    connection.execute(
        "delete from index_passages where number >= ? and number < ?",
        (_first_row(number), _first_row(number + 1)),
    )
    connection.execute("delete from index_games where number = ?", (number,))


def finish(connection: sqlite3.Connection) -> None:
    fulltext.tidy(connection)


def load(connection: sqlite3.Connection, game: str) -> GameIndex | None:
    sql = f"select number, {', '.join(COLUMNS)} from index_games where game = ?"
    row = connection.execute(sql, (game,)).fetchone()
    return GameIndex.decode(game, row[0], row[1:]) if row else None


def load_directory(connection: sqlite3.Connection, game: str) -> list[str]:
    """By column of the directory: the game's words, sorted, between spaces."""
    (lines,) = connection.execute("select directory from index_games where game = ?", (game,)).fetchone()
    return str(lines).split("\n")


def load_passage(connection: sqlite3.Connection, index: GameIndex, passage: int) -> PassageRecord:
    return PassageRecord(
        connection.execute(_SELECT_PASSAGE, (_first_row(index.number) + passage,)).fetchone()
    )
