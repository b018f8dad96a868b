"""Which words of an entry name its subject. A rule that it cites anywhere else is a cross-reference."""

import re
from itertools import islice

from arbitre_kb.analysis.tokens import sentences
from arbitre_kb.folding import fold

_QUOTED = r"«([^«»]+)»|“([^“”]+)”|\"([^\"]+)\"|(?<!\w)['‘](\w.{0,300}?)['’](?!\w)"
_QUOTATION = re.compile(_QUOTED)
_NEW_WORDING = re.compile(rf"(?:\b(?:par|with|ajout\w+|add|devient)|→|->)[\s:]*(?:{_QUOTED})", re.IGNORECASE)
_WORD_OR_QUOTATION = re.compile(rf"{_QUOTED}|\S+")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CROSS_REFERENCE = re.compile(
    r"\b(?:voir|cf\.?|see|comme|conformément|contrairement|malgré|sauf|aussi|également)\s"
    r"(?:[^.:;()«“\"]|\.\d|(?<=\bp)\.)*",
    re.IGNORECASE,
)
_EDITING = re.compile(
    r"\b(?:remplace[rz]|(?:est|sont) (?:remplace|supprime|modifie|corrige|ajoute)e?s?|ajoute[rz]|"
    r"supprime[rz]|corrige[rz]|modifie[rz]|lire|lisez|au lieu de|replace|should read)\b"
)
_OPENING_WORDS = 9
_BODY_OPENING_WORDS = 3


def quotations(text: str) -> list[str]:
    return ["".join(groups) for groups in _QUOTATION.findall(text)]


def old_wordings(text: str) -> list[str]:
    """What a correction puts in stands in no rule yet, or only by chance."""
    return quotations(_NEW_WORDING.sub(" ", text))


def without_asides(text: str) -> str:
    return _BRACKETS.sub(" ", _QUOTATION.sub(" ", text))


def _edits(sentence: str) -> bool:
    return bool(_EDITING.search(fold(sentence)))


def _opening(sentence: str, words: int) -> str:
    first = list(islice(_WORD_OR_QUOTATION.finditer(sentence), words))
    return sentence[: first[-1].end()] if first else ""


def in_sentence(sentence: str) -> str:
    """For an entry with no title: all of an editing instruction, else its first words and its brackets."""
    sentence = _CROSS_REFERENCE.sub(" ", sentence)
    if _edits(sentence):
        return sentence
    opening = _opening(sentence, _OPENING_WORDS)
    return " ".join([opening, *_BRACKETS.findall(sentence, len(opening))])


def in_body(body: str) -> str:
    """Its editing instructions, and its very first words."""
    parts = [_CROSS_REFERENCE.sub(" ", body[start:end]) for start, end in sentences(body)]
    opening = [_opening(part, _BODY_OPENING_WORDS) for part in parts[:1] if not _edits(part)]
    return "\n".join([*opening, *filter(_edits, parts)])
