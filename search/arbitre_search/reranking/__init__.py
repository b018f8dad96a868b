"""Ranking for questions: a log-linear model gives each sentence of the best passages its odds of deciding."""

import math
from collections.abc import Container, Mapping
from operator import mul

from arbitre_kb.analysis.wordlists import light_words
from arbitre_kb.index.game_index import CUES
from arbitre_search import weights
from arbitre_search.matching import Matcher
from arbitre_search.query import SENTENCE, Query
from arbitre_search.reranking.features import Features, PassageFeatures, SentenceFeatures
from arbitre_search.reranking.model import coverage, weights_of

_SHORT_QUESTION = 3


def is_question(query: Query, asked: bool = False) -> bool:
    """Keywords are the text's own words, and are sought as they are."""
    words = query.words
    if len(words) < _SHORT_QUESTION:
        return len(words) > 1 and "?" in query.text
    return asked or "?" in query.text or len(words) >= SENTENCE or words[0].folded in light_words()


def log_of_sum(logarithms: list[float]) -> float:
    largest = max(logarithms, default=0.0)
    return largest + math.log(sum([math.exp(each - largest) for each in logarithms]) or 1)


class Ranking:
    """`keywords` are the scores of the passages that hold the question's own words. `count` are read."""

    def __init__(
        self, matcher: Matcher, text: str, keywords: Mapping[int, float], allowed: Container[int], count: int
    ) -> None:
        features = self.features = Features(matcher, text)
        self.coverage = coverage(matcher.index)
        self._sentence_weights = weights_of("ranking", SentenceFeatures._fields, self.coverage)
        names = ([f"{kind}{cue}" for cue in CUES] for kind in ("", *(f"{each}: " for each in features.types)))
        by_type = [weights_of("ranking", each, self.coverage) for each in names]
        self._cue_weights = list(zip(CUES.values(), map(sum, zip(*by_type, strict=True)), strict=True))
        self._cue_scores: dict[int, float] = {}
        self._sentence_scores: dict[int, list[float]] = {}

        best = max(keywords.values(), default=0.0) or 1.0
        self.candidates = {
            passage: features.of_passage(passage, keywords.get(passage, 0.0) / best)
            for passage in self._likeliest(keywords, allowed)[:count]
        }
        passage_weights = weights_of("ranking", PassageFeatures._fields, self.coverage)
        self.log_odds = {
            passage: sum(map(mul, passage_weights, own)) + log_of_sum(self.sentence_scores(passage))
            for passage, own in self.candidates.items()
        }
        total = log_of_sum(list(self.log_odds.values()))
        self.probabilities = {passage: math.exp(each - total) for passage, each in self.log_odds.items()}
        """By candidate: that it is the one that answers, if one of them does."""

    def _likeliest(self, keywords: Mapping[int, float], allowed: Container[int]) -> list[int]:
        features = self.features
        totals, mass = features.totals, features.matcher.mass
        rough = {passage: totals[passage] for passage in features.reached if passage in allowed}
        rough |= {passage: totals.get(passage, 0.0) + score * mass for passage, score in keywords.items()}
        for passage in filter(allowed.__contains__, features.questions):
            asked = weights.ASKED_AT_FIRST * features.closest(passage) / features.scale
            rough[passage] = rough.get(passage, 0.0) + asked
        return sorted(sorted(rough), key=rough.__getitem__, reverse=True)

    def _cue_score(self, cues: int) -> float:
        if cues not in self._cue_scores:
            self._cue_scores[cues] = sum([weight for bit, weight in self._cue_weights if cues & bit])
        return self._cue_scores[cues]

    def sentence_scores(self, passage: int) -> list[float]:
        if passage not in self._sentence_scores:
            sentences = zip(
                self.features.of_sentences(passage), self.features.index.cues_of(passage), strict=True
            )
            self._sentence_scores[passage] = [
                sum(map(mul, self._sentence_weights, own)) + self._cue_score(cues) for own, cues in sentences
            ]
        return self._sentence_scores[passage]
