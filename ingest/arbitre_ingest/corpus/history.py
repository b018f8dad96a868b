"""Where a game's ledger is kept between builds: in its corpus folder, and in the last kb.db."""

import os
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from arbitre_ingest.atomic import write_bytes
from arbitre_ingest.corpus import ledger_file
from arbitre_ingest.corpus.discover import GameSource, in_game
from arbitre_ingest.corpus.layout import LEDGER
from arbitre_ingest.editions.ledger import Ledger, advance, merge
from arbitre_kb.damage import DamagedDatabaseError, reporting_damage
from arbitre_kb.database import open_file
from arbitre_kb.folding import plain
from arbitre_kb.locking import locked_folder
from arbitre_kb.model import Address, Rule

_RULES_IN_FORCE = """
select id, document, parent, position, title, text from rules
where game = ?1 and document in (select id from documents where game = ?1 and superseded_by is null)
order by rowid"""


def ledger_path(source: GameSource) -> Path | None:
    return source.home / LEDGER if source.home else None


def recall(source: GameSource, last_db: Path | None, stored_as: str | None = None) -> Ledger:
    """The ledger, with what only the last database knows, where the game may have had another id."""
    path = ledger_path(source)
    kept = ledger_file.load(path, source.id) if path and path.exists() else Ledger()
    if not last_db:
        return kept
    with closing(open_file(last_db)) as connection:
        return merge(kept, _in_database(connection, last_db, stored_as or source.id, source.id))


def _in_database(connection: sqlite3.Connection, db: Path, stored_as: str, game: str) -> Ledger:
    """Of any format, without upgrading it. A damaged file gives what can still be read."""

    def rows(sql: str) -> list[Any]:
        with suppress(DamagedDatabaseError), reporting_damage(db):
            try:
                return connection.execute(sql, [stored_as]).fetchall()
            except sqlite3.OperationalError as error:
                if not str(error).startswith("no such"):  # what a later format added
                    raise
        return []

    def moved(rule_id: Any) -> Any:
        return rule_id and game + rule_id.removeprefix(stored_as)

    sketches = dict(rows("select id, sketch from addresses where game = ?"))
    lost = rows("select at, rule from questions where game = ? and at is not null and start is null")
    documents = rows("select path, id from documents where game = ?")
    names = rows("select name from former_names where game = ?") + rows("select id from games where id = ?")
    return Ledger(
        [
            Rule(moved(rule), game, moved(document), moved(parent), position, None, title, text)
            for rule, document, parent, position, title, text in rows(_RULES_IN_FORCE)
        ],
        [
            Address(moved(old), game, moved(target), "", sketches.get(old, ""))
            for old, target in rows("select id, target from addresses where game = ?")
        ],
        {plain(at): moved(rule) for at, rule in lost},
        {in_game(path): document.partition("/")[2] for path, document in documents},
        frozenset(name for (name,) in names),
    )


def remember(source: GameSource, current: Ledger) -> None:
    path = ledger_path(source)
    if not path or not os.access(path.parent, os.W_OK):
        return
    data = ledger_file.dump(current)
    if not path.exists() or path.read_bytes() != data:
        with locked_folder(path.parent):
            write_bytes(path, data)


def retire_all(source: GameSource) -> None:
    """For a folder whose documents are all gone, and whose ledger would go on holding their text."""
    if (path := ledger_path(source)) and path.exists():
        remember(source, replace(advance(recall(source, None), [], [], []), phrases={}, documents={}))
