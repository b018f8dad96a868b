"""Old addresses, and what changed between two editions."""

from collections import Counter
from dataclasses import dataclass

from markupsafe import Markup

from arbitre_kb.citation import label
from arbitre_kb.model import Address, Change, Document
from arbitre_site import paths
from arbitre_site.book import Book, grouped
from arbitre_site.chapters import MAX_CHAPTER_BYTES
from arbitre_site.prose import lines
from arbitre_site.views.links import Link, Linker

_CHANGE_ORDER = ("changed", "added", "removed", "moved")
# What markup adds to the text, in bytes.
_CHANGE, _MARK = 800, 15


@dataclass(frozen=True, slots=True)
class Forward:
    """An anchor that was published once, and what became of its rule."""

    anchor: str
    label: str
    target: Link | None
    former: Link | None
    """Its text in a superseded edition."""


@dataclass(frozen=True, slots=True)
class Difference:
    old: Link | None
    new: Link | None
    old_text: Markup
    new_text: Markup
    path: str
    """The titles above the rule."""
    old_path: str


def current_edition(book: Book, document: Document) -> Document:
    for _ in book.documents:
        document = book.documents.get(document.superseded_by or "", document)
    return document


def forwards(linker: Linker, addresses: list[Address]) -> list[Forward]:
    book = linker.book

    def link(rule: str | None) -> Link | None:
        return linker.plain(book.rules[rule]) if rule in book.rules else None

    return [
        Forward(paths.anchor(address.id), address.label, link(address.target), link(address.id))
        for address in addresses
    ]


def change_pages(book: Book, document: str) -> list[list[Change]]:
    """The changes that a document brings, kind after kind, in pages. There is always one."""
    changes = [change for change in book.content.changes if change.document == document]
    pages: list[list[Change]] = [[]]
    weight = 0
    for change in sorted(changes, key=lambda change: _CHANGE_ORDER.index(change.kind)):
        if weight > MAX_CHAPTER_BYTES:
            pages.append([])
            weight = 0
        pages[-1].append(change)
        marks = len(change.old_marks) + len(change.new_marks)
        weight += _CHANGE + _MARK * marks + len((change.old_text + change.new_text).encode())
    return pages


def kinds(linker: Linker, document: str, pages: list[list[Change]]) -> dict[str, tuple[str, int]]:
    """For each kind of change, the link to the first, and their number."""
    counts = Counter(change.kind for page in pages for change in page)
    links: dict[str, str] = {}
    for rank, page in enumerate(pages):
        for change in page:
            links.setdefault(change.kind, linker.href(paths.at(paths.changes(document, rank), change.kind)))
    return {kind: (links[kind], count) for kind, count in counts.items()}


def _path(book: Book, name: str | None) -> str:
    """Down to the title that `Book.place` starts from."""
    if name not in book.rules:
        return ""
    rule = book.rules[name]
    above, title = book.lineage(book.section(rule))[:-1], book.title_rule(rule.document)
    return " › ".join(label(step) for step in above if step.title and step != title)


def _difference(linker: Linker, change: Change) -> Difference:
    book = linker.book

    def link(name: str | None) -> Link | None:
        return linker.distinct(book.rules[name]) if name in book.rules else None

    old_text = lines(change.old_text, change.old_marks, Markup("<del>{}</del>"))
    new_text = lines(change.new_text, change.new_marks, Markup("<ins>{}</ins>"))
    return Difference(
        link(change.old),
        link(change.new),
        linker.illustrated(old_text, change.old),
        linker.illustrated(new_text, change.new),
        _path(book, change.new or change.old),
        _path(book, change.old),
    )


def differences(linker: Linker, changes: list[Change]) -> dict[str, list[Difference]]:
    by_kind = grouped(changes, lambda change: change.kind)
    return {kind: [_difference(linker, change) for change in own] for kind, own in by_kind.items()}
