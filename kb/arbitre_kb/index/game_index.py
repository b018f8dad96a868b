"""One game's index: sorted lists and flat arrays, which load in a fraction of a millisecond.

Words, terms and passages are known by their place in these lists.
"""

import math
import sys
from array import array
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeAlias

from arbitre_kb.index.lines import Lines

Numbers: TypeAlias = "array[int]"

BREAK = 0
"""The word, and the term, that ends each sentence in the streams."""
FULL_IMPACT = 255
MASS_SCALE = 8
"""A question's mass is stored as a whole number of eighths."""

CARD, TERM, EXCEPTION, AMENDED = 1, 2, 4, 8
"""A passage's flags. A TERM passage repeats a definition, and is searched only with `type:term`."""

_CUE_NAMES = "quantity modal negation condition time restriction requirement"
_CUE_NAMES += " lead fragment example repeated first short long"
CUES = {name: 1 << bit for bit, name in enumerate(_CUE_NAMES.split())}
"""A sentence's flags. `repeated` marks the lines that introduce a passage, which an earlier one holds too."""
DEPTH_SHIFT = len(CUES)


def numbers(values: Iterable[int]) -> Numbers:
    """The narrowest array that holds the values."""
    listed = list(values)
    largest = max(listed, default=0)
    return array("B" if largest < 1 << 8 else "H" if largest < 1 << 16 else "I", listed)


def key(terms: Iterable[int]) -> str:
    """How `links` and `names` spell a sequence of terms."""
    return " ".join(map(str, terms))


@dataclass(frozen=True, slots=True, kw_only=True)
class GameIndex:
    game: str
    number: int = 0

    words: Lines
    """Folded and sorted: the game's words, their dictionary forms, and the word list's that lead to them."""
    spellings: Lines
    """By word: with its accents."""
    word_terms: Numbers
    uses: Numbers
    """By word: how many times the game prints it."""

    terms: Lines
    spread: Numbers
    """By term: how many passages hold it in their own text or title."""
    posting_starts: Numbers
    postings: Numbers
    impacts: Numbers
    """By posting: BM25F's saturated frequency over the text and its headings, out of FULL_IMPACT."""

    stream_starts: Numbers
    word_stream: Numbers
    term_stream: Numbers
    """Each passage's title, then each of its sentences, each followed by BREAK."""
    flags: Numbers
    sections: Numbers
    """By passage: the first passage under the same heading."""
    searched: Numbers
    """One number: how many passages come before the TERM ones."""

    cue_starts: Numbers
    cues: Numbers
    """Passage after passage, by sentence: its CUES, plus its depth in a list, shifted by DEPTH_SHIFT."""

    related: Lines
    """A player's word; its necessity; the terms that it leads to, with their figures. Or a form; its word."""
    links: Lines
    """Terms, the terms that they lead to, then `alias` or `synonym`."""
    names: Lines
    """Terms without function words; `term`, `card` or `heading`; a passage; the term's id; its name."""
    rule_numbers: Lines
    """A number such as `4.2`; the first and last passages of that rule; its id."""
    title_terms: Numbers
    """The terms of the game's own name."""

    questions: Lines
    """The anticipated questions."""
    question_rules: Lines
    question_passages: Numbers
    question_sentences: Numbers
    """By question: the sentence that answers it, from 1; 0 if none stands out."""
    question_people: Numbers
    """By question: 1 if a person wrote it."""
    question_masses: Numbers
    """By question: the sum of its terms' `question_weight`."""
    asked_starts: Numbers
    asked: Numbers
    """Term after term: the questions that hold it."""

    def cues_of(self, passage: int) -> Numbers:
        return self.cues[self.cue_starts[passage] : self.cue_starts[passage + 1]]

    def questions_with(self, term: int) -> Numbers:
        return self.asked[self.asked_starts[term] : self.asked_starts[term + 1]]

    def impacts_of(self, term: int) -> dict[int, int]:
        start, end = self.posting_starts[term], self.posting_starts[term + 1]
        return dict(zip(self.postings[start:end], self.impacts[start:end], strict=True))

    def passages_with(self, phrase: Sequence[int]) -> list[int]:
        """The passages where these terms follow each other."""
        if max(phrase) >> (8 * self.term_stream.itemsize):
            return []
        stream, width = self.term_stream.tobytes(), self.term_stream.itemsize
        sought = array(self.term_stream.typecode, phrase).tobytes()
        found = []
        place = stream.find(sought)
        while place >= 0:
            resume = place + 1
            if place % width == 0:
                found.append(bisect_right(self.stream_starts, place // width) - 1)
                resume = self.stream_starts[found[-1] + 1] * width
            place = stream.find(sought, resume)
        return found

    def encode(self) -> list[str | bytes]:
        return [_encode(getattr(self, column)) for column in COLUMNS]

    @classmethod
    def decode(cls, game: str, number: int, stored: Sequence[str | bytes]) -> "GameIndex":
        return cls(game=game, number=number, **dict(zip(COLUMNS, map(_decode, stored), strict=True)))


COLUMNS = [field.name for field in fields(GameIndex)][2:]


def question_weight(index: GameIndex, term: int | None) -> float:
    """A term's rarity among the passages and the questions together, as a game may have few questions."""
    uses = 0 if term is None else index.spread[term] + index.asked_starts[term + 1] - index.asked_starts[term]
    return math.log(1 + (index.searched[0] + len(index.question_passages)) / (uses + 1))


def encode_numbers(values: Numbers) -> bytes:
    """The array's type code, then its items, little-endian."""
    if sys.byteorder == "big":
        values = values[:]
        values.byteswap()
    return values.typecode.encode() + values.tobytes()


def decode_numbers(stored: bytes) -> Numbers:
    values = array(chr(stored[0]), stored[1:])
    if sys.byteorder == "big":
        values.byteswap()
    return values


def _encode(column: "Lines | Numbers") -> str | bytes:
    return column.encode() if isinstance(column, Lines) else encode_numbers(column)


def _decode(stored: str | bytes) -> Any:
    return decode_numbers(stored) if isinstance(stored, bytes) else Lines(stored)
