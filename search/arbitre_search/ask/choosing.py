"""Choose the passages that govern: the best, the best for each claim, then the next best."""

from collections.abc import Iterator, Sequence
from itertools import islice

from arbitre_search import weights
from arbitre_search.ask.claims import Claim
from arbitre_search.hits import Excerpts

_CANDIDATES = 20
_MANY_WORDS = 9


def _bearing(claim: Claim, passage: int) -> float:
    return sum([concept.evidence.get(passage, 0.0) for concept in claim.concepts])


def _claim_of(passage: int, claims: Sequence[Claim], chosen: Sequence[int]) -> Claim | None:
    """The claim that this passage serves best, beside those already chosen."""

    def gain(claim: Claim) -> float:
        before = max((_bearing(claim, each) for each in chosen), default=0.0)
        return _bearing(claim, passage) - before / 2

    return max((claim for claim in claims if _bearing(claim, passage)), key=gain, default=None)


def is_dispute(game: Excerpts, claims: Sequence[Claim]) -> bool:
    """A long question raises several points too, even if it cannot be cut into claims."""
    return bool(claims) or len(game.matcher.concepts) >= _MANY_WORDS


def governing(game: Excerpts, claims: Sequence[Claim]) -> Iterator[tuple[int, Claim | None]]:
    """Passages not shown yet, each with the claim that it bears on. The caller shows one before the next."""
    scores, order = game.scores.of, game.scores.ranked()[:_CANDIDATES]
    chosen: list[int] = []

    def choices() -> Iterator[int]:
        yield from islice(game.ranked(), 1)
        for claim in claims:
            best = max(order, key=lambda each: _bearing(claim, each))
            if max(_bearing(claim, each) for each in chosen) < weights.CLAIM_SERVED * _bearing(claim, best):
                yield best
        share = weights.BEARS_ON_A_DISPUTE if is_dispute(game, claims) else weights.BEARS_ON_A_QUESTION
        yield from (each for each in order if scores[each] >= share * scores[order[0]])

    for passage in filter(game.is_new, choices()):
        yield passage, _claim_of(passage, claims, chosen)
        chosen.append(passage)
