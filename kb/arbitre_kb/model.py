"""The rows of kb.db. Each dataclass is one table, and each field one column.

Ids are made of slugs: a game is `game`, a document `game/document`, a rule `game/document/anchor`,
a term `game/term:name` and a card `game/card:name`.

To add a column, add a field with a default. To add a table, add a dataclass that has a `game`, and its
list to `GameContent`. Older databases then open with the default, or with the table empty.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, get_args

DocumentKind = Literal["house", "ruling", "errata", "faq", "supplement", "rulebook", "aid", "digest"]
AUTHORITY: tuple[DocumentKind, ...] = get_args(DocumentKind)
"""Document kinds, from the highest authority down."""
AMENDING_KINDS = AUTHORITY[: AUTHORITY.index("supplement")]
"""Kinds whose entries speak of the rules of other documents."""

RuleKind = Literal["section", "paragraph", "item", "table", "header", "row", "record", "question", "note"]
Language = Literal["fr", "en"]
Span = tuple[int, int]
"""Start and end offsets into a text, in characters."""

Part = Literal["title", "text"]
"""Where in a rule something stands."""

CELL_GAP = " | "
"""Between the cells of a row, in its text."""
ICON = "◆"
"""Stands in a text for a symbol that has no character of its own."""
MAX_RULE_CHARACTERS = 1200
UNNAMED_TABLE: dict[Language, str] = {"fr": "Tableau", "en": "Table"}
"""The title of a table that has no caption."""


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    title: str
    private: bool = False
    """Shown to members only, and never published."""
    players: str | None = None
    duration: str | None = None
    """Both as game.toml gives them, such as `2-4` and `45`."""
    llm: bool = True
    """Its text may be sent to a language model."""


@dataclass(frozen=True, slots=True)
class Document:
    id: str
    game: str
    title: str
    kind: DocumentKind
    edition: str | None
    path: str
    sha256: str
    language: Language = "fr"
    date: str | None = None
    """ISO 8601, as precise as it is known: `2025`, `2025-03` or `2025-03-14`."""
    notice: str | None = None
    """Shown on every page of the document, such as « non officiel »."""
    superseded_by: str | None = None
    """The next edition. A superseded document stays readable, and is left out of search."""


@dataclass(frozen=True, slots=True)
class Rule:
    """A node of a document's tree. It has a title, a text, or both; or only a number, above its items.

    A `table` holds one optional `header` and its `row`s. A `record` is a card. A `question` has the
    question as its title, and the answer as its text and children.
    """

    id: str
    game: str
    document: str
    parent: str | None
    position: int
    number: str | None
    title: str | None
    text: str
    page: int | None = None
    """As printed, where the document prints one."""
    line: int | None = None
    kind: RuleKind = "paragraph"
    cells: tuple[str, ...] = ()
    """For a `header` or a `row`: `text` is these, joined by ` | `."""
    corrected: bool = False
    """`game.toml` changed its words."""


@dataclass(frozen=True, slots=True)
class Region:
    """Where a rule stands on a PDF's page. A rule may have several."""

    rule: str
    game: str
    sheet: int
    x0: float
    y0: float
    x1: float
    y1: float
    """The box is in fractions of the page as shown, from its top left."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """One physical page of a PDF."""

    document: str
    game: str
    sheet: int
    """Counted from 1."""
    page: int | None
    """As printed."""
    file: str | None
    """Its picture, in `pictures.folder`; None when pictures are off."""
    width: int
    height: int


PictureKind = Literal["figure", "icon", "card", "cover"]


@dataclass(frozen=True, slots=True)
class Picture:
    """One use of a picture. Several may share a `file`, and each has its own `id`."""

    id: str
    game: str
    rule: str | None
    kind: PictureKind
    file: str
    """Named by its content, in `pictures.folder`."""
    width: int
    height: int
    name: str | None = None
    """The caption, or the alternative text."""
    words: str = ""
    """The text inside a figure."""
    card: str | None = None
    part: Part = "text"
    start: int = 0
    """An icon is the `◆` at this offset in that part of its rule."""
    key: str | None = None
    """The same for every use of an icon. game.toml names the icon by it."""


@dataclass(frozen=True, slots=True)
class Term:
    id: str
    game: str
    name: str
    aliases: tuple[str, ...]
    definition: str | None
    """Quoted from `rule`; None for a term that is used but never defined."""
    rule: str | None


@dataclass(frozen=True, slots=True)
class Card:
    id: str
    game: str
    name: str
    aliases: tuple[str, ...]
    type: str | None
    fields: dict[str, str]
    text: str
    rule: str | None
    guessed: bool = False
    """The name is only probable, and is always shown with « titre probable »."""
    from_prose: bool = False
    """No document sets the card out: `text` gathers the rules that mention it, and is not its own."""
    qualifier: str | None = None
    """What tells it from the cards of the same name: its subtitle, its code or its set."""
    links: dict[str, str] = field(default_factory=dict)
    """Its fields that are web addresses."""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.qualifier})" if self.qualifier else self.name


@dataclass(frozen=True, slots=True)
class CardField:
    """A field that `game.toml` hides, or else puts forward, in the order of these rows."""

    game: str
    name: str
    hidden: bool


@dataclass(frozen=True, slots=True)
class Token:
    """The word that `game.toml` gives to `[name]` on cards. Its picture is the `icon` of that name."""

    game: str
    name: str
    word: str


@dataclass(frozen=True, slots=True)
class Synonym:
    """Two words or phrases that find each other in this game: the `[words]` of its `game.toml`."""

    game: str
    word: str
    other: str


MODEL = "model"
"""The author of a question that no person wrote."""


@dataclass(frozen=True, slots=True)
class Question:
    """An entry of `anticipated.jsonl`: a question that `rule` answers. It is never quoted as a rule."""

    game: str
    question: str
    rule: str
    author: str = MODEL
    at: str | None = None
    """The entry's words of the rule."""
    start: int | None = None
    """Their offset in the rule's text, while it still has them."""


@dataclass(frozen=True, slots=True)
class Ref:
    """A reference from one rule to another, or the mention of a term or a card."""

    source: str
    target: str | None
    label: str
    kind: Literal["explicit", "term", "card"]
    status: Literal["resolved", "external", "unresolved"]
    game: str
    part: Part = "text"
    start: int = 0
    end: int = 0
    """`start` and `end` are the label's offsets into that part of the source."""
    entry: str | None = None
    """The term or card mentioned. `target` is then its rule, if it has one."""


@dataclass(frozen=True, slots=True)
class Amendment:
    """An erratum, FAQ entry or ruling (`source`, with its children) and the rule that it speaks of."""

    source: str
    target: str
    game: str
    kind: DocumentKind
    via: Literal["address", "number", "page", "name", "wording"]
    date: str | None = None
    author: str | None = None


def by_precedence(amendments: Iterable[Amendment]) -> list[Amendment]:
    """The higher authority first, then the later date. Equals stay in their order."""
    return sorted(amendments, key=lambda each: (-AUTHORITY.index(each.kind), each.date or ""), reverse=True)


RulingState = Literal["in force", "closed", "withdrawn"]


@dataclass(frozen=True, slots=True)
class Ruling:
    """A ruling or a house rule. Only one in force has a `rule` of its own, and amends its `target`."""

    key: str
    """Made from its content, so it changes with an edit."""
    game: str
    kind: DocumentKind
    text: str
    about: str | None
    """What its rule was called. None for a general ruling."""
    date: str | None = None
    author: str | None = None
    event: str | None = None
    table: str | None = None
    state: RulingState = "in force"
    rule: str | None = None
    target: str | None = None


@dataclass(frozen=True, slots=True)
class Address:
    """A rule id that is no longer in force: the rule was edited, moved, superseded or removed."""

    id: str
    """Only its fingerprint, if it holds words that have left the game: see `addresses.py`."""
    game: str
    target: str | None
    """The rule in force today; None if it was removed."""
    label: str
    """The title or first words of a superseded edition's rule. Empty for any other."""
    sketch: str = ""
    """A fingerprint of a removed rule's text, by which it is known if it comes back a little changed."""


@dataclass(frozen=True, slots=True)
class FormerName:
    """An id that the game had before its folder was renamed."""

    name: str
    game: str


@dataclass(frozen=True, slots=True)
class Change:
    """One difference between `document` and the edition that it supersedes."""

    game: str
    document: str
    kind: Literal["added", "removed", "moved", "changed"]
    old: str | None
    new: str | None
    old_text: str = ""
    new_text: str = ""
    """Each text is the rule's title, a line break, then its text."""
    old_marks: tuple[Span, ...] = ()
    new_marks: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class Finding:
    """Something that a person should look at. Stages leave `game` and `path` for the build to fill."""

    kind: Literal[
        "unresolved",
        "number",
        "ocr",
        "guess",
        "withheld",
        "profile",
        "unattached",
        "unreadable",
        "reading",
        "missing",
        "picture",
        "anticipated",
        "corpus",
    ]
    message: str
    line: int | None = None
    page: int | None = None
    path: str = ""
    game: str = ""
    topic: str = ""
    """Which message this is, such as `misread`: the desk words it in French, and offers its correction."""
    subject: str = ""
    """The words, number or name that the message quotes, as the document has them."""
    suggestion: str = ""
    """What they probably should be."""
    rule: str | None = None

    def sentence(self) -> str:
        """The place, as editors read it, then the message."""
        place = f":{self.line}" if self.line else f", p. {self.page}" if self.page else ""
        return f"{self.path}{place}: {self.message}" if self.path else self.message


@dataclass(frozen=True, slots=True)
class GameContent:
    """All that is known of one game. Rules stand in reading order, document after document."""

    game: Game
    documents: list[Document]
    rules: list[Rule]
    terms: list[Term] = field(default_factory=list)
    cards: list[Card] = field(default_factory=list)
    refs: list[Ref] = field(default_factory=list)
    amendments: list[Amendment] = field(default_factory=list)
    addresses: list[Address] = field(default_factory=list)
    former_names: list[FormerName] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    card_fields: list[CardField] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    synonyms: list[Synonym] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
