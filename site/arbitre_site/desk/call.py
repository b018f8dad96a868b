"""One request to the desk, with what every view needs."""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from operator import methodcaller
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from datasette import Response

from arbitre_kb.database import read_once
from arbitre_kb.errors import RefusalError
from arbitre_kb.model import Document, Game
from arbitre_kb.schema import load_game, select
from arbitre_site.book import Book
from arbitre_site.desk import french
from arbitre_site.desk.access import JUDGE, MANAGE, is_allowed
from arbitre_site.desk.state import Desk
from arbitre_site.gallery import stored_sizes
from arbitre_site.rendering import Site, render
from arbitre_site.views.entries import natural

MAX_LINE_CHARACTERS = 200
MAX_TEXT_CHARACTERS = 4000
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Call:
    desk: Desk
    datasette: Any
    request: Any
    site: Site
    db: Path
    """The file that this visitor may read."""
    values: Mapping[str, str]
    """From the path, the query string and the form."""

    @property
    def name(self) -> str:
        return str(self.request.actor["name"])

    def text(self, field: str, longest: int = MAX_TEXT_CHARACTERS) -> str:
        text = _CONTROL_CODES.sub("", self.values.get(field, "")).strip()
        if len(text) > longest:
            raise RefusalError(f"{field} is longer than {longest} characters", "too_long")
        return text

    def line(self, field: str, longest: int = MAX_LINE_CHARACTERS) -> str:
        return " ".join(self.text(field, longest).split())

    def required(self, field: str, longest: int = MAX_LINE_CHARACTERS) -> str:
        if line := self.line(field, longest):
            return line
        raise RefusalError(f"{field} is missing", "empty_field")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with read_once(self.db) as connection:
            yield connection

    def games(self) -> list[Game]:
        with self.reading() as connection:
            return sorted(select(connection, Game), key=lambda game: natural(game.title))

    def game(self) -> Game:
        with self.reading() as connection:
            if found := select(connection, Game, "id = ?", self.line("game")):
                return found[0]
        raise RefusalError("no such game", "missing")

    def book(self) -> Book:
        game = self.game().id
        with self.reading() as connection:
            content = load_game(connection, game)
        return Book(content, stored_sizes(self.desk.writer.db, content))

    def document(self, book: Book) -> Document:
        if found := book.documents.get(self.line("document", 500)):
            return found
        raise RefusalError("no such document", "missing")

    def write(self, method: str, *arguments: object, **options: object) -> Any:
        """Call a method of the library, in the process that builds."""
        result = self.desk.builder.run(methodcaller(method, *arguments, **options))
        if edited := french.section("edits").get(self.line("what") or method):
            self.desk.last_edits[self.line("game")] = edited
        return result

    def url(self, path: str = "", **query: str | None) -> str:
        given = urlencode({name: value for name, value in query.items() if value})
        return f"{self.site.root}desk/{path}{'?' * bool(given)}{given}"

    def page(self, template: str, status: int = 200, /, **context: object) -> Any:
        actor = self.request.actor
        shared = {
            "actor": actor,
            "judges": is_allowed(actor, JUDGE),
            "manages": is_allowed(actor, MANAGE),
            "url": self.url,
            "fr": french.section,
            "n": french.counted,
        }
        return Response.html(render(self.site, f"desk/{template}.html", "desk/", **shared, **context), status)

    def game_page(self, template: str, book: Book, **context: object) -> Any:
        def here(path: str = "", **query: str | None) -> str:
            return self.url(f"games/{book.game.id}/{path}", **query)

        can_undo = self.desk.writer.can_undo(book.game.id)
        return self.page(
            template,
            book=book,
            here=here,
            can_undo=can_undo,
            last_edit=self.desk.last_edits.get(book.game.id),
            **context,
        )


def done(message: str = "", go: str | None = None, **more: object) -> Any:
    """The reply to a form: what to tell, and on which page. Without `go`, the same one is loaded again."""
    return Response.json({"message": message, "go": go, **more})
