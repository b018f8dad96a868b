"""Datasette's own pages across a rebuild.

A build renames a new file over kb.db. Datasette would keep a connection to the old file in each of
its threads, and mix the two. Here a request borrows one connection, to the latest build, for all
its queries.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from datasette.database import Database

from arbitre_kb.database import Snapshot, connect, stamp
from arbitre_kb.errors import ArbitreError
from arbitre_kb.index.fulltext import DIRECTORY

App = Callable[[Any, Any, Any], Awaitable[None]]

_MOST_IDLE = 8


@dataclass(slots=True)
class _Loan:
    connection: Snapshot
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass(slots=True)
class _Visit:
    loans: dict["FollowingDatabase", _Loan] = field(default_factory=dict)
    over: bool = False
    """A task that a request started can outlive it."""


_visit: ContextVar[_Visit | None] = ContextVar("arbitre_visit", default=None)


def _match_expression(text: object) -> str:
    from arbitre_search import match_expression

    return match_expression(str(text or ""))


class FollowingDatabase(Database):  # type: ignore[misc]
    def __init__(self, original: Any) -> None:
        super().__init__(original.ds, original.path, original.is_mutable)
        self.name, self.route = original.name, original.route
        self._idle: list[Snapshot] = []

    def _borrow(self) -> _Loan:
        path = Path(self.path)
        latest = stamp(path)
        while self._idle:
            connection = self._idle.pop()
            if connection.stamp == latest:
                return _Loan(connection)
            connection.close()
        connection = connect(path)
        self.ds._prepare_connection(connection, self.name)
        # The FTS tables hold analysed words, so `?_search=` must analyse its own.
        connection.create_function("escape_fts", 1, _match_expression, deterministic=True)
        return _Loan(connection)

    def give_back(self, loan: _Loan) -> None:
        if len(self._idle) < _MOST_IDLE and not loan.turn.locked():
            self._idle.append(loan.connection)

    async def table_names(self) -> list[str]:
        """Without the one table that cannot be scanned, which Datasette would report at every count."""
        return [name for name in await super().table_names() if name != DIRECTORY]

    async def execute_fn(self, fn: Callable[[sqlite3.Connection], Any]) -> Any:
        visit = _visit.get()
        alone = visit is None or visit.over
        loans = {} if visit is None or visit.over else visit.loans
        if self not in loans:
            try:
                loans[self] = self._borrow()
            except ArbitreError:
                # Datasette queries every database for any page, so failing here would break the others.
                return await super().execute_fn(fn)
        loan = loans[self]
        async with loan.turn:
            result = await asyncio.get_running_loop().run_in_executor(self.ds.executor, fn, loan.connection)
        if alone:
            self.give_back(loan)
        return result


def follow(app: App, datasette: Any, names: list[str]) -> App:
    for name in names:
        if not isinstance(datasette.databases[name], FollowingDatabase):
            datasette.databases[name] = FollowingDatabase(datasette.databases[name])

    async def with_one_build(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        visit = _Visit()
        token = _visit.set(visit)
        try:
            await app(scope, receive, send)
        finally:
            visit.over = True
            _visit.reset(token)
        # After a failure a thread may still be using them, so they are dropped instead.
        for database, loan in visit.loans.items():
            database.give_back(loan)

    return with_one_build
