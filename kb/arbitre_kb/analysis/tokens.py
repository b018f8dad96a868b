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
    r"|[0-9]+(?:\.[0-9]+)+|[0-9]+(?=[dD][0-9])"
    rf"|{_LETTER}+(?:[{_INSIDE_A_WORD}]+{_LETTER}*)*"
)
_UNSEEN = re.compile("[\u00ad\u200c\u200d\u2060]")
_NOT_IN_A_FORM = re.compile(r"[^\w.]")
ABBREVIATIONS = ("p.", "pp.", "cf.", "Cf.", "ex.", "Ex.", "art.", "fig.", "Fig.", "chap.", "M.")
"""Their dot ends no sentence."""
_AFTER_NO_ABBREVIATION = "".join(rf"(?<!(?<![\w{APOSTROPHES}]){re.escape(word)})" for word in ABBREVIATIONS)
_SENTENCE_END = re.compile(
    rf"\n\s*|(?P<stop>[.!?…]{_AFTER_NO_ABBREVIATION}(?:[)\"”]| »)?) +(?=[A-ZÀ-ÖØ-ÞŒ«\"“(\[•])"
)
_NUMBER_ALONE = re.compile(r"\(?(?:[A-Z]?[0-9.]{1,12}|[IVX]{1,5}\.|[A-Za-z]\.)")


def word_spans(text: str) -> list[Span]:
    """An elided word keeps its apostrophe; a hyphen parts two words; « 2D6 » is a number and a die."""
    return [match.span() for match in _WORD.finditer(text)]


def word_end(text: str, start: int) -> int:
    word = _WORD.match(text, start)
    return word.end() if word else start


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
    return list(map(form, _WORD.findall(text)))


def sentences(text: str) -> list[Span]:
    """A line break always ends a sentence; the dot of a rule's number never does."""
    spans = []
    start = 0
    for gap in _SENTENCE_END.finditer(text):
        end = gap.start() + len(gap["stop"] or "")
        if gap["stop"] and _NUMBER_ALONE.fullmatch(text, start, end):
            continue
        if end > start:
            spans.append((start, end))
        start = gap.end()
    if start < len(text):
        spans.append((start, len(text)))
    return spans
