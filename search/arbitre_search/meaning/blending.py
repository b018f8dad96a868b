"""Adding what the models say to the words' scores. The numbers suit the models in `semantic.models`."""

import math
from collections.abc import Container, Sequence
from heapq import nlargest
from statistics import fmean

from arbitre_kb.semantic.models import Reranker
from arbitre_kb.semantic.vectors import wording
from arbitre_search.hits import Excerpts
from arbitre_search.reranking.model import coverage

PER_COSINE = 8.0
"""Divided by the number of content words: the more a question has, the surer their own ranking is."""
FEWEST_WORDS = 3
SPAN = 0.15
"""A passage gains nothing this far below the cosine of the closest one."""
RELATED = 0.6
MOST_WORDLESS = 10
"""A passage with none of the query's words needs the RELATED cosine, and a place among this many."""

RERANKED = 5
PER_LOG_ODDS = 0.06
"""Of the best score."""
CONVINCED = 0.45
"""Times the reranker's probability: the word score that it stands for in choosing the game."""
CONFIRMING_LOG_ODDS = 1.0
"""From these, the texts are not called silent. Alone, the reranker never makes `found`."""
ANTICIPATED_DISCOUNT = 0.5
"""The models do not read anticipated questions, and at full weight would overrule that better evidence."""


def _model_weight(games: Sequence[Excerpts]) -> float:
    return 1 - ANTICIPATED_DISCOUNT * fmean(coverage(game.index) for game in games)


def _content_words(game: Excerpts) -> int:
    return sum(concept.emphasis == 1 for concept in game.matcher.concepts)


def blend(games: Sequence[Excerpts], cosines: Sequence[float], allowed: Sequence[Container[int]]) -> None:
    """`cosines` are those of each game's passages in turn. One scale serves all the games."""
    by_game: list[dict[int, float]] = []
    start = 0
    for game, among in zip(games, allowed, strict=True):
        own = cosines[start : start + game.index.searched[0]]
        start += len(own)
        related = (each for each, cosine in enumerate(own) if cosine >= RELATED and each in among)
        wordless = nlargest(MOST_WORDLESS, related, key=own.__getitem__)
        by_game.append({passage: own[passage] for passage in (*game.scores.of, *wordless)})
    floor = max(max(each.values(), default=0.0) for each in by_game) - SPAN
    scale = _model_weight(games) * PER_COSINE / max(FEWEST_WORDS, *map(_content_words, games))
    for game, candidates in zip(games, by_game, strict=True):
        scores = game.scores
        # Closeness in meaning ranks well, but says little of whether the texts answer.
        scores.best_by_words = scores.best()
        for passage, cosine in candidates.items():
            if cosine > floor:
                scores.of[passage] = scores.of.get(passage, 0.0) + scale * (cosine - floor)


def rerank(games: Sequence[Excerpts], question: str, reranker: Reranker) -> None:
    """The best passages trade their scores, so that the others stand as far behind as they did."""
    best = nlargest(
        RERANKED,
        ((game, passage) for game in games for passage in game.scores.ranked()[:RERANKED]),
        key=lambda each: each[0].scores.of[each[1]],
    )
    odds = reranker.relevance(question, [wording(game.record(passage)) for game, passage in best])
    scores = [game.scores.of[passage] for game, passage in best]
    scale = _model_weight(games) * PER_LOG_ODDS * max(scores, default=0.0)
    order = sorted(range(len(odds)), key=lambda rank: -scores[rank] - scale * odds[rank])
    for score, rank in zip(scores, order, strict=False):
        game, passage = best[rank]
        game.scores.of[passage] = score
        game.scores.best_by_words = max(game.scores.best(), CONVINCED / (1 + math.exp(-odds[rank])))
        game.scores.is_confirmed |= odds[rank] >= CONFIRMING_LOG_ODDS
