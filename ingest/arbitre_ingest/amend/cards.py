"""The cards that an entry names, by name or by code."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from arbitre_ingest.amend.subject import old_wordings
from arbitre_kb.folding import plain
from arbitre_kb.model import Card

_WORD = re.compile(r"[^\W_]+")
_CODE_FIELD = re.compile(r"(?:card ?)?(?:code|id|numero|number|ref(?:erence)?)")
_CALLED_CODE = re.compile(r"\b(?:carte|card)\s+(?:n[°o]\s*|#)?([\w-]*\d[\w-]*)", re.IGNORECASE)
_CODE_IN_BRACKETS = re.compile(r"[(\[]\s*(?:n[°o]\s*|#)?([A-Z-]*\d[\w-]*)\s*[)\]]")
_COORDINATION = {"et", "ou", "and", "or", "le", "la", "les", "l", "carte", "cartes"}
_MAX_NAME_WORDS = 8


class Mention(NamedTuple):
    """A name between two word ranks, and the cards that have it."""

    start: int
    end: int
    cards: list[Card]


def _codes(card: Card) -> set[str]:
    values = (value for name, value in card.fields.items() if _CODE_FIELD.fullmatch(plain(name)))
    return {plain(value).lstrip("0") for value in values}


class CardNames:
    def __init__(self, cards: Iterable[Card]) -> None:
        self._named: dict[str, list[Card]] = defaultdict(list)
        self._coded: dict[str, list[Card]] = defaultdict(list)
        for card in cards:
            for name in {plain(name) for name in (card.name, *card.aliases)}:
                self._named[name].append(card)
            for code in _codes(card):
                self._coded[code].append(card)

    def called(self, name: str) -> list[Card]:
        return self._named.get(name, [])

    def coded(self, text: str) -> list[Card]:
        """« la carte 0128 »."""
        called = _CALLED_CODE.search(text)
        return self._coded.get(plain(called[1]).lstrip("0"), []) if called else []

    def mentions(self, text: str) -> Iterator[Mention]:
        """A name may be a common word, so a single one needs a capital, or « carte » before it."""
        words = _WORD.findall(text) if self._named else []
        folded = [plain(word) for word in words]
        start = 0
        while start < len(words):
            length = 1
            is_marked = start and (words[start][0].isupper() or folded[start - 1].startswith("carte"))
            for size in range(min(_MAX_NAME_WORDS, len(words) - start), 0 if is_marked else 1, -1):
                if cards := self.called(" ".join(folded[start : start + size])):
                    yield Mention(start, start + size, cards)
                    length = size
                    break
            start += length

    def groups(self, text: str) -> list[list[Mention]]:
        """The mentions, gathered where « et » or a comma joins them."""
        words = [plain(word) for word in _WORD.findall(text)]
        groups: list[list[Mention]] = []
        for mention in self.mentions(text):
            if groups and _COORDINATION.issuperset(words[groups[-1][-1].end : mention.start]):
                groups[-1].append(mention)
            else:
                groups.append([mention])
        return groups


def meant(cards: Sequence[Card], head: str, body: str) -> list[Card]:
    """Of the cards of one name, those with the code, else the subtitle, else the wording that it gives."""
    given = {plain(code).lstrip("0") for code in _CODE_IN_BRACKETS.findall(head)}
    if given and any(map(_codes, cards)):
        coded = [card for card in cards if given & _codes(card)]
        # A short number in brackets may be a level or a cost, which the qualifier then tells.
        if coded or max(map(len, given)) > 1:
            return coded
    words, wordings = f" {plain(head)} ", list(map(plain, old_wordings(f"{head} {body}")))
    qualified = [card for card in cards if card.qualifier and f" {plain(card.qualifier)} " in words]
    quoted = [card for card in cards if any(f" {each} " in f" {plain(card.text)} " for each in wordings)]
    return qualified or quoted or list(cards)
