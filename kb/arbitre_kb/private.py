"""Private games, and a copy of the database from which they are gone."""

import sqlite3
from contextlib import closing
from pathlib import Path

from arbitre_kb import index
from arbitre_kb.erasing import purge_full_text
from arbitre_kb.schema import delete_game


def private_games(connection: sqlite3.Connection) -> frozenset[str]:
    return frozenset(game for (game,) in connection.execute("select id from games where private"))


def write_public_copy(connection: sqlite3.Connection, path: Path) -> None:
    """No byte of a private game stays in the new file, in a table, an index or a free page."""
    hidden = private_games(connection)
    with closing(sqlite3.connect(path, isolation_level=None)) as copy:
        copy.executescript("pragma journal_mode = off; pragma synchronous = off")
        connection.backup(copy)
        copy.execute("begin")
        for game in hidden:
            index.delete(copy, game)
            delete_game(copy, game)
        purge_full_text(copy)
        for (table,) in copy.execute("select name from sqlite_master where type = 'table'").fetchall():
            columns = {name for _, name, *_ in copy.execute(f"pragma table_info([{table}])")}
            if "game" in columns:
                # A row of no game, such as a file that could not be read, may be a private one's.
                copy.execute(
                    f"delete from [{table}] where game is null or game not in (select id from games)"
                )
            elif table == "build_sources":
                copy.execute("delete from build_sources")
        copy.commit()
        # It keeps the row ids that FTS5 goes by, in tables that have an index. A test holds it to that.
        copy.execute("vacuum")
