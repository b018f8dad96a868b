"""One game's index, made small for a phone. `engine/game_index.js` and `engine/records.js` unpack it.

Nothing is sent twice: a passage's text is its stream of words, with what stands between them, and the
postings take their passages from that stream too.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise, repeat

from arbitre_kb.analysis.tokens import word_spans
from arbitre_kb.index.game_index import BREAK, GameIndex
from arbitre_kb.index.records import PassageRecord

AS_SPELT, CAPITALISED, IN_CAPITALS = 0, 1, 2
NOTHING_SHARED = ord("#")
"""A number written as a character, such as the first of a front-coded line, counts from this one."""

_MOST_SHARED = 200
_FIRST_SURROGATE = 0xD800
# Browsers and Python agree on the capitals of these letters, whatever their versions of Unicode.
_LATIN = re.compile("[a-z0-9à-ÿ]+")

Shape = tuple[str, int | str]
"""What stands before a word; then how its spelling is printed, or else the printed word itself."""


def _shared(before: str, line: str) -> str:
    low, high = 0, min(len(before), len(line), _MOST_SHARED)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if line.startswith(before[:middle]) else (low, middle - 1)
    return line[:low]


def _coded(before: str, line: str) -> str:
    """The length of what the line shares with the other, in UTF-16 units, then the rest of it."""
    shared = _shared(before, line)
    return chr(NOTHING_SHARED + len(shared.encode("utf-16-le")) // 2) + line[len(shared) :]


def front_coded(lines: Iterable[str]) -> str:
    return "\n".join([_coded(before, line) for before, line in pairwise(chain([""], lines))])


def keyed(lines: Iterable[str]) -> tuple[str, str]:
    """Sorted lines as their front-coded keys, then all that follows each key: alike text stays together."""
    rows = [line.partition("\t") for line in lines]
    return front_coded(key for key, _, _ in rows), "\n".join(tab + rest for _, tab, rest in rows)


def as_characters(numbers: Sequence[int]) -> str | list[int]:
    """One character a number compresses better than digits. Numbers that are too large stay as they are."""
    if max(numbers, default=0) + NOTHING_SHARED >= _FIRST_SURROGATE:
        return list(numbers)
    return "".join([chr(NOTHING_SHARED + number) for number in numbers])


def _terms(index: GameIndex) -> str:
    """Each is coded against the last of its words."""
    words = dict(zip(index.word_terms, index.words, strict=True))
    return "\n".join([_coded(words.get(place, ""), term) for place, term in enumerate(index.terms)])


def _steps(values: Iterable[int]) -> list[int]:
    return [value - before for before, value in pairwise(chain([0], values))]


@lru_cache(maxsize=1 << 12)
def _printing(written: str, spelling: str) -> int | str:
    if _LATIN.fullmatch(spelling):
        if written == spelling[0].upper() + spelling[1:]:
            return CAPITALISED
        if written == spelling.upper():
            return IN_CAPITALS
    return written


def _shapes(spelt: Sequence[str], stream: Sequence[int], text: str) -> Iterator[Shape]:
    spellings = [spelt[word] for word in stream[stream.index(BREAK) :] if word != BREAK]
    done = 0
    for (start, end), spelling in zip(word_spans(text), chain(spellings, repeat("")), strict=False):
        written = text[start:end]
        yield text[done:start], AS_SPELT if written == spelling else _printing(written, spelling)
        done = end
    yield text[done:], ""


def _postings(index: GameIndex, streams: Sequence[Sequence[int]]) -> tuple[list[list[int]], list[list[int]]]:
    """By passage: the terms that only the lines above it hold; and the impacts of its own, then of these."""
    held: list[dict[int, int]] = [{} for _ in streams]
    for term in range(len(index.spread)):
        for passage, impact in index.impacts_of(term).items():
            held[passage][term] = impact
    inherited, impacts = [], []
    for stream, impact_of in zip(streams, held, strict=True):
        own = dict.fromkeys(index.word_terms[word] for word in stream if word != BREAK)
        inherited.append([term for term in impact_of if term not in own])
        impacts.append([impact_of[term] for term in chain(own, inherited[-1])])
    return inherited, impacts


def _records(index: GameIndex, streams: Sequence[Sequence[int]], records: Sequence[PassageRecord]) -> object:
    spelt = list(index.spellings)
    texts = [list(_shapes(spelt, *each)) for each in zip(streams, (r.text for r in records), strict=True)]
    shapes = {shape: rank for rank, (shape, _) in enumerate(Counter(chain(*texts)).most_common())}
    parts = [record.parts for record in records]
    return {
        "shapes": list(shapes),
        "texts": [as_characters([shapes[shape] for shape in text]) for text in texts],
        "labels": front_coded(
            "\t".join([each.authority, each.date or "", *each.path, each.title, each.entry or ""])
            for each in records
        ),
        "bodies": [record.body for record in records],
        "links": [record.links for record in records],
        "partSteps": [_steps(part.start for part in own) for own in parts],
        "rules": front_coded(part.rule or "" for part in chain(*parts)),
        "citations": front_coded(part.citation for part in chain(*parts)),
        "conditions": front_coded("\t".join(part.conditions) for part in chain(*parts)),
    }


def _question_rules(index: GameIndex, records: Sequence[PassageRecord]) -> Iterator[int | str]:
    """A rule's place among its passage's parts, which is far shorter than its id."""
    for rule, passage in zip(index.question_rules, index.question_passages, strict=True):
        rules = [part.rule for part in records[passage].parts]
        yield rules.index(rule) if rule in rules else rule


def pack(index: GameIndex, records: Sequence[PassageRecord]) -> object:
    streams = [index.word_stream[start:end].tolist() for start, end in pairwise(index.stream_starts)]
    inherited, impacts = _postings(index, streams)
    return {
        "words": front_coded(index.words),
        "spellings": [
            "" if spelling == word else spelling
            for word, spelling in zip(index.words, index.spellings, strict=True)
        ],
        "wordTermSteps": _steps(index.word_terms),
        "uses": as_characters(index.uses),
        "terms": _terms(index),
        "spread": as_characters(index.spread),
        "streams": list(map(as_characters, streams)),
        "inherited": inherited,
        "impacts": list(map(as_characters, impacts)),
        "flags": index.flags.tolist(),
        "sectionSteps": _steps(index.sections),
        "searched": index.searched[0],
        "cues": [index.cues_of(passage).tolist() for passage in range(len(records))],
        "links": keyed(index.links),
        "names": keyed(index.names),
        "ruleNumbers": keyed(index.rule_numbers),
        "titleTerms": index.title_terms.tolist(),
        "questions": list(index.questions),
        "questionRules": list(_question_rules(index, records)),
        "questionPassageSteps": _steps(index.question_passages),
        "questionSentences": index.question_sentences.tolist(),
        "questionPeople": index.question_people.tolist(),
        "records": _records(index, streams, records),
    }
