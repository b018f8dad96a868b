"""Score the passages of one game: BM25F for all, then a close reading of the best."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import pairwise

from arbitre_kb.index.game_index import BREAK, GameIndex, key, rows, starting_with
from arbitre_search import weights
from arbitre_search.concepts import Concept

_LONGEST_NAME = 8
_BEFORE_A_NUMBER = {
    "regle",
    "section",
    "article",
    "art",
    "paragraphe",
    "chapitre",
    "point",
    "rule",
    "la",
    "le",
}


@dataclass(frozen=True, slots=True)
class Match:
    """One of the query's concepts, in a passage. Sentence 0 is the title."""

    position: int
    sentence: int
    concept: int
    share: float
    length: int


@dataclass(slots=True)
class Scores:
    """By passage. Scores are fractions of the query's whole weight, so they compare between games."""

    of: dict[int, float]
    bm25: dict[int, float] = field(default_factory=dict)
    """The part of it that comes from the passage's own words and headings."""
    terms: dict[int, tuple[str, str]] = field(default_factory=dict)
    """The id and name of the term that the query names, where the passage defines it."""
    rules: dict[int, str] = field(default_factory=dict)
    """The rule that the query gives the number of."""

    def ranked(self) -> list[int]:
        return sorted(sorted(self.of), key=self.of.__getitem__, reverse=True)


class Scorer:
    def __init__(self, index: GameIndex, query: Sequence[Concept]) -> None:
        self.index = index
        self.query = query
        places: dict[int | str, int] = {}
        self.concepts: list[Concept] = []
        """Those that weigh, each once."""
        self.factors: list[float] = []
        order = []
        for concept in query:
            if not concept.weight:
                continue
            place = places.setdefault(concept.identity, len(places))
            if place == len(self.concepts):
                self.concepts.append(concept)
                self.factors.append(1.0)
            else:
                self.factors[place] = min(self.factors[place] + weights.REPEATED, 1 + 2 * weights.REPEATED)
            if concept.emphasis > weights.LIGHT_WORD:
                order.append(place)
        self.weights = [
            each.weight * factor for each, factor in zip(self.concepts, self.factors, strict=True)
        ]
        self.mass = sum(self.weights) or 1.0
        self._finders = [
            (each.evidence.get, factor) for each, factor in zip(self.concepts, self.factors, strict=True)
        ]
        self._pairs = set(pairwise(order))
        self._starts: dict[int, list[tuple[int, float, tuple[int, ...]]]] = defaultdict(list)
        for place, concept in enumerate(self.concepts):
            for terms, share in concept.options.items():
                self._starts[terms[0]].append((place, share, terms))
        self._watched = {BREAK, *self._starts}
        self._matches: dict[int, list[Match]] = {}

    def matches(self, passage: int) -> list[Match]:
        if passage in self._matches:
            return self._matches[passage]
        index, watched = self.index, self._watched
        stream = index.term_stream[index.stream_starts[passage] : index.stream_starts[passage + 1]]
        found = self._matches[passage] = []
        sentence = 0
        for position in [position for position, term in enumerate(stream) if term in watched]:
            if stream[position] == BREAK:
                sentence += 1
                continue
            for concept, share, terms in self._starts[stream[position]]:
                if len(terms) == 1 or tuple(stream[position : position + len(terms)]) == terms:
                    found.append(Match(position, sentence, concept, share, len(terms)))
        return found

    def quoted_around(self, passage: int, match: Match) -> tuple[int, int]:
        """How many words before and after a match go on with the "phrase" that it is part of."""
        concept = self.concepts[match.concept]
        if not concept.word.quoted:
            return 0, 0
        stream, position = self.index.term_stream, self.index.stream_starts[passage] + match.position

        def goes_on(step: int) -> bool:
            typed = self.query[concept.place + step] if 0 <= concept.place + step < len(self.query) else None
            return typed is not None and typed.word.quoted and typed.term == stream[position + step]

        before = after = 0
        while goes_on(-before - 1):
            before += 1
        while goes_on(after + 1):
            after += 1
        return before, after

    def sentence_weights(self, passage: int, weight: Sequence[float]) -> dict[int, float]:
        """How much of the query each sentence holds, the title's words counting for all of them."""
        shares: dict[int, dict[int, float]] = {0: {}}
        for match in self.matches(passage):
            held = shares.get(match.sentence)
            if held is None:
                held = shares[match.sentence] = dict(shares[0])
            if match.share > held.get(match.concept, 0.0):
                held[match.concept] = match.share
        return {
            sentence: sum([weight[concept] * share for concept, share in held.items()])
            for sentence, held in shares.items()
        }

    def _nearness(self, matches: list[Match]) -> float:
        best: dict[tuple[int, int], float] = {}
        for place, first in enumerate(matches):
            for second in matches[place + 1 : place + 4]:
                gap = second.position - first.position
                if gap > weights.NEAR or second.sentence != first.sentence:
                    break
                one, other = first.concept, second.concept
                if one == other or (not gap and first.length == 1):
                    continue
                order = (
                    weights.IN_ORDER
                    if (one, other) in self._pairs
                    else weights.REVERSED
                    if (other, one) in self._pairs
                    else weights.APART_IN_QUERY
                )
                value = order * min(self.weights[one] * first.share, self.weights[other] * second.share)
                pair = (one, other) if one < other else (other, one)
                best[pair] = max(best.get(pair, 0.0), value * min(1, 3 / (gap + 1)))
        return sum(best.values())

    def _window(self, passage: int) -> float:
        """Each concept at its best, in the passage or in those beside it under the same heading."""
        sections = self.index.sections
        before = passage - (passage > sections[passage] and sections[passage - 1] == sections[passage])
        after = passage + (passage + 1 < len(sections) and sections[passage + 1] == sections[passage])
        return sum(
            [
                factor * max(found(before, 0.0), found(passage, 0.0), found(after, 0.0))
                for found, factor in self._finders
            ]
        )

    def _close_reading(self, passage: int) -> float:
        matches = self.matches(passage)
        words, start = self.index.word_stream, self.index.stream_starts[passage]
        exact = {
            each.concept
            for each in matches
            if words[start + each.position] in self.concepts[each.concept].exact
        }
        return (
            weights.EXACT_FORM * sum(self.weights[concept] for concept in sorted(exact))
            + weights.WINDOW * self._window(passage)
            + weights.NEARNESS * self._nearness(matches)
        ) / self.mass

    def _add_names(self, scores: Scores) -> None:
        """A name counts by the square of its share of the query: fully if it is the whole query."""
        content = [each for each in self.query if each.weight]
        best: dict[int, float] = {}
        for start in range(len(content)):
            run: list[int] = []
            for end, concept in enumerate(content[start : start + _LONGEST_NAME], start + 1):
                if concept.term is None:
                    break
                run.append(concept.term)
                share = min(1.0, sum(each.weight for each in content[start:end]) / self.mass)
                for kind, place, term, name in rows(self.index.names, key(run)):
                    passage = int(place)
                    best[passage] = max(best.get(passage, 0.0), weights.NAMED[kind] * share * share)
                    if term and share > 0.8:
                        scores.terms.setdefault(passage, (term, name))
                if not starting_with(self.index.names, key(run) + " "):
                    break
        for passage, bonus in best.items():
            scores.of[passage] = scores.of.get(passage, 0.0) + bonus

    def _add_numbers(self, scores: Scores) -> None:
        """A rule's number is the whole query, or has a dot in it. Its subrules follow it in order."""
        words = [each.word.folded for each in self.query]
        whole = ".".join(word for word in words if word not in _BEFORE_A_NUMBER)
        for number in dict.fromkeys([whole, *(word for word in words if "." in word)]):
            found = rows(self.index.rule_numbers, number)
            for rank, (first, last, rule) in enumerate(sorted(found, key=lambda row: int(row[0]))):
                scores.rules.setdefault(int(first), rule)
                for step, passage in enumerate(range(int(first), int(last) + 1)):
                    bonus = weights.NUMBERED * (1 + 1 / (1 + rank + step))
                    own = scores.of.get(passage, 0.0)
                    scores.of[passage] = max(own, bonus) if number == whole else own + bonus / 16

    def score(self, allowed: set[int] | range) -> Scores:
        index = self.index
        base: dict[int, float] = {}
        for concept, factor in zip(self.concepts, self.factors, strict=True):
            scale = factor / self.mass
            for passage, value in concept.evidence.items():
                base[passage] = base.get(passage, 0.0) + value * scale
        scores = Scores(dict(base), base)
        self._add_names(scores)
        phrase = [each.term for each in self.query if each.term is not None]
        if 1 < len(phrase) == len(self.query) <= _LONGEST_NAME:
            for passage in index.passages_with(phrase):
                scores.of[passage] = scores.of.get(passage, 0.0) + weights.VERBATIM
        candidates = sorted([passage for passage in scores.of if passage in allowed])
        for passage in nlargest(weights.READ_CLOSELY, candidates, key=scores.of.__getitem__):
            scores.of[passage] += self._close_reading(passage)
        self._add_numbers(scores)
        scores.of = {passage: score for passage, score in scores.of.items() if passage in allowed}
        return scores
