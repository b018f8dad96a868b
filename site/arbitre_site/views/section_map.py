"""Which sections refer to which: an arc diagram, with the sections down the page in reading order."""

from collections import Counter
from dataclasses import dataclass

from arbitre_kb.citation import label
from arbitre_kb.model import Ref
from arbitre_site.book import Book
from arbitre_site.views.links import Link, Linker

_MAX_SECTIONS = 30
_MIN_ARCS = 6
_MAX_ARCS = 70
_MAX_DEPTH = 3
_EXPLICIT_WEIGHT = 5

Edge = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Arc:
    source: int
    target: int
    explicit: bool
    reach: int
    """How far it swings out, in hundredths of the picture's width."""


@dataclass(frozen=True, slots=True)
class SectionMap:
    sections: list[Link]
    arcs: list[Arc]
    partial: bool


def drawn_refs(book: Book) -> list[Ref]:
    return [ref for ref in book.content.refs if book.in_force(ref.source) and book.in_force(ref.target or "")]


def _edges(book: Book, refs: list[Ref], depth: int) -> tuple[Counter[Edge], set[Edge]]:
    """The weight of the links between sections down to a depth, and those that are explicit."""
    titles = {title.id for document in book.documents if (title := book.title_rule(document))}
    divided = {rule.document for rule in book.content.rules if rule.title and rule.id not in titles}
    sections = {}
    for rule in {end for ref in refs for end in (ref.source, ref.target or "")}:
        lineage = book.lineage(book.rules[rule])
        named = [step for step in lineage if step.kind == "section" and step.id not in titles]
        section = (named[:depth] or [step for step in lineage if step.id not in titles][:1] or lineage)[-1]
        # A foreword's paragraphs are no sections, unless the document has nothing else.
        if section.title or section.number or section.document not in divided:
            sections[rule] = section.id
    weights: Counter[Edge] = Counter()
    explicit = set()
    for ref in (ref for ref in refs if ref.source in sections and ref.target in sections):
        edge = sections[ref.source], sections[ref.target or ""]
        if edge[0] != edge[1]:
            weights[edge] += _EXPLICIT_WEIGHT if ref.kind == "explicit" else 1
            if ref.kind == "explicit":
                explicit.add(edge)
    return weights, explicit


def section_map(linker: Linker) -> SectionMap:
    book = linker.book
    refs = drawn_refs(book)
    weights, explicit = _edges(book, refs, 1)
    for depth in range(2, _MAX_DEPTH + 1):
        finer = _edges(book, refs, depth)
        if len(weights) >= _MIN_ARCS and len({end for edge in finer[0] for end in edge}) > _MAX_SECTIONS:
            break
        weights, explicit = finer
    kept: list[Edge] = []
    ends: set[str] = set()
    for edge in sorted(weights, key=lambda edge: (edge not in explicit, -weights[edge])):
        if len(kept) < _MAX_ARCS and len(ends.union(edge)) <= _MAX_SECTIONS:
            kept.append(edge)
            ends.update(edge)
    sections = [rule for rule in book.content.rules if rule.id in ends]
    rows = {rule.id: row for row, rule in enumerate(sections)}
    arcs = [
        Arc(rows[a], rows[b], (a, b) in explicit, round(96 * (abs(rows[a] - rows[b]) / len(rows)) ** 0.6))
        for a, b in reversed(kept)
    ]
    links = [Link(linker.plain(rule).href, label(rule)) for rule in sections]
    return SectionMap(links, arcs, partial=len(kept) < len(weights))
