"""A game.toml's terms, cards and field names, over what was found without it."""

import re
from dataclasses import replace

from arbitre_ingest.extract.aliases import Pair
from arbitre_ingest.extract.draft import CardDraft, Origin, TermDraft, opening
from arbitre_ingest.extract.finder import Finder
from arbitre_ingest.extract.tree import Tree, labelled, wording
from arbitre_ingest.french.words import Key, identity, key, sentences
from arbitre_ingest.profile import CardEntry, DocumentProfile, Profile, TermEntry
from arbitre_ingest.profile.pointing import Lost
from arbitre_kb.folding import plain
from arbitre_kb.model import Finding


class Curation:
    def __init__(self, trees: list[Tree], profile: Profile) -> None:
        self._documents = [(tree, profile.entry(tree.document.id)) for tree in trees]
        self._profile = profile
        self._findings: list[Finding] = []
        self._found: set[Key] = set()
        entries = [entry for _, entry in self._documents]
        self._dropped_terms = {identity(term.name) for entry in entries for term in entry.terms if term.drop}
        self._dropped_cards = {identity(card.name) for entry in entries for card in entry.cards if card.drop}

    def with_field_names(self, tree: Tree, cards: list[CardDraft]) -> list[CardDraft]:
        entry = self._profile.entry(tree.document.id)
        if not entry.fields:
            return cards
        names = {plain(old): new for old, new in entry.fields.items()}
        present = {plain(name) for card in cards for name in (*card.fields, *card.links)}
        for old in entry.fields:
            if plain(old) not in present:
                self._findings.append(entry.finding(entry.line, f"no card has a field « {old} »"))
        return [_renamed(card, names) for card in cards]

    def kept_pairs(self, pairs: list[Pair]) -> list[Pair]:
        self._found.update(identity(name) for pair in pairs for name in (pair.name, pair.alias))
        return [p for p in pairs if self._dropped_terms.isdisjoint((identity(p.name), identity(p.alias)))]

    def terms(self, found: list[TermDraft]) -> list[TermDraft]:
        self._found.update(identity(name) for draft in found for name in (draft.name, *draft.aliases))
        added = []
        for tree, entry in self._documents:
            for term in entry.terms:
                try:
                    added += self._term(tree, term)
                except Lost as problem:
                    self._findings.append(entry.finding(term.line, str(problem)))
        dropped = self._dropped_terms
        return added + [
            replace(draft, aliases=tuple(alias for alias in draft.aliases if identity(alias) not in dropped))
            for draft in found
            if identity(draft.name) not in dropped
        ]

    def cards(self, found: list[CardDraft]) -> list[CardDraft]:
        names = {identity(draft.name) for draft in found}
        added = []
        for tree, entry in self._documents:
            for card in entry.cards:
                is_found = identity(card.name) in names
                if card.drop and not is_found:
                    self._lost(entry, card, f"there is no card « {card.name} » to drop")
                elif not card.drop and (is_found or (not card.at and _is_used(tree, card))):
                    added.append(CardDraft(card.name, None, None, card.type, card.aliases, {}, card.guessed))
                elif not card.drop and not card.at:
                    self._lost(entry, card, f"« {card.name} » is not in the document")
        return added + [draft for draft in found if identity(draft.name) not in self._dropped_cards]

    def findings(self) -> list[Finding]:
        return sorted(self._findings, key=lambda finding: finding.line or 0)

    def _lost(self, entry: DocumentProfile, card: CardEntry, message: str) -> None:
        self._findings.append(entry.finding(card.line, message))

    def _term(self, tree: Tree, term: TermEntry) -> list[TermDraft]:
        if term.drop:
            if identity(term.name) not in self._found:
                raise Lost(f"there is no term « {term.name} » to drop")
            return []
        if not term.at:
            if not _is_used(tree, term):
                raise Lost(f"« {term.name} » is not in the document")
            return [TermDraft(term.name, Origin.PROFILE, aliases=term.aliases)]
        index, start, _, _ = tree.pointer.one(term.at)
        rule = tree.rules[index]
        start -= len(rule.title or "") + 1
        before = sentences(rule.text[: start + 1])[-1]
        text = rule.text[start + 1 - len(before) :] if start > 0 else rule.text
        if not rule.title and (parts := labelled(rule)) and identity(parts[0]) == identity(term.name):
            text = parts[1]
        if member := re.compile(rf"{re.escape(term.name)} \([^()]+\)(?=[,.]|$)").match(rule.text, start):
            # In « A (…), B (…) », the rest of the sentence is about the others.
            return [TermDraft(term.name, Origin.PROFILE, member[0], rule.id, term.aliases)]
        line = text.partition("\n")[0]
        if line != text and key(line)[-len(key(term.name)) :] == key(term.name) and not line.endswith(":"):
            # « … : Name » is complete, and the next line of such a list is about something else.
            text = line
        definition = opening(tree, rule, text) or wording(rule)
        return [TermDraft(term.name, Origin.PROFILE, definition, rule.id, term.aliases)]


def _renamed(card: CardDraft, names: dict[str, str]) -> CardDraft:
    """A line of the text that gives a field takes its new name too."""
    text, fields = card.text, {}
    for old, value in card.fields.items():
        fields[new := names.get(plain(old), old)] = value
        text = text and re.sub(rf"(?m)^{re.escape(old)} : ", f"{new} : ".replace("\\", r"\\"), text)
    links = {names.get(plain(name), name): address for name, address in card.links.items()}
    return replace(card, text=text, fields=fields, links=links)


def _is_used(tree: Tree, entry: TermEntry | CardEntry) -> bool:
    return any(tree.pointer.holds(name) or _is_inflected(tree, name) for name in (entry.name, *entry.aliases))


def _is_inflected(tree: Tree, name: str) -> bool:
    finder = Finder([(name, None)])
    return any(next(finder.find(wording(rule)), None) for rule in tree.rules)
