"""Where a text means a term or a card, rather than an everyday word that is spelt the same."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from arbitre_ingest.extract.finder import Finder
from arbitre_ingest.extract.tree import Tree
from arbitre_ingest.french.words import (
    CAPITAL,
    DETERMINERS,
    SMALL_WORDS,
    WORD,
    is_sentence_start,
    key,
    keys,
    tokens,
    word_key,
)
from arbitre_kb.model import Card, Term

_WORD_BEFORE = re.compile(r"(\w+)(?:['’]\s?|\s)$")
_CARD_BEFORE = re.compile(r"\b[Cc]artes? (?:: )?$")
_NAME_GOES_ON = re.compile(rf" (?:d[eu]s? (?:la )?|d['’])?[{CAPITAL}][a-zà-ÿ]")
_CAPITAL_IN_A_SENTENCE = re.compile(rf"[{CAPITAL}](?<=[a-zà-ÿ\d:|,][ '’].)[a-zà-ÿ]+")
_QUOTE_BEFORE = re.compile(r"[«“\"]\s?$")
_SET_PHRASE = re.compile(
    r"\b(?:au lieu|en cours|au cours|à (?:la|sa|leur) place|de base|à condition|à son tour|tour à tour|à tour"
    r"|en effet|d['’]une part|de force|à la fois|en cas|au moyen|de façon|de manière|en fonction|au point)$",
    re.IGNORECASE,
)
_BEFORE_A_NOUN = DETERMINERS | keys("en par sans")
_MIN_UNAMBIGUOUS_CHARS = 9
_MAX_HOMONYMS = 8
_MIN_CAPITALISED_SHARE = 0.3


class Mentions:
    def __init__(self, trees: list[Tree], terms: list[Term], cards: list[Card]) -> None:
        self._trees = trees
        entries: list[Term | Card] = [*cards, *terms]
        self._finder = Finder(
            (name, entry)
            for entry in entries
            for name in (entry.name, *entry.aliases)
            # The finder reads no sign, and would take « +1 dé » for « -DÉS ».
            if not SMALL_WORDS.issuperset(key(name)) and not name.isdigit() and name[0] not in "+-−"
        )

    def find(self, text: str, is_cell: bool = False) -> Iterator[tuple[int, int, Term | Card]]:
        """Mentions that do not overlap, from left to right. The longest name wins."""
        free = 0
        for start, end, found in self._finder.find(text):
            if start < free or _is_in_compound(text, start, end):
                continue
            before = text[max(0, start - 24) : start]
            fills_cell = is_cell and key(text) == key(text[start:end])
            fitting = [
                entry
                for name, entry in found[:_MAX_HOMONYMS]
                if fills_cell
                or (
                    self._fits(name, isinstance(entry, Card), text[start:end], before)
                    and not (isinstance(entry, Card) and _is_another_name(name, text, start, end))
                )
            ]
            if fitting:
                # Where a card and a term share a name, only « carte » or a cell shows that the card is meant.
                wants_card = fills_cell or bool(_CARD_BEFORE.search(before))
                yield start, end, next((e for e in fitting if isinstance(e, Card) == wants_card), fitting[0])
                free = end

    def _fits(self, name: str, is_card: bool, label: str, before: str) -> bool:
        if name.isupper() and len(name) <= 5:
            return label.removesuffix("s") == name
        is_quoted = bool(_QUOTE_BEFORE.search(before))
        is_one_word = bool(WORD.fullmatch(label))
        if (
            is_one_word
            and not is_quoted
            and not label.isupper()
            and _is_participle(label) != _is_participle(name)
        ):
            return False
        if is_card:
            if _CARD_BEFORE.search(before):
                return True
            if not any(letter.isupper() for letter in label):
                return name[0].islower() and not is_one_word
            if is_quoted or not is_sentence_start(before, len(before)):
                return label[0].isupper() or name[0].islower()
            return not is_one_word or label.lower() not in self._everyday_words
        if is_quoted or not is_one_word or label[0].isupper():
            return True
        if word_key(label) in self._capitalised_words:
            return False
        if len(label) >= _MIN_UNAMBIGUOUS_CHARS:
            return True
        word = _WORD_BEFORE.search(before)
        follows_determiner = bool(word and (word[1].isdigit() or word_key(word[1]) in _BEFORE_A_NOUN))
        return follows_determiner and not _SET_PHRASE.search(before + label)

    @cached_property
    def _capitalised_words(self) -> set[str]:
        """Words that the game often gives a capital in mid-sentence: without it, they are everyday words."""
        texts = [rule.text for tree in self._trees for rule in tree.rules]
        capitals = Counter(map(word_key, _CAPITAL_IN_A_SENTENCE.findall("\n".join(texts))))
        uses = Counter(filter(capitals.__contains__, chain.from_iterable(tokens(text)[0] for text in texts)))
        return {word for word, count in capitals.items() if count >= _MIN_CAPITALISED_SHARE * uses[word]}

    @cached_property
    def _everyday_words(self) -> set[str]:
        return {word for tree in self._trees for rule in tree.rules for word in WORD.findall(rule.text)}


def _is_another_name(name: str, text: str, start: int, end: int) -> bool:
    """« Épée de Feu » is not the card « Épée », nor « Flèche » the card « Flèches »."""
    is_singular = name.endswith("s") and not text[start:end].lower().endswith("s")
    return is_singular or (" " not in name and bool(_NAME_GOES_ON.match(text, end)))


def _is_participle(word: str) -> bool:
    return word.endswith(("é", "és"))


def _is_in_compound(text: str, start: int, end: int) -> bool:
    before, after = text[max(0, start - 2) : start], text[end : end + 2]
    return (len(before) == 2 and before[0].isalpha() and before[1] == "-") or (
        after[:1] == "-" and after[1:].isalpha()
    )
