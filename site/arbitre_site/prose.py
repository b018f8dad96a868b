"""Users' text as HTML. Every character is escaped here, before any tag is put around it."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from arbitre_kb.model import Span

Wrap = tuple[int, int, Markup]
"""Offsets into a text, and the element to put around them, with `{}` for its content."""

_FRENCH_SPACING = re.compile(r"(?<=«) | (?=[:;!?»])")
_LINE = re.compile(r"^( *)(\S.*)", re.MULTILINE)
_LISTED = re.compile(r"(?:•|\w{1,3}[.)/]) ")
_DEEPEST = 7
MARK = Markup("<mark>{}</mark>")


def typeset(text: str) -> Markup:
    """With no line break between French punctuation and its word. What is already HTML is left alone."""
    return text if isinstance(text, Markup) else escape(_FRENCH_SPACING.sub("\u00a0", text))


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


def lines(text: str, spans: Iterable[Span] = (), element: Markup = MARK) -> Markup:
    """A quotation, with the same element around each span. What is already HTML is left alone."""
    if isinstance(text, Markup):
        return text
    return wrapped_lines(text, [(start, end, element) for start, end in spans])


def wrapped_lines(text: str, wraps: list[Wrap]) -> Markup:
    """One block a line, so that lists keep their indents. Wraps may cross lines."""
    blocks = []
    for line in _LINE.finditer(text):
        start, end = line.span(2)
        clipped = [(max(low, start) - start, min(high, end) - start, element) for low, high, element in wraps]
        depth = min(len(line[1]) // 2, _DEEPEST)
        kind = f"line depth-{depth}{' listed' if _LISTED.match(line[2]) else ''}"
        blocks.append(Markup('<span class="{}">{}</span>\n').format(kind, wrapped(line[2], clipped)))
    return Markup("").join(blocks)


def within(wraps: Iterable[Wrap], start: int, end: int) -> list[Wrap]:
    """The wraps of a slice of the text, counted from its start."""
    return [
        (low - start, high - start, element) for low, high, element in wraps if start <= low and high <= end
    ]
