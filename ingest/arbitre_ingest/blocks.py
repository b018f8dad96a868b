"""What every reader yields, and what the outline stage makes of it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from arbitre_ingest.french.markers import Number
from arbitre_ingest.illustration import Illustration, PrintedSheet
from arbitre_ingest.look import PLAIN_SETTING, Look, Setting
from arbitre_ingest.markup import NO_MARKUP, Markup, Span, SpanKind, merged
from arbitre_ingest.provenance import NO_SOURCE, ShownLine, Source, combined
from arbitre_kb.model import CELL_GAP, Document, Finding, Part, Rule

BlockKind = Literal[
    "line",
    "heading",
    "paragraph",
    "item",
    "header",
    "row",
    "record",
    "question",
    "note",
    "figure",
    "bullet",
    "numbered",
]


COVER_BLOCKS = 5
"""A document gives its title and its edition in this many blocks."""


def wording(title: str | None, text: str) -> str:
    """The words of a block or of a rule, which its spans count in."""
    return f"{title}\n{text}" if title else text


@dataclass(frozen=True, slots=True)
class Block:
    """A piece of a document, in reading order, as plain text.

    - `line`: a raw line of plain text, with its spaces. Mending makes paragraphs of them.
    - `heading`: `level` ranks it, 1 being the highest. Levels may be skipped.
    - `paragraph`: a number or a bullet typed at its start is left for the outline to recognise.
      With a `level`, it continues the list item of that depth.
    - `item`: a list item without its bullet; `level` is its depth from 1. `number` is set where the
      format numbers it.
    - `header`, `row`: a table's lines, in `cells`. Those that follow each other make one table.
    - `record`: a card. `title` is its name, `text` its text, and `markup.fields` its fields.
    - `question`: a FAQ's question. What follows, up to the next question or heading, answers it.
    - `note`: a footnote.
    - `bullet`, `numbered`: a paragraph whose typed bullet or number a recogniser has taken off.
    - `figure`: no text, only `markup.figures`. They join the block above.

    However its words are edited, its spans follow them.
    """

    kind: BlockKind
    text: str = ""
    level: int = 0
    number: str | None = None
    title: str | None = None
    """For a record, or for a paragraph or item whose heading is run in."""
    cells: tuple[str, ...] = ()
    source: Source = NO_SOURCE
    markup: Markup = NO_MARKUP
    look: Look | None = None
    """None if it looks like the body text, or if its format has no looks."""
    setting: Setting = PLAIN_SETTING
    bullet: str | None = None
    counter: Number | None = None
    """How its `number` counts."""
    previous: int | None = None
    """The index of the block before this one in its numbered sequence."""

    def __post_init__(self) -> None:
        if self.markup.text:
            object.__setattr__(self, "markup", self.markup.over(self.wording))

    @property
    def wording(self) -> str:
        return wording(self.title, self.text or CELL_GAP.join(self.cells))

    @property
    def page(self) -> int | None:
        return self.source.page

    @property
    def line(self) -> int | None:
        return self.source.line

    @property
    def is_ranked_heading(self) -> bool:
        """Level 0 is for a heading that only its wording shows."""
        return self.kind == "heading" and self.level > 0

    @property
    def asks(self) -> bool:
        is_asking = (self.title or self.text).rstrip(' »)"').endswith("?")
        return self.kind == "question" or (self.kind == "heading" and is_asking)

    @property
    def is_dotted(self) -> bool:
        return self.counter is not None and len(self.counter.path) > 1

    def is_clause_after(self, other: "Block") -> bool:
        """`4.3` comes after `4.2`, even if only one of them is a heading."""
        if not self.counter or not other.counter or not self.is_dotted:
            return False
        *section, last = self.counter.path
        return (other.counter.style, other.counter.path) == (self.counter.style, (*section, last - 1))

    def contains(self, other: "Block") -> bool:
        """By their numbers alone."""
        return self.counter is not None and other.counter is not None and self.counter.contains(other.counter)

    def part(self, start: int, end: int) -> "Block":
        """A slice of its text, with the lines and the spans of that slice. The first keeps the title."""
        whole = self.wording
        shift = len(whole) - len(self.text)
        first, last = start and start + shift, end + shift
        return replace(
            self,
            title=None if start else self.title,
            text=self.text[start:end].strip(),
            source=self.source.part(first, last, len(whole)),
            markup=self.markup.part(first, last),
        )


def joined(blocks: Sequence[Block], text: str) -> Block:
    """The first block, with a text made of them all, and the lines and the markup of them all."""
    return replace(
        blocks[0], text=text, source=combined(block.source for block in blocks), markup=markup_of(blocks)
    )


def markup_of(blocks: Iterable[Block]) -> Markup:
    """The markup of these blocks end to end, for a block that is made of their words."""
    return merged(replace(block.markup, text=block.wording) for block in blocks)


def with_figures(block: Block, figures: Iterable[Illustration]) -> Block:
    return replace(block, markup=replace(block.markup, figures=(*block.markup.figures, *figures)))


def with_figures_anchored(blocks: Iterable[Block]) -> list[Block]:
    """Each `figure` block joins the block above it. Those that open the document join the first."""
    anchored: list[Block] = []
    for block in blocks:
        if anchored and block.kind == "figure":
            anchored[-1] = with_figures(anchored[-1], block.markup.figures)
        elif anchored and anchored[-1].kind == "figure":
            anchored[-1] = with_figures(block, anchored[-1].markup.figures)
        else:
            anchored.append(block)
    return anchored


@dataclass(frozen=True, slots=True)
class Reading:
    """A file, as blocks."""

    blocks: list[Block]
    metadata: dict[str, str] = field(default_factory=dict)
    """What the file says of itself: `title`, `kind`, `edition`, `date`, `language`, `notice`."""
    findings: list[Finding] = field(default_factory=list)
    sheets: list[PrintedSheet] = field(default_factory=list)
    """A PDF's pages, for the `pictures` stage."""
    transcript: bytes = b""
    """What OCR found in it, if some of that is new: the file to keep beside it."""
    shown: list[ShownLine] = field(default_factory=list)
    """Its text by a path of its own, which the rules are checked against. A PDF's is in `sheets`."""


@dataclass(frozen=True, slots=True)
class Outline:
    """A document, as a tree of rules in reading order."""

    document: Document
    rules: list[Rule]
    markup: dict[str, Markup] = field(default_factory=dict)
    """By rule id, for the rules that have any."""
    findings: list[Finding] = field(default_factory=list)
    sources: dict[str, Source] = field(default_factory=dict)
    """By rule id, for the rules of a PDF."""

    def spans(self, rule: Rule, kind: SpanKind) -> Iterator[tuple[Part, Span]]:
        """Each with the part of the rule that it starts in, and its offsets into that part."""
        shift = len(wording(rule.title, ""))
        for span in self.markup.get(rule.id, NO_MARKUP).spans:
            if span.kind == kind and span.start < shift:
                yield "title", span._replace(end=min(span.end, shift - 1))
            elif span.kind == kind:
                yield "text", span._replace(start=span.start - shift, end=span.end - shift)
