"""From drafts to cards. A card that is only named gets the text of every rule about it."""

import re
from collections import defaultdict
from dataclasses import replace
from operator import itemgetter

from arbitre_ingest.extract.aliases import Pair
from arbitre_ingest.extract.details import with_qualifiers, with_rolls
from arbitre_ingest.extract.draft import CardDraft
from arbitre_ingest.extract.entries import EntryIds, displayed, other_names
from arbitre_ingest.extract.mentions import Mentions
from arbitre_ingest.extract.tree import Tree, wording
from arbitre_ingest.french.words import PARENTHESIS, Key, identity, key
from arbitre_kb.model import Card

_END_OF_LABEL = re.compile(r"\s?»?(?: \([^()]+\))?\s?(?:[:→=–—]|$)")


def make_cards(game: str, trees: list[Tree], drafts: list[CardDraft], pairs: list[Pair]) -> list[Card]:
    merged = _merged(drafts, pairs)
    ids = EntryIds(f"{game}/card:")
    cards = [
        Card(
            id=ids.new(draft.name),
            game=game,
            name=draft.name if draft.text is not None else displayed(draft.name),
            aliases=other_names(draft.name, draft.aliases),
            type=draft.type,
            fields=draft.fields,
            text=draft.text or "",
            rule=draft.rule,
            guessed=draft.guessed,
            from_prose=draft.text is None,
            links=draft.links,
        )
        for draft in merged
    ]
    named = [card for card in cards if card.from_prose]
    gathered = _gathered(trees, named) if named else {}
    cards = [gathered.get(card.id, card) for card in cards if card.rule or card.id in gathered]
    return with_qualifiers(with_rolls(trees, cards))


def _merged(drafts: list[CardDraft], pairs: list[Pair]) -> list[CardDraft]:
    """Cards that are set out stay apart, even under one name. A card that is named joins its namesake."""
    cards = [draft for draft in drafts if draft.text is not None]
    places: dict[Key, int] = {}
    for place, card in enumerate(cards):
        for name in (card.name, *card.aliases):
            places.setdefault(identity(name), place)
    translations: dict[Key, list[str]] = defaultdict(list)
    for pair in pairs:
        translations[identity(pair.name)].append(pair.alias)
        translations[identity(pair.alias)].append(pair.name)
    # « la carte Météo » may name a type, or be the start of a longer name.
    vague = {identity(card.type or "")[:1] for card in cards} | {
        words[:1] for words in places if len(words) > 1
    }
    vague |= {identity(card.type or "") for card in cards}
    vague -= places.keys()
    for draft in drafts:
        if draft.text is not None or identity(draft.name) in vague:
            continue
        names = (draft.name, *draft.aliases, *translations[identity(draft.name)])
        place = next((places[words] for words in map(identity, names) if words in places), len(cards))
        if place == len(cards):
            cards.append(draft)
        card = cards[place]
        cards[place] = replace(
            card,
            # A game.toml comes before the cards that are named, and after those that are set out.
            type=(card.type or draft.type) if card.text is None else (draft.type or card.type),
            aliases=(*card.aliases, *names),
            guessed=card.guessed or draft.guessed,
        )
        for name in names:
            places.setdefault(identity(name), place)
    return [replace(card, aliases=(*card.aliases, *translations[identity(card.name)])) for card in cards]


def _gathered(trees: list[Tree], cards: list[Card]) -> dict[str, Card]:
    """A rule that a card's name heads is about that card, with all that stands under it. It comes first."""
    mentions = Mentions(trees, [], cards)
    headed: dict[str, dict[str, str]] = defaultdict(dict)
    naming: dict[str, list[tuple[tuple[bool, int], str, str]]] = defaultdict(list)
    for tree in trees:
        for rule in tree.rules:
            for line in wording(rule).split("\n"):
                for start, end, entry in mentions.find(line):
                    if line == wording(rule) and _heads(line, start, end):
                        headed[entry.id] |= {each.id: wording(each) for each in (rule, *tree.below(rule))}
                    elif rule.text:
                        is_alias = identity(line[start:end]) != identity(entry.name)
                        naming[entry.id].append(((is_alias, start), rule.id, line))
    gathered = {}
    for card in cards:
        # A rule is likelier to be about a card if it uses its own name, and the sooner it does.
        others = sorted(naming[card.id], key=itemgetter(0))
        if about := [*headed[card.id].items(), *((rule_id, line) for _, rule_id, line in others)]:
            text = "\n".join(dict.fromkeys(line for _, line in about))
            gathered[card.id] = replace(card, text=text, rule=about[0][0])
    return gathered


def _heads(line: str, start: int, end: int) -> bool:
    return not key(PARENTHESIS.sub("", line[:start])) and bool(_END_OF_LABEL.match(line, end))
