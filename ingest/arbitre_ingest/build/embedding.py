"""Giving the passages their vectors. Those that the last build already had are taken from it."""

import logging
import sqlite3
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from arbitre_ingest.build.database import Stored
from arbitre_kb.database import read_once
from arbitre_kb.semantic import models, vectors
from arbitre_kb.writer import Progress

_log = logging.getLogger("arbitre")


@dataclass(frozen=True, slots=True)
class Plan:
    encoder: str | None = None
    """Whose vectors the database is to hold; None for no vectors."""
    demanded: bool = False
    obstacle: str | None = None
    """Why that encoder cannot run here."""

    def changes(self, last: Stored) -> bool:
        """Whether there is work to do even if no game has changed."""
        return self.encoder != last.encoder or (last.lacks_vectors and not self.obstacle)


def plan(semantic: bool | None, last: Stored) -> Plan:
    if semantic:
        models.download()
        return Plan(models.encoder_identity(), demanded=True)
    if semantic is False or not last.encoder:
        return Plan()
    try:
        return Plan(models.encoder_identity())
    except models.MissingModelError as error:
        _warn(error)
        return Plan(last.encoder, obstacle=str(error))


def _warn(error: models.MissingModelError) -> None:
    _log.warning(
        "Games that change are searched by their words alone: %s. `--no-semantic` drops the vectors.", error
    )


def _earlier(db: Path, game: str) -> dict[bytes, bytes]:
    with read_once(db) as connection:
        return vectors.by_key(connection, game)


def _encoder(plan: Plan) -> models.Encoder | None:
    try:
        return None if plan.obstacle else models.encoder()
    except models.MissingModelError as error:
        if plan.demanded:
            raise
        _warn(error)
        return None


def embed(draft: sqlite3.Connection, plan: Plan, db: Path, last: Stored, progress: Progress | None) -> int:
    """Bring the draft's vectors up to date, and return how many passages that took."""
    if plan.encoder != vectors.model(draft):
        vectors.drop(draft)
        if plan.encoder:
            vectors.create(draft, plan.encoder)
    encoder = cache(partial(_encoder, plan))
    embedded = 0
    for game in vectors.lacking(draft) if plan.encoder else ():
        texts = vectors.wordings(draft, game)
        keys = list(map(vectors.key, texts))
        known = _earlier(db, game) if plan.encoder == last.encoder else {}
        new = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
        if new and (model := encoder()):
            for done, (key, vector) in enumerate(zip(new, model.embed(list(new.values())), strict=True), 1):
                known[key] = vector
                if progress:
                    progress(f"{game}: vectors", done, len(new))
            embedded += len(new)
        vectors.write(draft, game, keys, known)
    return embedded
