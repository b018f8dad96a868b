"""Text without case, accents or punctuation, for comparing names and making ids."""

import re
import unicodedata

_UNDECOMPOSED = {"œ": "oe", "æ": "ae", "\u00ad": ""}
_ACCENTS = re.compile("[\u0300-\u036f]+")
_WORD = re.compile(r"[^\W_]+")
_ASCII_WORD = re.compile(r"[a-z0-9]+")


def fold(text: str) -> str:
    """Drop case, accents and ligatures. The length may change."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKD", text).casefold()
    for letter, plain_letters in _UNDECOMPOSED.items():
        text = text.replace(letter, plain_letters)
    return _ACCENTS.sub("", text)


def plain(text: str) -> str:
    """The folded words of a text, between single spaces."""
    return " ".join(_WORD.findall(fold(text)))


def slug(text: str, longest: int = 60) -> str:
    """Lower-case ASCII words joined by hyphens; empty if the text has none."""
    whole = "-".join(_ASCII_WORD.findall(fold(text)))
    if len(whole) <= longest:
        return whole
    return whole[: longest + 1].rpartition("-")[0] or whole[:longest]
