"""A passage's lines, which are its sentences and list items: their keys and their terms."""

from itertools import chain
from typing import NamedTuple

from arbitre_kb.analysis.wordlists import folded_function_words, light_words
from arbitre_kb.index.game_index import BREAK
from arbitre_kb.index.records import PassageRecord
from arbitre_kb.model import Span
from arbitre_search.hits import Excerpts
from arbitre_search.results import Line

KEY_SEPARATOR = "~"
_HASH_MODULUS = 1_000_003


class Place(NamedTuple):
    """A line, in its passage."""

    passage: int
    line: Span


def _key(record: PassageRecord, start: int, end: int) -> str:
    """Made from the rule's id and the line's words, so that a shared link survives a new build."""
    number = 0
    for character in record.text[start:end]:
        number = (number * 31 + ord(character)) % _HASH_MODULUS
    return f"{record.part_at(start).rule or record.entry}{KEY_SEPARATOR}{number:x}"


def lines_of(record: PassageRecord, shift: int = 0) -> list[Line]:
    return [Line(start + shift, end + shift, _key(record, start, end)) for start, end in record.lines]


def find_line(excerpts: Excerpts, key: str) -> Place | None:
    owner = key.rpartition(KEY_SEPARATOR)[0]
    if not owner.startswith(f"{excerpts.index.game}/"):
        return None
    for passage in chain(excerpts.scores.ranked(), range(len(excerpts.index.flags))):
        record = excerpts.record(passage)
        if owner == record.entry or any(part.rule == owner for part in record.parts):
            for line in lines_of(record):
                if line.key == key:
                    return Place(passage, (line.start, line.end))
    return None


def content_terms(excerpts: Excerpts, passage: int, within: Span | None = None) -> set[int]:
    """The terms of the passage's sentences that overlap a span, less the words that name no subject."""
    index, record = excerpts.index, excerpts.record(passage)
    start, end = within or (record.body, len(record.text))
    wanted = {rank for rank, span in enumerate(record.sentences, 1) if span[0] < end and start < span[1]}
    terms, sentence = set(), 0
    for word in index.word_stream[index.stream_starts[passage] : index.stream_starts[passage + 1]]:
        if word == BREAK:
            sentence += 1
        elif sentence in wanted:
            folded = index.words[word]
            if folded not in folded_function_words() and folded not in light_words():
                terms.add(index.word_terms[word])
    return terms
