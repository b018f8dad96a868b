"""The pages of a game's documents: their text, their chapters, their printed pages and their changes."""

import json
from collections.abc import Callable
from functools import partial
from typing import Protocol

from arbitre_kb.model import Document
from arbitre_site import paths
from arbitre_site.book import Book
from arbitre_site.chapters import Chapter
from arbitre_site.gallery import page_numbers
from arbitre_site.views import contents, editions, printed
from arbitre_site.views.document import Typesetter
from arbitre_site.views.links import Linker

Renderers = dict[str, Callable[..., str]]
"""By path. Each takes its own path, and gives the file."""


class Render(Protocol):
    def __call__(self, template: str, page: str, **context: object) -> str: ...


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class DocumentPages:
    def __init__(self, book: Book, render: Render, linker: Callable[[str], Linker]) -> None:
        self._book = book
        self._render = render
        self._linker = linker
        self._previous = {each.superseded_by: each for each in book.content.documents if each.superseded_by}

    def renderers(self) -> Renderers:
        book = self._book
        pages: Renderers = {}
        for name in sorted(
            {paths.document_of(address) for address in book.addresses} | book.documents.keys()
        ):
            pages[paths.document(name)] = partial(self._text if name in book.documents else self._gone, name)
            for chapter in book.chapters(name):
                pages[chapter.path] = partial(self._chapter if chapter.rules else self._former, name, chapter)
            for rank in range(contents.anchor_file_count(book.chapters(name))):
                pages[paths.anchors(name, rank)] = partial(self._anchors, name, rank)
            if name in book.gallery.sheets:
                pages[paths.viewer(name)] = partial(self._viewer, book.documents[name])
                pages[paths.places(name)] = partial(self._places, name)
            if name in self._previous:
                for rank in range(len(editions.change_pages(book, name))):
                    pages[paths.changes(name, rank)] = partial(self._changes, book.documents[name], rank)
        return pages

    def _forwarding(self, name: str) -> dict[str, object]:
        return {
            "anchor_files": contents.anchor_file_count(self._book.chapters(name)),
            "anchor_file": paths.anchors(name, "{}"),
        }

    def _document(self, name: str, linker: Linker, **context: object) -> str:
        book, document = self._book, self._book.documents[name]
        changed = document.superseded_by or (name if name in self._previous else None)
        return self._render(
            "document.html",
            linker.page,
            document=document,
            current=editions.current_edition(book, document),
            changes=changed and paths.changes(changed),
            printed=name in book.gallery.sheets,
            has_figures=bool(book.gallery.figures),
            previews=linker.previews,
            **context,
        )

    def _text(self, name: str, page: str) -> str:
        """The whole document; or, of a long one, its opening and its contents."""
        book, linker = self._book, self._linker(page)
        typesetter, chapters = Typesetter(linker), book.chapters(name)
        title, top, notice = book.title_rule(name), book.top(name), book.documents[name].notice
        first_words = (title.text if title else "") or (top[0].text if top and not chapters else "")
        elsewhere = {address.id for chapter in chapters for address in chapter.addresses}
        former = [address for address in book.former_addresses(name) if address.id not in elsewhere]
        return self._document(
            name,
            linker,
            notice=None if notice and first_words.startswith(notice) else notice,
            opening=title and typesetter.node(title, 1, alone=True),
            groups=[] if chapters else typesetter.groups(top),
            contents=contents.chapter_contents(linker, name, None)
            if chapters
            else contents.contents(linker, top),
            forwards=editions.forwards(linker, former),
            chapter=None,
            following=next((contents.span(linker, each.rules) for each in chapters if each.rules), None),
            preceding=None,
            **self._forwarding(name),
        )

    def _chapter(self, name: str, chapter: Chapter, page: str) -> str:
        book, linker = self._book, self._linker(page)
        readable = [each for each in book.chapters(name) if each.rules]
        rank = [each.path for each in readable].index(chapter.path)
        above = book.lineage(chapter.rules[0])[:-1]
        return self._document(
            name,
            linker,
            notice=book.documents[name].notice,
            opening=None,
            groups=Typesetter(linker).stretch(chapter.rules),
            contents=contents.chapter_contents(linker, name, chapter),
            forwards=editions.forwards(linker, chapter.addresses),
            chapter=contents.span(linker, chapter.rules),
            within=[linker.plain(rule) for rule in above if rule.title and rule != book.title_rule(name)],
            preceding=contents.span(linker, readable[rank - 1].rules) if rank else None,
            following=contents.span(linker, readable[rank + 1].rules) if readable[rank + 1 :] else None,
            anchor_files=0,
        )

    def _anchors(self, name: str, rank: int, _: str) -> str:
        return f"document.currentScript.deliver({compact(contents.anchor_file(self._book, name, rank))});\n"

    def _in_force(self) -> list[Document]:
        return [document for document in self._book.content.documents if not document.superseded_by]

    def _gone(self, name: str, page: str) -> str:
        former = [] if self._book.chapters(name) else self._book.former_addresses(name)
        forwards = editions.forwards(self._linker(page), former)
        return self._render(
            "gone.html",
            page,
            forwards=forwards,
            documents=self._in_force(),
            gone=True,
            **self._forwarding(name),
        )

    def _former(self, name: str, chapter: Chapter, page: str) -> str:
        """A page that only answers former addresses."""
        forwards = editions.forwards(self._linker(page), chapter.addresses)
        gone = name not in self._book.documents
        return self._render(
            "gone.html", page, forwards=forwards, documents=self._in_force(), gone=gone, anchor_files=0
        )

    def _viewer(self, document: Document, page: str) -> str:
        book = self._book
        sheets = book.gallery.sheets[document.id]
        return self._render(
            "viewer.html",
            page,
            document=document,
            sheets=sheets,
            numbers={each.sheet: page_numbers(sheets, rank) for rank, each in enumerate(sheets)},
            files=book.gallery.files,
            places=paths.places(document.id),
            has_text=bool(book.children(document.id)),
        )

    def _places(self, name: str, _: str) -> str:
        return f"window.printedPlaces = {compact(printed.places(self._book, name))};\n"

    def _changes(self, document: Document, rank: int, page: str) -> str:
        pages = editions.change_pages(self._book, document.id)
        return self._render(
            "changes.html",
            page,
            old=self._previous[document.id],
            new=document,
            differences=editions.differences(self._linker(page), pages[rank]),
            kinds=editions.kinds(self._linker(page), document.id, pages),
            rank=rank,
            ranks=len(pages),
        )
