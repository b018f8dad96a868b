"""A game's anticipated questions, as its index holds them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from arbitre_kb.analysis.tokens import sentences
from arbitre_kb.index.layout import Layout
from arbitre_kb.index.vocabulary import Phrase, content_words, read
from arbitre_kb.model import MODEL, Question

_OPENING_CHARACTERS = 24


class PlacedQuestion(NamedTuple):
    text: str
    rule: str
    passage: int
    sentence: int
    """From 1; 0 if the entry names no words of the rule."""
    by_person: bool
    words: Phrase


def place_questions(questions: Iterable[Question], layout: Layout) -> Iterator[PlacedQuestion]:
    for question in questions:
        if question.rule not in layout.ranges:
            continue
        start = question.start
        opening = "" if start is None else layout.rules[question.rule].text[start:][:_OPENING_CHARACTERS]
        passage, offset = layout.find(question.rule, opening)
        starts = [start for start, _ in sentences(layout.passages[passage].record.text)]
        sentence = 0 if offset is None else bisect_right(starts, offset)
        text = " ".join(question.question.split())
        words = content_words(read(text))
        yield PlacedQuestion(text, question.rule, passage, sentence, question.author != MODEL, words)


def postings_of(questions: Sequence[Iterable[int]]) -> Mapping[int, list[int]]:
    """By term: the questions that hold it."""
    postings = defaultdict(list)
    for number, terms in enumerate(questions):
        for term in dict.fromkeys(terms):
            postings[term].append(number)
    return postings
