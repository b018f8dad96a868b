"""A model's reply, as people paste it, to entries. Chatter, code fences and a cut-off end are passed over."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from arbitre_ingest.anticipated.entries import Entry
from arbitre_ingest.anticipated.prompts import CODE_LENGTH
from arbitre_kb.analysis.wordlists import folded_function_words, light_words
from arbitre_kb.folding import plain
from arbitre_kb.index.records import PassageRecord

_REPLY_LINE = re.compile(
    rf"^[\W_]*(?:\d+[.)]\s+[\W_]*)?(?P<code>[0-9a-f]{{{CODE_LENGTH}}})\]?(?:[.(] ?(?P<line>\d{{1,3}})\)?)?"
    r"[\]*_`\s]*\\?[|:\t—–-]\s*(?P<words>.*)",
    re.IGNORECASE | re.MULTILINE,
)
_AROUND_A_QUESTION = ' \t|*_`"“”\\'
_NO_QUESTION = re.compile(r"[-–—]?")
_LINK_OR_MARKUP = re.compile(r"://|\bwww\.|[<>{}]")
_FOREIGN_WORD = re.compile(
    r"\b(?:the|what|how|when|where|which|who|why|can|does|is|are|my|if|of|to|with|"
    r"der|die|das|ich|kann|wie|wenn|el|los|puedo|cuando|como|che|posso)\b"
)
_FRENCH_SPELLING = re.compile(r"[èêçàùôîœ]|\b(?:[cdjlns]|qu)['’]\w", re.IGNORECASE)
_MAX_QUESTION_CHARACTERS = 250
_MIN_QUESTION_WORDS = 2
_POINTER_WORDS = 6


class ReplyLine(NamedTuple):
    code: str
    line: int
    words: str


@dataclass(slots=True)
class Checked:
    entries: list[Entry] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)
    """The codes of the passages that the reply dealt with."""
    dropped: Counter[str] = field(default_factory=Counter)
    """By cause: `duplicate`, `not_french` or `malformed`."""


def reply_lines(reply: str) -> Iterator[ReplyLine]:
    for found in _REPLY_LINE.finditer(reply):
        words = " ".join(found["words"].split()).strip(_AROUND_A_QUESTION)
        if words:
            yield ReplyLine(found["code"].lower(), int(found["line"] or 0), words)


def _is_french(question: str) -> bool:
    """By its commonest words, its accents and its elisions."""
    common = folded_function_words() | light_words()
    native, foreign = _FOREIGN_WORD.subn(" ", plain(question))
    return sum(word in common for word in native.split()) + len(_FRENCH_SPELLING.findall(question)) > foreign


def _fault(question: str, known: set[str]) -> str | None:
    words = plain(question).split()
    if not _is_french(question):
        return "not_french"
    is_whole = "?" in question[-3:] and len(words) >= _MIN_QUESTION_WORDS
    if not is_whole or len(question) > _MAX_QUESTION_CHARACTERS or _LINK_OR_MARKUP.search(question):
        return "malformed"
    return "duplicate" if plain(question) in known else None


def _entry(question: str, record: PassageRecord, line: int) -> Entry:
    """Without a line's number, the question is on the whole passage."""
    start, end = record.lines[line - 1] if line else record.lines[0]
    at = " ".join(record.text[start:end].removeprefix("• ").split()[:_POINTER_WORDS]) if line else None
    return Entry(question, at=at, rule=(record.part_at(start).rule or "").partition("/")[2])


def check(lines: list[ReplyLine], passages: Mapping[str, PassageRecord], known: set[str]) -> Checked:
    """Of the lines on these passages. `known` holds the game's questions, folded, and gains the new ones."""
    checked = Checked()
    for code, line, words in lines:
        if code not in passages:
            continue
        if _NO_QUESTION.fullmatch(words):
            checked.asked.append(code)
            continue
        fault = "malformed" if line > len(passages[code].lines) else _fault(words, known)
        if fault:
            checked.dropped[fault] += 1
        else:
            known.add(plain(words))
            checked.entries.append(_entry(words, passages[code], line))
        if fault in (None, "duplicate"):
            checked.asked.append(code)
    return checked
