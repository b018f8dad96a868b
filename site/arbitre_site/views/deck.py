"""What a game's cards have in common: the place of each field, and which cards name which."""

from collections import Counter, defaultdict
from functools import cached_property
from typing import NamedTuple

from arbitre_kb.cards.fields import is_usual, label, members, number, role
from arbitre_kb.folding import plain
from arbitre_kb.model import Card
from arbitre_site.book import Book
from arbitre_site.views.entries import natural

_MIN_NUMERIC_SHARE = 0.7
_MAX_HEADING_VALUE_CHARS = 60
_MAX_BRIEF_CHARS = 24
_MIN_CODE_CHARS = 4


class Heading(NamedTuple):
    """What a card shows in a list."""

    subtitle: str
    type_line: str
    cost_label: str
    cost: str
    fields: set[str]
    """Those that it shows."""


class Deck:
    def __init__(self, book: Book, lang: str) -> None:
        self.lang = lang
        self.cards = sorted(book.content.cards, key=lambda card: natural(card.name))
        self.shown = [field.name for field in book.content.card_fields if not field.hidden]
        self.hidden = {field.name for field in book.content.card_fields if field.hidden}
        self._ranks = {name: rank for rank, name in enumerate(self.shown)}

    def fields(self, card: Card) -> dict[str, str]:
        """Less the hidden ones and the type. Those that game.toml puts forward come first."""
        names = sorted(card.fields, key=lambda name: self._ranks.get(name, len(self._ranks)))
        return {
            name: card.fields[name]
            for name in names
            if card.fields[name] and name not in self.hidden and role(name) != "type"
        }

    @cached_property
    def values(self) -> dict[str, Counter[str]]:
        """By field."""
        values: dict[str, Counter[str]] = defaultdict(Counter)
        for card in self.cards:
            for name, value in self.fields(card).items():
                values[name][value] += 1
        return dict(values)

    @cached_property
    def numeric(self) -> set[str]:
        """The fields that measure something. A code or a set's number does not."""
        return {
            name
            for name, values in self.values.items()
            if role(name) in ("cost", "other")
            and sum(count for value, count in values.items() if number(value) is not None)
            >= _MIN_NUMERIC_SHARE * values.total()
        }

    @cached_property
    def brief(self) -> set[str]:
        """The fields whose values are all of a word or two."""
        return {name for name, values in self.values.items() if max(map(len, values)) <= _MAX_BRIEF_CHARS}

    def heading(self, card: Card) -> Heading:
        fields = self.fields(card)
        short = {name: value for name, value in fields.items() if len(value) <= _MAX_HEADING_VALUE_CHARS}
        subtitles = [name for name in short if role(name) == "subtitle"][:1]
        traits = [name for name in short if role(name) == "traits"]
        traits.sort(key=lambda name: "type" not in name.lower())
        costs = [name for name in short if role(name) == "cost" and len(short[name]) <= _MAX_BRIEF_CHARS][:1]
        second_names = dict.fromkeys(filter(None, (*map(short.get, subtitles), card.qualifier)))
        return Heading(
            subtitle=" · ".join(second_names),
            type_line=" · ".join(filter(None, (card.type, *map(short.get, traits)))),
            cost_label=label(costs[0], self.lang) if costs else "",
            cost=short[costs[0]] if costs else "",
            fields={*subtitles, *traits, *costs},
        )

    @cached_property
    def _by_name(self) -> dict[str, list[Card]]:
        found = defaultdict(list)
        for card in self.cards:
            codes = (value for name, value in card.fields.items() if role(name) == "code")
            names = (card.name, card.title, *card.aliases, *(c for c in codes if len(c) >= _MIN_CODE_CHARS))
            for name in dict.fromkeys(map(plain, names)):
                found[name].append(card)
        return dict(found)

    def named_in(self, card: Card, field: str) -> dict[str, list[Card]]:
        """The other cards that a field lists, by the words that name them. A colour or a set is no card."""
        if (is_usual(field) and role(field) != "cards") or field in self.numeric:
            return {}
        value = card.fields[field]
        names = [value] if plain(value) in self._by_name else members(value)
        parts = (part for name in names for part in name.split(" + ") if plain(part))
        named = {part: self._by_name.get(plain(part), []) for part in parts}
        return {
            part: others for part, cards in named.items() if (others := [c for c in cards if c is not card])
        }

    @cached_property
    def linking_fields(self) -> set[str]:
        return {field for naming in self.naming.values() for _, field in naming}

    @cached_property
    def naming(self) -> dict[str, list[tuple[Card, str]]]:
        """By a card's id: each card that lists it, with the field that does."""
        found = defaultdict(list)
        for card in self.cards:
            for field in self.fields(card):
                for others in self.named_in(card, field).values():
                    for other in others:
                        found[other.id].append((card, field))
        return dict(found)
