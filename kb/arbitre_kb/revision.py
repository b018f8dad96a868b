"""A text as its errata leave it, where they say « remplacer « A » par « B » »."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from arbitre_kb.model import DocumentKind, Span

REVISING_KINDS: tuple[DocumentKind, ...] = ("house", "ruling", "errata")

_OLD, _NEW = (rf"[«“\"]\s?(?P<{name}>[^«»“”\"\n]+?)\s?[»”\"]" for name in ("old", "new"))
_WORDS = r"(?:(?:les? mots?|la phrase|la mention|le texte|l['’]expression|the words?) )?"
_REPLACEMENTS = tuple(
    re.compile(pattern.replace(" : ", r"\s?:?\s?"), re.IGNORECASE)
    for pattern in (
        rf"\b(?:remplace[rz]?|change[rz]?|replace) {_WORDS}{_OLD},? (?:par|en|with|by|to) : {_WORDS}{_NEW}",
        rf"{_OLD} (?:(?:est|sont|a été|doit être) remplacée?s? par|devient|doit se lire|becomes|should read"
        rf"|→|->) : {_NEW}",
        rf"\b(?:au lieu|à la place) de : {_OLD},? (?:il faut lire|lire|lisez) : {_NEW}",
        rf"\b(?:lire|lisez) : {_NEW},? (?:au lieu de|à la place de|et non(?: pas)?) : {_OLD}",
    )
)
_DENIAL = re.compile(r"\b(?:ne|n|pas|jamais|not|never)\b[^.«»:;]*$", re.IGNORECASE)
_WORD = re.compile(r"\S+")


class Revision(NamedTuple):
    text: str
    marks: list[Span]
    """The words of `text` that changed."""


def revised(text: str, errata: Iterable[str]) -> Revision | None:
    """`errata` come oldest first. Words that the text has twice, or not at all, are left as printed."""
    current = Revision(text, [])
    for erratum in errata:
        for old, new in _replacements(erratum):
            places = list(_pattern(old).finditer(current.text))
            # A later printing may already have the new words, which often include the old ones.
            is_done = len(new) > len(old) and _pattern(new).search(current.text)
            if len(places) == 1 and not is_done:
                current = _replaced(current, places[0].span(), new)
    return current if current.text != text else None


def _replacements(erratum: str) -> Iterator[tuple[str, str]]:
    found = (match for pattern in _REPLACEMENTS for match in pattern.finditer(erratum.replace("\u00a0", " ")))
    for match in sorted(found, key=re.Match.start):
        old, new = match["old"].strip(), match["new"].strip()
        is_elided = "…" in old + new or "..." in old + new
        if old and new and not is_elided and not _DENIAL.search(erratum, 0, match.start()):
            yield (old[:-1], new[:-1]) if old[-1] == new[-1] == "." and old != "." else (old, new)


def _pattern(words: str) -> re.Pattern[str]:
    loose = r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in words.split())
    return re.compile(rf"(?<!\w){loose}(?!\w)", re.IGNORECASE)


def _replaced(revision: Revision, span: Span, new: str) -> Revision:
    (start, end), text = span, revision.text
    old = text[start:end]
    new = new[0].upper() + new[1:] if old[0].isupper() and not old.isupper() else new
    shift = len(new) - len(old)
    low, high = _difference(old, new)
    marks = [
        *((first, min(last, start)) for first, last in revision.marks if first < start),
        (start + low, start + high),
        *((max(first, end) + shift, last + shift) for first, last in revision.marks if last > end),
    ]
    return Revision(text[:start] + new + text[end:], marks)


def _difference(old: str, new: str) -> Span:
    """Of `new`, less the words that both have at either end. All of it, if words were only removed."""
    before, after = old.split(), list(_WORD.finditer(new))
    for end in (0, -1):
        while before and after and before[end] == after[end][0]:
            del before[end], after[end]
    return (after[0].start(), after[-1].end()) if after else (0, len(new))
