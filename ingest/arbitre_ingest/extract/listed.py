"""Cards that are listed by name under a heading such as « Cartes Météo », each with its text."""

import re
from collections.abc import Iterator
from itertools import takewhile

from arbitre_ingest.extract.draft import CardDraft
from arbitre_ingest.extract.entries import displayed
from arbitre_ingest.extract.records import type_from_heading
from arbitre_ingest.extract.tree import Tree, labelled, wording
from arbitre_ingest.french.words import (
    DETERMINERS,
    DIVISIONS,
    PARENTHESIS,
    REMARKS,
    SMALL_WORDS,
    bare,
    key,
    keys,
    opens_with_verb,
)
from arbitre_kb.model import ICON, Rule

_LIST_OF_CARDS = re.compile(
    r"(?:(?:liste|description|détail|effet)s? des cartes|(?:les )?cartes(?= ))"
    r"(?: (?:de |d['’])?(?!(?:aux|des|dans|sur|sous|par|pour) )(?P<type>\w{3,}(?: \w+)?))?",
    re.IGNORECASE,
)
_COPIES = re.compile(r"\((?:[x×] ?(\d+)|(\d+) ?(?:[x×]|cartes?|exemplaires?))\)")
_ABOUT_CARDS = DIVISIONS | keys(
    "carte nom titre type coût effet texte valeur icône symbole numéro recto verso dos anatomie description "
    "utilisation pioche défausse limite durée acquisition achat mise fonctionnement"
)
"""Under the same headings, a rulebook also explains how cards are read and handled."""
_MIN_LISTED_CARDS = 3
_MAX_NAME_WORDS = 6


def listed_cards(tree: Tree, skipped: set[str]) -> Iterator[CardDraft]:
    for section in tree.rules:
        if section.kind == "section" and (heading := _LIST_OF_CARDS.fullmatch(bare(section.title or ""))):
            kind = type_from_heading(heading["type"] or "")
            members = list(_members(tree, section))
            members = _ungrouped(tree, members) or members
            ids = {rule.id for rule in members}
            entries = [entry for rule in members if (entry := _entry(tree, rule, kind, ids))]
            if len(entries) >= _MIN_LISTED_CARDS and all(_is_card(card.name) for card in entries):
                yield from (card for card in entries if card.rule not in skipped)


def _members(tree: Tree, section: Rule) -> Iterator[Rule]:
    """The section's children, or the list that one of them announces."""
    for rule in tree.children(section):
        yield from tree.children(rule) if not rule.title and rule.text.endswith(":") else [rule]


def _ungrouped(tree: Tree, members: list[Rule]) -> list[Rule]:
    """The cards of subheadings that only group them. A card's own labels come back under the next one."""
    groups = [
        [rule for rule in tree.below(each) if _name(rule)] for each in members if each.kind == "section"
    ]
    names = [_name(rule) for group in groups for rule in group]
    are_cards = all(len(group) > 1 for group in groups) and len(set(names)) == len(names)
    return [rule for group in groups for rule in group] if are_cards else []


def _name(rule: Rule) -> str:
    parts = labelled(rule) if rule.kind in ("section", "item", "paragraph") else None
    name = bare(PARENTHESIS.sub("", parts[0]).strip(f"{ICON} ")) if parts else ""
    return name if key(name) and key(name)[0] not in REMARKS else ""


def _entry(tree: Tree, rule: Rule, kind: str | None, members: set[str]) -> CardDraft | None:
    if not (name := _name(rule)) or not (parts := labelled(rule)):
        return None
    below = takewhile(lambda inner: inner.id not in members, tree.below(rule))
    text = "\n".join(filter(None, (parts[1], *map(wording, below))))
    copies = _COPIES.search(parts[0])
    fields = {"Exemplaires": copies[1] or copies[2]} if copies else {}
    return CardDraft(displayed(name), rule.id, text, kind, fields=fields) if text else None


def _is_card(name: str) -> bool:
    words = key(name)
    is_case = words[0] in SMALL_WORDS - DETERMINERS
    is_topic = not _ABOUT_CARDS.isdisjoint(words) or opens_with_verb(name)
    return len(words) <= _MAX_NAME_WORDS and not is_case and not is_topic
