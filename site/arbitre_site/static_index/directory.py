"""Which games use which word: the table that spares a large library from loading every index.

It is written at every publication, so Python only cuts it by initial. The browser sorts what it fetches.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Sequence

from arbitre_kb.index import load_directory

_SAME_INITIAL = re.compile(r" (?:[0-9][^ ]*+(?: [0-9][^ ]*+)*+|([a-z])[^ ]*+(?: \1[^ ]*+)*+)")


def shards(connection: sqlite3.Connection, games: Sequence[str]) -> dict[str, list[tuple[str, int, str]]]:
    """By initial, `0` for any digit: a game, a column of the directory, and its words with that initial."""
    found = defaultdict(list)
    for game in games:
        for column, words in enumerate(load_directory(connection, game)):
            for run in _SAME_INITIAL.finditer(f" {words}"):
                found[run[1] or "0"].append((game, column, run[0]))
    return dict(sorted(found.items()))
