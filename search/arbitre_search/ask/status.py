"""Judge the status: do the texts answer?"""

from typing import Literal

from arbitre_search import weights
from arbitre_search.hits import Excerpts

Status = Literal["found", "uncertain", "not_found"]


def unknown_words(game: Excerpts) -> list[str]:
    return [each.word.written for each in game.scorer.concepts if each.emphasis == 1 and not each.known]


def names_game(game: Excerpts) -> bool:
    title = set(game.index.title_terms)
    return bool(title) and title <= {concept.term for concept in game.scorer.query}


def fit(game: Excerpts) -> float:
    return max(game.scores.of.values(), default=0.0)


def judge(game: Excerpts) -> Status:
    best = fit(game)
    return "found" if best >= weights.FOUND else "not_found" if best < weights.NOT_FOUND else "uncertain"
