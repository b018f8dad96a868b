"""Datasette's own pages across a rebuild, and for two audiences.

A build renames a new file over kb.db. Datasette would keep a connection to the old file in each of
its threads, and mix the two. Here a request takes one connection, to the latest build of the file
that it may read, for all its queries.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import closing
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from datasette import Response
from datasette.database import Database

from arbitre_kb.database import Snapshot, connect, take
from arbitre_kb.errors import ArbitreError
from arbitre_kb.index.fulltext import DIRECTORY
from arbitre_kb.pool import Pool
from arbitre_site.plugin import limits
from arbitre_site.plugin.audience import PublicFile, may_read_private

App = Callable[[Any, Any, Any], Awaitable[None]]


@dataclass(slots=True)
class _PooledConnection:
    file: Path
    connection: Snapshot
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


@dataclass(slots=True)
class _RequestScope:
    files: dict["ReloadingDatabase", Path]
    connections: dict["ReloadingDatabase", _PooledConnection] = field(default_factory=dict)
    over: bool = False
    """A task that a request started can outlive it."""


_request: ContextVar[_RequestScope | None] = ContextVar("arbitre_request", default=None)


def _match_expression(text: object) -> str:
    from arbitre_search import match_expression

    return match_expression(str(text or ""))


class ReloadingDatabase(Database):  # type: ignore[misc]
    def __init__(self, original: Any) -> None:
        super().__init__(original.ds, original.path, original.is_mutable)
        self.name, self.route = original.name, original.route
        self._pools: dict[Path, Pool[Snapshot]] = {}
        original.close()  # Datasette may have opened the file already, which Windows could then not replace

    @property
    def path(self) -> str:
        """The file that this request may read. Outside a request, the one that anybody may."""
        request = _request.get()
        return str((request and request.files.get(self)) or self.public.latest())

    @path.setter
    def path(self, source: str) -> None:
        self.public = PublicFile(Path(source))

    def _take(self) -> _PooledConnection:
        file = Path(self.path)
        if file not in self._pools:
            self._pools[file] = Pool(file)
        if connection := take(self._pools[file], file):
            return _PooledConnection(file, connection)
        connection = connect(file)
        self.ds._prepare_connection(connection, self.name)
        # The FTS tables hold analysed words, so `?_search=` must analyse its own.
        connection.create_function("escape_fts", 1, _match_expression, deterministic=True)
        limits.restrict(connection)
        return _PooledConnection(file, connection)

    def give_back(self, pooled: _PooledConnection) -> None:
        if not pooled.turn.locked():
            self._pools[pooled.file].give_back(pooled.connection)

    async def table_names(self) -> list[str]:
        """Without the one table that cannot be scanned, which Datasette would report at every count."""
        return [name for name in await super().table_names() if name != DIRECTORY]

    @property
    def size(self) -> int:
        file = Path(self.path)
        return file.stat().st_size if file.exists() else 0

    async def execute_fn(self, fn: Callable[[sqlite3.Connection], Any]) -> Any:
        request = _request.get()
        alone = request is None or request.over
        connections = {} if request is None or request.over else request.connections
        if self not in connections:
            try:
                connections[self] = self._take()
            except ArbitreError:
                # Datasette queries every database for any page, so failing here would break the others.
                with closing(sqlite3.connect(":memory:")) as empty:
                    empty.row_factory = sqlite3.Row
                    return fn(empty)
        pooled = connections[self]
        async with pooled.turn:
            pooled.connection.row_factory = limits.CountedRows()
            result = await asyncio.get_running_loop().run_in_executor(self.ds.executor, fn, pooled.connection)
        if alone:
            self.give_back(pooled)
        return result


def with_reloading(app: App, datasette: Any, names: list[str]) -> App:
    for name in names:
        if not isinstance(datasette.databases[name], ReloadingDatabase):
            datasette.databases[name] = ReloadingDatabase(datasette.databases[name])
    databases: list[ReloadingDatabase] = [datasette.databases[name] for name in names]
    whole = {database: database.public.source for database in databases}

    async def files_for(scope: Any) -> dict[ReloadingDatabase, Path]:
        public = {database: await database.public.latest_in_thread() for database in databases}
        return whole if public == whole or await may_read_private(datasette, scope) else public

    async def with_one_build(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        request = _RequestScope(await files_for(scope))
        withheld = False

        async def send_if_still_allowed(message: dict[str, Any]) -> None:
            """The first private game may have been built while this reply was made from kb.db itself."""
            nonlocal withheld
            is_start = message["type"] == "http.response.start" and scope["method"] == "GET"
            if is_start and request.files == whole and await files_for(scope) != whole:
                withheld = True
                await Response.text("The library has just changed: reload", 503, {"refresh": "0"}).asgi_send(
                    send
                )
            if not withheld:
                await send(message)

        token = _request.set(request)
        try:
            await app(scope, receive, send_if_still_allowed)
        finally:
            request.over = True
            _request.reset(token)
        # After a failure a thread may still be using them, so they are dropped instead.
        for database, pooled in request.connections.items():
            database.give_back(pooled)

    return with_one_build
