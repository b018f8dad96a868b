"""Find many names in a text at once, in time that does not grow with their number."""

import re
from collections.abc import Iterable, Iterator
from itertools import compress, count
from typing import Generic, TypeVar

from arbitre_ingest.french.words import WORD, Key, key, tokens

Value = TypeVar("Value")

_MAX_NAME_WORDS = 12
_WITHIN_A_NAME = re.compile(r"[ \u00a0\u202f'’-]{1,2}")


class Finder(Generic[Value]):
    def __init__(self, names: Iterable[tuple[str, Value]]) -> None:
        self._values: dict[Key, list[tuple[str, Value]]] = {}
        self._openings: set[Key] = set()
        for name, value in names:
            words = key(name)
            if 0 < len(words) <= _MAX_NAME_WORDS:
                self._values.setdefault(words, []).append((name, value))
                self._openings.update(words[:length] for length in range(1, len(words) + 1))
        self._firsts = {words[0] for words in self._values}

    def find(self, text: str) -> Iterator[tuple[int, int, list[tuple[str, Value]]]]:
        """Each start and end, with the names that fit there. From one start, the longest comes first."""
        words, edges = tokens(text)
        for first in compress(count(), map(self._firsts.__contains__, words)):
            found = []
            last, opening, unbroken = first, words[first : first + 1], True
            while opening in self._openings:
                if last > first and not _WITHIN_A_NAME.fullmatch(text, edges[2 * last - 1], edges[2 * last]):
                    unbroken = False
                if named := self._values.get(opening):
                    start, end = edges[2 * first], edges[2 * last + 1]
                    if not unbroken:
                        named = [pair for pair in named if _marks(pair[0]) == _marks(text[start:end])]
                    if named:
                        found.append((start, end, named))
                last += 1
                if last == len(words):
                    break
                opening = (*opening, words[last])
            yield from reversed(found)


def _marks(name: str) -> list[str]:
    """The punctuation between a name's words, which a mention must have too."""
    return [_WITHIN_A_NAME.sub("", gap) for gap in WORD.split(name)[1:-1]]
