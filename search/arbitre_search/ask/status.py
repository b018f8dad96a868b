"""Judge the status: do the texts answer?"""

from typing import Literal

from arbitre_search import weights
from arbitre_search.ask.gaps import gaps
from arbitre_search.concepts import Concept
from arbitre_search.hits import Excerpts

Status = Literal["found", "uncertain", "not_found"]

_BEFORE_A_NOUN = {"le", "la", "les", "un", "une", "des", "du", "de", "au", "aux"}
_BEFORE_A_NOUN |= {"quel", "quelle", "quels", "quelles"}


def _telling(game: Excerpts) -> list[Concept]:
    return [concept for concept in game.matcher.concepts if concept.emphasis == 1]


def unknown_words(game: Excerpts) -> list[str]:
    return [concept.word.written for concept in _telling(game) if not concept.known]


def names_game(game: Excerpts) -> bool:
    title = set(game.index.title_terms)
    return bool(title) and title <= {concept.term for concept in game.matcher.query}


def _missing_subjects(game: Excerpts) -> int:
    """Nouns and names that the game never prints. An unknown verb is more often the player's own wording."""
    query = game.matcher.query
    return sum(
        query[concept.place - 1].word.form in _BEFORE_A_NOUN or concept.word.written[0].isupper()
        for concept in _telling(game)
        if concept.place and not concept.known
    )


def support(game: Excerpts) -> float:
    """How well the best passage bears the question out. The longer it is, the more a score means."""
    length = max(len(_telling(game)), 1)
    known = max(1 - _missing_subjects(game) / length, weights.LEAST_KNOWN)
    return float(game.scores.best()[0] * length**weights.LENGTH_POWER * known)


def judge(game: Excerpts) -> Status:
    score, passage = game.scores.best()
    borne_out = score and support(game) * weights.GAP ** gaps(game, passage, _telling(game))
    if borne_out < weights.NOT_FOUND:
        return "not_found"
    return "found" if borne_out >= weights.FOUND and score >= weights.FOUND_SCORE else "uncertain"
