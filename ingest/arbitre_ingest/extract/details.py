"""What other cards and tables say of a card: how it differs from its namesakes, and its die roll."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from arbitre_ingest.extract.tree import Tree
from arbitre_ingest.french.words import Key, identity
from arbitre_kb.cards.fields import DIE, label, number, role
from arbitre_kb.folding import plain
from arbitre_kb.model import Card, Rule

_DISTINCTIVE_ROLES = ("subtitle", "code", "set", "type", "cost", "traits", "other")
_MAX_QUALIFIER_CHARS = 40


def with_qualifiers(cards: list[Card]) -> list[Card]:
    namesakes: dict[str, list[Card]] = defaultdict(list)
    for card in cards:
        namesakes[plain(card.name)].append(card)
    qualifiers = {
        card.id: qualifier
        for group in namesakes.values()
        if len(group) > 1
        for card, qualifier in zip(group, _qualifiers(group), strict=True)
    }
    return [replace(card, qualifier=qualifiers[card.id]) if card.id in qualifiers else card for card in cards]


def _qualifiers(cards: list[Card]) -> list[str]:
    """The values of the first field that is different on each card; or else their order in the list."""
    names = dict.fromkeys(name for card in cards for name in card.fields if role(name) in _DISTINCTIVE_ROLES)
    for name in sorted(names, key=lambda name: _DISTINCTIVE_ROLES.index(role(name))):
        values = [card.fields.get(name, "") for card in cards]
        if all(0 < len(value) <= _MAX_QUALIFIER_CHARS for value in values) and len(set(values)) == len(cards):
            is_bare = role(name) == "code" or any(number(value) is None for value in values)
            return values if is_bare else [f"{label(name)} {value}" for value in values]
    return [f"{place}/{len(cards)}" for place in range(1, len(cards) + 1)]


def qualified(rules: list[Rule], cards: list[Card]) -> list[Rule]:
    """A namesake's rule takes its full title, for citations and contents. Its id is already made."""
    titles = {(card.rule, card.name): card.title for card in cards if card.qualifier}
    return [
        replace(rule, title=title) if (title := titles.get((rule.id, rule.title or ""))) else rule
        for rule in rules
    ]


def with_rolls(trees: list[Tree], cards: list[Card]) -> list[Card]:
    """A card that one row of a table of die rolls names gets that roll as a field."""
    rolls: dict[Key, list[dict[str, str]]] = defaultdict(list)
    for tree in trees:
        for name, roll in _rolls(tree):
            rolls[identity(name)].append(roll)
    return [
        replace(card, fields=card.fields | found[0])
        if rolls and len(found := rolls.get(identity(card.name), [])) == 1
        else card
        for card in cards
    ]


def _rolls(tree: Tree) -> Iterator[tuple[str, dict[str, str]]]:
    for header, *rows in tree.families.values():
        if header.kind == "header" and header.cells and DIE.fullmatch(plain(header.cells[0])):
            yield from ((cell, {header.cells[0]: row.cells[0]}) for row in rows for cell in row.cells[1:])
