"""game.toml points into a text by a few words, so that its entries survive a re-extraction."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from arbitre_kb.folding import plain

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
    def _index(self) -> tuple[str, list[int], list[tuple[int, int, int]]]:
        words, starts, places, length = [], [], [], 0
        for number, text in enumerate(self._texts):
            for match in _WORD.finditer(text):
                word = match[0].lower() if match[0].isascii() else plain(match[0])
                words.append(word)
                starts.append(length)
                places.append((number, *match.span()))
                length += len(word) + 1
        return f" {' '.join(words)} ", starts, places

    def every(self, phrase: str) -> list[Place]:
        """In `A … B`, each B counts, from the nearest A before it."""
        folded, starts, places = self._index
        *openings, closing = [f" {words} " for part in _ELLIPSIS.split(phrase) if (words := plain(part))]
        found = []
        at = folded.find(closing)
        while at >= 0:
            start = at
            for opening in reversed(openings):
                start = folded.rfind(opening, 0, start + 1)
            if start >= 0:
                first = places[bisect_right(starts, start) - 1]
                last = places[bisect_right(starts, at + len(closing) - 2) - 1]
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
