"""Second names that leave no doubt: initials, and what the text itself calls the English name."""

import re
from collections.abc import Iterator

from arbitre_ingest.french.words import SMALL_WORDS, WORD, identity, key, word_key
from arbitre_kb.folding import fold

_INITIALS = r"[A-Z](?:[A-Z0-9]{1,4}|[a-z]{1,2}[A-Z]{1,2})"
_ABBREVIATION = re.compile(rf"(?:(?:ou|ci-après|abrégée?s?(?: en)?|notée?s?|dite?s?) )?({_INITIALS})")
_OR_INITIALS = re.compile(rf",? ou ({_INITIALS})\b")
_ENGLISH = r"(?:en anglais|(?:en )?VO)"
_IN_ENGLISH = re.compile(rf"{_ENGLISH}\s?[:,]?\s(\w[\w' -]+)|(\w[\w' -]+?),? {_ENGLISH}")
_WORDS_BEFORE = re.compile(r"[\w'’ -]*")
_MAX_NAME_CHARS = 70


def words_before(text: str, end: int) -> str:
    """Back to the last punctuation mark."""
    backwards = _WORDS_BEFORE.match(text[max(0, end - _MAX_NAME_CHARS) : end][::-1])
    return backwards[0][::-1].strip() if backwards else ""


def abbreviated(before: str, inside: str) -> tuple[str, str] | None:
    """A name and its initials, one of which is in a parenthesis after the other."""
    words = list(WORD.finditer(before))
    if initials := _ABBREVIATION.fullmatch(inside):
        for word in reversed(words):
            name = before[word.start() :]
            if word_key(word[0]) not in SMALL_WORDS and _stands_for(initials[1], name):
                return name, initials[1]
    elif words and _ABBREVIATION.fullmatch(words[-1][0]) and _stands_for(words[-1][0], inside):
        return inside, words[-1][0]
    return None


def or_initials(text: str) -> Iterator[tuple[str, str]]:
    """« les points de gloire, ou PG »."""
    for match in _OR_INITIALS.finditer(text) if " ou " in text else ():
        if names := abbreviated(words_before(text, match.start()), match[1]):
            yield names


def in_english(inside: str) -> str | None:
    """The name in « (en anglais : wreck) » and in « (wreck en anglais) »."""
    match = _IN_ENGLISH.fullmatch(inside) if "anglais" in inside or "VO" in inside else None
    return match[1] or match[2] if match else None


def _stands_for(initials: str, name: str) -> bool:
    return any("".join(word[:1] for word in words) == fold(initials) for words in (key(name), identity(name)))
