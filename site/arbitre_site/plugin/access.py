"""Datasette's permissions, applied to pages that draw on many tables at once."""

import json
import sqlite3
import time
from typing import Any

from arbitre_kb.database import DamagedDatabaseError
from arbitre_kb.schema import TABLES
from arbitre_site.live import UnavailableError

# Asking about each table costs more than a search, so that answer is kept for a moment.
_KEPT_SECONDS = 1.0
_SHOWN_TABLES = [table for table in TABLES.values() if table != "findings"]


class Access:
    def __init__(self, datasette: Any, database: str) -> None:
        self._datasette = datasette
        self._database = database
        self._allowed: set[str] = set()
        self._expiry = 0.0

    async def ensure(self, actor: dict[str, Any] | None) -> None:
        """Raises Forbidden unless the actor may view the database, and every table that the site shows."""
        await self._datasette.ensure_permissions(actor, [("view-database", self._database), "view-instance"])
        if time.monotonic() > self._expiry:
            self._allowed, self._expiry = set(), time.monotonic() + _KEPT_SECONDS
        allowed, who = self._allowed, json.dumps(actor, sort_keys=True, default=repr)
        if who not in allowed:
            try:
                for table in _SHOWN_TABLES:
                    await self._datasette.ensure_permissions(actor, [("view-table", (self._database, table))])
            except sqlite3.DatabaseError as error:  # Datasette reads the schema to answer
                raise UnavailableError(str(DamagedDatabaseError(self._database, error))) from error
            allowed.add(who)
