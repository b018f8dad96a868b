"""One card, laid out: its heading, its text, its stats, its rulings, and the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

from markupsafe import Markup

from arbitre_kb.cards.fields import DIE, label, role
from arbitre_kb.cards.text import own_text
from arbitre_kb.folding import plain
from arbitre_kb.model import Card, Picture, Term
from arbitre_site import paths
from arbitre_site.book import Book
from arbitre_site.prose import Wrap, lines, wrapped
from arbitre_site.views.card_index import card_hue
from arbitre_site.views.citing import card_owners
from arbitre_site.views.deck import Deck, Heading
from arbitre_site.views.entries import Wording, current_wording
from arbitre_site.views.links import Backlinks, Link, Linker
from arbitre_site.views.mentions import mentions
from arbitre_site.views.notes import AmendmentNote, amendment_note
from arbitre_site.views.tokens import Tokens

_MAX_NAMING_CARDS = 30
_LINK = Markup('<a class="term" href="{}">{{}}</a>')

Labelled = list[tuple[str, Markup]]


@dataclass(frozen=True, slots=True)
class CardView:
    card: Card
    anchor: str
    hue: int
    heading: Heading
    cost: Markup
    picture: Picture | None
    wording: Wording
    mentions: list[tuple[Link, Markup]]
    """Instead of a text, for a card that the rules only name."""
    stats: Labelled
    paragraphs: Labelled
    rulings: Labelled
    amendments: list[AmendmentNote]
    table: Link | None
    """The table of die rolls that gives this card."""
    related: Labelled
    naming: list[tuple[Link, str]]
    """The cards that name this one, each with the label of the field that does."""
    others_naming: Link | None
    rest: Labelled
    web: list[tuple[str, Link]]
    source: Link | None
    uses: Backlinks


class CardViews:
    def __init__(self, book: Book, lang: str) -> None:
        self._book = book
        self._deck = book.derived(Deck, lang)
        shown = (each for each in reversed(book.content.pictures) if each.file in book.gallery.files)
        self._pictures = {picture.card: picture for picture in shown}

    def view(self, linker: Linker, card: Card) -> CardView:
        book, heading = self._book, self._deck.heading(card)
        rule = book.rules.get(card.rule or "")
        text = "" if card.from_prose else own_text(card.text, card.fields)
        # An author who writes a card's fields by hand gives only those that matter.
        parts = self._parts(linker, card, heading, unfolded=not text or not rule or rule.kind != "record")
        inner = [] if not rule else [rule] if card.from_prose else book.subtree(rule)
        amendments = {each.source: each for step in inner for each in book.amendments_of.get(step.id, ())}
        naming = self._naming(card)
        others = len(naming) - _MAX_NAMING_CARDS
        return CardView(
            card=card,
            anchor=paths.anchor(card.id),
            hue=card_hue(card),
            heading=heading,
            cost=book.derived(Tokens).in_html(wrapped(heading.cost, ()), linker.root),
            picture=self._pictures.get(card.id),
            wording=current_wording(linker, text, card.rule, list(self._links(linker, card, text))),
            mentions=[
                (linker.plain(each.rule), linker.illustrated(lines(each.text, each.name), each.rule.id))
                for each in (mentions(book, card) if card.from_prose else ())
            ],
            amendments=[amendment_note(book, each, linker.lang) for each in amendments.values()],
            table=self._table(linker, card),
            naming=[(_link(linker, other), field) for other, field in naming[:_MAX_NAMING_CARDS]],
            others_naming=Link(_filter(card.name), str(others)) if others > 0 else None,
            web=[
                (label(name, linker.lang), Link(address, _host(address)))
                for name, address in card.links.items()
                if name not in self._deck.hidden and address.lower().startswith(("http://", "https://"))
            ],
            source=linker.plain(rule) if rule and not card.from_prose else None,
            uses=linker.uses(card),
            **parts,
        )

    def _parts(self, linker: Linker, card: Card, heading: Heading, unfolded: bool) -> dict[str, Labelled]:
        deck = self._deck
        parts: dict[str, Labelled] = {
            key: [] for key in ("stats", "paragraphs", "rulings", "related", "rest")
        }
        for name, value in deck.fields(card).items():
            if name in heading.fields:
                continue
            if role(name) == "rulings":
                part = "rulings"
            elif unfolded or name in (deck.shown or deck.numeric) or role(name) in ("cost", "traits"):
                part = "stats" if name in deck.brief or name in deck.numeric else "paragraphs"
            else:
                part = "related" if name in deck.linking_fields else "rest"
            wraps = [
                (*found.span(), _LINK.format(_link(linker, *cards).href))
                for words, cards in deck.named_in(card, name).items()
                for found in re.finditer(rf"(?:^|(?<=[,;+.] )){re.escape(words)}(?=$|\.| [;+] |, )", value)
                if " ; " not in value or not value.startswith(", ", found.end())
            ]
            html = current_wording(linker, value, card.rule, wraps).current
            parts[part].append((label(name, linker.lang), html))
        return parts

    def _links(self, linker: Linker, card: Card, text: str) -> Iterator[Wrap]:
        """The cards and the defined terms that its text names, once each."""
        book = self._book
        rules = book.subtree(book.rules[card.rule]) if card.rule in book.rules and text else ()
        named = {ref.entry: ref.label for rule in rules for ref in book.refs_from.get(rule.id, ())}
        for entry_id, words in named.items():
            entry = book.entries.get(entry_id or "")
            is_defined = entry.definition if isinstance(entry, Term) else entry and entry.name != card.name
            if entry and is_defined and (span := _find(words, text)):
                yield *span, _LINK.format(linker.href(paths.entry(entry.id)))

    def _naming(self, card: Card) -> list[tuple[Card, str]]:
        """In a field, or in their own text."""
        deck = self._deck
        found = {other.id: (other, label(field, deck.lang)) for other, field in deck.naming.get(card.id, ())}
        for ref in self._book.mentions.get(card.id, ()):
            other = self._book.derived(card_owners).get(ref.source)
            is_new = other and other.name != card.name and other.id not in found
            if other and is_new and _find(ref.label, own_text(other.text, other.fields)):
                found[other.id] = other, ""
        return list(found.values())

    def _table(self, linker: Linker, card: Card) -> Link | None:
        book = self._book
        if not any(DIE.fullmatch(plain(name)) for name in card.fields):
            return None
        rules = (book.rules[ref.source] for ref in book.mentions.get(card.id, ()))
        row = next((rule for rule in rules if rule.cells and rule.cells[0] in card.fields.values()), None)
        return linker.plain(row) if row else None


def _find(words: str, text: str) -> tuple[int, int] | None:
    """As whole words, and outside any token."""
    start = text.find(words)
    while start >= 0:
        end = start + len(words)
        if not re.search(r"[\w\[\]{}]", text[max(start - 1, 0) : start] + text[end : end + 1]):
            return start, end
        start = text.find(words, start + 1)
    return None


def _link(linker: Linker, card: Card, *namesakes: Card) -> Link:
    """A name that several cards have leads to them all."""
    return Link(_filter(card.name) if namesakes else linker.href(paths.entry(card.id)), card.title)


def _filter(name: str) -> str:
    return f"?{urlencode({'text': name})}"


def _host(address: str) -> str:
    try:
        return urlsplit(address).hostname or address
    except ValueError:
        return address
