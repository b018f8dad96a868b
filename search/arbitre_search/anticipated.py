"""How a query matches a game's anticipated questions: each one as a whole, and word by word."""

from collections import defaultdict
from collections.abc import Iterator

from arbitre_kb.index.game_index import MASS_SCALE, question_weight
from arbitre_search import weights
from arbitre_search.matching import Matcher
from arbitre_search.results import FrequentQuestion


class QuestionMatches:
    def __init__(self, matcher: Matcher) -> None:
        index = self._index = matcher.index
        self._shared: dict[int, float] = defaultdict(float)
        """By question: the weight of the words that it shares with the query."""
        self.word_by_word: dict[int, float] = defaultdict(float)
        """By passage: the share of the query's weight that its questions hold between them."""
        self._mass = 0.0
        if not index.question_passages:
            self.similarity: dict[int, float] = {}
            return
        concept_weights = [question_weight(index, concept.term) for concept in matcher.concepts]
        self._mass = sum(concept_weights) or 1.0
        for concept, weight in zip(matcher.concepts, concept_weights, strict=True):
            by_question: dict[int, float] = {}
            for term, share in concept.terms.items():
                value = share * min(weight, question_weight(index, term))
                for question in index.questions_with(term):
                    by_question[question] = max(value, by_question.get(question, 0.0))
            by_passage: dict[int, float] = {}
            for question, value in by_question.items():
                self._shared[question] += value
                passage = index.question_passages[question]
                by_passage[passage] = max(value, by_passage.get(passage, 0.0))
            for passage, value in by_passage.items():
                self.word_by_word[passage] += value / self._mass
        self.similarity = {
            question: min(1.0, shared / (self._mass * index.question_masses[question] / MASS_SCALE) ** 0.5)
            for question, shared in self._shared.items()
        }
        """By question: its cosine with the query."""

    def worth(self, question: int) -> float:
        return self.similarity[question] * (
            weights.BY_A_PERSON if self._index.question_people[question] else 1
        )

    def frequent(self) -> Iterator[tuple[float, FrequentQuestion]]:
        """The questions that hold most of the query, the best first, and one a passage."""
        index, floor = self._index, weights.MIN_OFFERED_SHARE * self._mass
        holding = sorted(question for question, shared in self._shared.items() if shared >= floor)
        passages = set()
        for question in sorted(holding, key=self.worth, reverse=True):
            if index.question_passages[question] not in passages:
                passages.add(index.question_passages[question])
                text, rule = index.questions[question], index.question_rules[question]
                yield self.worth(question), FrequentQuestion(text, rule, index.game)
