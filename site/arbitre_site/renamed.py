"""The pages of a game whose folder was renamed: each leads to the same page under the new id."""

import json
import sqlite3
from collections.abc import Iterator
from html import escape

from arbitre_kb.database import renamed_game
from arbitre_site import paths
from arbitre_site.staging import Manifest


def redirection(page: str, game: str) -> str:
    """`page` is a path in the game's folder. The script keeps the anchor, which a server is never told."""
    target = "../" * (page.count("/") + 1) + f"{game}/{page}"
    literal = json.dumps(target).replace("<", "\\u003c")
    script = f"location.replace({literal} + location.search + location.hash)"
    return (
        '<!doctype html><meta charset="utf-8"><meta name="robots" content="noindex">'
        f"<title>{escape(game)}</title><script>{script}</script>"
        f'<a href="{escape(target)}">{escape(game)}</a>\n'
    )


def redirections(connection: sqlite3.Connection, manifest: Manifest) -> Iterator[tuple[str, bytes]]:
    for (former,) in connection.execute("select distinct name from former_names order by name").fetchall():
        game = renamed_game(connection, former)
        if game and game in manifest:
            for path in (path for path in manifest[game].sizes if path.endswith(".html")):
                page = path.removeprefix(paths.game(game, ""))
                yield paths.game(former, page), redirection(page, game).encode()
