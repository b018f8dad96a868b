"""Connections kept between two queries, and only briefly: Windows cannot replace a file that is open."""

import os
import sqlite3
import threading
import time
from pathlib import Path
from typing import Generic, TypeVar

from arbitre_kb.renaming import draft_of

Connection = TypeVar("Connection", bound=sqlite3.Connection)

_MAX_IDLE_CONNECTIONS = 8
_TICK_SECONDS = 0.25


class Pool(Generic[Connection]):
    """It is emptied by a moment without a query, and stays empty while the file's replacement is written."""

    def __init__(self, path: Path) -> None:
        self._draft = draft_of(path.resolve())
        self._lock = threading.Lock()
        self._idle: list[Connection] = []
        self._is_watched = False
        self._is_awaited = False
        self._was_used = False

    def take(self) -> Connection | None:
        with self._lock:
            return self._idle.pop() if self._idle else None

    def give_back(self, connection: Connection) -> None:
        with self._lock:
            self._was_used = True
            if self._is_awaited or len(self._idle) >= _MAX_IDLE_CONNECTIONS:
                connection.close()
                return
            self._idle.append(connection)
            if not self._is_watched:
                self._is_watched = True
                threading.Thread(target=self._watch, name="arbitre-pool", daemon=True).start()

    def _watch(self) -> None:
        """Runs while queries come."""
        while True:
            time.sleep(_TICK_SECONDS)
            is_drafted = os.access(self._draft, os.F_OK)
            with self._lock:
                is_quiet, self._was_used = not self._was_used, False
                self._is_awaited = is_drafted and not is_quiet
                while self._idle and (is_drafted or is_quiet):
                    self._idle.pop().close()
                if is_quiet:
                    self._is_watched = False
                    return
