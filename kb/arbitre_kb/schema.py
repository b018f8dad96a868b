"""The public tables of kb.db, and the way between their rows and the dataclasses."""

import json
import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import (
    Address,
    Amendment,
    Card,
    Change,
    Document,
    Finding,
    Game,
    GameContent,
    Ref,
    Rule,
    Term,
)

APPLICATION_ID = int.from_bytes(b"Arbt", "big")
FORMAT_VERSION = 1

TABLES: dict[type, str] = {
    Game: "games",
    Document: "documents",
    Rule: "rules",
    Term: "terms",
    Card: "cards",
    Ref: "refs",
    Amendment: "amendments",
    Address: "addresses",
    Change: "changes",
    Finding: "findings",
}
_GAME_PARTS = {model: table for model, table in TABLES.items() if model is not Game}

_INTEGERS = {"position", "page", "line", "start", "end", "guessed"}
_LINKS = {
    "game": "games",
    "document": "documents",
    "superseded_by": "documents",
    **dict.fromkeys(("parent", "rule", "source", "target", "old", "new"), "rules"),
}
_INDEXES: dict[str, list[tuple[str, ...]]] = {
    "rules": [("document", "position"), ("parent",)],
    "refs": [("source",), ("target",)],
    "amendments": [("source",), ("target",)],
    "terms": [("rule",)],
    "cards": [("rule",)],
}


def _tuple(stored: str) -> tuple[Any, ...]:
    if stored == "[]":
        return ()
    return tuple(tuple(item) if isinstance(item, list) else item for item in json.loads(stored))


_JSON: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("cells", "aliases", "old_marks", "new_marks"), _tuple),
    "fields": json.loads,
}
_DECODERS: dict[str, Callable[[Any], Any]] = {**_JSON, "guessed": bool}

Row = TypeVar("Row")


@cache
def columns(model: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(model))


@cache
def _column_list(model: type) -> str:
    return ", ".join(f'"{name}"' for name in columns(model))


def create_tables(connection: sqlite3.Connection) -> None:
    import sqlite_utils  # slow to import, and only a build needs it

    database = sqlite_utils.Database(connection, execute_plugins=False)
    for model, name in TABLES.items():
        names = columns(model)
        table = database.create_table(
            name,
            {column: int if column in _INTEGERS else str for column in names},
            pk="id" if "id" in names else None,
            foreign_keys=[(column, _LINKS[column], "id") for column in names if column in _LINKS],
        )
        for index in _INDEXES.get(name, []):
            table.create_index(index)
        if "game" in names:
            table.create_index(["game"])
    connection.execute(f"pragma application_id = {APPLICATION_ID}")
    connection.execute(f"pragma user_version = {FORMAT_VERSION}")


def _encoded(model: type, rows: Iterable[Any]) -> list[list[Any]]:
    names = columns(model)
    read: Callable[[Any], tuple[Any, ...]] = attrgetter(*names)
    values = [list(read(row)) for row in rows]
    for place, name in enumerate(names):
        if name in _JSON:
            for row in values:
                row[place] = "[]" if row[place] == () else json.dumps(row[place], ensure_ascii=False)
    return values


GameRows = dict[type, list[list[Any]]]


def game_rows(content: GameContent) -> GameRows:
    """A game as plain values, which pass between processes much faster than dataclasses."""
    parts = {model: _encoded(model, getattr(content, table)) for model, table in _GAME_PARTS.items()}
    return {Game: _encoded(Game, [content.game]), **parts}


def insert_game(connection: sqlite3.Connection, rows: GameRows) -> None:
    for model, values in rows.items():
        marks = ", ".join("?" * len(columns(model)))
        connection.executemany(
            f"insert into {TABLES[model]} ({_column_list(model)}) values ({marks})", values
        )


def delete_game(connection: sqlite3.Connection, game: str) -> None:
    for table in _GAME_PARTS.values():
        connection.execute(f"delete from {table} where game = ?", (game,))
    connection.execute("delete from games where id = ?", (game,))


def select(
    connection: sqlite3.Connection, model: type[Row], where: str = "1", *arguments: object
) -> list[Row]:
    """The rows that match an SQL condition, in the order of their insertion."""
    kind: type = model
    sql = f"select {_column_list(kind)} from {TABLES[kind]} where {where} order by rowid"
    rows = [list(row) for row in connection.execute(sql, arguments)]
    for place, name in enumerate(columns(kind)):
        if decode := _DECODERS.get(name):
            for row in rows:
                row[place] = decode(row[place])
    return [model(*row) for row in rows]


def load_game(connection: sqlite3.Connection, game: str) -> GameContent:
    found = select(connection, Game, "id = ?", game)
    if not found:
        raise ArbitreError(f"unknown game {game!r}")
    parts: dict[str, list[Any]] = {
        table: select(connection, model, "game = ?", game) for model, table in _GAME_PARTS.items()
    }
    return GameContent(found[0], **parts)
