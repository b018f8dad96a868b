"""Opening kb.db for reading.

A build never writes into kb.db: it renames a new file over it. One connection therefore sees one
build, whole, needs no lock, and `Database` opens another when the file has been replaced.
"""

import sqlite3
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from arbitre_kb import upgrade
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import plain
from arbitre_kb.schema import APPLICATION_ID, FORMAT_VERSION

_GAMES_LISTED = 20
_CAUSE_SHOWN = 80
_SIGNS_OF_DAMAGE = (sqlite3.DatabaseError, zlib.error, AttributeError, LookupError, TypeError, ValueError)
"""SQLite has no checksums: damage inside a value shows only in the code that decodes or follows it."""
_FAILED_WRITES = ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
"""The disk's fault, for which nobody should be told to delete a sound database."""

Stamp = tuple[int, int, int]


class Snapshot(sqlite3.Connection):
    """A read-only connection to one build. Caches are keyed by its `stamp`."""

    stamp: Stamp
    is_upgraded = False
    """The file is of an older layout, and this reads a copy that was brought up to date."""


class DamagedDatabaseError(ArbitreError):
    """Takes the file's name and a cause."""

    def __str__(self) -> str:
        return "{}: the database seems damaged ({}). Delete it and run `arbitre build`.".format(*self.args)


@contextmanager
def reporting_damage(path: Path) -> Iterator[None]:
    """Around code that reads `path`. The original error stays as the `__cause__`, in case it is a bug."""
    try:
        yield
    except _SIGNS_OF_DAMAGE as error:
        if getattr(error, "sqlite_errorname", "") in _FAILED_WRITES:
            raise
        cause = f"{type(error).__name__}: {error}"[:_CAUSE_SHOWN]
        raise DamagedDatabaseError(path, "".join(filter(str.isprintable, cause))) from error


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except FileNotFoundError:
        raise ArbitreError(f"{path}: no such database. Run `arbitre build` first.") from None
    except OSError as error:
        raise ArbitreError(f"{path}: {error.strerror}") from None
    return status.st_ino, status.st_mtime_ns, status.st_size


def _header(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(100)
    except OSError as error:
        raise ArbitreError(f"{path}: {error.strerror}") from None


def format_version(path: Path) -> int | None:
    """The format of an Arbitre database, even a damaged one; None for any other file."""
    header = _header(path)
    if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION_ID:
        return None
    return int.from_bytes(header[60:64])


def connect(path: Path) -> Snapshot:
    opened = stamp(path)
    version = format_version(path)
    if version is None:
        raise ArbitreError(
            f"{path}: not an Arbitre database, or a damaged one. "
            "Choose another file with --db, or delete it and run `arbitre build`."
        )
    if version > FORMAT_VERSION:
        raise ArbitreError(
            f"{path}: made by a newer Arbitre (format {version}, this one reads {FORMAT_VERSION}). "
            "Upgrade Arbitre, or delete it and run `arbitre build`."
        )
    with reporting_damage(path):
        connection = sqlite3.connect(
            f"{path.resolve().as_uri()}?mode=ro&immutable=1",
            uri=True,
            factory=Snapshot,
            check_same_thread=False,
        )
        connection.execute("select id from games limit 1").fetchall()
        if not upgrade.is_current(connection):
            with closing(connection) as original:
                connection = sqlite3.connect("", factory=Snapshot, check_same_thread=False)
                original.backup(connection)
            upgrade.upgrade(connection)
            connection.execute("pragma query_only = on")
            connection.is_upgraded = True
    if stamp(path) != opened:  # a build landed meanwhile: there is no telling which file is open
        connection.close()
        return connect(path)
    connection.stamp = opened
    return connection


@contextmanager
def read_once(path: Path) -> Iterator[Snapshot]:
    with closing(connect(path)) as connection, reporting_damage(path):
        yield connection


class Database:
    """Lends each thread a connection to the latest build."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).absolute()
        self._local = threading.local()
        self._local.connection = connect(Path(path))

    @contextmanager
    def reading(self) -> Iterator[Snapshot]:
        """One build for the whole block, nested blocks included."""
        local = self._local
        if getattr(local, "busy", False):
            yield local.connection
            return
        previous: Snapshot | None = getattr(local, "connection", None)
        if previous is None or previous.stamp != stamp(self.path):
            local.connection = connect(self.path)
            if previous:
                previous.close()
        local.busy = True
        try:
            with reporting_damage(self.path):
                yield local.connection
        finally:
            local.busy = False


def game_id(connection: sqlite3.Connection, name: str) -> str:
    """The id of the game that a user named by its id or its title."""
    name = name.encode(errors="replace").decode()
    if connection.execute("select 1 from games where id = ?", (name,)).fetchone():
        return name
    games: list[tuple[str, str]] = connection.execute("select id, title from games order by id").fetchall()
    for game, title in games:
        if plain(name) in (plain(game), plain(title)):
            return game
    known = ", ".join(game for game, _ in games[:_GAMES_LISTED])
    more = f" and {len(games) - _GAMES_LISTED} more" if len(games) > _GAMES_LISTED else ""
    raise ArbitreError(f"unknown game {name!r}. Known games: {known}{more}")
