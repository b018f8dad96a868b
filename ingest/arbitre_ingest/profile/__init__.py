"""What a game.toml says: which documents a game has, and what no general rule could know of them."""

import re
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple

from arbitre_ingest.profile.cards import CardsProfile, cards_profile
from arbitre_ingest.profile.table import Table, open_table
from arbitre_ingest.read.decoding import load_text
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import slug
from arbitre_kb.model import AUTHORITY, DocumentKind, Finding, Language

FORMAT = 1
_PRIVATE_LINE = re.compile(r"^\s*private\s*=\W*true\b", re.IGNORECASE | re.MULTILINE)
CORRECTION_KEYS = {
    key: key.removesuffix("s") + "s"
    for key in ("text", "heading", "card", "table", "term", "link", "amendment", "fields")
}
"""The keys that hold corrections, and their fields in `DocumentProfile`."""
LANGUAGES: tuple[Language, ...] = ("fr", "en")

_PANEL = re.compile(r"(\d{1,4})([a-h]?)")


class Panel(NamedTuple):
    """A page of a file, or one of the parts that it is folded in."""

    sheet: int
    column: int = -1
    """From 0, on the left. -1 for the whole page."""


@dataclass(frozen=True, slots=True)
class TextEntry:
    at: str
    to: str | None
    """None drops the words."""
    every: bool = False
    line: int | None = None


@dataclass(frozen=True, slots=True)
class HeadingEntry:
    at: str
    level: int | None
    """0 for a line that is no heading. Without one, `title` replaces the words of `at` in their heading."""
    title: str | None = None
    """A heading that the text lacks, to be put before `at`."""
    line: int | None = None


@dataclass(frozen=True, slots=True)
class CardEntry:
    name: str
    at: str | None = None
    """Where the card starts. Without it, the card is one that the document names."""
    until: str | None = None
    type: str | None = None
    aliases: tuple[str, ...] = ()
    guessed: bool = False
    drop: bool = False
    line: int | None = None


@dataclass(frozen=True, slots=True)
class TableEntry:
    at: str
    columns: tuple[tuple[str, ...], ...]
    line: int | None = None


@dataclass(frozen=True, slots=True)
class TermEntry:
    name: str
    at: str | None = None
    aliases: tuple[str, ...] = ()
    drop: bool = False
    line: int | None = None


@dataclass(frozen=True, slots=True)
class LinkEntry:
    at: str
    to: str | None = None
    external: bool = False
    drop: bool = False
    line: int | None = None


@dataclass(frozen=True, slots=True)
class AmendmentEntry:
    at: str
    to: str | None
    """Words of the rule that the entry amends, or its address. None for an entry that amends nothing."""
    line: int | None = None


@dataclass(frozen=True, slots=True)
class DocumentProfile:
    file: str | None = None
    recognise: tuple[str, ...] = ()
    id: str | None = None
    title: str | None = None
    kind: DocumentKind | None = None
    edition: str | None = None
    date: str | None = None
    language: Language | None = None
    notice: str | None = None
    replaces: str | None = None
    summarises: str | None = None
    amends: tuple[str, ...] = ()
    """The older editions whose numbers and pages it cites."""
    pages: tuple[Panel, ...] = ()
    texts: tuple[TextEntry, ...] = ()
    headings: tuple[HeadingEntry, ...] = ()
    cards: tuple[CardEntry, ...] = ()
    tables: tuple[TableEntry, ...] = ()
    terms: tuple[TermEntry, ...] = ()
    links: tuple[LinkEntry, ...] = ()
    amendments: tuple[AmendmentEntry, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)
    """New names for the fields of the document's cards."""
    path: str = "game.toml"
    """The game.toml that holds this table, as findings name it."""
    line: int | None = None

    def finding(self, line: int | None, message: str) -> Finding:
        return Finding("profile", message, line=line, path=self.path)


@dataclass(frozen=True, slots=True)
class Profile:
    title: str | None = None
    documents: tuple[DocumentProfile, ...] = ()
    words: dict[str, tuple[str, ...]] = field(default_factory=dict)
    findings: tuple[Finding, ...] = ()
    private: bool = False
    llm: bool = True
    """Its text may be sent to a language model."""
    players: str | None = None
    duration: str | None = None
    pictures: bool = True
    cover: str | None = None
    """An image in the game's folder, or the number of a page of its rulebook's file."""
    cards: CardsProfile = field(default_factory=CardsProfile)
    icons: dict[str, str] = field(default_factory=dict)
    """Names, by the icon's key."""

    def entry(self, document_id: str) -> DocumentProfile:
        """The table for the document `<game>/<id>`; an empty one if there is none."""
        own_id = document_id.partition("/")[2]
        return next((entry for entry in self.documents if entry.id == own_id), DocumentProfile())


def load_profile(path: Path) -> Profile:
    """Read a game.toml. A value that cannot be used is an error, and an unknown key a finding."""
    top = open_table(path)
    version = top.integer("format")
    if version is not None and version != FORMAT:
        hint = "upgrade Arbitre" if version > FORMAT else f"write format = {FORMAT}"
        raise top.error("format", f"this version of Arbitre reads format {FORMAT}, not {version}: {hint}")
    title = top.text("title")
    documents: dict[str | None, DocumentProfile] = {}
    for table in top.tables("document"):
        document = _document(table)
        if document.id in documents and table.text("id"):
            raise table.error("id", f"two documents have the id {document.id!r}: give this one its own id")
        # Two files may share a stem, as rules.pdf and rules.md do.
        ids = chain([document.id], (f"{document.id}-{copy}" for copy in count(2)))
        free = next(name for name in ids if name not in documents)
        documents[free] = _inheriting(replace(document, id=free), documents.get(document.replaces), table)
    words = {word: table.texts(word) for table in top.tables("words") for word in table.names()}
    profile = Profile(
        title,
        tuple(documents.values()),
        words,
        private=top.flag("private"),
        llm=top.flag("llm") if "llm" in top.names() else not top.flag("private"),
        players=top.text("players"),
        duration=top.text("duration"),
        pictures=top.flag("pictures") or "pictures" not in top.names(),
        cover=top.text("cover"),
        cards=cards_profile(top),
        icons={key: table.words(key) for table in top.tables("icons") for key in table.names()},
    )
    return replace(profile, findings=tuple(top.unknown_keys(misplaced=CORRECTION_KEYS)))


def says_private(path: Path) -> bool:
    """Even if the game.toml has a mistake on another line."""
    try:
        return open_table(path).flag("private")
    except ArbitreError:
        try:
            return bool(_PRIVATE_LINE.search(load_text(path)))
        except ArbitreError:
            return False


def _inheriting(edition: DocumentProfile, older: DocumentProfile | None, table: Table) -> DocumentProfile:
    """A new edition takes each list of corrections from the older one, unless it has that key itself."""
    if not older:
        return edition
    absent = (name for key, name in CORRECTION_KEYS.items() if key not in table.names())
    return replace(edition, **{name: getattr(older, name) for name in absent})


def _document(table: Table) -> DocumentProfile:
    file = table.text("file")
    title = table.text("title")
    recognise = table.texts("recognise")
    ids: dict[str, Any] = {
        key: slug(table.text(key) or "") or None for key in ("id", "replaces", "summarises")
    }
    if not ids["id"]:
        ids["id"] = slug(Path(file).stem if file else title or "".join(recognise[:1])) or "document"
    return DocumentProfile(
        file=file,
        recognise=recognise,
        title=title,
        kind=table.choice("kind", AUTHORITY),
        edition=table.text("edition"),
        date=table.date("date"),
        language=table.choice("language", LANGUAGES),
        notice=table.text("notice"),
        amends=tuple(map(slug, table.texts("amends"))),
        pages=_pages(table),
        texts=tuple(map(_text, table.tables("text"))),
        headings=tuple(map(_heading, table.tables("heading"))),
        cards=tuple(map(_card, table.tables("card"))),
        tables=tuple(map(_table, table.tables("table"))),
        terms=tuple(map(_term, table.tables("term"))),
        links=tuple(map(_link, table.tables("link"))),
        amendments=tuple(map(_amendment, table.tables("amendment"))),
        fields={old: names.words(old) for names in table.tables("fields") for old in names.names()},
        path=table.shown_path,
        line=table.line(),
        **ids,
    )


def _pages(table: Table) -> tuple[Panel, ...]:
    panels: list[Panel] = []
    for name in " ".join(table.texts("pages")).replace(",", " ").lower().split():
        if not (found := _PANEL.fullmatch(name)):
            raise table.error("pages", f'pages are numbers, or parts of a page such as "1a", not {name!r}')
        panel = Panel(int(found[1]), ord(found[2]) - ord("a")) if found[2] else Panel(int(found[1]))
        if panel in panels or any(each.sheet == panel.sheet and -1 in (each[1], panel[1]) for each in panels):
            raise table.error("pages", f"page {name} is listed twice")
        panels.append(panel)
    return tuple(panels)


def _text(table: Table) -> TextEntry:
    to = table.text("to")
    if bool(to) == table.flag("drop"):
        raise table.error(None, "a text needs exactly one of: to, drop = true")
    return TextEntry(table.words("at"), to, table.flag("every"), table.line())


def _heading(table: Table) -> HeadingEntry:
    level = table.integer("level")
    if (level is None and not table.text("title")) or (level or 0) < 0:
        raise table.error("level", "a heading needs a level: 1 is the highest, and 0 means no heading")
    return HeadingEntry(table.words("at"), level, table.text("title"), table.line())


def _card(table: Table) -> CardEntry:
    return CardEntry(
        name=table.words("name"),
        at=table.optional_words("at"),
        until=table.optional_words("until"),
        type=table.text("type"),
        aliases=table.texts("aliases"),
        guessed=table.flag("guessed"),
        drop=table.flag("drop"),
        line=table.line(),
    )


def _table(table: Table) -> TableEntry:
    columns = table.grid("columns")
    if len({len(column) for column in columns}) != 1 or not columns[0]:
        raise table.error("columns", "a table needs columns, all of the same length")
    return TableEntry(table.words("at"), columns, table.line())


def _term(table: Table) -> TermEntry:
    name, at = table.words("name"), table.optional_words("at")
    return TermEntry(name, at, table.texts("aliases"), table.flag("drop"), table.line())


def _amendment(table: Table) -> AmendmentEntry:
    to = table.optional_words("to")
    if bool(to) == table.flag("drop"):
        raise table.error(None, "an amendment needs exactly one of: to, drop = true")
    return AmendmentEntry(table.words("at"), to, table.line())


def _link(table: Table) -> LinkEntry:
    to, external, drop = table.optional_words("to"), table.flag("external"), table.flag("drop")
    if bool(to) + external + drop != 1:
        raise table.error(None, "a link needs exactly one of: to, external = true, drop = true")
    return LinkEntry(table.words("at"), to, external, drop, table.line())
