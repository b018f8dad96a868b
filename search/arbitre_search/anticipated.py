"""How a query matches a game's anticipated questions: each one as a whole, and word by word."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from arbitre_kb.index.game_index import MASS_SCALE, question_weight
from arbitre_search import weights
from arbitre_search.matching import Matcher
from arbitre_search.results import FrequentQuestion

_NEGATIONS = {"sans", "aucun", "aucune"}


class QuestionMatches:
    """`options` gives, by concept of the matcher, the terms that stand for it and what each is worth."""

    def __init__(self, matcher: Matcher, options: Sequence[Mapping[int, float]]) -> None:
        index = self._index = matcher.index
        self.shared: dict[int, float] = {}
        """By question: the share of the query's weight that it holds."""
        self.word_by_word: list[dict[int, float]] = []
        """By concept, then by passage: its part of that share, in the passage's best question for it."""
        self.worth: dict[int, float] = {}
        """By question: its cosine with the query, raised if a person wrote it."""
        if not index.question_passages:
            return
        concept_weights = [
            each.emphasis**weights.ASKED_EMPHASIS_POWER * question_weight(index, each.term)
            for each in matcher.concepts
        ]
        mass = sum(concept_weights)
        for place, (terms, weight) in enumerate(zip(options, concept_weights, strict=True)):
            # A negation counts only with its noun: « sans corde » has nothing in common with « sans guide ».
            negates = matcher.concepts[place].word.folded in _NEGATIONS and place + 1 < len(options)
            among = set[int]().union(*map(index.questions_with, options[place + 1])) if negates else None
            self._add(terms, weight, mass, among)
        for question, shared in self.shared.items():
            cosine = min(1.0, shared * (mass * MASS_SCALE / index.question_masses[question]) ** 0.5)
            self.worth[question] = cosine * (weights.BY_A_PERSON if index.question_people[question] else 1)

    def _add(self, terms: Mapping[int, float], weight: float, mass: float, among: set[int] | None) -> None:
        index = self._index
        by_question: dict[int, float] = {}
        for term, share in terms.items():
            asking = index.questions_with(term)
            if questions := asking if among is None else [each for each in asking if each in among]:
                value = share * min(weight, question_weight(index, term)) / mass
                by_question |= {each: value for each in questions if value > by_question.get(each, 0.0)}
        by_passage: dict[int, float] = {}
        for question, value in by_question.items():
            self.shared[question] = self.shared.get(question, 0.0) + value
            if value > by_passage.get(passage := index.question_passages[question], 0.0):
                by_passage[passage] = value
        self.word_by_word.append(by_passage)

    def by_passage(self, questions: Iterable[int]) -> dict[int, list[int]]:
        """The closest come first."""
        found: dict[int, list[int]] = {}
        for question in sorted(sorted(questions), key=self.worth.__getitem__, reverse=True):
            found.setdefault(self._index.question_passages[question], []).append(question)
        return found

    def frequent(self) -> Iterator[tuple[float, FrequentQuestion]]:
        """The questions that hold most of the query, the best first, and one a passage."""
        index = self._index
        holding = (each for each, shared in self.shared.items() if shared >= weights.MIN_OFFERED_SHARE)
        for best, *_ in self.by_passage(holding).values():
            yield (
                self.worth[best],
                FrequentQuestion(index.questions[best], index.question_rules[best], index.game),
            )
