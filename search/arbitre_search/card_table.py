"""A game's cards by field and by value, for the conditions of `fields.py`."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from arbitre_kb.cards.fields import field_keys, members, number
from arbitre_kb.folding import plain
from arbitre_kb.index import load_passage
from arbitre_kb.index.game_index import CARD, GameIndex

PLURAL_ENDING = re.compile(r"(?<=[a-z]{3})[sx](?= |$)")
_NAME, _TYPE = "nom", "type"

Directory = dict[str, dict[str, list[str]]]
"""By game, then by the name to suggest for a field: the keys that a query may call it by."""


class Value(NamedTuple):
    members: list[str]
    """As `comparable` writes them. A value that is no list has one."""
    number: float | None
    cards: list[int]


class CardTable(NamedTuple):
    passages: list[list[int]]
    """By card."""
    columns: dict[str, list[Value]]
    """By the name to suggest for a field."""


def comparable(text: str) -> str:
    """Without case, accents, punctuation or plurals."""
    return PLURAL_ENDING.sub("", plain(text))


def _suggested(name: str) -> str:
    return _TYPE if plain(name) == _TYPE else re.sub(r"\W+", "_", name).strip("_")


def field_directory(connection: sqlite3.Connection) -> Directory:
    names = """
        select game, ? from cards union all select game, ? from cards where type notnull
        union all select game, key from cards, json_each(fields)
    """
    found: Directory = defaultdict(dict)
    for game, name in sorted(connection.execute(f"select distinct * from ({names})", (_NAME, _TYPE))):
        if plain(name):
            found[game][_suggested(name)] = [_NAME, "name"] if name == _NAME else field_keys(name)
    return dict(found)


def card_table(connection: sqlite3.Connection, index: GameIndex) -> CardTable:
    passages: dict[str | None, list[int]] = defaultdict(list)
    for passage, flags in enumerate(index.flags):
        if flags & CARD:
            passages[load_passage(connection, index, passage).entry].append(passage)
    sql = "select id, name, type, fields from cards where game = ? order by rowid"
    cards = connection.execute(sql, (index.game,)).fetchall()
    holders: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for place, (_, name, kind, fields) in enumerate(cards):
        for field, value in {_NAME: name, _TYPE: kind, **json.loads(fields)}.items():
            if value:
                holders[field][value].append(place)
    columns: dict[str, list[Value]] = defaultdict(list)
    for field, values in holders.items():
        columns[_suggested(field)] += _values(values)
    return CardTable([passages[card] for card, *_ in cards], dict(columns))


def _values(holders: dict[str, list[int]]) -> Iterator[Value]:
    for value, cards in holders.items():
        yield Value(list(filter(None, map(comparable, members(value)))), number(value), cards)
