"""A dispute, to what each side claims."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from arbitre_search.concepts import Concept

_TURN = re.compile(
    r"[.!?;…]\s|\n|\b(?:mais|alors qu|tandis qu|pourtant|par contre|en revanche|sauf qu|ou bien|ou alors)"
    r"|(?:,|\bet)\s+(?:moi|lui|elle|eux|l['’]autre|je|j['’]|mon|ma|il)\b|,\s+(?:et|ou|or)\b",
    re.IGNORECASE,
)
_FEWEST_WORDS = 2
_MOST_CLAIMS = 3


class Claim(NamedTuple):
    text: str
    concepts: list[Concept]
    """Those that weigh."""


def _claim(text: str, clause: Sequence[Concept]) -> Claim:
    first, last = clause[0].word, clause[-1].word
    return Claim(text[first.start : last.start + len(last.written)], [each for each in clause if each.weight])


def claims(text: str, concepts: Sequence[Concept]) -> list[Claim]:
    """Nothing if the text makes only one claim. A fragment joins the claim before it."""
    turns = [turn.start() for turn in _TURN.finditer(text)]
    found: list[list[Concept]] = []
    for start, end in zip([0, *turns], [*turns, len(text)], strict=True):
        clause = [concept for concept in concepts if start <= concept.word.start < end]
        if found and (
            len(found) == _MOST_CLAIMS
            or min(_content_words(clause), _content_words(found[-1])) < _FEWEST_WORDS
        ):
            found[-1] += clause
        else:
            found.append(clause)
    return [_claim(text, clause) for clause in found] if len(found) > 1 else []


def _content_words(clause: Sequence[Concept]) -> int:
    return sum(concept.emphasis == 1 and bool(concept.evidence) for concept in clause)
