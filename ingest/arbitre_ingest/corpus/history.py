"""Where a game's ledger is kept between builds: in its corpus folder, and in the last kb.db."""

import os
from contextlib import closing, suppress
from pathlib import Path

from arbitre_ingest.atomic import write_bytes
from arbitre_ingest.corpus.discover import GameSource
from arbitre_ingest.corpus.layout import LEDGER
from arbitre_ingest.editions import ledger
from arbitre_ingest.editions.ledger import Ledger
from arbitre_kb.damage import DamagedDatabaseError, reporting_damage
from arbitre_kb.database import open_file
from arbitre_kb.folding import plain
from arbitre_kb.locking import locked_folder
from arbitre_kb.model import Address, Rule

_RETIRED = "select id, game, target, label from addresses where game = ?"
_LOST_PHRASES = "select at, rule from questions where game = ? and at is not null and start is null"
_IN_FORCE = """
select id, game, document, parent, position, number, title, text from rules
where game = ?1 and document in (select id from documents where game = ?1 and superseded_by is null)
order by rowid"""


def ledger_path(source: GameSource) -> Path | None:
    return source.home / LEDGER if source.home else None


def recall(source: GameSource, last_db: Path | None) -> Ledger:
    """The ledger, with the addresses that only the last database knows."""
    path = ledger_path(source)
    kept = ledger.load(path, source.id) if path and path.exists() else Ledger()
    return ledger.merge(kept, _in_database(last_db, source.id)) if last_db else kept


def _in_database(db: Path, game: str) -> Ledger:
    """Every format has these columns. A damaged file gives what can still be read."""
    in_force: list[Rule] = []
    retired: list[Address] = []
    phrases: dict[str, str] = {}
    with suppress(DamagedDatabaseError), reporting_damage(db), closing(open_file(db)) as connection:
        if connection.execute("pragma schema_version").fetchone()[0]:  # else the file is empty
            retired += (Address(*row) for row in connection.execute(_RETIRED, [game]))
            in_force += (Rule(*row) for row in connection.execute(_IN_FORCE, [game]))
            if connection.execute("pragma table_info(questions)").fetchone():
                phrases = {plain(at): rule for at, rule in connection.execute(_LOST_PHRASES, [game])}
    return Ledger(in_force, retired, phrases)


def remember(source: GameSource, current: Ledger) -> None:
    path = ledger_path(source)
    if not path or not os.access(path.parent, os.W_OK):
        return
    data = ledger.dump(current)
    if not path.exists() or path.read_bytes() != data:
        with locked_folder(path.parent):
            write_bytes(path, data)
