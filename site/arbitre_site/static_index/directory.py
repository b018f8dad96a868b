"""Which games use which word: the table that spares a large library from loading every index."""

import sqlite3
from collections.abc import Sequence
from itertools import groupby

from arbitre_kb.index.fulltext import DIRECTORY, DIRECTORY_COLUMNS

FIRST_PLACE = ord("#")
"""A game and a column make one character, counted from this one."""

_PAST_SURROGATES = 0xE000


def shards(connection: sqlite3.Connection, numbers: Sequence[int]) -> dict[str, list[tuple[str, str]]]:
    """By initial: each word, with the places that hold it. `numbers` are those of the published games."""
    width = len(DIRECTORY_COLUMNS)
    # A game's number depends on the order of past builds, so its rank is published instead.
    places: dict[int, int | None] = {
        _PAST_SURROGATES + number * width + column: None
        for (number,) in connection.execute("select number from index_games")
        for column in range(width)
    }
    for rank, number in enumerate(numbers):
        for column in range(width):
            places[_PAST_SURROGATES + number * width + column] = FIRST_PLACE + rank * width + column
    connection.execute(
        f"create virtual table if not exists temp.word_uses using fts5vocab (main, {DIRECTORY}, instance)"
    )
    cases = " ".join(f"when '{name}' then {column}" for column, name in enumerate(DIRECTORY_COLUMNS))
    rows = connection.execute(
        f"select term, group_concat(char({_PAST_SURROGATES} + doc * {width} + case col {cases} end), '') "
        "from temp.word_uses where term < '{' group by term order by term"
    )
    words = [(word, "".join(sorted(held))) for word, uses in rows if (held := uses.translate(places))]
    return {initial: list(group) for initial, group in groupby(words, key=lambda row: row[0][0])}
