"""What a file's format says beyond the words: bold, links, icons, figures, anchors and fields."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from rapidfuzz.distance import Levenshtein, Postfix

from arbitre_ingest.illustration import Illustration

SpanKind = Literal["bold", "link", "icon"]

STRUCK_OPENING, STRUCK_CLOSING = "[barré : ", "]"
"""Errata strike the old wording out. It stays, for search, but must not read as if in force."""

_CONTEXT_CHARACTERS = 40
_NOT_IN_AN_ANCHOR = re.compile(r"[^\w -]")
_TOKEN = re.compile(r"\w+|\S")


class Span(NamedTuple):
    kind: SpanKind
    start: int
    end: int
    href: str = ""
    icon: Illustration | None = None


class Link(NamedTuple):
    label: str
    href: str


class Inline(NamedTuple):
    """A run of text, as a reader sees it."""

    text: str
    bold: bool = False
    href: str = ""
    icon: Illustration | None = None


@dataclass(frozen=True, slots=True)
class Markup:
    text: str = ""
    """What the offsets of `spans` count in. Blocks and rules keep it equal to their `wording`."""
    spans: tuple[Span, ...] = ()
    anchors: tuple[str, ...] = ()
    """Names that links can reach this place by: an HTML id, a bookmark, a JSON id, `^1` for a footnote."""
    figures: tuple[Illustration, ...] = ()
    fields: tuple[tuple[str, str], ...] = ()
    """A record's named values. The field named `type`, in any case, is the card's type."""
    addresses: tuple[tuple[str, str], ...] = ()
    """A record's fields that are web addresses."""
    guessed: bool = False
    """A record's title is only probable."""

    @classmethod
    def of(cls, runs: Sequence[Inline], anchors: Iterable[str] = ()) -> "Markup":
        text = "".join(run.text for run in runs)
        spans = tuple(_trimmed(_spans(runs), text))
        names = tuple(anchors)
        return cls(text if spans else "", spans, names) if spans or names else NO_MARKUP

    @property
    def strong(self) -> tuple[str, ...]:
        return tuple(self.text[span.start : span.end] for span in self.spans if span.kind == "bold")

    @property
    def links(self) -> tuple[Link, ...]:
        return tuple(Link(self.text[s.start : s.end], s.href) for s in self.spans if s.kind == "link")

    def without(self, kind: SpanKind, prefix: str | tuple[str, ...] = "") -> "Markup":
        """Less its spans of this kind whose address has this prefix, in any case."""
        kept = (span for span in self.spans if span.kind != kind or not span.href.lower().startswith(prefix))
        return replace(self, spans=tuple(kept))

    def part(self, start: int, end: int) -> "Markup":
        """The markup of a slice of the text. What has no offset goes with the first slice."""
        text = self.text[start:end]
        spans = _shifted((s for s in self.spans if s.end > start and s.start < end), -start, text)
        return replace(NO_MARKUP if start else self, text=text if spans else "", spans=spans)

    def over(self, text: str) -> "Markup":
        """The same spans, on an edited version of the text. Those whose words are gone are dropped."""
        if not self.text or text == self.text:
            return self
        spans = self.spans
        if not spans or text.endswith(self.text) or self.text.endswith(text):
            spans = _shifted(spans, len(text) - len(self.text), text)
        else:
            # What both end with, after the last span, needs no aligning.
            same = min(
                Postfix.similarity(self.text, text),
                max(len(self.text) - max(s.end for s in spans) - _CONTEXT_CHARACTERS, 0),
            )
            old, new = self.text[: len(self.text) - same], text[: len(text) - same]
            spans = tuple(_trimmed(_aligned(spans, old, new), text))
        return replace(self, text=text if spans else "", spans=spans)


NO_MARKUP = Markup()


def marked_as_struck(words: str) -> str:
    return f"{STRUCK_OPENING}{words}{STRUCK_CLOSING}"


class HeadingAnchors:
    """The anchors that GitHub gives to a document's headings, taken in order."""

    def __init__(self) -> None:
        self._copies: Counter[str] = Counter()

    def next(self, heading: str) -> str:
        slug = _NOT_IN_AN_ANCHOR.sub("", heading.lower()).replace(" ", "-")
        earlier = self._copies[slug]
        self._copies[slug] += 1
        return f"{slug}-{earlier}" if earlier else slug


def merged(markups: Iterable[Markup]) -> Markup:
    """The markups of texts that were joined, end to end."""
    marked = list(markups)
    if len(marked) == 1:
        return marked[0]
    spans, offset = [], 0
    for markup in marked:
        spans += [span._replace(start=span.start + offset, end=span.end + offset) for span in markup.spans]
        offset += len(markup.text) + 1
    return Markup(
        "\n".join(markup.text for markup in marked) if spans else "",
        tuple(spans),
        anchors=tuple(anchor for markup in marked for anchor in markup.anchors),
        figures=tuple(figure for markup in marked for figure in markup.figures),
    )


def _spans(runs: Sequence[Inline]) -> Iterator[Span]:
    start = 0
    for bold, group in groupby(runs, lambda run: run.bold):
        end = start + sum(len(run.text) for run in group)
        if bold:
            yield Span("bold", start, end)
        start = end
    start = 0
    for href, group in groupby(runs, lambda run: run.href):
        end = start + sum(len(run.text) for run in group)
        if href:
            yield Span("link", start, end, href)
        start = end
    start = 0
    for run in runs:
        if run.icon:
            yield Span("icon", start, start + len(run.text), icon=run.icon)
        start += len(run.text)


def _trimmed(spans: Iterable[Span], text: str) -> Iterator[Span]:
    for span in spans:
        words = text[span.start : span.end]
        if length := len(words.strip()):
            start = span.start + len(words) - len(words.lstrip())
            yield span._replace(start=start, end=start + length)


def _shifted(spans: Iterable[Span], shift: int, text: str) -> tuple[Span, ...]:
    moved = (s._replace(start=max(s.start + shift, 0), end=max(s.end + shift, 0)) for s in spans)
    return tuple(_trimmed(moved, text))


def _aligned(spans: Iterable[Span], old: str, new: str) -> Iterator[Span]:
    """A span's end that falls in replaced words takes in their replacement. An icon needs its own sign."""
    before, after = list(_TOKEN.finditer(old)), list(_TOKEN.finditer(new))
    steps = Levenshtein.opcodes([token[0] for token in before], [token[0] for token in after])
    kept = [(0, 0, 0)]
    for step in steps:
        if step.tag == "equal":
            pairs = zip(
                before[step.src_start : step.src_end], after[step.dest_start : step.dest_end], strict=True
            )
            kept += [(one.start(), other.start(), len(one[0])) for one, other in pairs]
    kept.append((len(old), len(new), 0))
    starts = [start for start, _, _ in kept]
    for span in spans:
        source, target, length = kept[bisect_right(starts, span.start) - 1]
        start = target + min(span.start - source, length)
        last = bisect_right(starts, span.end - 1) - 1
        source, target, length = kept[last]
        end = target + span.end - source if span.end <= source + length else kept[last + 1][1]
        if span.kind != "icon" or new[start:end].split() == old[span.start : span.end].split():
            yield span._replace(start=start, end=end)
