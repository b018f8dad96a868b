"""Users' text as HTML. Every character is escaped here, before any tag is put around it."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from arbitre_kb.model import Span

Wrap = tuple[int, int, Markup]
"""Offsets into a text, and the element to put around them, with `{}` for its content."""

_FRENCH_SPACING = re.compile(r"(?<=«) | (?=[:;!?»])")
MARK = Markup("<mark>{}</mark>")


def typeset(text: str) -> Markup:
    """With no line break between French punctuation and its word."""
    return escape(_FRENCH_SPACING.sub("\u00a0", text))


def wrapped(text: str, wraps: Iterable[Wrap]) -> Markup:
    """Where two wraps overlap, the one that starts first is kept."""
    text = _FRENCH_SPACING.sub("\u00a0", text)
    pieces: list[str] = []
    done = 0
    for start, end, element in sorted(wraps, key=lambda wrap: (wrap[0], -wrap[1])):
        if done <= start < end <= len(text):
            opening, _, closing = str(element).rpartition("{}")
            pieces += escape(text[done:start]), opening, escape(text[start:end]), closing
            done = end
    return Markup("".join([*pieces, escape(text[done:])]))


def marked(text: str, spans: Iterable[Span], element: Markup = MARK) -> Markup:
    return wrapped(text, ((start, end, element) for start, end in spans))


def within(wraps: Iterable[Wrap], start: int, end: int) -> list[Wrap]:
    """The wraps of a slice of the text, counted from its start."""
    return [
        (low - start, high - start, element) for low, high, element in wraps if start <= low and high <= end
    ]
