"""The glossary and the cards: one page each, which stays small however many entries there are.

A page holds all its entries while they are few. Otherwise it holds the first ones, and `assets/entries.js`
loads the others as they are wanted: from an index to filter, and from batches of entries in the order of
their anchors.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from arbitre_kb.model import Card, Term
from arbitre_site import paths
from arbitre_site.book import Book
from arbitre_site.document_pages import Render, Renderers, compact
from arbitre_site.views import card_index, glossary
from arbitre_site.views.cards import CardViews
from arbitre_site.views.deck import Deck
from arbitre_site.views.links import Linker

_BATCH_ENTRIES = 50
_FIRST_ENTRIES = 30
_MAX_WHOLE_ENTRIES = 400
_MAX_PAGE_BYTES = 450_000
_MAX_OPEN_CARDS = 40
_MAX_TYPE_CHIPS = 14


class EntryPages:
    def __init__(self, book: Book, lang: str, render: Render, linker: Callable[[str], Linker]) -> None:
        self._book = book
        self._lang = lang
        self._render = render
        self._linker = linker
        self._entries: dict[str, Sequence[Term | Card]] = {
            "glossary": sorted(book.content.terms, key=lambda term: term.id),
            "cards": sorted(book.content.cards, key=lambda card: card.id),
        }

    def renderers(self) -> Renderers:
        game = self._book.game.id
        parts: dict[str, tuple[Callable[[str], str], Callable[[], object], Callable[[], object]]] = {
            "glossary": (
                self._glossary,
                lambda: glossary.term_index(self._terms),
                lambda: glossary.term_words(self._terms),
            ),
            "cards": (
                self._cards,
                lambda: card_index.card_index(self._deck),
                lambda: card_index.card_words(self._deck),
            ),
        }
        pages: Renderers = {}
        for name, (page, index, words) in parts.items():
            if entries := self._entries[name]:
                pages[paths.game(game, f"{name}.html")] = page
                pages[paths.data(game, f"{name}-index")] = partial(_script, "index", index)
                pages[paths.data(game, f"{name}-words")] = partial(_script, "words", words)
                for rank in range(len(_starts(entries))):
                    pages[paths.data(game, f"{name}-{rank}")] = partial(self._batch, name, rank)
        return pages

    @cached_property
    def _terms(self) -> list[Term]:
        return glossary.in_order(self._book.content.terms)

    @property
    def _deck(self) -> Deck:
        return self._book.derived(Deck, self._lang)

    @property
    def _card_views(self) -> CardViews:
        return self._book.derived(CardViews, self._lang)

    def _fitting(self, name: str, render: Callable[..., str]) -> str:
        """The page with all its entries, or else with as many of the first as fit."""
        entries = self._entries[name]
        settings = {"name": name, "starts": _starts(entries), "total": len(entries)}
        notices = self._book.notices(entry.rule for entry in entries)
        count = len(entries) if len(entries) <= _MAX_WHOLE_ENTRIES else _FIRST_ENTRIES
        while True:
            page = render(count, settings=settings, notices=notices, is_whole=count == len(entries))
            if not count or len(page.encode()) <= _MAX_PAGE_BYTES:
                return page
            count = min(count // 2, _FIRST_ENTRIES)

    def _glossary(self, page: str) -> str:
        terms, linker = self._terms, self._linker(page)

        def render(count: int, **context: object) -> str:
            groups = glossary.headwords(linker, terms[:count], with_aliases=count == len(terms))
            letters = sorted({*groups, *map(glossary.group_of, terms)})
            defined = sum(bool(term.definition) for term in terms)
            return self._render(
                "glossary.html", page, groups=groups, letters=letters, defined=defined, **context
            )

        return self._fitting("glossary", render)

    def _cards(self, page: str) -> str:
        deck, linker = self._deck, self._linker(page)
        fields = card_index.filtered_fields(deck)
        types = card_index.type_counts(deck)

        def render(count: int, **context: object) -> str:
            return self._render(
                "cards.html",
                page,
                views=[self._card_views.view(linker, card) for card in deck.cards[:count]],
                are_open=len(deck.cards) <= _MAX_OPEN_CARDS,
                types=types if len(types) <= _MAX_TYPE_CHIPS else {},
                has_filters=bool(fields) or len(types) > _MAX_TYPE_CHIPS,
                sorts=card_index.sorts(deck, fields, bool(types)),
                **context,
            )

        return self._fitting("cards", render)

    def _batch(self, name: str, rank: int, _: str) -> str:
        page = paths.game(self._book.game.id, f"{name}.html")
        linker = self._linker(page)
        views = [
            self._card_views.view(linker, entry)
            if isinstance(entry, Card)
            else glossary.term_view(linker, entry)
            for entry in self._entries[name][rank * _BATCH_ENTRIES : (rank + 1) * _BATCH_ENTRIES]
        ]
        html = self._render("entry_batch.html", page, name=name, views=views)
        return _script(f"batch-{rank}", lambda: html, page)


def _starts(entries: Sequence[Term | Card]) -> list[str]:
    """The first anchor of each batch."""
    return [paths.anchor(entry.id) for entry in entries[::_BATCH_ENTRIES]]


def _script(name: str, content: Callable[[], object], _: str) -> str:
    return f"Arbitre.entries.files.set({compact(name)}, {compact(content())});\n"
