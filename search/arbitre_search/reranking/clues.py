"""A question's words as clues: what it says of a sentence to hold one of them, or a related word.

A word leads to the answer through one term, with the probability that the learned table gives. A match is
worth the logarithm of how much likelier that makes its sentence than one taken at random.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from arbitre_kb.analysis.wordlists import base_forms, common_words, folded_function_words
from arbitre_kb.index.game_index import FULL_IMPACT, GameIndex
from arbitre_search import weights
from arbitre_search.concepts import Concept
from arbitre_search.matching import Matcher

_CLAUSE_END = re.compile(r"[.!?:,]\s")
_LACKING = re.compile(r"\b(?:sans|aucune?|pas de?|plus de?)$")
_MIN_CLAUSE_CHARACTERS = 14
_MOST_PAIRS = 80


class Entry(NamedTuple):
    """A line of `GameIndex.related`."""

    word: str
    necessity: float
    targets: dict[int, float]


@dataclass(slots=True)
class Clue:
    own: float
    """What a match on the word itself is worth."""
    related: dict[int, float]
    """By term: what a match on it is worth."""
    shares: dict[int, float]
    """By term: the same, as a share of the word, for matching anticipated questions."""
    evidence: dict[int, float]
    """By passage: the best of these, scaled by its BM25F impact."""


def _entry(index: GameIndex, word: str) -> Entry | None:
    for fields in index.related.rows(word):
        if len(fields) == 1:
            return _entry(index, fields[0])
        figures = list(map(int, fields[1].split()))
        targets = {term: figure / 100 for term, figure in zip(figures[::2], figures[1::2], strict=True)}
        return Entry(word, int(fields[0] or 0) / 100, targets)
    return None


def _look_up(index: GameIndex, concept: Concept) -> Entry | None:
    word = concept.word
    if word.folded in folded_function_words():
        # Its accent tells « dé » from « de ».
        return _entry(index, word.form)
    return next(filter(None, (_entry(index, each) for each in (word.folded, *base_forms(word.folded)))), None)


def _worth(index: GameIndex, probability: float, passages: float) -> float:
    odds = (
        probability * weights.SENTENCES_A_PASSAGE * index.searched[0] / (passages + weights.SPREAD_SMOOTHING)
    )
    return float(math.log1p(odds) ** weights.WORTH_POWER)


def _asking_clause(text: str) -> int:
    """Where the last clause starts: what comes before it sets the scene."""
    starts = (end.end() for end in _CLAUSE_END.finditer(text))
    return max((start for start in starts if len(text) - start >= _MIN_CLAUSE_CHARACTERS), default=0)


def _raise(evidence: dict[int, float], values: Mapping[int, float], scale: float) -> None:
    known = evidence.get
    evidence |= {
        passage: scaled
        for passage, value in values.items()
        if (scaled := value * scale) > known(passage, 0.0)
    }


def _clue(
    index: GameIndex, targets: dict[int, float], weight: float, typed: set[int | None], most: float = math.inf
) -> Clue:
    clue = Clue(0.0, {}, {}, {})
    for term, probability in targets.items():
        value = min(weight * _worth(index, probability, index.spread[term]), most)
        if term not in typed and value >= weights.MIN_RELATED:
            clue.shares[term] = min(weights.ASKED_RELATED * probability, weights.MAX_ASKED_RELATED)
            clue.related[term] = value
            _raise(clue.evidence, index.impacts_of(term), value / FULL_IMPACT)
    return clue


def is_lacked(matcher: Matcher, concept: Concept) -> bool:
    """« corde », in « sans corde »."""
    before = matcher.query[max(concept.place - 2, 0) : concept.place]
    return bool(_LACKING.search(" ".join([each.word.folded for each in before])))


def _weight(matcher: Matcher, concept: Concept, entry: Entry | None, in_asking_clause: bool) -> float:
    weight = concept.emphasis * (1 if in_asking_clause else weights.SCENE)
    if concept.word.folded in common_words() or (entry and entry.word in common_words()):
        weight *= weights.COMMON_WORD
    return weight * weights.LACKED if is_lacked(matcher, concept) else weight


def clues(matcher: Matcher, text: str) -> Iterator[Clue]:
    """One for each of the matcher's concepts, in order; then those of pairs of words."""
    index, clause = matcher.index, _asking_clause(text)
    typed = {concept.term for concept in matcher.query}
    entries = [_look_up(index, concept) if concept.emphasis else None for concept in matcher.query]
    asked = {concept.identity for concept in matcher.query if concept.word.start >= clause}
    for concept in matcher.concepts:
        entry = entries[concept.place]
        weight = _weight(matcher, concept, entry, concept.identity in asked)
        own = weight * _worth(
            index, (entry and entry.necessity) or weights.USUAL_NECESSITY, max(concept.spread, 1)
        )
        # In a game that prints the word, no other says more than it does.
        most = own if concept.term is not None and index.spread[concept.term] else math.inf
        clue = _clue(index, entry.targets if entry else {}, weight * weights.RELATED, typed, most)
        clue.own = own
        _raise(clue.evidence, concept.evidence, clue.own / concept.weight)
        yield clue
    words = [
        entry.word if entry else each.word.folded for each, entry in zip(matcher.query, entries, strict=True)
    ]
    for pair in list(dict.fromkeys(pairwise(words)))[:_MOST_PAIRS]:
        if entry := _entry(index, " ".join(pair)):
            yield _clue(index, entry.targets, weights.RELATED_TO_A_PAIR, typed)
