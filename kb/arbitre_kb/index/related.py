"""The learned table from players' words to rulebooks' words, cut down to those that one game uses."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from arbitre_kb.analysis.wordlists import data_lines


class Row(NamedTuple):
    word: str
    """A player's word, or two, as dictionary forms."""
    forms: list[str]
    """Other spellings, which no change of ending leads back from."""
    term: str
    necessity: str
    """In hundredths: how often the word itself leads to the answer, in a book that prints it."""
    targets: list[tuple[str, str]]
    """Terms, each with the same figure."""


def parse(lines: Iterable[str]) -> list[Row]:
    rows = []
    for line in lines:
        words, own, targets = line.split("\t")
        word, *forms = words.split(",")
        term, _, necessity = own.partition(" ")
        fields = targets.split()
        rows.append(Row(word, forms, term, necessity, list(zip(fields[::2], fields[1::2], strict=True))))
    return rows


@cache
def table() -> list[Row]:
    return parse(data_lines("related_words"))


@cache
def by_term() -> dict[str, list[str]]:
    return {row.term: [term for term, _ in row.targets] for row in table() if row.term}


def related_lines(rows: Iterable[Row], used: Mapping[str, int]) -> Iterator[str]:
    """The lines of `GameIndex.related`. `used` gives the ids of the terms that a search can find."""
    for row in rows:
        targets = " ".join([f"{used[term]} {figure}" for term, figure in row.targets if term in used])
        if targets or (row.necessity and row.term in used):
            yield f"{row.word}\t{row.necessity}\t{targets}"
            yield from (f"{form}\t{row.word}" for form in row.forms)
