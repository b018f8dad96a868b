"""Is a page's own text worth having, or should OCR read its picture?"""

import re

from arbitre_ingest.read.pdf.characters import UNKNOWN
from arbitre_kb.analysis.dictionary import is_known
from arbitre_kb.model import ICON

_WORD = re.compile(r"[^\W\d_]{4,}")
_FUNCTION_WORD = re.compile(r"(?i)\b(?:les?|la|des?|du|et|une?|the|of|and|to)\b")
_MIN_WORDS = 20
_MIN_FUNCTION_WORD_SHARE = 0.08
_MIN_KNOWN_SHARE = 0.6
_MIN_GAIN_RATIO = 1.4
_MAX_UNKNOWN_SHARE = 0.08
_MAX_SYMBOL_SHARE = 0.6


def is_undecoded(text: str) -> bool:
    """Fonts without a Unicode table give glyph numbers in place of letters."""
    unknown = text.count(UNKNOWN)
    return len(text) > 20 and (
        unknown > _MAX_UNKNOWN_SHARE * len(text) or unknown + text.count(ICON) > _MAX_SYMBOL_SHARE * len(text)
    )


def is_garbage(text: str, scanned: bool) -> bool:
    """Too few of its words exist. The dictionary is slow to load, so typeset prose is spared it."""
    tokens = len(text.split())
    if tokens < _MIN_WORDS:
        return False
    if not scanned and len(_FUNCTION_WORD.findall(text)) >= _MIN_FUNCTION_WORD_SHARE * tokens:
        return False
    long_tokens = sum(len(token) >= 4 and not token.isdecimal() for token in text.split())
    return _known_words(text) < _MIN_KNOWN_SHARE * long_tokens


def reads_better(recognised: str, own: str) -> bool:
    """A page of names, or in another language, looks like garbage too. OCR finds no more in it."""
    return not own or _known_words(recognised) > _MIN_GAIN_RATIO * _known_words(own) + _MIN_WORDS / 2


def _known_words(text: str) -> int:
    return sum(is_known(word, "fr") or is_known(word, "en") for word in map(str.lower, _WORD.findall(text)))
