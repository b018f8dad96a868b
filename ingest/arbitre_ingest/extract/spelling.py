"""Misprints of a term's name: one letter wrong, missing or added. The text keeps them, as it is quoted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from arbitre_ingest.extract.finder import Finder
from arbitre_ingest.extract.tree import Tree, wording
from arbitre_ingest.french.language import is_english, is_french
from arbitre_ingest.french.words import CAPITAL, WORD, identity, key, word_key
from arbitre_kb.model import Card, Finding, Term

_MIN_CHARS_IN_A_PHRASE = 5
_MIN_CHARS_ALONE = 7
_MAX_WORD_CHARS = 24
_CAPITALISED = re.compile(rf"[{CAPITAL}][a-zà-ÿ]{{{_MIN_CHARS_IN_A_PHRASE - 1},{_MAX_WORD_CHARS}}}\b")


def with_misspellings(
    trees: list[Tree], terms: list[Term], cards: list[Card]
) -> tuple[list[Term], list[Finding]]:
    if not terms:
        return terms, []
    text = " ".join(wording(rule) for tree in trees for rule in tree.rules)
    capitalised = set(_CAPITALISED.findall(text))
    by_gap: dict[str, list[str]] = defaultdict(list)
    for word in capitalised:
        for gap in _with_a_gap(word_key(word)):
            by_gap[gap].append(word)
    entries: list[Term | Card] = [*terms, *cards]
    known = {identity(name) for entry in entries for name in (entry.name, *entry.aliases)}
    suspects = [
        (variant, (term.id, name))
        for term in terms
        for name in (term.name, *term.aliases)
        for variant in _variants(name, by_gap)
        if identity(variant) not in known
    ]
    finder = Finder(suspects)
    spellings: dict[str, dict[str, None]] = defaultdict(dict)
    findings = []
    for tree in trees if suspects else []:
        for rule in tree.rules:
            for start, end, found in finder.find(text := wording(rule)):
                variant, (term_id, name) = found[0]
                if text[start].isupper() and _is_misprint(text[start:end], name):
                    spellings[term_id][variant] = None
                    message = f"« {text[start:end]} » is read as a misprint of « {name} »"
                    findings.append(
                        tree.finding(
                            "ocr", rule, message, topic="misread", subject=text[start:end], suggestion=name
                        )
                    )
    return [replace(term, aliases=(*term.aliases, *spellings[term.id])) for term in terms], findings


def _with_a_gap(word: str) -> set[str]:
    """The word, and the word less any letter but its first and last, which change its meaning."""
    return {word, *(word[:place] + word[place + 1 :] for place in range(1, len(word) - 1))}


def _variants(name: str, by_gap: dict[str, list[str]]) -> Iterator[str]:
    words = list(WORD.finditer(name))
    shortest = _MIN_CHARS_ALONE if len(words) == 1 else _MIN_CHARS_IN_A_PHRASE
    for word in words:
        if shortest <= len(word[0]) <= _MAX_WORD_CHARS:
            folded = word_key(word[0])
            for other in sorted({other for gap in _with_a_gap(folded) for other in by_gap.get(gap, ())}):
                if word_key(other) != folded:
                    yield name[: word.start()] + other + name[word.end() :]


def _is_misprint(text: str, name: str) -> bool:
    """Another French word is another word. In a foreign phrase, a near miss is a slip."""
    right = key(name)
    odd = next(word for word, meant in zip(WORD.findall(text), right, strict=True) if word_key(word) != meant)
    # Capitals often go without their accent.
    spellings = (odd, "É" + odd[1:]) if odd[0] == "E" else (odd,)
    return not any(is_french(word, strictly=True) for word in spellings) and (
        len(right) > 1 or not is_english(odd)
    )
