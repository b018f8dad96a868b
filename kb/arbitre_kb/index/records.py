"""A passage as it is stored: all that a hit or an answer shows of it."""

import json
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from operator import sub
from typing import Any, NamedTuple

from arbitre_kb.analysis.tokens import sentences, word_end
from arbitre_kb.index.game_index import decode_numbers, encode_numbers, numbers
from arbitre_kb.model import DocumentKind, Span

RECORD_COLUMNS = ("text", "body", "labels", "parts", "part_starts", "word_steps", "links")


class Part(NamedTuple):
    """A rule, and where its text starts in the passage."""

    start: int
    rule: str | None
    citation: str
    conditions: list[str]
    """The SI / SINON lines above it, outermost first."""


class Link(NamedTuple):
    """A way from the text between `start` and `end` to another passage."""

    kind: str
    """`cites`, `cited_by`, `elsewhere`, `amends`, `amended_by`, or `exception` for a sentence making one."""
    start: int
    end: int
    passage: int | None
    label: str
    """The words of a reference; the id of an amendment's rule."""
    authority: DocumentKind | None = None
    date: str | None = None


class Draft(NamedTuple):
    """A passage on its way to being stored."""

    title: str
    path: list[str]
    text: str
    body: int
    parts: list[Part]
    entry: str | None
    authority: DocumentKind
    date: str | None
    links: list[Link]

    def encode(self, word_starts: Sequence[int]) -> tuple[Any, ...]:
        steps = map(sub, word_starts, [0, *word_starts])
        return (
            self.text,
            self.body,
            _fields(self.entry, self.authority, self.date, self.title, *self.path),
            "\n".join(_fields(part.rule, part.citation, *part.conditions) for part in self.parts),
            encode_numbers(numbers(part.start for part in self.parts)),
            encode_numbers(numbers(steps)),
            json.dumps(self.links, ensure_ascii=False, separators=(",", ":")) if self.links else "",
        )


def _fields(*values: str | None) -> str:
    return "\t".join([(value or "").replace("\t", " ").replace("\n", " ") for value in values])


class PassageRecord:
    """A search reads ten of these, and little of each: the rest is decoded on demand."""

    def __init__(self, row: Sequence[Any]) -> None:
        text, body, labels, self._parts, self._part_starts, self._word_steps, self._links = row
        entry, authority, date, title, *path = labels.split("\t")
        self.text: str = text
        self.body: int = body
        """Where the passage's own text starts, after the lines that introduce it."""
        self.title: str = title
        self.path: list[str] = path
        self.entry: str | None = entry or None
        """The card or term that this passage is."""
        self.authority: DocumentKind = authority
        self.date: str | None = date or None

    @cached_property
    def sentences(self) -> list[Span]:
        return sentences(self.text)

    @cached_property
    def lines(self) -> list[Span]:
        """Its own sentences, without those that introduce it, and without their indentation."""
        spans = ((start, end) for start, end in self.sentences if start >= self.body)
        return [(end - len(self.text[start:end].lstrip(" ")), end) for start, end in spans]

    @cached_property
    def links(self) -> list[Link]:
        return list(map(Link._make, json.loads(self._links))) if self._links else []

    @property
    def has_parts(self) -> bool:
        """More than one."""
        return "\n" in self._parts

    @property
    def parts(self) -> list[Part]:
        return list(map(_part, decode_numbers(self._part_starts), self._parts.split("\n")))

    @property
    def rules(self) -> list[str]:
        return [rule for line in self._parts.split("\n") if (rule := line[: line.index("\t")])]

    def part_at(self, offset: int) -> Part:
        """The last part that starts there or before; or else the first."""
        starts = decode_numbers(self._part_starts)
        place = max(bisect_right(starts, offset) - 1, 0)
        return _part(starts[place], self._parts.split("\n")[place])

    def spans(self, words: Sequence[Span]) -> list[Span]:
        """The offsets of runs of words, each given by the ranks of its first and last words in the text."""
        steps, text = decode_numbers(self._word_steps), self.text
        spans = []
        for first, last in words:
            start = sum(steps[: first + 1])
            spans.append((start, word_end(text, start if first == last else sum(steps[: last + 1]))))
        return spans


def _part(start: int, line: str) -> Part:
    rule, citation, *conditions = line.split("\t")
    return Part(start, rule or None, citation, conditions)
