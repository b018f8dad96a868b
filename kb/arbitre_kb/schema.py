"""The public tables of kb.db, made from the dataclasses of `model.py`, and the way between the two."""

import json
import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import MISSING, Field, dataclass, fields
from functools import cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from arbitre_kb.checksums import DecodingError
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Game, GameContent

APPLICATION_ID = int.from_bytes(b"Arbt", "big")
FORMAT_VERSION = 2

_GAME_PARTS: dict[type, str] = {
    get_args(part.type)[0]: part.name for part in fields(GameContent) if part.name != "game"
}
TABLES: dict[type, str] = {Game: "games", **_GAME_PARTS}

_FOREIGN_KEYS = {
    "game": "games",
    "card": "cards",
    **dict.fromkeys(("document", "superseded_by"), "documents"),
    **dict.fromkeys(("parent", "rule", "source", "target", "old", "new"), "rules"),
}
_INDEXED = ("game", "document", "parent", "rule", "source", "target")
_SQL_TYPES = {int: "INTEGER", bool: "INTEGER", float: "REAL", bytes: "BLOB"}

Row = TypeVar("Row")


def _tuple(stored: str) -> tuple[Any, ...]:
    if stored == "[]":
        return ()
    return tuple(tuple(item) if isinstance(item, list) else item for item in json.loads(stored))


def _json(value: object) -> str:
    return "[]" if value == () else json.dumps(value, ensure_ascii=False)


_DECODERS: dict[type, Callable[[Any], Any]] = {tuple: _tuple, dict: json.loads, list: json.loads, bool: bool}
_ENCODERS: dict[type, Callable[[Any], Any]] = {tuple: _json, dict: _json, list: _json}


@dataclass(frozen=True, slots=True)
class _Column:
    name: str
    kind: type
    default: object
    """MISSING for a field without one, which the table has had from its first release."""

    def definition(self) -> str:
        primary_key = " PRIMARY KEY" if self.name == "id" else ""
        references = f" REFERENCES [{_FOREIGN_KEYS[self.name]}]([id])" if self.name in _FOREIGN_KEYS else ""
        return f"[{self.name}] {_SQL_TYPES.get(self.kind, 'TEXT')}{primary_key}{references}"


def _plain_type(annotation: Any) -> type:
    """`int` for `int | None`, `str` for `Literal["fr", "en"]`, `tuple` for `tuple[str, ...]`."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return _plain_type(next(each for each in arguments if each is not NoneType))
    kind: type = type(arguments[0]) if origin is Literal else origin or annotation
    return kind


def _default(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()


@cache
def _columns(model: type) -> tuple[_Column, ...]:
    return tuple(_Column(field.name, _plain_type(field.type), _default(field)) for field in fields(model))


@cache
def columns(model: type) -> tuple[str, ...]:
    return tuple(column.name for column in _columns(model))


@cache
def _column_list(model: type) -> str:
    # Not double quotes: between those, SQLite takes an unknown column for a string.
    return ", ".join(f"[{name}]" for name in columns(model))


def _stored_columns(connection: sqlite3.Connection, table: str) -> set[str]:
    return {name for _, name, *_ in connection.execute(f"pragma table_info([{table}])")}


def is_complete(connection: sqlite3.Connection) -> bool:
    """Whether the database has every table and column of the model."""
    return all(_stored_columns(connection, table) >= set(columns(model)) for model, table in TABLES.items())


def create_tables(connection: sqlite3.Connection) -> None:
    """Add the tables and columns that the database lacks. The rows that it has take the defaults."""
    for model, table in TABLES.items():
        if stored := _stored_columns(connection, table):
            for column in _columns(model):
                if column.name not in stored:
                    _add_column(connection, table, column)
        else:
            definitions = ",\n   ".join(column.definition() for column in _columns(model))
            connection.execute(f"CREATE TABLE [{table}] (\n   {definitions}\n)")
        for name in (each for each in _INDEXED if each in columns(model)):
            key = [name, "position"] if name == "document" and "position" in columns(model) else [name]
            connection.execute(
                f"CREATE INDEX IF NOT EXISTS [idx_{table}_{'_'.join(key)}] ON [{table}] ({', '.join(key)})"
            )
    connection.execute(f"pragma application_id = {APPLICATION_ID}")
    connection.execute(f"pragma user_version = {FORMAT_VERSION}")


def _add_column(connection: sqlite3.Connection, table: str, column: _Column) -> None:
    if column.default is MISSING:
        raise DecodingError(f"{table} has lost its column {column.name}")
    connection.execute(f"alter table [{table}] add column {column.definition()}")
    if column.default is not None:
        encode = _ENCODERS.get(column.kind)
        value = encode(column.default) if encode else column.default
        connection.execute(f"update [{table}] set [{column.name}] = ?", (value,))


def _convert(model: type, rows: list[list[Any]], converters: dict[type, Callable[[Any], Any]]) -> None:
    for place, column in enumerate(_columns(model)):
        if convert := converters.get(column.kind):
            for row in rows:
                if row[place] is not None:
                    row[place] = convert(row[place])


def _encoded(model: type, rows: Iterable[Any]) -> list[list[Any]]:
    read: Callable[[Any], tuple[Any, ...]] = attrgetter(*columns(model))
    values = [list(read(row)) for row in rows]
    _convert(model, values, _ENCODERS)
    return values


GameRows = dict[type, list[list[Any]]]


def game_rows(content: GameContent) -> GameRows:
    """A game as plain values, which pass between processes much faster than dataclasses."""
    parts = {model: _encoded(model, getattr(content, table)) for model, table in _GAME_PARTS.items()}
    return {Game: _encoded(Game, [content.game]), **parts}


def _insert_values(connection: sqlite3.Connection, model: type, values: list[list[Any]]) -> None:
    marks = ", ".join("?" * len(columns(model)))
    connection.executemany(f"insert into {TABLES[model]} ({_column_list(model)}) values ({marks})", values)


def insert(connection: sqlite3.Connection, model: type[Row], rows: Iterable[Row]) -> None:
    _insert_values(connection, model, _encoded(model, rows))


def insert_game(connection: sqlite3.Connection, rows: GameRows) -> None:
    for model, values in rows.items():
        _insert_values(connection, model, values)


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
    try:
        _convert(kind, rows, _DECODERS)
    except (ValueError, TypeError) as error:
        raise DecodingError(f"invalid JSON in {TABLES[kind]}") from error
    return [model(*row) for row in rows]


def load_game(connection: sqlite3.Connection, game: str) -> GameContent:
    found = select(connection, Game, "id = ?", game)
    if not found:
        raise ArbitreError(f"unknown game {game!r}")
    parts: dict[str, list[Any]] = {
        table: select(connection, model, "game = ?", game) for model, table in _GAME_PARTS.items()
    }
    return GameContent(found[0], **parts)
