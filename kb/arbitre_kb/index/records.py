"""A passage as it is stored: all that a hit or an answer shows of it."""

import json
from typing import NamedTuple

from arbitre_kb.model import DocumentKind, Span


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


class PassageRecord(NamedTuple):
    title: str
    path: list[str]
    text: str
    body: int
    """Where the passage's own text starts, after the lines that introduce it."""
    sentences: list[Span]
    parts: list[Part]
    entry: str | None
    """The card or term that this passage is."""
    authority: DocumentKind
    date: str | None
    links: list[Link]

    def part_at(self, offset: int) -> Part:
        return next((part for part in reversed(self.parts) if part.start <= offset), self.parts[0])

    def encode(self) -> str:
        return json.dumps(self, ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def decode(cls, stored: str) -> "PassageRecord":
        title, path, text, body, sentences, parts, entry, authority, date, links = json.loads(stored)
        parts, links = list(map(Part._make, parts)), list(map(Link._make, links))
        return cls(title, path, text, body, sentences, parts, entry, authority, date, links)
