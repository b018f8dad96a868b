"""From drafts to terms: one entry for all the names of one thing, with its best definition."""

from collections import defaultdict

from arbitre_ingest.extract.aliases import Pair
from arbitre_ingest.extract.draft import Origin, TermDraft
from arbitre_ingest.extract.entries import EntryIds, displayed, other_names
from arbitre_ingest.extract.finder import Finder
from arbitre_ingest.extract.tree import Tree
from arbitre_ingest.french.words import Key, identity
from arbitre_kb.folding import plain
from arbitre_kb.model import Card, Term


def make_terms(
    game: str, trees: list[Tree], drafts: list[TermDraft], pairs: list[Pair], cards: list[Card]
) -> list[Term]:
    card_names = {identity(name) for card in cards for name in (card.name, *card.aliases)}
    card_rules = {card.rule for card in cards}
    paired = [TermDraft(pair.name, Origin.USE, aliases=(pair.alias,)) for pair in pairs]
    users = _users(trees, [draft.name for draft in drafts if draft.uses])
    ids = EntryIds(f"{game}/term:")
    terms = []
    for group in _groups([*sorted(drafts, key=lambda draft: draft.origin), *paired]):
        if not any(_is_term(draft, users) for draft in group):
            continue
        names = [name for draft in group for name in (draft.name, *draft.aliases)]
        best = next((draft for draft in group if draft.definition), group[0])
        is_card = not card_names.isdisjoint(map(identity, names))
        if is_card and (group[0].origin > Origin.HEADING or best.rule in card_rules):
            continue
        name = displayed(group[0].name)
        aliases = other_names(name, names)
        terms.append(Term(ids.new(name), game, name, aliases, best.definition, best.rule))
    return sorted(terms, key=lambda term: plain(term.name))


def _users(trees: list[Tree], names: list[str]) -> dict[Key, set[str]]:
    users: dict[Key, set[str]] = defaultdict(set)
    finder = Finder((name, identity(name)) for name in dict.fromkeys(names))
    for tree in trees if names else []:
        for rule in tree.rules:
            for text in (rule.title or "", rule.text):
                for _, _, found in finder.find(text):
                    users[found[0][1]].add(rule.id)
    return users


def _is_term(draft: TermDraft, users: dict[Key, set[str]]) -> bool:
    rules = users[identity(draft.name)]
    return draft.uses is not None and len(rules) - (draft.rule in rules) >= draft.uses


def _groups(drafts: list[TermDraft]) -> list[list[TermDraft]]:
    """Drafts that share a name, in the order given. What a glossary lists apart stays apart."""
    leaders: dict[Key, Key] = {}
    listed = {identity(draft.name) for draft in drafts if draft.origin == Origin.GLOSSARY}

    def leader(words: Key) -> Key:
        while (above := leaders.setdefault(words, words)) != words:
            leaders[words] = leaders.get(above, above)
            words = above
        return words

    kept = []
    for draft in drafts:
        for alias in draft.aliases:
            first, second = sorted(
                (leader(identity(draft.name)), leader(identity(alias))), key=listed.__contains__
            )
            if first == second or first not in listed or draft.origin == Origin.PROFILE:
                leaders[first] = second
            elif draft.origin == Origin.USE:
                break
        else:
            kept.append(draft)
    groups: dict[Key, list[TermDraft]] = defaultdict(list)
    for draft in kept:
        groups[leader(identity(draft.name))].append(draft)
    return list(groups.values())
