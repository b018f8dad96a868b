"""The cards as `assets/cards.js` lists, filters and sorts them."""

from collections import Counter
from collections.abc import Iterable, Iterator

from arbitre_kb.cards.fields import is_usual, label, members, number, role
from arbitre_kb.cards.text import own_text
from arbitre_kb.folding import plain
from arbitre_kb.model import Card
from arbitre_site import paths, wording
from arbitre_site.views.deck import Deck
from arbitre_site.views.entries import natural
from arbitre_site.views.library import hue

_MAX_MEMBER_CHARS = 40
_MAX_DISTINCT_SHARE = 2 / 3
_MAX_FILTERS = 20


def types_of(card: Card, lang: str) -> list[str]:
    return members(card.type) if card.type else [wording.words(lang)["other_cards"]]


def type_counts(deck: Deck) -> dict[str, int]:
    """The commonest first. Empty if all the cards have one type."""
    counts = Counter(name for card in deck.cards for name in types_of(card, deck.lang))
    return dict(counts.most_common()) if len(counts) > 1 else {}


def _is_worth_a_filter(deck: Deck, name: str) -> bool:
    """Its values tell cards apart, and are numbers, or short words that several cards share."""
    values = deck.values[name]
    if len(values) == 1 and values.total() == len(deck.cards):
        return False
    if name in deck.numeric:
        return len(values) > 1
    listed = {member for value in values for member in members(value)}
    uses = sum(count * len(members(value)) for value, count in values.items())
    is_shared = role(name) == "traits" or len(listed) <= _MAX_DISTINCT_SHARE * uses
    is_wanted = role(name) in ("traits", "cost", "set", "other") and name not in deck.linking_fields
    return is_wanted and is_shared and max(map(len, listed)) <= _MAX_MEMBER_CHARS


def filtered_fields(deck: Deck) -> list[str]:
    def rank(name: str) -> tuple[bool, bool, bool, int]:
        is_central = role(name) in ("cost", "traits")
        return name not in deck.shown, not is_central, not is_usual(name), -deck.values[name].total()

    return sorted((name for name in deck.values if _is_worth_a_filter(deck, name)), key=rank)[:_MAX_FILTERS]


def sorts(deck: Deck, fields: list[str], by_type: bool) -> list[tuple[str, str]]:
    """The orders other than by name: each one's value in the address, and its label."""
    numeric = [name for name in fields if name in deck.numeric]
    ways = (("", "↑"), ("-", "↓"))
    by_number = [
        (sign + name, f"{label(name, deck.lang)} {arrow}") for name in numeric for sign, arrow in ways
    ]
    return [("type", label("type", deck.lang))] * by_type + by_number


def _column(name: str, title: str, is_numeric: bool, by_card: Iterable[list[str]]) -> dict[str, object]:
    """Each value is sent once. A card has the places of its own."""
    lists = list(by_card)
    values = sorted({value for own in lists for value in own}, key=lambda value: (natural(value), value))
    places = {value: place for place, value in enumerate(values)}
    return {
        "name": name,
        "label": title,
        "values": values,
        "numbers": [number(value) for value in values] if is_numeric else None,
        "of": [[places[value] for value in dict.fromkeys(own)] for own in lists],
    }


def _columns(deck: Deck) -> Iterator[dict[str, object]]:
    lang = deck.lang
    yield _column("", label("type", lang), False, (types_of(card, lang) for card in deck.cards))
    for name in filtered_fields(deck):
        values = (card.fields.get(name) for card in deck.cards)
        is_numeric = name in deck.numeric
        lists = ([] if not value else [value] if is_numeric else members(value) for value in values)
        yield _column(name, label(name, lang), is_numeric, lists)


def card_hue(card: Card) -> int:
    return hue(card.type or card.game)


def card_index(deck: Deck) -> dict[str, object]:
    rows = [
        [paths.anchor(card.id), card.name, *deck.heading(card)[:4], card_hue(card), card.guessed]
        for card in deck.cards
    ]
    names = ["|".join(map(plain, (card.name, *card.aliases))) for card in deck.cards]
    return {"rows": rows, "names": names, "columns": list(_columns(deck))}


def card_words(deck: Deck) -> list[str]:
    """What the filter box reads beside the names. Flavour text would only add false matches."""

    def words(card: Card) -> str:
        fields = (value for name, value in deck.fields(card).items() if role(name) != "flavour")
        return plain(" ".join((card.type or "", own_text(card.text, card.fields), *fields)))

    return [" ".join(dict.fromkeys(words(card).split())) for card in deck.cards]
