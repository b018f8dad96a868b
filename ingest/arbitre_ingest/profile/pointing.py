"""game.toml points into a text by a few words, so that its entries survive a re-extraction."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from arbitre_kb.folding import plain

BRACKETED = re.compile(r"\[([^\[\]]+)\]")
"""In « words [part] words », the entry acts on the part alone."""
_WORD = re.compile(r"[^\W_]+")
_ELLIPSIS = re.compile(r"…|\.\.\.")


class Place(NamedTuple):
    """From an offset in one text to an offset in the same or a later one."""

    first: int
    start: int
    last: int
    end: int


class Lost(Exception):
    """Words that point nowhere, or at several places."""


class Pointer:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    @cached_property
    def _index(self) -> tuple[str, list[int], list[int]]:
        """All the folded words between spaces; where each text that has any starts, and its number."""
        folded = [(number, words) for number, text in enumerate(self._texts) if (words := plain(text))]
        starts = list(accumulate((len(words) + 1 for _, words in folded), initial=1))
        return f" {' '.join(words for _, words in folded)} ", starts, [number for number, _ in folded]

    def _word_at(self, offset: int) -> tuple[int, int, int]:
        """The number of a text and the span in it of the word at an offset of the folded words."""
        _, starts, numbers = self._index
        index = bisect_right(starts, offset) - 1
        end, span = starts[index], (0, 0)
        for word in _WORD.finditer(self._texts[numbers[index]]):
            end, span = end + len(plain(word[0])) + 1, word.span()
            if end > offset:
                break
        return numbers[index], *span

    def holds(self, phrase: str) -> bool:
        return f" {plain(phrase)} " in self._index[0]

    def every(self, phrase: str) -> list[Place]:
        """In `A … B`, each B counts, from the nearest A before it."""
        folded = self._index[0]
        *openings, closing = [f" {words} " for part in _ELLIPSIS.split(phrase) if (words := plain(part))]
        found = []
        at = folded.find(closing)
        while at >= 0:
            start = at
            for opening in reversed(openings):
                start = folded.rfind(opening, 0, start + 1)
            if start >= 0:
                first = self._word_at(start + 1)
                last = self._word_at(at + len(closing) - 2)
                found.append(Place(first[0], first[1], last[0], last[2]))
            at = folded.find(closing, at + 1)
        return found

    def one(self, phrase: str) -> Place:
        found = self.every(phrase)
        if not found:
            raise Lost(f"« {phrase} » is not in the document")
        if len(found) > 1:
            raise Lost(f"« {phrase} » stands {len(found)} times in the document: add a few words")
        return found[0]
