"""The glossary and the cards."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from arbitre_kb.folding import plain
from arbitre_kb.model import Card, Term
from arbitre_site import paths
from arbitre_site.book import Item, grouped
from arbitre_site.views.links import Backlinks, Link, Linker
from arbitre_site.views.notes import AmendmentNote, amendment_note

_NUMBER = re.compile(r"\d+")
_MOST_CHOICES = 24
_LONGEST_CHOICE = 40


@dataclass(frozen=True, slots=True)
class EntryView:
    entry: Term | Card
    anchor: str
    text: str
    """What a card says beyond its fields."""
    source: Link | None
    uses: Backlinks
    amendments: list[AmendmentNote]


@dataclass(frozen=True, slots=True)
class Headword:
    """A name in the glossary: a term's own, or an alias that leads to it."""

    name: str
    view: EntryView
    alias: bool


def natural(text: str) -> str:
    """A key that sorts without case or accents, with 2 before 10."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), plain(text))


def by_letter(items: Iterable[Item], name: Callable[[Item], str]) -> dict[str, list[Item]]:
    def letter(item: Item) -> str:
        first = plain(name(item))[:1].upper()
        return first if "A" <= first <= "Z" else "0"

    return grouped(sorted(items, key=lambda item: (letter(item), natural(name(item)))), letter)


def card_text(card: Card) -> str:
    """The lines of a card's text that do not merely repeat its fields."""
    values = sorted(filter(None, map(plain, card.fields.values())), key=len, reverse=True)
    names = set(plain(" ".join(card.fields)).split())

    def repeats(line: str) -> bool:
        whole = rest = f" {plain(line)} "
        for value in values:
            rest = rest.replace(f" {value} ", " ")
        return rest != whole and names.issuperset(rest.split())

    return "\n".join(line for line in card.text.splitlines() if not repeats(line))


def _view(linker: Linker, entry: Term | Card) -> EntryView:
    book = linker.book
    rule = book.rules.get(entry.rule or "")
    amendments = book.amendments_of.get(entry.rule or "", [])
    return EntryView(
        entry=entry,
        anchor=paths.anchor(entry.id),
        text=card_text(entry) if isinstance(entry, Card) else "",
        source=linker.plain(rule) if rule else None,
        uses=linker.backlinks(book.mentions.get(entry.id, ()), entry.rule),
        amendments=[amendment_note(book, amendment, linker.lang) for amendment in amendments],
    )


def glossary(linker: Linker) -> dict[str, list[Headword]]:
    headwords = []
    for term in linker.book.content.terms:
        view = _view(linker, term)
        headwords.append(Headword(term.name, view, alias=False))
        # An alias that would sort right beside its term needs no line of its own.
        distant = (alias for alias in term.aliases if plain(alias)[:4] != plain(term.name)[:4])
        headwords += (Headword(alias, view, alias=True) for alias in distant)
    return by_letter(headwords, lambda headword: headword.name)


def decks(linker: Linker) -> dict[str, list[EntryView]]:
    """The cards by type, those with none last."""
    by_type = grouped(linker.book.content.cards, lambda card: card.type or "")
    return {
        name: [_view(linker, card) for card in by_type[name]]
        for name in sorted(by_type, key=lambda name: not name)
    }


def choices(cards: list[Card]) -> dict[str, list[str]]:
    """The fields worth a menu, with their values: those are few, short, and shared by several cards."""
    menus = {}
    for name, pairs in grouped(
        (pair for card in cards for pair in card.fields.items() if pair[1] != card.type), lambda pair: pair[0]
    ).items():
        values = Counter(value for _, value in pairs if value)
        tells_apart = len(values) > 1 or len(pairs) < len(cards)
        few = 0 < len(values) <= _MOST_CHOICES and len(values) <= len(pairs) * 2 / 3
        if tells_apart and few and max(map(len, values)) <= _LONGEST_CHOICE:
            menus[name] = sorted(values, key=natural)
    return menus
