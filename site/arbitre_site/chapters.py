"""A long document, cut into pages that each weigh what a short document does.

Every link needs the page of its rule, so pages are weighed by estimate, before any is rendered.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from arbitre_kb.model import Address, Amendment, Rule, Term
from arbitre_site import paths

if TYPE_CHECKING:
    from arbitre_site.book import Book

MAX_WHOLE_BYTES = 420_000
"""A document that weighs more reads by chapter."""
MAX_CHAPTER_BYTES = 150_000
MAX_PREVIEW_CHARS = 600
MAX_INLINE_BACKLINKS = 12

_MIN_CHAPTER_BYTES = 15_000
# With more first-level titles than this, they are a reference book's entries, and share their pages.
_MAX_CHAPTERS = 40
# What markup adds to the text, in bytes.
_RULE, _HEADING, _LINE, _LINK, _PREVIEW, _BACKLINK, _PICTURE = 170, 250, 40, 70, 350, 200, 250
_AMENDMENT, _FORWARD = 400, 500
_ESCAPED_BYTES = {"'": 4, '"': 4, "&": 4, "<": 3, ">": 3}


@dataclass(frozen=True, slots=True)
class Chapter:
    path: str
    rules: list[Rule]
    """A stretch of the document, in reading order."""
    addresses: list[Address]
    """The former addresses that this page answers."""


def _text_bytes(text: str) -> int:
    escapes = sum(text.count(character) * more for character, more in _ESCAPED_BYTES.items())
    return len(text.encode()) + escapes + _LINE * text.count("\n")


@dataclass(slots=True)
class _Weight:
    own: int = 0
    previews: dict[str, int] = field(default_factory=dict)
    """A page holds each one once, however many links open it."""
    total: int = 0

    def extra(self, other: "_Weight") -> int:
        return other.own + sum(size for name, size in other.previews.items() if name not in self.previews)

    def add(self, other: "_Weight") -> None:
        self.total += self.extra(other)
        self.own += other.own
        self.previews |= other.previews


def _preview_bytes(book: "Book", name: str) -> int:
    if entry := book.entries.get(name):
        text = entry.definition or "" if isinstance(entry, Term) else f"{entry.fields}{entry.text}"
        return _PREVIEW + _text_bytes(text[: 2 * MAX_PREVIEW_CHARS])
    return _PREVIEW + MAX_PREVIEW_CHARS


def _amendment_bytes(book: "Book", rule: Rule, amendment: Amendment) -> int:
    """It is quoted whole, and may have the rule shown twice: as amended, and as printed."""
    quoted = (rule, *book.subtree(book.rules[amendment.source]))
    return _AMENDMENT + sum(_LINE + _text_bytes(f"{step.title}{step.text}") for step in quoted)


def _weigh(book: "Book", rule: Rule) -> _Weight:
    gallery = book.gallery
    linked = [ref.entry or ref.target or "" for ref in book.refs_from.get(rule.id, ())]
    linked += (amendment.target for amendment in book.amendments_by.get(rule.id, ()))
    address = None if book.in_force(rule.id) else book.addresses.get(rule.id)
    linked += [address.target] if address and address.target else []
    pictures = [*gallery.figures.get(rule.id, ()), *gallery.icons.get(rule.id, ())]
    link = _LINK + len(rule.id)
    own = (
        _RULE
        + 2 * len(paths.anchor(rule.id))
        + _text_bytes(book.citation(rule))
        + _text_bytes(rule.text)
        + (_HEADING + 3 * _text_bytes(rule.title) if rule.title else 0)
        + _LINE * len(rule.cells)
        + link * (len(linked) + (rule.document in gallery.sheets))
        + (link + _BACKLINK) * min(len(book.refs_to.get(rule.id, ())), MAX_INLINE_BACKLINKS)
        + sum(_amendment_bytes(book, rule, each) for each in book.amendments_of.get(rule.id, ()))
        + sum(link + _PICTURE + 2 * _text_bytes(f"{each.name}{each.words}") for each in pictures)
        + _FORWARD * bool(address)
    )
    return _Weight(own, {name: _preview_bytes(book, name) for name in linked if name})


class _Cutter:
    def __init__(self, book: "Book", document: str) -> None:
        self._book = book
        self._weights = {rule.id: _weigh(book, rule) for rule in book.reading_order(document)}
        self.total = self._sum(book.reading_order(document)).total

    def _sum(self, rules: Iterable[Rule]) -> _Weight:
        weight = _Weight()
        for rule in rules:
            weight.add(self._weights[rule.id])
        return weight

    def _pieces(self, rules: Sequence[Rule]) -> Iterator[tuple[list[Rule], _Weight]]:
        """Each rule with all that is under it, if that fits a page; else alone, before its own pieces."""
        for rule in rules:
            whole = list(self._book.subtree(rule))
            if (weight := self._sum(whole)).total <= MAX_CHAPTER_BYTES:
                yield whole, weight
            else:
                yield [rule], self._sum([rule])
                yield from self._pieces(self._book.children(rule.id))

    def cut(self, top: Sequence[Rule]) -> list[list[Rule]]:
        """A first-level title starts a page, unless the one before it is still nearly empty."""
        titles = {rule.id for rule in top if rule.kind == "section"}
        enough = _MIN_CHAPTER_BYTES if len(titles) <= _MAX_CHAPTERS else MAX_CHAPTER_BYTES * 2 // 3
        pages: list[list[Rule]] = [[]]
        weight = _Weight()
        for piece, more in self._pieces(top):
            first = piece[0]
            full = weight.total + weight.extra(more) > MAX_CHAPTER_BYTES
            opens_long_section = len(piece) == 1 and bool(self._book.children(first.id))
            starts = first.id in titles and (weight.total >= enough or opens_long_section)
            # A heading stays with what it introduces.
            if pages[-1] and (full or starts) and pages[-1][-1].id != first.parent:
                pages.append([])
                weight = _Weight()
            pages[-1] += piece
            weight.add(more)
        return [page for page in pages if page]


def chapters(book: "Book", document: str) -> list[Chapter]:
    """None for a document that fits one page. One that is gone has only its former addresses."""
    former = book.former_addresses(document)
    loose = [address for address in former if address.id not in book.rules]
    cutter = _Cutter(book, document) if document in book.documents else None
    if (cutter.total if cutter else 0) + _FORWARD * len(loose) <= MAX_WHOLE_BYTES:
        return []
    superseded = {address.id: address for address in former}
    found = [
        Chapter(
            paths.chapter(rules[0].id),
            rules,
            [superseded[rule.id] for rule in rules if rule.id in superseded],
        )
        for rules in (cutter.cut(book.top(document)) if cutter else ())
    ]
    step = MAX_CHAPTER_BYTES // _FORWARD
    for start in range(0, len(loose), step):
        found.append(Chapter(paths.chapter(loose[start].id), [], loose[start : start + step]))
    return found
