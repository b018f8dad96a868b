"""Judge the status: do the texts answer, and is the first passage the one that does?"""

import math
from operator import mul
from typing import Literal, NamedTuple

from arbitre_search import weights
from arbitre_search.ask.gaps import gaps
from arbitre_search.concepts import Concept
from arbitre_search.hits import Excerpts
from arbitre_search.reranking import Ranking
from arbitre_search.reranking.model import weights_of

Status = Literal["found", "uncertain", "not_found"]

_BEFORE_A_NOUN = {"le", "la", "les", "un", "une", "des", "du", "de", "au", "aux"}
_BEFORE_A_NOUN |= {"quel", "quelle", "quels", "quelles"}
_MIN_PROBABILITY = 0.01
_MIN_PASSAGES = 40
"""A shorter book is taken for one of the usual size among those that the status was fitted on."""


class Signals(NamedTuple):
    """What predicts a right answer, of a question and of one passage."""

    constant: float
    lead: float
    """The log-odds of the passage, with those joined to it, against the other candidates."""
    log_odds: float
    """The passage's own score, whatever the others'."""
    covered: float
    """The share of the question's content words, by weight, that the passage holds."""
    rarest_missing: float
    """The weight of the rarest printed word that the passage lacks, beside the rarest of all."""
    title_covered: float
    asked: float
    asked_words: float
    unknown: float
    """The share of content words that the game never prints."""
    missing_subjects: float
    foreign: float
    """Their share of the content words."""
    lacks_subject: float
    lacks_name: float
    lacks_quantity: float
    words: float
    passages: float


def _content_words(excerpts: Excerpts) -> list[Concept]:
    return [concept for concept in excerpts.matcher.concepts if concept.emphasis == 1]


def unknown_words(excerpts: Excerpts) -> list[str]:
    return [concept.word.written for concept in _content_words(excerpts) if not concept.known]


def names_game(excerpts: Excerpts) -> bool:
    title = set(excerpts.index.title_terms)
    return bool(title) and title <= {concept.term for concept in excerpts.matcher.query}


def _missing_subjects(excerpts: Excerpts) -> int:
    """Nouns and names that the game never uses. An unknown verb is more often the player's own wording."""
    query, ranking = excerpts.matcher.query, excerpts.scores.ranking
    clues = zip(excerpts.matcher.concepts, ranking.features.clues if ranking else (), strict=False)
    translated = {concept.place for concept, clue in clues if clue.related}
    return sum(
        query[concept.place - 1].word.form in _BEFORE_A_NOUN or concept.word.written[0].isupper()
        for concept in _content_words(excerpts)
        if concept.place and not concept.known and concept.place not in translated
        if not any(map(excerpts.index.questions_with, concept.terms))
    )


def support(excerpts: Excerpts) -> float:
    """How well a game fits the question, beside other games. The longer it is, the more a score means."""
    length = max(len(_content_words(excerpts)), 1)
    known = max(1 - _missing_subjects(excerpts) / length, weights.LEAST_KNOWN)
    return float(excerpts.scores.best() * length**weights.LENGTH_POWER * known)


def signals(excerpts: Excerpts, ranking: Ranking, passage: int) -> Signals:
    content, subjects = _content_words(excerpts), _missing_subjects(excerpts)
    share = sum(ranking.probabilities[each] for each in excerpts.with_neighbours(passage))
    share = min(max(share, _MIN_PROBABILITY), 1 - _MIN_PROBABILITY)
    held = [concept.weight for concept in content if passage in concept.evidence]
    missing = [each.weight for each in content if each.known and passage not in each.evidence]
    features = ranking.candidates[passage]
    return Signals(
        constant=1.0,
        lead=math.log(share / (1 - share)),
        log_odds=ranking.log_odds[passage],
        covered=sum(held) / (sum(concept.weight for concept in content) or 1),
        rarest_missing=max(missing, default=0.0) / max([*held, *missing], default=1.0),
        title_covered=features.title_covered,
        asked=ranking.features.closest(passage),
        asked_words=features.asked_or_printed,
        unknown=sum(not concept.known for concept in content) / max(len(content), 1),
        missing_subjects=min(subjects, 2),
        foreign=subjects / max(len(content), 1),
        **gaps(excerpts, passage, content),
        words=math.log(1 + len(content)),
        passages=math.log(max(excerpts.index.searched[0], _MIN_PASSAGES)),
    )


def _probability(model: Literal["right", "silent"], measured: Signals, coverage: float) -> float:
    """That the passage answers; or, given that it is the best, that no passage does."""
    return (1 + math.tanh(sum(map(mul, weights_of(model, Signals._fields, coverage), measured)) / 2)) / 2


def may_be_sure(measured: Signals) -> bool:
    """Whatever the odds, a passage that lacks what is asked for needs a question to vouch for it."""
    lacks = measured.missing_subjects, measured.lacks_subject, measured.lacks_name, measured.lacks_quantity
    return not any(lacks) or measured.asked >= weights.MIN_VOUCHING_COSINE


def is_off_topic(measured: Signals) -> bool:
    return measured.foreign >= weights.MIN_FOREIGN_SHARE and measured.asked < weights.MIN_VOUCHING_COSINE


def _judge_keywords(excerpts: Excerpts) -> Status:
    fit = support(excerpts)
    if fit < weights.KEYWORDS_NOT_FOUND:
        return "not_found"
    return "found" if fit >= weights.KEYWORDS_FOUND and not unknown_words(excerpts) else "uncertain"


def _judge_question(excerpts: Excerpts, ranking: Ranking) -> Status:
    # The models of the `semantic` extra, or a rule's number, may have put another passage first.
    first, best = excerpts.scores.ranked()[0], max(ranking.log_odds, key=ranking.log_odds.__getitem__)
    sure, silent = weights_of("thresholds", ("found", "not_found"), ranking.coverage)
    measured = {
        each: signals(excerpts, ranking, each) for each in {first, best} if each in ranking.candidates
    }
    if (
        first in measured
        and may_be_sure(own := measured[first])
        and _probability("right", own, ranking.coverage) >= sure
    ):
        return "found"
    is_silent = (
        is_off_topic(measured[best]) or _probability("silent", measured[best], ranking.coverage) >= silent
    )
    return "not_found" if is_silent else "uncertain"


def judge(excerpts: Excerpts) -> Status:
    scores = excerpts.scores
    if scores.ranking and scores.ranking.candidates and scores.best() < weights.NUMBERED:
        status = _judge_question(excerpts, scores.ranking)
    else:
        status = _judge_keywords(excerpts)
    return "uncertain" if status == "not_found" and (scores.is_confirmed or scores.rules) else status
