"""Where a game's ledger is kept between builds: in its corpus folder, else in the last kb.db."""

import os
from collections.abc import Sequence
from pathlib import Path

from arbitre_ingest.atomic import write_bytes
from arbitre_ingest.corpus.discover import GameSource
from arbitre_ingest.corpus.layout import LEDGER, is_game_folder
from arbitre_ingest.editions import ledger
from arbitre_ingest.editions.ledger import Ledger
from arbitre_kb.database import read_once
from arbitre_kb.locking import locked_folder
from arbitre_kb.model import Address, Rule
from arbitre_kb.schema import select

_IN_FORCE = "game = ? and document in (select id from documents where game = ? and superseded_by is null)"


def ledger_path(source: GameSource) -> Path | None:
    """Only a game's folder in a corpus gets one: a build leaves other folders as it found them."""
    return source.folder / LEDGER if source.folder and is_game_folder(source.folder) else None


def recall(source: GameSource, last_db: Path | None) -> Ledger:
    path = ledger_path(source)
    kept = ledger.load(path, source.id) if path and path.exists() else None
    if not last_db or (kept and path and os.access(path.parent, os.W_OK)):
        return kept or Ledger()
    with read_once(last_db) as connection:
        in_force = select(connection, Rule, _IN_FORCE, source.id, source.id)
        retired: Sequence[Address] = select(connection, Address, "game = ?", source.id)
    return Ledger(in_force, retired)


def remember(source: GameSource, current: Ledger) -> None:
    path = ledger_path(source)
    if not path or not os.access(path.parent, os.W_OK):
        return
    data = ledger.dump(current)
    if not path.exists() or path.read_bytes() != data:
        with locked_folder(path.parent):
            write_bytes(path, data)
