"""What every reader yields, and what the outline stage makes of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from arbitre_kb.model import Document, Finding, Rule

BlockKind = Literal["line", "heading", "paragraph", "item", "header", "row", "record", "question", "note"]


@dataclass(frozen=True, slots=True)
class Link:
    """A hyperlink. `label` stands in the block's text."""

    label: str
    href: str


@dataclass(frozen=True, slots=True)
class Markup:
    """What the file's format said beyond the words, kept for the extract and link stages."""

    anchors: tuple[str, ...] = ()
    """Names that links can reach this place by: an HTML id, a bookmark, a JSON id, `^1` for a footnote."""
    links: tuple[Link, ...] = ()
    strong: tuple[str, ...] = ()
    """The runs of the text that were bold, in order."""
    fields: tuple[tuple[str, str], ...] = ()
    """A record's named values. The field named `type`, in any case, is the card's type."""
    guessed: bool = False
    """A record's title is only probable."""


NO_MARKUP = Markup()


def merged(markups: Iterable[Markup]) -> Markup:
    marked = [markup for markup in markups if markup is not NO_MARKUP]
    if len(marked) < 2:
        return marked[0] if marked else NO_MARKUP
    return Markup(
        anchors=tuple(anchor for markup in marked for anchor in markup.anchors),
        links=tuple(link for markup in marked for link in markup.links),
        strong=tuple(run for markup in marked for run in markup.strong),
    )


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
    """

    kind: BlockKind
    text: str = ""
    level: int = 0
    number: str | None = None
    title: str | None = None
    """For a record, or for a paragraph or item whose heading is run in."""
    cells: tuple[str, ...] = ()
    page: int | None = None
    line: int | None = None
    markup: Markup = NO_MARKUP


@dataclass(frozen=True, slots=True)
class Reading:
    """A file, as blocks."""

    blocks: list[Block]
    metadata: dict[str, str] = field(default_factory=dict)
    """What the file says of itself: `title`, `kind`, `edition`, `date`, `language`, `notice`."""
    findings: list[Finding] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Outline:
    """A document, as a tree of rules in reading order."""

    document: Document
    rules: list[Rule]
    markup: dict[str, Markup] = field(default_factory=dict)
    """By rule id, for the rules that have any."""
    findings: list[Finding] = field(default_factory=list)
