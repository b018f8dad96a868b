"""The games of one build: their indexes, cached, and which of them are worth searching for a query."""

import math
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Sequence

from arbitre_kb.analysis.wordlists import base_forms, folded_function_words, light_words
from arbitre_kb.database import Snapshot, Stamp
from arbitre_kb.index import load
from arbitre_kb.index.fulltext import DIRECTORY, DIRECTORY_COLUMNS
from arbitre_kb.index.game_index import GameIndex
from arbitre_search.query import Word

FEW_GAMES = 12
"""Up to this many games are all searched. In a larger library, the directory chooses as many."""

_CACHED_WORDS = 250_000
_MOST_WORDS = 16
_MOST_BASE_FORMS = 6
_COLUMN_WORTH = dict(zip(DIRECTORY_COLUMNS, (1.5, 1.2, 1.0), strict=True))


class Indexes:
    """The indexes used last, up to a total size. Threads share them, and none ever changes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._cached: OrderedDict[tuple[Stamp, str], GameIndex] = OrderedDict()
        self._size = 0

    def get(self, connection: Snapshot, game: str) -> GameIndex | None:
        name = connection.stamp, game
        with self._lock:
            if name in self._cached:
                self._cached.move_to_end(name)
                return self._cached[name]
        index = load(connection, game)
        with self._lock:
            if index and name not in self._cached:
                self._cached[name] = index
                self._size += _size(index)
                while self._size > _CACHED_WORDS and len(self._cached) > 1:
                    self._size -= _size(self._cached.popitem(last=False)[1])
        return index


def _size(index: GameIndex) -> int:
    """In words of the vocabulary, each of which takes about as much memory as 25 of the text."""
    return len(index.uses) + len(index.word_stream) // 25 + 100


def _games_with(connection: Snapshot, expression: str) -> dict[int, float]:
    sql = f"select rowid from {DIRECTORY} where {DIRECTORY} match ?"
    return {
        number: worth
        for column, worth in reversed(_COLUMN_WORTH.items())
        for (number,) in connection.execute(sql, (f"{column} : ({expression})",))
    }


def _any_of(words: Sequence[str]) -> str:
    return " OR ".join(f'"{word}"' for word in words)


def _near(connection: Snapshot, folded: str) -> list[str]:
    from rapidfuzz import distance, process  # slow to import

    sql = "select term from index_vocabulary where term >= ? and term < ?"
    words = [word for (word,) in connection.execute(sql, (folded[:2], folded[:2] + "\uffff"))]
    return [
        word for word, _, _ in process.extract(folded, words, scorer=distance.OSA.distance, score_cutoff=2)
    ]


def _games_for(connection: Snapshot, word: Word, unfinished: bool) -> dict[int, float]:
    folded = word.folded.replace(".", " ").split()[0]
    if (word.prefix or unfinished) and len(folded) > 2:
        return _games_with(connection, f'"{folded}" *')
    found = _games_with(connection, _any_of([folded, *list(base_forms(folded))[:_MOST_BASE_FORMS]]))
    if not found and len(folded) > 3 and (near := _near(connection, folded)):
        return _games_with(connection, _any_of(near))
    return found


def likely_games(connection: Snapshot, words: Sequence[Word], most: int, typing: bool = False) -> list[str]:
    """The games that use the query's rarest words most prominently, the likeliest first."""
    sql = "select game from index_games order by game limit ?"
    first = [game for (game,) in connection.execute(sql, (max(most, FEW_GAMES + 1),))]
    usable = [word for word in words if word.folded.isascii() and word.folded.replace(".", "").isalnum()]
    content = [
        word for word in usable if word.folded not in folded_function_words() | light_words()
    ] or usable
    if len(first) <= FEW_GAMES or not content:
        return first[: max(most, FEW_GAMES)]
    (games,) = connection.execute("select count(*) from games").fetchone()
    scores: dict[int, float] = defaultdict(float)
    distinct = {word.folded: word for word in content}.values()
    for word in sorted(distinct, key=lambda each: -len(each.folded))[:_MOST_WORDS]:
        found = _games_for(connection, word, typing and word is words[-1])
        rarity = math.log(1.5 + games / (len(found) + 1))
        for number, worth in found.items():
            scores[number] += rarity * worth
    names = dict(connection.execute("select number, game from index_games order by game"))
    return [names[each] for each in sorted(scores, key=lambda each: (-scores[each], names[each]))[:most]]
