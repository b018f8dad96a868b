"""A document's table of contents, and the way from an anchor to its chapter."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import groupby

from arbitre_kb.citation import label, shorten
from arbitre_kb.model import Rule
from arbitre_site import paths
from arbitre_site.book import Book
from arbitre_site.chapters import Chapter
from arbitre_site.views.links import Link, Linker

HEADED = ("section", "record", "question")

_DEPTH = 3
_MAX_SIBLINGS = 120
_MAX_OPENING_ENTRIES = 400
_MAX_RANGE_END_CHARS = 28
_ANCHORS_A_FILE = 1500


@dataclass(frozen=True, slots=True)
class Heading:
    link: Link
    number: str | None
    children: list["Heading"]


def _listed(rules: Sequence[Rule]) -> list[Rule]:
    """Where a first level has only numbers, they stand for titles."""
    return [rule for rule in rules if rule.kind in HEADED and (rule.title or rule.number)]


def _heading(linker: Linker, rule: Rule, children: list[Heading]) -> Heading:
    title = rule.title or label(rule).removeprefix(rule.number or "")
    return Heading(Link(linker.href(linker.book.path(rule)), title), rule.number, children)


def contents(linker: Linker, rules: Sequence[Rule], depth: int = _DEPTH) -> list[Heading]:
    children = linker.book.children
    return [
        _heading(linker, rule, contents(linker, children(rule.id), depth - 1) if depth > 1 else [])
        for rule in _listed(rules)
    ]


def span(linker: Linker, rules: Sequence[Rule]) -> Link:
    """A link to a stretch of rules, named by its first and last headings, as a dictionary's page is."""
    held = {rule.id for rule in rules}
    outermost = [rule for rule in rules if rule.parent not in held]
    first, *others = _listed(outermost) or outermost[:1]
    ends = [shorten(label(rule), _MAX_RANGE_END_CHARS) for rule in (first, *others[-1:])]
    return Link(linker.href(linker.book.path(rules[0])), " – ".join(ends) if others else label(first))


def _abridged(linker: Linker, rules: Sequence[Rule], unfolded: Set[str], depth: int) -> list[Heading]:
    """Of a very long list, those on another page share one line."""
    book, listed = linker.book, _listed(rules)
    headings = []
    for page, group in groupby(listed, key=book.page_of):
        run = list(group)
        if len(listed) > _MAX_SIBLINGS and len(run) > 1 and page != linker.page:
            headings.append(Heading(span(linker, run), None, []))
            continue
        for rule in run:
            under = book.children(rule.id) if depth > 1 and rule.id in unfolded else []
            headings.append(_heading(linker, rule, _abridged(linker, under, unfolded, depth - 1)))
    return headings


def chapter_contents(linker: Linker, document: str, chapter: Chapter | None) -> list[Heading]:
    """The book's first level, unfolded around one chapter; or, on its opening page, wherever it fits."""
    book = linker.book
    top = book.top(document)
    if chapter:
        unfolded = {rule.id for rule in (*book.lineage(chapter.rules[0]), *chapter.rules)}
    elif sum(len(_listed(book.children(rule.id))[:_MAX_SIBLINGS]) for rule in top) <= _MAX_OPENING_ENTRIES:
        unfolded = {rule.id for rule in top}
    else:
        unfolded = set()
    return _abridged(linker, top, unfolded, _DEPTH) or [
        Heading(span(linker, each.rules), None, []) for each in book.chapters(document) if each.rules
    ]


def anchor_file_count(chapters: Sequence[Chapter]) -> int:
    return -(-sum(len(chapter.rules) + len(chapter.addresses) for chapter in chapters) // _ANCHORS_A_FILE)


def anchor_file(book: Book, document: str, rank: int) -> dict[str, list[str]]:
    """A share of a long document's anchors, by page. templates/forwarding.html picks the share likewise."""
    chapters = book.chapters(document)
    count = anchor_file_count(chapters)
    return {
        chapter.path.rpartition("/")[2]: [
            anchor
            for anchor in (*map(book.anchor, chapter.rules), *(paths.anchor(a.id) for a in chapter.addresses))
            if sum(anchor.encode()) % count == rank
        ]
        for chapter in chapters
    }
