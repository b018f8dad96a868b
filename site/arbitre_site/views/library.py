"""The games of a site, as the home page lists them."""

import sqlite3
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

from arbitre_kb.model import Picture
from arbitre_kb.schema import select
from arbitre_site.gallery import stored_file
from arbitre_site.views.entries import natural

_HUES = (25, 250, 155, 305, 55, 200, 350, 275)
_MINOR_WORD = 3

MOST_TILES = 24
"""Beyond this, games are listed by letter, and chosen by typing."""


@dataclass(frozen=True, slots=True)
class Tile:
    id: str
    title: str
    documents: int = 0
    terms: int = 0
    cards: int = 0
    cover: Picture | None = None


def hue(game: str) -> int:
    """A game's colour. It depends on nothing else, so that adding a game changes no other's pages."""
    return _HUES[zlib.crc32(game.encode()) % len(_HUES)]


def initials(title: str) -> str:
    words = [word for word in title.split() if word[0].isalnum()]
    major = [word for word in words if len(word) > _MINOR_WORD] or words
    return "".join(word[0] for word in major[:1] + major[1:][-1:]).upper()


def _cover(connection: sqlite3.Connection, db: Path, game: str) -> Picture | None:
    covers = select(connection, Picture, "game = ? and kind = 'cover'", game)
    return next((cover for cover in covers if stored_file(db, cover.file)), None)


def tiles(connection: sqlite3.Connection, db: Path, only: set[str] | None = None) -> list[Tile]:
    games = [
        row for row in connection.execute("select id, title from games") if only is None or row[0] in only
    ]
    games.sort(key=lambda game: (natural(game[1]), game[0]))
    if len(games) > MOST_TILES:
        return [Tile(game, title) for game, title in games]
    counts = """select (select count(*) from documents where game = :game and superseded_by is null),
        (select count(*) from terms where game = :game), (select count(*) from cards where game = :game)"""
    return [
        replace(
            Tile(game, title, *connection.execute(counts, {"game": game}).fetchone()),
            cover=_cover(connection, db, game),
        )
        for game, title in games
    ]
