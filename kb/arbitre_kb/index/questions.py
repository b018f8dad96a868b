"""A game's anticipated questions, as its index holds them."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from arbitre_kb.analysis.tokens import sentences
from arbitre_kb.index import related
from arbitre_kb.index.layout import Layout
from arbitre_kb.index.vocabulary import Phrase, content_words, read, terms_of
from arbitre_kb.model import MODEL, Question

_OPENING_CHARACTERS = 24
_RELATED = 0.5
_MODELS_POINTER = 0.9
"""What `at` counts for, beside a shared word. A model's often points at the passage, not at the line."""


class PlacedQuestion(NamedTuple):
    text: str
    rule: str
    passage: int
    sentence: int
    """The one that answers it, from 1; 0 if none stands out."""
    by_person: bool
    words: Phrase


def _answering(words: Phrase, held: Sequence[set[str]], pointed: int | None, trust: float) -> int:
    """The sentence that shares most with the question, from 1. A word is divided among those that have it."""
    scores = [trust if rank == pointed else 0.0 for rank in range(1, len(held) + 1)]
    for term in sorted(set(terms_of(words))):
        holding, worth = [rank for rank, terms in enumerate(held) if term in terms], 1.0
        if not holding:
            others = related.by_term().get(term, ())
            holding, worth = [rank for rank, terms in enumerate(held) if terms.intersection(others)], _RELATED
        for rank in holding:
            scores[rank] += worth / len(holding)
    best = max(scores, default=0.0)
    return scores.index(best) + 1 if best else 0


def place_questions(questions: Iterable[Question], layout: Layout) -> Iterator[PlacedQuestion]:
    for question in questions:
        if question.rule not in layout.ranges:
            continue
        start = question.start
        opening = "" if start is None else layout.rules[question.rule].text[start:][:_OPENING_CHARACTERS]
        passage, offset = layout.find(question.rule, opening)
        printed = layout.passages[passage].record.text
        spans = sentences(printed)
        pointed = None if offset is None else bisect_right([start for start, _ in spans], offset)
        held = [set(terms_of(read(printed[start:end]))) for start, end in spans]
        text, by_person = " ".join(question.question.split()), question.author != MODEL
        words = content_words(read(text))
        sentence = _answering(words, held, pointed, math.inf if by_person and pointed else _MODELS_POINTER)
        yield PlacedQuestion(text, question.rule, passage, sentence, by_person, words)


def postings_of(questions: Sequence[Iterable[int]]) -> Mapping[int, list[int]]:
    """By term: the questions that hold it."""
    postings = defaultdict(list)
    for number, terms in enumerate(questions):
        for term in dict.fromkeys(terms):
            postings[term].append(number)
    return postings
