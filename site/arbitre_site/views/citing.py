"""Which rules cite a rule, a term or a card, and how each is named in that list."""

from collections.abc import Iterable
from dataclasses import dataclass

from arbitre_kb.citation import label, shorten
from arbitre_kb.model import Card, Ref, Rule, Term
from arbitre_site.book import Book
from arbitre_site.chapters import MAX_INLINE_BACKLINKS

_MAX_OPENING_CHARS = 70


@dataclass(frozen=True, slots=True)
class Citing:
    href: str
    label: str
    opening: str
    """Its first words, unless the label has them."""


def _sources(book: Book, refs: Iterable[Ref], cited: str | None) -> list[Rule]:
    """Those that point to a rule come before those that only name it, as its own lines do."""
    found = {
        ref.source: book.rules[ref.source]
        for ref in sorted(refs, key=lambda ref: ref.kind != "explicit")
        if ref.source != cited
        and (ref.kind == "explicit" or all(step.id != cited for step in book.lineage(book.rules[ref.source])))
    }
    return list(found.values())


def citing_a_rule(book: Book, rule: str) -> list[Rule]:
    """Without the rule's own amendments, which are shown beside it."""
    amendments = book.amendments_of.get(rule, ())
    shown = {step.id for amendment in amendments for step in book.subtree(book.rules[amendment.source])}
    return _sources(book, (ref for ref in book.refs_to.get(rule, ()) if ref.source not in shown), rule)


def card_owners(book: Book) -> dict[str, Card]:
    """The card that each rule belongs to."""
    cards = (card for card in book.content.cards if card.rule in book.rules and not card.from_prose)
    return {rule.id: card for card in cards for rule in book.subtree(book.rules[card.rule or ""])}


def _amended_cards(book: Book) -> dict[str, str]:
    """By the rules of an amendment: the name of the card that it amends."""
    owners = book.derived(card_owners)
    return {
        rule.id: owners[amendment.target].name
        for amendment in book.content.amendments
        if amendment.target in owners
        for rule in book.subtree(book.rules[amendment.source])
    }


def naming_an_entry(book: Book, entry: Term | Card) -> list[Rule]:
    """For a card, without other cards and its own amendments, which it shows apart."""
    refs = book.mentions.get(entry.id, [])
    if isinstance(entry, Card):
        owners, amended = book.derived(card_owners), book.derived(_amended_cards)
        refs = [ref for ref in refs if ref.source not in owners and amended.get(ref.source) != entry.name]
    return _sources(book, refs, entry.rule)


def described(book: Book, rule: Rule, href: str) -> Citing:
    """Named by the nearest title, then each number between that and the rule."""
    steps, section = book.lineage(rule), book.section(rule)
    below = steps[steps.index(section) + 1 :] if section.title else steps
    names = [label(section) if section.title else "", *(step.number for step in below)]
    place, opening = " › ".join(filter(None, names)), shorten(rule.text, _MAX_OPENING_CHARS)
    return Citing(href, place or opening, opening if place and not rule.title else "")


def all_backlinks(book: Book) -> object:
    """For assets/backlinks.js, the lists that are too long to stand whole in a page."""
    lists = {rule: citing_a_rule(book, rule) for rule in book.refs_to if rule} | {
        entry.id: naming_an_entry(book, entry) for entry in book.entries.values()
    }
    ranks: dict[str, int] = {}
    cited = {
        name: [ranks.setdefault(rule.id, len(ranks)) for rule in rules]
        for name, rules in lists.items()
        if len(rules) > MAX_INLINE_BACKLINKS
    }
    rows = [
        [book.documents[rule.document].title, each.href, each.label, each.opening]
        for rule in map(book.rules.__getitem__, ranks)
        for each in [described(book, rule, book.path(rule))]
    ]
    return {"cited": cited, "rules": rows}
