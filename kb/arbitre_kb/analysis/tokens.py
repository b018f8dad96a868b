"""Text to words. A word keeps its offsets into the original text, whatever becomes of its letters."""

import re
import unicodedata
from functools import lru_cache

from arbitre_kb.model import Span

APOSTROPHES = "'’‘ʼʹʻ`´′＇"
_LETTER = r"[^\W_ʼʹʻ]"
_INSIDE_A_WORD = "\u0300-\u036f\u00ad\u200c\u200d\u2060"
_WORD = re.compile(
    rf"(?:[cdjlmnstCDJLMNST]|(?i:(?:jus|lors|puis|quel)?qu))[{APOSTROPHES}]"
    r"|[0-9]+(?:\.[0-9]+)+"
    rf"|{_LETTER}+(?:[{_INSIDE_A_WORD}]+{_LETTER}*)*"
)
_UNSEEN = re.compile("[\u00ad\u200c\u200d\u2060]")
_NOT_IN_A_FORM = re.compile(r"[^\w.]")
_SENTENCE_BREAK = re.compile(
    r"\n\s*|(?<=[.!?…])(?<!\bp\.)(?<!\b[cC]f\.)(?<!\b[eE]x\.) +(?=[A-ZÀ-ÖØ-ÞŒ«\"“(])"
)
_NUMBER_ALONE = re.compile(r"\(?(?:[A-Z]?[0-9.]{1,12}|[IVX]{1,5}\.|[A-Za-z]\.)")


def written_words(text: str) -> list[str]:
    """The words as they are written. An elided word keeps its apostrophe; a hyphen parts two words."""
    return _WORD.findall(text)


def word_spans(text: str) -> list[Span]:
    return [match.span() for match in _WORD.finditer(text)]


@lru_cache(maxsize=1 << 16)
def form(written: str) -> str:
    """A word in lower case, without ligatures or elision, but with its accents."""
    if written[-1] in APOSTROPHES:
        return written[:-1].lower() + "e"
    if written.isascii():
        return written.lower()
    word = unicodedata.normalize("NFKC", _UNSEEN.sub("", written)).lower()
    return _NOT_IN_A_FORM.sub("", word).replace("œ", "oe").replace("æ", "ae") or "_"


def forms(text: str) -> list[str]:
    return list(map(form, written_words(text)))


def sentences(text: str) -> list[Span]:
    """A line break always ends a sentence; the dot of a rule's number never does."""
    spans = []
    start = 0
    for gap in _SENTENCE_BREAK.finditer(text):
        if gap[0][0] != "\n" and _NUMBER_ALONE.fullmatch(text, start, gap.start()):
            continue
        if gap.start() > start:
            spans.append((start, gap.start()))
        start = gap.end()
    if start < len(text):
        spans.append((start, len(text)))
    return spans
