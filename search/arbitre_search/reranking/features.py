"""What is measured of a passage, and of each of its sentences, to tell whether it answers a question."""

import math
import re
from collections import defaultdict
from itertools import pairwise, takewhile
from typing import NamedTuple

from arbitre_kb.analysis.wordlists import folded_function_words
from arbitre_kb.index.game_index import BREAK, DEPTH_SHIFT
from arbitre_search.anticipated import QuestionMatches
from arbitre_search.matching import Matcher
from arbitre_search.reranking.clues import clues, is_lacked

QUESTION_TYPES = {
    "how_much": re.compile(r"\b(?:combien|nombre|max\w*|mini?|minimum|taille|duree|distance|valeur)\b"),
    "may": re.compile(r"\b(?:peux|peut|peuvent|droit|possible|oblige\w*|dois|doit|autorise\w*)\b"),
    "when": re.compile(r"\b(?:quand(?! meme)|moment|avant|apres)\b"),
    "without": re.compile(r"\b(?:sans|aucune?|pas de|plus de|besoin|faut|oblige\w*)\b"),
    "what_if": re.compile(r"\b(?:si|se passe|fait quoi)\b"),
}
_REQUIRING = re.compile(r"\b(?:au moins|minimum|presence|faut|besoin|necessit|exig|requi)")
_REQUIRING_REACH_WORDS = 4
_REQUIRED = 10.0
"""The value of `requires_lacked`. Few questions have it: at 1, the fit's penalty would flatten its weight."""
_SECTION_REACH_PASSAGES = 4
_USUAL_WORDS = 7
_MAX_LENGTH_RATIO = 4


class PassageFeatures(NamedTuple):
    keywords: float
    """Its score as for keywords, as a share of the best."""
    own_words: float
    clues: float
    section: float
    """Each clue at its best in the passage and in those near it, under the same heading."""
    title_covered: float
    """The squared share of the title's words that the question has."""
    nearness: float
    word_pairs: float
    long_nearness: float
    long_word_pairs: float
    long_clues: float
    """Three of the above again, for a long situation, where most words only set the scene."""
    sentences: float
    opens_section: float
    position: float
    asked: float
    """The cosine with its closest anticipated question, which says more of a longer question."""
    asked_squared: float
    asked_beside: float
    asked_words: float
    """The share of the question that its anticipated questions hold between them."""
    asked_or_printed: float
    """The same, with its text."""


class SentenceFeatures(NamedTuple):
    sentence_clues: float
    in_context: float
    """With the title, and with the lines that introduce it."""
    sentence_asked: float
    """The cosine with the closest anticipated question that it answers."""
    requires_lacked: float
    """It asks for what the question says is missing: « il faut une corde », for « sans corde »."""


def _best_of(one: dict[int, float], other: dict[int, float]) -> dict[int, float]:
    if not one or not other:
        return one or other
    return one | {clue: value for clue, value in other.items() if value > one.get(clue, 0.0)}


class Features:
    """Of one question, against the passages of one game."""

    def __init__(self, matcher: Matcher, text: str) -> None:
        self.matcher, self.index = matcher, matcher.index
        self.clues = list(clues(matcher, text))
        self.length = math.sqrt(len(matcher.concepts))
        self.scale = 3 / math.sqrt(len(matcher.concepts) + 2)
        """The more words a question has, the less each of them says."""
        self._long = math.log(min(max(len(matcher.concepts) / _USUAL_WORDS, 1), _MAX_LENGTH_RATIO))
        folded = " ".join(concept.word.folded for concept in matcher.query)
        self.types = [name for name, pattern in QUESTION_TYPES.items() if pattern.search(folded)]
        options = zip(matcher.concepts, self.clues if self.index.question_passages else (), strict=False)
        self.asked = QuestionMatches(matcher, [_best_of(each.terms, clue.shares) for each, clue in options])
        self.questions = self.asked.by_passage(self.asked.worth)
        self.totals: dict[int, float] = {}
        """By passage: the sum of its clues."""
        self._related: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for place, clue in enumerate(self.clues):
            for term, value in clue.related.items():
                self._related[term].append((place, value))
            so_far = self.totals.get
            self.totals |= {passage: so_far(passage, 0.0) + value for passage, value in clue.evidence.items()}
        own = zip(matcher.concepts, self.clues, strict=False)
        self.reached = set[int]().union(*(clue.evidence for each, clue in own if each.emphasis == 1))
        """The passages with a content word, or one related to it. Other clues do not find a passage alone."""
        self._lacked = {
            place
            for place, each in enumerate(matcher.concepts)
            if each.emphasis == 1 and is_lacked(matcher, each)
        }
        self._sections: dict[tuple[int, ...], float] = {}
        self._watched = {BREAK, *self._related}
        self._pairs = {
            (first.term, second.term)
            for first, second in pairwise(matcher.query)
            if first.weight or second.weight
        }

    def closest(self, passage: int) -> float:
        """What its closest anticipated question is worth."""
        return self.asked.worth[self.questions[passage][0]] if passage in self.questions else 0.0

    def _held(self, passage: int) -> list[dict[int, float]]:
        """For the title, then for each sentence: what each clue is worth in it."""
        held: list[dict[int, float]] = [{}]
        for term in filter(self._watched.__contains__, self.matcher.terms(passage)):
            if term == BREAK:
                held.append({})
                continue
            for clue, value in self._related[term]:
                if value > held[-1].get(clue, 0.0):
                    held[-1][clue] = value
        for _, sentence, clue, share, _ in self.matcher.matches(passage):
            if (value := share * self.clues[clue].own) > held[sentence].get(clue, 0.0):
                held[sentence][clue] = value
        return held

    def _requiring(self, passage: int) -> set[int]:
        """The sentences where a lacked word closely follows one that requires it."""
        index, found = self.index, set()
        for rank, sentence, concept, _, _ in self.matcher.matches(passage) if self._lacked else ():
            if sentence and concept in self._lacked:
                place = (
                    index.stream_starts[passage] + self.matcher.terms(passage).index(BREAK) + rank + sentence
                )
                before = index.word_stream[max(place - _REQUIRING_REACH_WORDS, 0) : place]
                own = takewhile(BREAK.__ne__, reversed(before))
                if _REQUIRING.search(" ".join([index.words[each] for each in own][::-1])):
                    found.add(sentence)
        return found

    def _around(self, passage: int, reach: int) -> list[int]:
        sections = self.index.sections
        nearby = range(max(passage - reach, 0), min(passage + reach + 1, len(sections)))
        return [each for each in nearby if sections[each] == sections[passage]]

    def _section(self, passage: int) -> float:
        nearby = tuple(filter(self.totals.__contains__, self._around(passage, _SECTION_REACH_PASSAGES)))
        if len(nearby) < 2:
            return sum(map(self.totals.__getitem__, nearby))
        if nearby not in self._sections:
            values = [[clue.evidence.get(each, 0.0) for clue in self.clues] for each in nearby]
            self._sections[nearby] = sum(map(max, *values))
        return self._sections[nearby]

    def _title_covered(self, passage: int) -> float:
        matched = len({match[0] for match in self.matcher.matches(passage) if not match[1]})
        if not matched:
            return 0.0
        terms, ignored = self.matcher.terms(passage), folded_function_words()
        words = sum(self.index.terms[term] not in ignored for term in terms[: terms.index(BREAK)])
        return (matched / max(words, matched)) ** 2

    def of_passage(self, passage: int, keywords: float) -> PassageFeatures:
        index, matcher, scale = self.index, self.matcher, self.scale
        closest = self.closest(passage)
        printed = [concept.evidence.get(passage, 0.0) for concept in matcher.concepts]
        asked = [each.get(passage, 0.0) for each in self.asked.word_by_word]
        total, nearness = scale * self.totals.get(passage, 0.0), scale * matcher.nearness(passage)
        word_pairs = scale * len(self._pairs.intersection(pairwise(matcher.terms(passage))))
        return PassageFeatures(
            keywords=keywords,
            own_words=scale * sum(printed),
            clues=total,
            section=scale * self._section(passage),
            title_covered=self._title_covered(passage),
            nearness=nearness,
            word_pairs=word_pairs,
            long_nearness=self._long * nearness,
            long_word_pairs=self._long * word_pairs,
            long_clues=self._long * total,
            sentences=math.log(len(index.cues_of(passage)) or 1),
            opens_section=index.sections[passage] == passage,
            position=min(1.0, passage / max(index.searched[0], 1)),
            asked=closest * self.length,
            asked_squared=closest * closest,
            asked_beside=max(map(self.closest, self._around(passage, 1))) if self.questions else 0.0,
            asked_words=sum(asked) * self.length,
            asked_or_printed=sum(
                [max(one, other / matcher.mass) for one, other in zip(asked, printed, strict=False)]
            ),
        )

    def of_sentences(self, passage: int) -> list[SentenceFeatures]:
        index, scale = self.index, self.scale
        questions = reversed(self.questions.get(passage, []))
        asked = {index.question_sentences[each]: self.asked.worth[each] for each in questions}
        title, *held = self._held(passage)
        leads, features, requiring = [title], [], self._requiring(passage)
        for rank, (cues, found) in enumerate(zip(index.cues_of(passage), held, strict=False), 1):
            del leads[(cues >> DEPTH_SHIFT) + 1 :]
            leads.append(_best_of(leads[-1], found))
            own, in_context = scale * sum(found.values()), scale * sum(leads[-1].values())
            features.append(
                SentenceFeatures(own, in_context, asked.get(rank, 0.0), _REQUIRED * (rank in requiring))
            )
        return features
