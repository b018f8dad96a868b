"""One typed word to a game's terms, with the game's own tables and no dictionary."""

import re
from dataclasses import dataclass

from arbitre_kb.analysis.wordlists import base_forms, folded_function_words
from arbitre_kb.index.game_index import GameIndex
from arbitre_search import weights
from arbitre_search.query import Word

_SHORTEST_STEM = 4
_SHORTEST_PART = 3
_SHORTEST_VARIANT = 5
_VARIANT_ENDING = 3
_MOST_COMPLETIONS = 40
_SOUNDS = [
    (re.compile(spelling), sound)
    for spelling, sound in [
        ("ph", "f"),
        ("(?<!c)h", ""),
        ("y", "i"),
        ("s?c(?=[ei])|z|t(?=ion)", "s"),
        ("qu?|ck?(?!h)", "k"),
        ("g(?=[ei])", "j"),
        ("e?au", "o"),
        ("[ae][nm](?![aeiounm])", "an"),
        ("[ae]i", "e"),
        (r"(.)\1", r"\1"),
        ("e?[stx]?$", ""),
    ]
]


@dataclass(frozen=True, slots=True)
class Correction:
    spelling: str
    terms: tuple[int, ...]
    """More than one where two words were run together."""


def known(index: GameIndex, word: Word) -> dict[int, float]:
    """The terms of a word that the game's table holds, with or without the accents typed."""
    entries = index.words.equal_to(word.folded)
    exact = {index.word_terms[entry]: 1.0 for entry in entries if index.spellings[entry] == word.form}
    others = dict.fromkeys((index.word_terms[entry] for entry in entries), 1.0)
    if word.form != word.folded:
        share = weights.OTHER_ACCENTS if exact else 1.0
        others = {term: share for term in others if index.terms[term] not in folded_function_words()}
    return exact | {term: share for term, share in others.items() if term not in exact}


def inflected(index: GameIndex, folded: str) -> dict[int, float]:
    """The term of the first dictionary form, or else the first stem, that a change of ending gives."""
    bases = [base for base in base_forms(folded) if base not in folded_function_words()]
    for base in bases:
        if entries := index.words.equal_to(base):
            return {index.word_terms[entry]: 1.0 for entry in entries}
    for base in (folded, *bases):
        if len(base) >= _SHORTEST_STEM and (terms := index.terms.equal_to(base)):
            return {terms[0]: 1.0}
    return {}


def completions(index: GameIndex, prefix: str, every: bool = False) -> dict[int, float]:
    """The terms of the words that start so: the most used ones, or `every` one."""
    entries = sorted(index.words.starting_with(prefix), key=lambda entry: -index.uses[entry])
    terms = (index.word_terms[entry] for entry in (entries if every else entries[:_MOST_COMPLETIONS]))
    return {term: weights.COMPLETION for term in terms if index.terms[term] not in folded_function_words()}


def variants(index: GameIndex, folded: str) -> list[int]:
    """The terms of the printed words that differ from this one only by their last letters, or by « re- »."""
    terms = []
    for word in (folded, folded[2:]) if folded.startswith("re") else (folded,):
        if len(word) >= _SHORTEST_VARIANT:
            for entry in index.words.starting_with(
                word[: max(_SHORTEST_VARIANT, len(word) - _VARIANT_ENDING)]
            ):
                other = index.words[entry]
                if index.uses[entry] and word.startswith(other[:-_VARIANT_ENDING]):
                    terms.append(index.word_terms[entry])
    return [term for term in terms if index.terms[term] not in folded_function_words()]


def sound(folded: str) -> str:
    """Roughly how a word is said, so that « attake » is nearer to « attaque » than to « attache »."""
    for spelling, said in _SOUNDS:
        folded = spelling.sub(said, folded)
    return folded


def _is_slip(typed: str, meant: str, edits: int, in_sentence: bool) -> bool:
    """A sentence is full of good words that the game does not use, so it is mended more warily."""
    if sound(typed) == sound(meant):
        return True
    if edits == 1 and sorted(typed) == sorted(meant):
        return len(typed) >= 4 + in_sentence
    if in_sentence:
        return edits == 1 and typed[0] == meant[0] and len(typed) >= (6 if len(typed) != len(meant) else 8)
    return len(typed) >= 4 if edits == 1 else edits == 2 and len(typed) >= 7 and typed[0] == meant[0]


def correction(index: GameIndex, folded: str, in_sentence: bool) -> Correction | None:
    """The word that was probably meant: the nearest, then one that sounds the same, then the most used."""
    if len(folded) < 4 or not folded.isalpha():
        return None
    from rapidfuzz import distance, process  # slow to import

    reach = 1 if len(folded) < 5 else 2 if len(folded) < 7 else 3
    near = process.extract(
        folded, list(index.words), scorer=distance.OSA.distance, score_cutoff=reach, limit=12
    )
    said = sound(folded)
    ranked = [
        (
            edits - (sound(word) == said),
            not index.uses[entry],
            word[0] != folded[0],
            -index.uses[entry],
            entry,
        )
        for word, edits, entry in near
        if word not in folded_function_words() and _is_slip(folded, word, edits, in_sentence)
    ]
    if ranked:
        entry = min(ranked)[-1]
        return Correction(index.spellings[entry], (index.word_terms[entry],))
    return None if in_sentence else _run_together(index, folded)


def _run_together(index: GameIndex, folded: str) -> Correction | None:
    for cut in range(1, min(len(folded) - _SHORTEST_PART, 20) + 1):
        for first in index.words.equal_to(folded[:cut]):
            for second in index.words.equal_to(folded[cut:]):
                terms = index.word_terms[first], index.word_terms[second]
                if index.passages_with(terms):
                    return Correction(f"{index.spellings[first]} {index.spellings[second]}", terms)
    return None
