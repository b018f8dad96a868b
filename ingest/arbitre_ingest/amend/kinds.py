"""The words that say what kind of document a text is."""

import re

from arbitre_kb.folding import plain
from arbitre_kb.model import DocumentKind

_KIND_WORDS: dict[DocumentKind, re.Pattern[str]] = {
    "house": re.compile(r"\b(?:regles? maison|house ?rules?)\b"),
    "ruling": re.compile(r"\b(?:rulings?|decisions? (?:d |de l |des )?arbitra?\w+)\b"),
    "errata": re.compile(r"\b(?:errat(?:a|as|um)|correctifs?|corrigendum)\b"),
    "faq": re.compile(
        r"\b(?:f ?a ?q|foire aux questions|questions (?:\w+ )?reponses|annotations|clarifications)\b"
    ),
    "aid": re.compile(r"\b(?:aides? (?:de jeu|memoire)|resume|memento|player aid|cheat ?sheet)\b|\baide$"),
    "supplement": re.compile(r"\b(?:supplements?|extensions?|expansions?)\b"),
}


def kind_named(*names: str) -> DocumentKind | None:
    """The kind that a file name or a title announces."""
    for name in map(plain, names):
        for kind, words in _KIND_WORDS.items():
            if words.search(name):
                return kind
    return None
