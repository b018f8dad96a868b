"""The passages that may govern: the best, the best for each claim, then the next best."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from arbitre_search import weights
from arbitre_search.ask.claims import Claim
from arbitre_search.hits import Excerpts

_CANDIDATES = 20
_MANY_WORDS = 9


class Candidate(NamedTuple):
    passage: int
    claim: Claim | None
    """The one that it bears on."""
    close: bool
    """It is the best for a claim, or it scores near the best."""


def _bearing(claim: Claim, passage: int) -> float:
    return sum([concept.evidence.get(passage, 0.0) for concept in claim.concepts])


def _claim_of(passage: int, claims: Sequence[Claim], chosen: Sequence[int]) -> Claim | None:
    """The claim that this passage serves best, beside those already chosen."""

    def gain(claim: Claim) -> float:
        before = max((_bearing(claim, each) for each in chosen), default=0.0)
        return _bearing(claim, passage) - before / 2

    return max((claim for claim in claims if _bearing(claim, passage)), key=gain, default=None)


def is_dispute(excerpts: Excerpts, claims: Sequence[Claim]) -> bool:
    """A long question raises several points too, even if it cannot be cut into claims."""
    return bool(claims) or len(excerpts.matcher.concepts) >= _MANY_WORDS


def _with_own_words(excerpts: Excerpts, order: list[int]) -> list[int]:
    """Words alone gather around one point, so the passages with most of them take turns with the best."""
    bm25, ranking = excerpts.scores.bm25, excerpts.scores.ranking
    if ranking and ranking.coverage == 1:
        return order
    by_words = sorted(order, key=lambda each: -bm25.get(each, 0.0))
    return list(dict.fromkeys(chain.from_iterable(zip(order, by_words, strict=True))))


def candidates(excerpts: Excerpts, claims: Sequence[Claim]) -> Iterator[Candidate]:
    """Passages not shown yet. The caller shows one before it asks for the next."""
    scores, order = excerpts.scores.of, excerpts.scores.ranked()[:_CANDIDATES]
    share = weights.BEARS_ON_A_QUESTION
    if is_dispute(excerpts, claims):
        share, order = weights.BEARS_ON_A_DISPUTE, _with_own_words(excerpts, order)
    chosen: list[int] = []

    def choices() -> Iterator[tuple[int, bool]]:
        yield from ((each, True) for each in order[:1])
        for claim in claims:
            best = max(order, key=lambda each: _bearing(claim, each))
            if max(_bearing(claim, each) for each in chosen) < weights.CLAIM_SERVED * _bearing(claim, best):
                yield best, True
        yield from ((each, scores[each] >= share * scores[order[0]]) for each in order)

    for passage, close in choices():
        if excerpts.is_new(passage):
            yield Candidate(passage, _claim_of(passage, claims, chosen), close)
            chosen.append(passage)
