"""Between a line and the texts that amend it: which are on the same point, and which of them prevails."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from arbitre_kb.index.records import Link
from arbitre_kb.model import AUTHORITY, DocumentKind
from arbitre_search import weights
from arbitre_search.ask.lines import Place, content_terms
from arbitre_search.hits import Excerpts

_BINDING = ("house", "ruling", "errata")
_MOST_AMENDMENTS = 4
_MAX_TERMS_WITHOUT_SUBJECT = 3
"""« Lire cinq. » names no subject of its own, so it can only be about the rule that it amends."""


class Source(NamedTuple):
    """A passage that speaks of one rule: the rule's own text, or an amendment."""

    passage: int
    kind: DocumentKind
    date: str | None
    amends: bool
    on_point: bool = True
    """It is about the deciding line, and not only about the same rule."""


def covers(link: Link, offset: int) -> bool:
    return link.start <= offset < link.end


def overriding(excerpts: Excerpts, place: Place) -> list[str]:
    """The ids of the errata, rulings and house rules on a line's rule that its own text does not outrank."""
    record = excerpts.record(place.passage)
    kinds = _BINDING[: AUTHORITY.index(record.authority) + 1]
    links = (link for link in record.links if link.kind == "amended_by" and link.authority in kinds)
    return list(dict.fromkeys(link.label for link in links if covers(link, place.line[0])))


def _in_order(excerpts: Excerpts, sources: Iterable[Source]) -> list[Source]:
    """Those on the point first. Then the higher authority, the later date, the amendment, the later written.

    Answers of one FAQ do not overrule each other: the one nearest to the question comes first.
    """

    def standing(source: Source) -> tuple[bool, int, str, bool, float, int]:
        relevance = 0.0 if source.kind in _BINDING else excerpts.scores.of.get(source.passage, 0.0)
        rank = -AUTHORITY.index(source.kind)
        return source.on_point, rank, source.date or "", source.amends, relevance, source.passage

    return sorted(sources, key=standing, reverse=True)


def _original(excerpts: Excerpts, passage: int) -> Source:
    record = excerpts.record(passage)
    return Source(passage, record.authority, record.date, amends=False)


def _is_about(excerpts: Excerpts, amendment: int, link: Link, place: Place) -> bool:
    """It takes up the line's words, at least as much as those of any other sentence of the rule."""
    terms = content_terms(excerpts, amendment)
    if len(terms) <= _MAX_TERMS_WITHOUT_SUBJECT:
        return True
    sentences = (span for span in excerpts.record(place.passage).sentences if covers(link, span[1] - 1))
    shared = [len(terms & content_terms(excerpts, place.passage, span)) for span in (place.line, *sentences)]
    return shared[0] == max(shared) > 0


def _amendments(excerpts: Excerpts, place: Place, floor: float) -> Iterator[Source]:
    """A binding one is on the line's rule, or speaks of the question. A FAQ's answer does both."""
    for link in excerpts.record(place.passage).links:
        if link.kind != "amended_by" or link.passage is None or not link.authority:
            continue
        on_rule, asked = covers(link, place.line[0]), excerpts.scores.of.get(link.passage, 0.0) > floor
        binds = link.authority in _BINDING
        if (on_rule or asked if binds else on_rule and asked) and excerpts.is_new(link.passage):
            on_point = binds and on_rule and (asked or _is_about(excerpts, link.passage, link, place))
            yield Source(link.passage, link.authority, link.date, True, on_point)


def sources(excerpts: Excerpts, place: Place) -> list[Source]:
    """The passages on the same rule as this line, its own included, from the one that prevails."""
    passage = place.passage
    floor = weights.AMENDMENT_BEARS * max(excerpts.scores.of.values(), default=0.0)
    found = {passage: _original(excerpts, passage)}
    others = list(_amendments(excerpts, place, floor))
    amending = [link for link in excerpts.record(passage).links if link.kind == "amends"]
    link = next((each for each in amending if covers(each, place.line[0])), next(iter(amending), None))
    if link and link.authority and link.passage is not None and excerpts.is_new(link.passage):
        found[passage] = Source(passage, link.authority, link.date, amends=True)
        found[link.passage] = _original(excerpts, link.passage)
        for back in excerpts.record(link.passage).links:
            if back.kind == "amended_by" and back.label == link.label:
                others += _amendments(excerpts, Place(link.passage, (back.start, back.end)), floor)
    for source in _in_order(excerpts, set(others))[:_MOST_AMENDMENTS]:
        found.setdefault(source.passage, source)
    return _in_order(excerpts, found.values())


def why(higher: Source, lower: Source) -> str:
    """The key of the reason in `REASONS`."""
    if higher.kind != lower.kind:
        return "prevails"
    return "later" if higher.date and higher.date != lower.date else "corrects"
