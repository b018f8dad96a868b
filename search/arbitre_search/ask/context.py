"""What a deciding line must be read with: its exceptions, and the definitions of the question's terms."""

from collections.abc import Iterator

from arbitre_kb.index.game_index import EXCEPTION, key
from arbitre_kb.index.records import Link
from arbitre_search import weights
from arbitre_search.ask.lines import Place, content_terms
from arbitre_search.hits import Excerpts

_EXCEPTIONS_SOUGHT = 12
_SECTION_REACH_PASSAGES = 3
_MIN_SHARED_TERMS = 2
_MIN_SHARED_PART = 0.3
"""Of the deciding line's terms."""


def is_relevant(excerpts: Excerpts, passage: int) -> bool:
    scores = excerpts.scores.of
    return passage in scores and scores[passage] >= weights.RELEVANT * max(scores.values())


def exceptions(excerpts: Excerpts, deciding: Place) -> Iterator[tuple[int, Link]]:
    """The sentences that make an exception in the deciding line's own terms, the closest first.

    They are sought beside it, and among the passages that speak of the question.
    """
    index = excerpts.index
    first = max(deciding.passage - _SECTION_REACH_PASSAGES, 0)
    nearby = range(first, min(deciding.passage + _SECTION_REACH_PASSAGES + 1, index.searched[0]))
    passages = [each for each in nearby if index.sections[each] == index.sections[deciding.passage]]
    passages += [
        each for each in excerpts.scores.ranked()[:_EXCEPTIONS_SOUGHT] if is_relevant(excerpts, each)
    ]
    subject = content_terms(excerpts, *deciding)
    found = [
        (len(subject & content_terms(excerpts, passage, (link.start, link.end))), passage, link)
        for passage in passages
        if index.flags[passage] & EXCEPTION
        for link in excerpts.record(passage).links
        if link.kind == "exception"
    ]
    floor = max(_MIN_SHARED_TERMS, _MIN_SHARED_PART * len(subject))
    for shared, passage, link in sorted(found, key=lambda each: -each[0]):
        if shared >= floor and excerpts.is_new(passage):
            yield passage, link


def definitions(excerpts: Excerpts) -> Iterator[tuple[int, str]]:
    """The passages not shown yet that define a term of the question, with its name; the weightiest first."""
    index = excerpts.index
    content = [concept for concept in excerpts.matcher.query if concept.weight and concept.term is not None]
    runs = [content[start : start + size] for size in (3, 2, 1) for start in range(len(content) - size + 1)]
    for run in sorted(runs, key=lambda run: -sum(concept.weight for concept in run)):
        for kind, place, _, name in index.names.rows(key(concept.term or 0 for concept in run)):
            if kind == "term" and int(place) < index.searched[0] and excerpts.is_new(int(place)):
                yield int(place), name
