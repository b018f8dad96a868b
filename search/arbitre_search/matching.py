"""Where a query's concepts stand in one passage, and what their positions say."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from arbitre_kb.index.game_index import BREAK, GameIndex
from arbitre_kb.model import Span
from arbitre_search import weights
from arbitre_search.concepts import Concept

Match = tuple[int, int, int, float, int]
"""A word's rank in the passage's text; its sentence; the concept; its share; and its length in words.

The title is sentence 0, and the ranks of its words are negative.
"""


class Matcher:
    def __init__(self, index: GameIndex, query: Sequence[Concept]) -> None:
        self.index = index
        self.query = query
        self.concepts: list[Concept] = []
        """Those that weigh, each once."""
        self.factors: list[float] = []
        """By concept: more than 1 if the query repeats it."""
        places: dict[int | str, int] = {}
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
        self.weights = [each.weight * self.factors[place] for place, each in enumerate(self.concepts)]
        self.mass = sum(self.weights) or 1.0

        self._strong = {*order}
        self._orders = {(second, first): weights.REVERSED for first, second in pairwise(order)}
        self._orders |= dict.fromkeys(pairwise(order), weights.IN_ORDER)
        self._starts: dict[int, list[tuple[int, float, tuple[int, ...]]]] = defaultdict(list)
        for place, concept in enumerate(self.concepts):
            for terms, share in concept.options.items():
                self._starts[terms[0]].append((place, share, terms))
        self._watched = {BREAK, *self._starts}
        self._quoting = any(concept.word.quoted for concept in query)
        self._matches: dict[int, list[Match]] = {}

    def terms(self, passage: int) -> Sequence[int]:
        starts = self.index.stream_starts
        return self.index.term_stream[starts[passage] : starts[passage + 1]]

    def matches(self, passage: int) -> list[Match]:
        found = self._matches.get(passage)
        if found is None:
            found = self._matches[passage] = []
            stream, watched, starts = self.terms(passage), self._watched, self._starts
            sentence, title = 0, stream.index(BREAK)
            for position in [position for position, term in enumerate(stream) if term in watched]:
                if stream[position] == BREAK:
                    sentence += 1
                    continue
                for concept, share, terms in starts[stream[position]]:
                    length = len(terms)
                    if length == 1 or tuple(stream[position : position + length]) == terms:
                        found.append((position - title - sentence, sentence, concept, share, length))
        return found

    def nearness(self, passage: int) -> float:
        """For each two concepts that stand close in a sentence, up to the lighter one's weight."""
        matches, weight = self.matches(passage), self.weights
        best: dict[tuple[int, int], float] = {}
        for place, (rank, sentence, one, share, length) in enumerate(matches, 1):
            for next_rank, next_sentence, other, next_share, _ in matches[place : place + 3]:
                gap = next_rank - rank
                if gap > weights.NEAR or next_sentence != sentence:
                    break
                if one != other and (gap or length > 1):
                    order = self._orders.get((one, other), weights.APART_IN_QUERY)
                    value = (
                        order * min(weight[one] * share, weight[other] * next_share) * min(1, 3 / (gap + 1))
                    )
                    pair = (one, other) if one < other else (other, one)
                    if value > best.get(pair, 0.0):
                        best[pair] = value
        return sum(best.values())

    def sentence_weights(self, passage: int) -> dict[int, float]:
        """How much of the query each sentence with a match holds, the title's words counting for all."""
        title: dict[int, float] = {}
        held, totals, current = title, {0: 0.0}, 0
        for _, sentence, concept, share, _ in self.matches(passage):
            if sentence != current:
                held, totals[sentence], current = title.copy(), totals[0], sentence
            if (gain := share - held.get(concept, 0.0)) > 0:
                held[concept] = share
                totals[sentence] += gain * self.weights[concept]
        return totals

    def marked(self, passage: int) -> list[Span]:
        """The runs of words to highlight, by rank. Light words are marked only if there is nothing else."""
        in_text = [match for match in self.matches(passage) if match[1]]
        strong = [match for match in in_text if match[2] in self._strong]
        runs: list[Span] = []
        for match in strong or in_text:
            first = last = match[0]
            if self._quoting:
                first, last = self._phrase_around(passage, match)
            last = max(last, match[0] + match[4] - 1)
            while runs and first <= runs[-1][1]:
                first, last = min(first, runs[-1][0]), max(last, runs.pop()[1])
            runs.append((first, last))
        return runs

    def _phrase_around(self, passage: int, match: Match) -> Span:
        """A match, with the words on each side that go on with the "phrase" that it is part of."""
        rank, sentence, concept, _, _ = match
        place, stream = self.concepts[concept].place, self.terms(passage)
        position = rank + sentence + stream.index(BREAK)

        def goes_on(step: int) -> bool:
            typed = self.query[place + step] if 0 <= place + step < len(self.query) else None
            return typed is not None and typed.word.quoted and typed.term == stream[position + step]

        before = after = 0
        while self.query[place].word.quoted and goes_on(-before - 1):
            before += 1
        while self.query[place].word.quoted and goes_on(after + 1):
            after += 1
        return rank - before, rank + after
