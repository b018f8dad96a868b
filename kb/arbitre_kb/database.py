"""Opening kb.db for reading.

A build never writes into kb.db: it renames a new file over it. One connection therefore sees one
build, whole, needs no lock, and `Database` opens another when the file has been replaced.
"""

import atexit
import logging
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path, PurePath
from urllib.parse import quote_from_bytes

from arbitre_kb import cache as cache_folder
from arbitre_kb import upgrade
from arbitre_kb.damage import DamagedDatabaseError as DamagedDatabaseError
from arbitre_kb.damage import is_disk_fault, reporting_damage
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import plain
from arbitre_kb.pool import Pool
from arbitre_kb.schema import APPLICATION_ID, FORMAT_VERSION

_UPGRADED_COPIES = "upgraded"
"""Their part of the cache."""
_GAMES_LISTED = 20
_SLOW_TO_UPGRADE_BYTES = 10_000_000
_upgrading = threading.Lock()

Stamp = tuple[int, int, int]


class Snapshot(sqlite3.Connection):
    """A read-only connection to one build. Caches are keyed by its `stamp`."""

    stamp: Stamp
    file: Path
    """The database itself; or, if that is of an older layout, a copy that was brought up to date."""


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


def read_only_uri(file: PurePath) -> str:
    """SQLite refuses a host in a URI, so a network drive's server goes in the path: `file:////server/…`."""
    path = file.as_posix()
    quoted = quote_from_bytes(os.fsencode(path if path.startswith("/") else f"/{path}"), "/:")
    return f"file://{quoted}?mode=ro&immutable=1"


def open_file(file: Path) -> Snapshot:
    """As it is stored, whatever its layout."""
    connection = sqlite3.connect(
        read_only_uri(file.resolve()), uri=True, factory=Snapshot, check_same_thread=False
    )
    connection.file = file
    return connection


@cache
def _temporary_folder() -> Path:
    import shutil  # these are slow to import
    import tempfile

    folder = tempfile.mkdtemp(prefix="arbitre-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _upgraded_copy(original: Snapshot, opened: Stamp) -> Snapshot:
    """It is made once, and kept in the cache; or, if that cannot be written, until the process ends."""
    path, name = original.file, "-".join(map(str, opened))
    root = cache_folder.folder(path)
    with _upgrading:
        try:
            folder = cache_folder.create(root, _UPGRADED_COPIES)
        except OSError:
            folder = None
        if not folder or not os.access(folder, os.W_OK):
            folder = _temporary_folder()
        copy = folder / f"{name}.db"
        with suppress(sqlite3.DatabaseError), closing(open_file(copy)) as connection:
            if upgrade.is_current(connection):
                return open_file(copy)
        if path.stat().st_size > _SLOW_TO_UPGRADE_BYTES:
            logging.getLogger("arbitre").warning("%s is from another release: indexing a copy of it…", path)
        cache_folder.sweep(root, _UPGRADED_COPIES, frozenset([name]))
        _write_upgraded(original, copy)
        return open_file(copy)


def forget_upgraded_copies(path: Path) -> None:
    cache_folder.sweep(cache_folder.folder(path), _UPGRADED_COPIES)


def _write_upgraded(original: Snapshot, copy: Path) -> None:
    draft = copy.with_suffix(f".{os.urandom(4).hex()}")
    try:
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute("pragma journal_mode = off")
            original.backup(connection)
            upgrade.upgrade(connection)
        with suppress(PermissionError):  # on Windows, another process has just made it, and has it open
            draft.replace(copy)
    except (OSError, sqlite3.OperationalError) as error:
        if isinstance(error, sqlite3.Error) and not is_disk_fault(error):
            raise
        raise ArbitreError(
            f"{original.file}: cannot upgrade a copy of it in {copy.parent}: {error}"
        ) from error
    finally:
        draft.unlink(missing_ok=True)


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
        connection = open_file(path)
    with ExitStack() as unless_kept:
        unless_kept.callback(connection.close)
        with reporting_damage(path, connection):
            connection.execute("select id from games limit 1").fetchall()
            if upgrade.is_current(connection) or stamp(path) != opened:
                unless_kept.pop_all()
            else:
                connection = _upgraded_copy(connection, opened)
    if stamp(path) != opened:  # a build landed meanwhile: there is no telling which file is open
        connection.close()
        return connect(path)
    connection.stamp = opened
    return connection


@contextmanager
def read_once(path: Path) -> Iterator[Snapshot]:
    with closing(connect(path)) as connection, reporting_damage(path, connection):
        yield connection


def take(pool: Pool[Snapshot], path: Path) -> Snapshot | None:
    """One of its connections to the latest build."""
    latest = stamp(path)
    while (connection := pool.take()) and connection.stamp != latest:
        connection.close()
    return connection


class Database:
    """Lends each thread a connection to the latest build."""

    def __init__(self, path: str | Path) -> None:
        connect(Path(path)).close()
        self.path = Path(path).absolute()
        self._pool: Pool[Snapshot] = Pool(self.path)
        self._local = threading.local()

    @contextmanager
    def reading(self) -> Iterator[Snapshot]:
        """One build for the whole block, nested blocks included."""
        if outer := getattr(self._local, "connection", None):
            yield outer
            return
        connection = self._local.connection = take(self._pool, self.path) or connect(self.path)
        try:
            with reporting_damage(self.path, connection):
                yield connection
        finally:
            self._local.connection = None
            self._pool.give_back(connection)


def game_id(connection: sqlite3.Connection, name: str) -> str:
    """The id of the game that a user named by its id or its title."""
    name = name.encode(errors="replace").decode()
    if connection.execute("select 1 from games where id = ?", (name,)).fetchone():
        return name
    games: list[tuple[str, str]] = connection.execute("select id, title from games order by id").fetchall()
    for game, title in games:
        if plain(name) in (plain(game), plain(title)):
            return game
    if renamed := renamed_game(connection, name):
        return renamed
    known = ", ".join(game for game, _ in games[:_GAMES_LISTED])
    more = f" and {len(games) - _GAMES_LISTED} more" if len(games) > _GAMES_LISTED else ""
    raise ArbitreError(f"unknown game {name!r}. Known games: {known}{more}")


def renamed_game(connection: sqlite3.Connection, former: str) -> str | None:
    """The game that had this id, unless another has taken it since."""
    sql = "select game from former_names where name = ? and name not in (select id from games) order by game"
    row = connection.execute(sql, (former,)).fetchone()
    return row[0] if row else None
