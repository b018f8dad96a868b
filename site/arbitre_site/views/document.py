"""A document's tree, ready to lay out: headings, lists, branches, tables and their links."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from markupsafe import Markup

from arbitre_kb.folding import plain
from arbitre_kb.model import CELL_GAP, ICON, UNNAMED_TABLE, Amendment, Card, Ref, Rule, Term
from arbitre_site.book import Book
from arbitre_site.prose import Wrap, lines, typeset, within, wrapped, wrapped_lines
from arbitre_site.views import pictures
from arbitre_site.views.branches import keywords
from arbitre_site.views.contents import HEADED
from arbitre_site.views.errata import Errata, revised_wraps
from arbitre_site.views.links import Backlinks, Link, Linker
from arbitre_site.views.notes import AmendmentNote, amendment_note
from arbitre_site.views.tokens import Tokens

_MIN_CHARACTERS_BETWEEN_LINKS = 1500
_STEM_LETTERS = 3
_MAX_KEY_CELL_CHARACTERS = 20
_KEYWORD = Markup('<b class="keyword">{}</b>')
_SMALL = Markup("<small>{}</small>")
_GROUPS = {"item": "list", "header": "table", "row": "table"}


@dataclass(frozen=True, slots=True)
class Node:
    rule: Rule
    anchor: str
    level: int
    """Of its heading, from 2 to 6; 0 if it has none."""
    title: Markup
    text: Markup
    as_printed: Markup | None
    """Where `text` is as an erratum leaves it."""
    cells: list[Markup]
    branch: bool
    guessed: bool
    citation: str
    printed: str | None
    """The link to its lines on the printed page."""
    figures: list[pictures.Figure]
    amendments: list[AmendmentNote]
    amends: list[Link]
    cited_by: Backlinks | None
    successor: Link | None
    removed: bool
    stray: bool
    """A ruling that has no rule in force."""
    groups: list["Group"]
    subsections: list["Group"]
    """Its children from the first heading on."""

    @property
    def silent(self) -> bool:
        """A table that its source left unnamed needs no caption."""
        return (
            self.rule.kind == "table"
            and self.rule.title in UNNAMED_TABLE.values()
            and not (self.text or self.rule.number)
        )

    @property
    def is_only_number(self) -> bool:
        """Its words are all in the rules under it."""
        return bool(self.groups) and not (self.rule.title or self.rule.text)

    @property
    def ends_with_backlinks(self) -> bool:
        """Whether the last rule under it is cited. Its own mark then goes first, or the two would meet."""
        last = self.groups[-1].nodes[-1] if self.groups else None
        return last is not None and (last.cited_by is not None or last.ends_with_backlinks)

    @property
    def colon(self) -> bool:
        """Whether a run-in title needs one before its text."""
        return bool(self.text) and (self.rule.title or ".")[-1] not in ".:!?…—–-"

    @property
    def annotated(self) -> bool:
        return bool(self.amendments or self.amends or self.successor or self.removed or self.stray)


@dataclass(frozen=True, slots=True)
class Group:
    """Neighbours that share one element: a `list`, a `table`, or none (`flow`)."""

    shape: str
    nodes: list[Node]

    @property
    def keyed(self) -> bool:
        """Whether a table's first column is short enough to be the names of its rows."""
        return all(
            len(node.rule.cells) > 1 and len(node.rule.cells[0]) <= _MAX_KEY_CELL_CHARACTERS
            for node in self.nodes
        )

    @property
    def columns(self) -> int:
        return max(len(node.cells) for node in self.nodes)


def _is_headed(rule: Rule) -> bool:
    return rule.kind in HEADED and bool(rule.title)


class Typesetter:
    """Walks a document in reading order, and links each term once in a passage."""

    def __init__(self, linker: Linker) -> None:
        self._linker = linker
        self._book: Book = linker.book
        self._defined_by = {term.rule: term for term in self._book.content.terms if term.rule}
        self._linked_at: dict[str, int] = {}
        self._characters = 0
        self._on_page: set[str] | None = None

    def stretch(self, rules: Sequence[Rule]) -> list[Group]:
        """One chapter, whose rules follow each other in reading order, at any depth."""
        book = self._book
        on_page = self._on_page = {rule.id for rule in rules}
        title = book.title_rule(rules[0].document)
        groups = []
        for _, run in groupby(
            (rule for rule in rules if rule.parent not in on_page), lambda rule: rule.parent
        ):
            siblings = list(run)
            above = [step for step in book.lineage(siblings[0])[:-1] if _is_headed(step) and step != title]
            groups += self.groups(siblings, 2 + len(above))
        first = book.children(rules[0].parent or rules[0].document)[0]
        if rules[0].kind == "row" and first.kind == "header":
            # A table that runs on from the last chapter repeats its header.
            groups[0].nodes.insert(0, self.node(first, 0, alone=True))
        return groups

    def groups(self, rules: Sequence[Rule], level: int = 2) -> list[Group]:
        nodes = [
            self.node(rule, level, keyword) for rule, keyword in zip(rules, keywords(rules), strict=True)
        ]
        runs = groupby(nodes, key=lambda node: _GROUPS.get(node.rule.kind, "flow"))
        return [Group(shape, list(run)) for shape, run in runs]

    def node(self, rule: Rule, level: int, keyword: int = 0, *, alone: bool = False) -> Node:
        book, linker = self._book, self._linker
        headed = _is_headed(rule)
        if headed:
            self._linked_at.clear()
        wraps = self._wraps(rule)
        if keyword:
            wraps["title" if rule.title else "text"].append((0, keyword, _KEYWORD))
        title = rule.title or ""
        if rule.id in book.guessed and title.endswith(caveat := f"({linker.words['guessed']})"):
            wraps["title"].append((len(title) - len(caveat), len(title), _SMALL))
        self._characters += len(rule.text)
        cited_by = linker.cited_by(rule) if rule.id in book.refs_to else None
        address = None if book.in_force(rule.id) else book.addresses.get(rule.id)
        successor = book.rules.get(address.target or "") if address else None
        children = [] if alone else book.children(rule.id)
        if self._on_page is not None:
            children = [child for child in children if child.id in self._on_page]
        in_title, in_text = (pictures.icons(book, rule.id, part) for part in ("title", "text"))
        set_text = wrapped_lines if headed and "\n" in rule.text else wrapped
        text, as_printed = pictures.with_icons(set_text(rule.text, wraps["text"]), in_text, linker.root), None
        if not rule.cells and (revision := book.derived(Errata).of_rule(rule)):
            as_printed = pictures.with_icons(set_text(rule.text, []), in_text, linker.root)
            revised = set_text(revision.text, revised_wraps(revision, rule.text, wraps["text"]))
            text = linker.illustrated(revised, rule.id)
        tokens = book.derived(Tokens)
        cells = _illustrated(_cells(rule, wraps["text"]), in_text, linker.root)
        first_heading = next(
            (place for place, child in enumerate(children) if _is_headed(child)), len(children)
        )
        return Node(
            rule=rule,
            anchor=book.anchor(rule),
            level=min(level, 6) if headed else 0,
            title=pictures.with_icons(wrapped(title, wraps["title"]), in_title, linker.root),
            text=tokens.in_html(text, linker.root),
            as_printed=tokens.in_html(as_printed, linker.root) if as_printed else None,
            cells=[tokens.in_html(cell, linker.root) for cell in cells],
            branch=bool(keyword),
            guessed=rule.id in book.guessed and linker.words["guessed"] not in title,
            citation=book.citation(rule),
            printed=linker.printed(rule),
            figures=pictures.figures(book, rule.id),
            amendments=[self._note(each) for each in book.amendments_of.get(rule.id, ())],
            amends=[linker.rule(book.rules[each.target]) for each in book.amendments_by.get(rule.id, ())],
            cited_by=cited_by if cited_by and cited_by.total else None,
            successor=linker.rule(successor) if successor else None,
            removed=bool(address and not successor),
            stray=book.is_stray_ruling(rule),
            groups=self.groups(children[:first_heading], level + headed),
            subsections=self.groups(children[first_heading:], level + headed),
        )

    def _note(self, amendment: Amendment) -> AmendmentNote:
        note = amendment_note(self._book, amendment, self._linker.lang)
        return replace(note, text=self._linker.illustrated(lines(note.text), amendment.source))

    def _wraps(self, rule: Rule) -> dict[str, list[Wrap]]:
        wraps: dict[str, list[Wrap]] = {"title": [], "text": []}
        for ref in sorted(self._book.refs_from.get(rule.id, ()), key=lambda ref: ref.start):
            if ref.start < ref.end and (element := self._element(rule, ref)):
                wraps[ref.part].append((ref.start, ref.end, element))
        return wraps

    def _reference(self, ref: Ref) -> Markup | None:
        if ref.target in self._book.rules:
            link = self._linker.rule(self._book.rules[ref.target])
            return Markup('<a class="ref" href="{}">{{}}</a>').format(link.href)
        if ref.status == "external":
            return Markup('<cite title="{}">{{}}</cite>').format(self._linker.words["external"])
        return None

    def _element(self, rule: Rule, ref: Ref) -> Markup | None:
        book, linker = self._book, self._linker
        entry = book.entries.get(ref.entry or "")
        if ref.kind == "explicit":
            # Some sources link every use of a term to its definition: those are mentions like any other.
            entry = self._defined_by.get(ref.target or "") if ref.part == "text" else None
            if entry is None or not _names(ref.label, entry):
                return self._reference(ref)
        if entry is None or ref.part == "title" or (isinstance(entry, Term) and not entry.definition):
            return None
        section = book.section(rule)
        if entry.rule in (rule.id, section.id) or entry.name.casefold() == (section.title or "").casefold():
            return None
        last = self._linked_at.get(entry.id)
        if last is not None and self._characters - last < _MIN_CHARACTERS_BETWEEN_LINKS:
            return None
        self._linked_at[entry.id] = self._characters
        return Markup('<a class="term" href="{}">{{}}</a>').format(linker.entry(entry).href)


def _names(label: str, entry: Term | Card) -> bool:
    """Whether a label begins like one of an entry's names, which allows for plurals and feminines."""
    return any(
        plain(label)[:_STEM_LETTERS] == plain(name)[:_STEM_LETTERS] for name in (entry.name, *entry.aliases)
    )


def _cells(rule: Rule, wraps: list[Wrap]) -> list[Markup]:
    if rule.kind not in ("header", "row"):
        return []
    if not rule.cells:
        return [wrapped(rule.text, wraps)]
    if rule.text != CELL_GAP.join(rule.cells):
        return [typeset(cell) for cell in rule.cells]
    cells, start = [], 0
    for cell in rule.cells:
        cells.append(wrapped(cell, within(wraps, start, start + len(cell))))
        start += len(cell) + len(CELL_GAP)
    return cells


def _illustrated(cells: list[Markup], icons: list[pictures.Icon | None], root: str) -> list[Markup]:
    shown = []
    for cell in cells:
        shown.append(pictures.with_icons(cell, icons, root))
        icons = icons[cell.count(ICON) :]
    return shown
