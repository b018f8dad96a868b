"""The games of a site, as the home page lists them."""

import re
import sqlite3
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

from arbitre_kb.model import Game, Picture
from arbitre_kb.schema import select
from arbitre_site import wording
from arbitre_site.gallery import stored_file
from arbitre_site.views.entries import natural

_HUES = (25, 250, 155, 305, 55, 200, 350, 275)
_MINOR_WORD = 3
_NUMBER_OR_RANGE = re.compile(r"(\d+\+?)(?: ?(?:[-–]|à|to) ?(\d+))?")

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
    private: bool = False
    players: str | None = None
    duration: str | None = None


def play(lang: str, tile: Tile) -> str:
    """How many play, and for how long. A bare number or range gets its unit."""
    words = wording.words(lang)
    players = words["n_players"].split("|")[tile.players != "1"]

    def with_unit(given: str, unit: str) -> str:
        bare = _NUMBER_OR_RANGE.fullmatch(given)
        return f" {words['up_to']} ".join(filter(None, bare.groups())) + f"\u00a0{unit}" if bare else given

    return " · ".join(
        with_unit(*each) for each in ((tile.players or "", players), (tile.duration or "", "min")) if each[0]
    )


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
    games = [game for game in select(connection, Game) if only is None or game.id in only]
    games.sort(key=lambda game: (natural(game.title), game.id))
    if len(games) > MOST_TILES:
        return [Tile(game.id, game.title) for game in games]
    counts = """select (select count(*) from documents where game = :game and superseded_by is null),
        (select count(*) from terms where game = :game), (select count(*) from cards where game = :game)"""
    return [
        replace(
            Tile(game.id, game.title, *connection.execute(counts, {"game": game.id}).fetchone()),
            cover=_cover(connection, db, game.id),
            private=game.private,
            players=game.players,
            duration=game.duration,
        )
        for game in games
    ]
