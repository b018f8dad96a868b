"""Telling a damaged database from a bug. Only SQLite, a checksum or a decoder can say that it is damaged."""

import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arbitre_kb.checksums import DecodingError
from arbitre_kb.errors import ArbitreError

_MAX_CAUSE_CHARACTERS = 80
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_DISK_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
_PRIMARY_CODE = 0xFF
_SUSPECT_ERRORS = (sqlite3.DatabaseError, AttributeError, LookupError, TypeError, ValueError)
"""What following a damaged id can raise. So can a bug, so SQLite is asked which it is."""

_sound_builds: deque[object] = deque(maxlen=8)


class DamagedDatabaseError(ArbitreError):
    """Takes the file's name and a cause."""

    def __str__(self) -> str:
        return "{}: the database seems damaged ({}). Delete it and run `arbitre build`.".format(*self.args)


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & _PRIMARY_CODE


def is_disk_fault(error: sqlite3.Error) -> bool:
    """For which nobody should be told to delete a sound database."""
    return _code(error) in _DISK_CODES


def _is_damage(error: Exception) -> bool:
    if isinstance(error, sqlite3.OperationalError) and str(error).startswith("Could not decode to UTF-8"):
        return True
    if isinstance(error, UnicodeDecodeError):  # SQLite's own message quotes the damaged bytes
        return error.object.startswith(b"malformed database schema")
    return isinstance(error, DecodingError) or _code(error) in _DAMAGE_CODES


def _integrity_fault(connection: sqlite3.Connection) -> str | None:
    """It reads the whole file, so a build that was found sound is not checked at each new error."""
    stamp = getattr(connection, "stamp", None)
    if stamp and stamp in _sound_builds:
        return None
    try:
        (verdict,) = connection.execute("pragma integrity_check(1)").fetchone()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        return str(error) if _is_damage(error) else None
    if verdict != "ok":
        return str(verdict).splitlines()[-1]
    _sound_builds.append(stamp)
    return None


@contextmanager
def reporting_damage(
    path: Path, connection: sqlite3.Connection | None = None, outcome: str = "cannot be read"
) -> Iterator[None]:
    """Around code that reads `path`. With its `connection`, an unexpected error has the file checked."""
    try:
        yield
    except (DecodingError, *_SUSPECT_ERRORS) as error:
        if isinstance(error, sqlite3.Error) and is_disk_fault(error):
            raise ArbitreError(f"{path}: {outcome}: {error}") from error
        cause = str(error) if _is_damage(error) else connection and _integrity_fault(connection)
        if not cause:
            raise
        shown = "".join(filter(str.isprintable, cause[:_MAX_CAUSE_CHARACTERS]))
        raise DamagedDatabaseError(path, shown) from error
