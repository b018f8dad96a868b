"""The pages of one game. The server renders the one that is asked for, and `publish` all of them."""

import json
from collections.abc import Callable
from dataclasses import asdict
from functools import partial

from markupsafe import Markup

from arbitre_kb.model import Document, Rule
from arbitre_site import paths
from arbitre_site.book import Book
from arbitre_site.document_pages import DocumentPages, compact
from arbitre_site.entry_pages import EntryPages
from arbitre_site.rendering import Site, render
from arbitre_site.views import pictures
from arbitre_site.views.citing import all_backlinks
from arbitre_site.views.contents import contents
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
        self.renderers = self._renderers()
        """By path. Each takes its own path, and gives the page."""

    def indexed(self) -> list[str]:
        """The pages that search engines should know of."""
        wanted = [self._path(name) for name in ("index.html", "glossary.html", "cards.html")]
        wanted += (
            path(document.id) for document in self._current for path in (paths.document, paths.changes)
        )
        wanted += (each.path for doc in self._current for each in self.book.chapters(doc.id) if each.rules)
        return [path for path in wanted if path in self.renderers]

    def _path(self, page: str) -> str:
        return paths.game(self.book.game.id, page)

    def _renderers(self) -> dict[str, Callable[..., str]]:
        book, content = self.book, self.book.content
        optional: list[tuple[str, Callable[..., str], object]] = [
            ("index.html", self._front, True),
            ("ask.html", partial(self._render, "ask.html"), True),
            ("map.html", self._map, drawn_refs(book)),
            ("qr.html", self._qr, self.site.address),
            (NOTES, lambda _: notes_script(book.game.id, notes_of(book, self.site.lang)), True),
            ("data/backlinks.js", self._backlinks, content.refs),
            ("data/illustrations.js", self._illustrations, True),
        ]
        pages = {self._path(name): renderer for name, renderer, wanted in optional if wanted}
        pages |= EntryPages(book, self.site.lang, self._render, self._linker).renderers()
        return pages | DocumentPages(book, self._render, self._linker).renderers()

    def _backlinks(self, _: str) -> str:
        return f"Arbitre.backlinks = {compact(all_backlinks(self.book))};\n"

    def _illustrations(self, _: str) -> str:
        content = compact(asdict(pictures.illustrations(self.book)))
        return f"Arbitre.illustrations.set({compact(self.book.game.id)}, {content});\n"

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

    def _sections(self, document: Document) -> list[Rule]:
        """A list's first cards tell nothing of it, and the cards have a page of their own."""
        return [rule for rule in self.book.top(document.id) if rule.kind != "record"]

    def _front(self, page: str, **context: object) -> str:
        linker = self._linker(page)
        return self._render(
            "game.html",
            page,
            documents=[(each, contents(linker, self._sections(each), depth=1)) for each in self._current],
            superseded=self._superseded,
            content=self.book.content,
            pages=self.renderers,
            gallery=self.book.gallery,
            **context,
        )

    def _map(self, page: str) -> str:
        return self._render("map.html", page, map=section_map(self._linker(page)))

    def _qr(self, page: str) -> str:
        import segno  # slow to import, and most pages do without it

        address = f"{self.site.address}{self._path('')}"
        code = segno.make(address, error="m", micro=False).svg_inline(omitsize=True, border=4, light="#fff")
        return self._render("qr.html", page, address=address, code=Markup(code))
