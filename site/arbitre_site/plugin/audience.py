"""Which file a request reads: kb.db for a member, and a copy without the private games for anyone else.

No route has to filter anything, Datasette's own included: a visitor's file holds nothing to hide.
"""

import asyncio
import os
import sqlite3
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from datasette import Request
from datasette.plugins import pm
from datasette.utils import await_me_maybe

from arbitre_kb.database import Stamp, read_once, stamp
from arbitre_kb.errors import ArbitreError
from arbitre_kb.private import private_games, write_public_copy
from arbitre_kb.renaming import draft_of, rename_over

READ_PRIVATE = "arbitre-read-private"
"""The permission to see private games. By default, whoever is signed in has it."""


async def may_read_private(datasette: Any, scope: Any) -> bool:
    """Datasette finds the actor only later, in its router, by the same steps."""
    actor = None
    for found in pm.hook.actor_from_request(datasette=datasette, request=Request(scope, None)):
        if actor := await await_me_maybe(found):
            break
    actor = actor or scope.get("actor") or None
    return bool(await datasette.permission_allowed(actor, READ_PRIVATE, default=actor is not None))


class _CopyError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class _Examined:
    build: Stamp
    hidden: frozenset[str]


class PublicFile:
    """The file that visitors read. It is `source` itself for as long as no game is private."""

    def __init__(self, source: Path) -> None:
        self.source = source
        self._examined: _Examined | None = None
        self._folder: TemporaryDirectory[str] | None = None
        self._copying = threading.Lock()

    def latest(self) -> Path:
        """May have to copy the database."""
        try:
            if not self._is_current():
                self._examine()
        except _CopyError as error:
            print(
                f"{self.source}: visitors cannot be served without the private games: {error}",
                file=sys.stderr,
            )
            return Path(os.devnull, self.source.name)
        except ArbitreError:
            return self.source  # it does not open, which each reader will report
        return self._copy_path() if self._examined and self._examined.hidden else self.source

    async def latest_in_thread(self) -> Path:
        with suppress(ArbitreError):
            if self._is_current():
                return self.latest()
        return await asyncio.to_thread(self.latest)

    def _is_current(self) -> bool:
        return self._examined is not None and self._examined.build == stamp(self.source)

    def _copy_path(self) -> Path:
        self._folder = self._folder or TemporaryDirectory(
            prefix="arbitre-public-", ignore_cleanup_errors=True
        )
        return Path(self._folder.name, self.source.name)

    def _examine(self) -> None:
        with read_once(self.source) as connection:
            hidden = private_games(connection)
        last = self._examined
        # While another thread copies, the last copy will do, unless it shows a game that is now private.
        if not self._copying.acquire(blocking=not (last and last.hidden and hidden <= last.hidden)):
            return
        try:
            if not self._is_current():
                self._copy()
        finally:
            self._copying.release()

    def _copy(self) -> None:
        with read_once(self.source) as connection:
            if hidden := private_games(connection):
                try:
                    draft = draft_of(self._copy_path())
                    draft.unlink(missing_ok=True)
                    write_public_copy(connection, draft)
                    rename_over(draft, self._copy_path())
                except (ArbitreError, OSError, sqlite3.Error) as error:
                    raise _CopyError(error) from error
            self._examined = _Examined(connection.stamp, hidden)
