"""What a person typed: the words to rank by, and the conditions that a passage must meet."""

from dataclasses import dataclass
from typing import Literal

from arbitre_kb.analysis.tokens import form, word_spans
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import fold
from arbitre_search.results import HitType

LONGEST_QUERY = 2000
SENTENCE = 6
"""From this many words, a query is a sentence rather than keywords."""

TYPES: dict[str, HitType] = {"rule": "rule", "regle": "rule", "term": "term", "terme": "term"}
TYPES |= {"card": "card", "carte": "card"}


@dataclass(frozen=True, slots=True)
class Word:
    written: str
    form: str
    folded: str
    start: int
    prefix: bool = False
    quoted: bool = False


@dataclass(frozen=True, slots=True)
class FieldTest:
    """`coût<=2`, and where it stands in the query."""

    name: str
    operator: str
    value: str
    is_prefix: bool
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Condition:
    """`words` follow each other; or `all`, `any` or `none` of the conditions in `parts` hold.

    A `field` has a `test`. Once the game is known, it becomes the `passages` that pass it.
    """

    kind: Literal["words", "all", "any", "none", "field", "passages"]
    words: tuple[Word, ...] = ()
    parts: tuple["Condition", ...] = ()
    test: FieldTest | None = None
    passages: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Query:
    text: str
    words: tuple[Word, ...]
    condition: Condition | None = None
    game: str | None = None
    type: str | None = None
    card_games: tuple[str, ...] = ()
    """The games whose cards have a field that `condition` tests."""


def words_of(text: str, offset: int = 0) -> tuple[Word, ...]:
    spelt = ((text[start:end], form(text[start:end]), start) for start, end in word_spans(text))
    return tuple(
        Word(written, shape, fold(shape) or shape, offset + start) for written, shape, start in spelt
    )


def plain_query(text: str) -> Query:
    """A query with no operators, as `ask` reads a question."""
    if len(text) > LONGEST_QUERY:
        raise ArbitreError(f"the query is too long: {len(text)} characters, and the limit is {LONGEST_QUERY}")
    text = text.encode(errors="replace").decode()
    return Query(text, words_of(text))
