"""What search and ask return. `dataclasses.asdict` gives the JSON of the command line and of HTTP."""

from dataclasses import dataclass, field
from typing import Literal

from arbitre_kb.model import DocumentKind, Span

HitType = Literal["rule", "term", "card"]
Role = Literal["governs", "amends", "exception", "cites", "cited_by", "definition", "nearest"]


@dataclass(frozen=True, slots=True)
class Amended:
    """An erratum, FAQ entry or ruling on a hit."""

    id: str
    kind: DocumentKind
    date: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Hit:
    """A passage: one rule, with enough of its parent and children to make sense alone."""

    id: str
    """The id of the rule, term or card."""
    game: str
    type: HitType
    title: str
    path: list[str]
    text: str
    highlights: list[Span]
    citation: str
    score: float
    rule: str | None
    """The rule where the passage stands in its document."""
    amended: list[Amended]
    rules: list[str] = field(default_factory=list)
    """The rules whose lines it shows, in reading order."""


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence or a list item of a passage. `ask` takes its `key`, to make it the deciding one."""

    start: int
    end: int
    key: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage(Hit):
    """A quotation in an answer."""

    role: Role
    reason: str
    """Why it is there, as a sentence for people."""
    deciding: Span | None
    """The sentence of `text` that settles the point."""
    conditions: list[str]
    """The SI / SINON lines that it hangs under, outermost first."""
    lines: list[Line] = field(default_factory=list)
    """Its own. What stands before the first of them only introduces it."""
    overridden_by: list[str] = field(default_factory=list)
    """The ids of the errata, rulings and house rules that prevail over the deciding line's rule."""


@dataclass(frozen=True, slots=True)
class FrequentQuestion:
    """An anticipated question. It leads to a rule, and is never quoted as one."""

    question: str
    rule: str
    game: str


@dataclass(frozen=True, slots=True)
class FieldNotice:
    """The query named fields that no card has, and was searched with them as plain words."""

    unknown: list[str]
    known: list[str]


@dataclass(frozen=True, slots=True)
class Results:
    hits: list[Hit]
    suggestion: str | None = None
    """The query with its typos mended: "did you mean"."""
    questions: list[FrequentQuestion] = field(default_factory=list)
    notice: FieldNotice | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    status: Literal["found", "uncertain", "not_found"]
    passages: list[Passage]
    unknown_words: list[str]
    game: str | None
    """The game that was given or worked out."""
    games: list[str]
    """Where several games fit, those to choose from."""
    elsewhere: list[str]
    """Pages of other books that the passages point to."""
    chosen_by: Literal["words", "person", "model"] = "words"
    """Who chose the deciding line."""
