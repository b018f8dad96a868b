"""Words that an extractor split after a ligature: « la fi n »."""

import re

from arbitre_ingest.french.hyphens import is_word

_GAP = re.compile(r"\b([^\W\d_]{0,12}f[il]) (?=([a-zà-ÿ]{1,20})\b(?!['’]))")
_WORDS_BY_THEMSELVES = ("défi", "suffi")
_SHORT_ENDINGS = frozenset({"t", "e", "é", "ée", "és", "er", "ez"})


def close_ligatures(text: str) -> str:
    return _GAP.sub(_closed, text) if "fi " in text or "fl " in text else text


def _closed(gap: re.Match[str]) -> str:
    head, tail = gap[1].lower(), gap[2]
    are_two_words = head in _WORDS_BY_THEMSELVES and tail not in _SHORT_ENDINGS and is_word(tail)
    return gap[1] if not are_two_words and is_word(head + tail) else gap[0]
