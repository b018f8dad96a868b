"""The pages of one game. The server renders the one that is asked for, and `publish` all of them."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from markupsafe import Markup

from arbitre_kb.model import Document
from arbitre_site import paths
from arbitre_site.book import Book
from arbitre_site.rendering import Site, render
from arbitre_site.views import editions, entries
from arbitre_site.views.document import Typesetter, contents
from arbitre_site.views.links import Linker
from arbitre_site.views.notes import Notes, notes_of
from arbitre_site.views.section_map import drawn_refs, section_map

NOTES = "notes.js"

# The text that people learn a game from comes before those that amend it.
_READING_ORDER = ("rulebook", "digest", "aid", "supplement", "faq", "errata", "ruling", "house")


def notes_script(game: str, notes: Notes) -> str:
    return f"Arbitre.notes.set({json.dumps(game)}, {json.dumps(asdict(notes), separators=(',', ':'))});\n"


class GamePages:
    def __init__(self, site: Site, book: Book) -> None:
        self.site = site
        self.book = book
        content = book.content
        documents = sorted(content.documents, key=lambda document: _READING_ORDER.index(document.kind))
        self._current = [document for document in documents if not document.superseded_by]
        self._superseded = [document for document in documents if document.superseded_by]
        self._previous = {document.superseded_by: document for document in self._superseded}
        self.renderers = self._renderers()
        """By path. Each takes its own path, and gives the page."""

    def indexed(self) -> list[str]:
        """The pages that search engines should know of."""
        wanted = [self._path(name) for name in ("index.html", "glossary.html", "cards.html")]
        wanted += (
            path(document.id) for document in self._current for path in (paths.document, paths.changes)
        )
        return [path for path in wanted if path in self.renderers]

    def _path(self, page: str) -> str:
        return paths.game(self.book.game.id, page)

    def _renderers(self) -> dict[str, Callable[..., str]]:
        book, content = self.book, self.book.content
        optional: list[tuple[str, Callable[..., str], object]] = [
            ("index.html", self._front, True),
            ("ask.html", partial(self._render, "ask.html"), True),
            ("glossary.html", self._glossary, content.terms),
            ("cards.html", self._cards, content.cards),
            ("map.html", self._map, drawn_refs(book)),
            ("qr.html", self._qr, self.site.address),
            (NOTES, lambda _: notes_script(book.game.id, notes_of(book, self.site.lang)), True),
        ]
        pages = {self._path(name): renderer for name, renderer, wanted in optional if wanted}
        for former in sorted(
            {paths.document_of(address) for address in book.addresses} - book.documents.keys()
        ):
            pages[paths.document(former)] = partial(self._gone, former)
        for document in content.documents:
            pages[paths.document(document.id)] = partial(self._document, document)
            if document.id in self._previous:
                pages[paths.changes(document.id)] = partial(self._changes, document)
        return pages

    def _render(self, template: str, page: str, **context: object) -> str:
        main = [document for document in self._current if document.kind == self._current[0].kind]
        rules = paths.document(main[0].id) if len(main) == 1 else self._path("index.html")
        tabs = {
            "rules": rules,
            "glossary": self._path("glossary.html"),
            "cards": self._path("cards.html"),
            "dispute": self._path("ask.html"),
        }
        present = [(name, path) for name, path in tabs.items() if path in self.renderers]
        return render(self.site, template, page, game=self.book.game, tabs=present, **context)

    def _linker(self, page: str) -> Linker:
        return Linker(self.book, page, self.site.root_of(page), self.site.lang)

    def _front(self, page: str, **context: object) -> str:
        linker = self._linker(page)
        return self._render(
            "game.html",
            page,
            documents=[(each, contents(linker, self.book.top(each.id), depth=1)) for each in self._current],
            superseded=self._superseded,
            content=self.book.content,
            pages=self.renderers,
            **context,
        )

    def _document(self, document: Document, page: str) -> str:
        book, linker = self.book, self._linker(page)
        typesetter = Typesetter(linker)
        title, top = book.title_rule(document.id), book.top(document.id)
        first_words = (title.text if title else "") or (top[0].text if top else "")
        changed = document.superseded_by or (document.id if document.id in self._previous else None)
        return self._render(
            "document.html",
            page,
            document=document,
            notice=None if document.notice and first_words.startswith(document.notice) else document.notice,
            current=editions.current_edition(book, document),
            changes=changed and paths.changes(changed),
            opening=title and typesetter.node(title, 1, alone=True),
            groups=typesetter.groups(top),
            contents=contents(linker, top),
            forwards=editions.forwards(linker, document.id),
            previews=linker.previews,
        )

    def _gone(self, document: str, page: str) -> str:
        forwards = editions.forwards(self._linker(page), document)
        return self._render("gone.html", page, forwards=forwards, documents=self._current)

    def _changes(self, document: Document, page: str) -> str:
        differences = editions.differences(self._linker(page), document.id)
        return self._render(
            "changes.html", page, old=self._previous[document.id], new=document, differences=differences
        )

    def _glossary(self, page: str) -> str:
        terms = self.book.content.terms
        notices = self.book.notices(term.rule for term in terms)
        letters = entries.glossary(self._linker(page))
        return self._render("glossary.html", page, letters=letters, total=len(terms), notices=notices)

    def _cards(self, page: str) -> str:
        cards = self.book.content.cards
        return self._render(
            "cards.html",
            page,
            decks=entries.decks(self._linker(page)),
            choices=entries.choices(cards),
            total=len(cards),
            notices=self.book.notices(card.rule for card in cards),
        )

    def _map(self, page: str) -> str:
        return self._render("map.html", page, map=section_map(self._linker(page)))

    def _qr(self, page: str) -> str:
        import segno  # slow to import, and most pages do without it

        address = f"{self.site.address}{self._path('')}"
        code = segno.make(address, error="m", micro=False).svg_inline(omitsize=True, border=4, light="#fff")
        return self._render("qr.html", page, address=address, code=Markup(code))
