"""Logistic regression, and its form for a choice among sentences, both by Newton's method."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy

Array: TypeAlias = Any
_STEPS = 8
_STEPS_FROM_NEAR = 3


def logistic(matrix: Array, outcomes: Array, importance: Array, penalty: float) -> Array:
    weights, importance = numpy.zeros(matrix.shape[1]), importance / importance.sum()
    for _ in range(_STEPS):
        chances = 1 / (1 + numpy.exp(-matrix @ weights))
        slope = (importance * (chances - outcomes)) @ matrix + penalty * weights
        curvature = (matrix.T * (importance * chances * (1 - chances))) @ matrix
        weights -= numpy.linalg.solve(curvature + penalty * numpy.eye(len(weights)), slope)
    return weights


def _starts(labels: Array) -> Array:
    return numpy.flatnonzero(numpy.r_[True, labels[1:] != labels[:-1]])


class Choices:
    """By question: a row of features for each sentence, its passage, and whether it decides."""

    def __init__(
        self, matrices: Sequence[Array], passages: Sequence[Sequence[int]], lines: Sequence[Sequence[bool]]
    ) -> None:
        self._matrix = numpy.vstack(matrices)
        self._question = numpy.repeat(numpy.arange(len(matrices)), list(map(len, matrices)))
        self._starts = _starts(self._question)
        labels = numpy.concatenate(passages) * len(matrices) + self._question
        self._passage_starts = _starts(labels)
        self._passage = numpy.searchsorted(self._passage_starts, numpy.arange(len(labels)), "right") - 1
        self._decides = numpy.concatenate(lines)
        self._answers = numpy.maximum.reduceat(self._decides, self._passage_starts)[self._passage]

    def _by_question(self, values: Array, combine: Any = numpy.add) -> Array:
        return combine.reduceat(values, self._starts)

    def _shares(self, values: Array) -> Array:
        return values / (self._by_question(values) + 1e-30)[self._question]

    def _chances(self, weights: Array) -> Array:
        scores = self._matrix @ weights
        return self._shares(numpy.exp(scores - self._by_question(scores, numpy.maximum)[self._question]))

    def fit(self, importance: Array, penalty: float, start: Array | None = None) -> Array:
        """Maximises the likelihood of the right sentence, and as much that of the right passage."""
        importance = importance * self._by_question(self._decides, numpy.maximum)
        importance = (importance / importance.sum()).astype(numpy.float32)
        matrix, by_row = self._matrix, importance[self._question]
        weights = numpy.zeros(matrix.shape[1], numpy.float32) if start is None else start.copy()
        for _ in range(_STEPS if start is None else _STEPS_FROM_NEAR):
            chances = self._chances(weights)
            wanted = (self._shares(chances * self._decides) + self._shares(chances * self._answers)) / 2
            slope = (by_row * (chances - wanted)) @ matrix + penalty * weights
            weighted = matrix * chances[:, None]
            means = self._by_question(weighted)
            curvature = (weighted.T * by_row) @ matrix - (means.T * importance) @ means
            weights -= numpy.linalg.solve(curvature + penalty * numpy.eye(len(weights)), slope)
        return weights

    def outcomes(self, weights: Array) -> tuple[Array, Array]:
        """By question: the rank of the right passage, and whether the first one's best sentence decides."""
        chances = self._chances(weights)
        of_passage = numpy.add.reduceat(chances, self._passage_starts)[self._passage]
        right = self._by_question(of_passage * self._answers, numpy.maximum)
        is_start = numpy.isin(numpy.arange(len(chances)), self._passage_starts)
        ranks = 1.0 + self._by_question(is_start & (of_passage > right[self._question]))
        in_first = chances * (of_passage == self._by_question(of_passage, numpy.maximum)[self._question])
        chosen = in_first == self._by_question(in_first, numpy.maximum)[self._question]
        return numpy.where(right > 0, ranks, numpy.inf), self._by_question(
            chosen & self._decides, numpy.maximum
        )
