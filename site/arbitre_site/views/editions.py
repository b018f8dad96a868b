"""Old addresses, and what changed between two editions."""

from dataclasses import dataclass

from markupsafe import Markup

from arbitre_kb.model import Document
from arbitre_site import paths
from arbitre_site.book import Book
from arbitre_site.prose import lines
from arbitre_site.views.links import Link, Linker

_CHANGE_ORDER = ("changed", "added", "removed", "moved")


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


def current_edition(book: Book, document: Document) -> Document:
    for _ in book.documents:
        document = book.documents.get(document.superseded_by or "", document)
    return document


def forwards(linker: Linker, document: str) -> list[Forward]:
    book = linker.book

    def link(rule: str | None) -> Link | None:
        return linker.plain(book.rules[rule]) if rule in book.rules else None

    return [
        Forward(paths.anchor(address.id), address.label, link(address.target), link(address.id))
        for address in book.content.addresses
        if paths.document_of(address.id) == document and not book.in_force(address.id)
    ]


def differences(linker: Linker, document: str) -> dict[str, list[Difference]]:
    """The changes that a document brings, by kind."""
    book = linker.book
    found: dict[str, list[Difference]] = {kind: [] for kind in _CHANGE_ORDER}
    for change in book.content.changes:
        if change.document == document:
            old, new = (
                linker.plain(book.rules[rule]) if rule in book.rules else None
                for rule in (change.old, change.new)
            )
            old_text = lines(change.old_text, change.old_marks, Markup("<del>{}</del>"))
            new_text = lines(change.new_text, change.new_marks, Markup("<ins>{}</ins>"))
            found[change.kind].append(Difference(old, new, old_text, new_text))
    return {kind: changes for kind, changes in found.items() if changes}
