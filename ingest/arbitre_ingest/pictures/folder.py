"""The folder of pictures beside kb.db: files named by their content, and a record of how each was made."""

import hashlib
import json
import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from arbitre_kb.errors import ArbitreError

_RECORD_FORMAT = 1
"""Raise it when the same source should give another picture: all are then made again."""
_RECORDS = ".made"
_OWN_FILE = re.compile(r"[0-9a-f]{20}\.(?:webp|svg)(?:\.\d+\.draft)?")


class Encoded(NamedTuple):
    data: bytes
    suffix: str
    width: int
    height: int


class StoredPicture(NamedTuple):
    file: str
    width: int
    height: int


class Record(NamedTuple):
    """Of one game's last build."""

    made: dict[str, StoredPicture]
    """By a hash of what each was made from."""
    sources: set[Path]
    """The image files that the game names, whether they exist or not."""


def store(folder: Path, picture: Encoded) -> StoredPicture:
    name = hashlib.sha256(picture.data).hexdigest()[:20] + picture.suffix
    _write(folder / name, picture.data)
    return StoredPicture(name, picture.width, picture.height)


def load_record(folder: Path, game: str) -> Record:
    """Less the pictures that are gone. It only saves time, so a damaged one is an empty one."""
    try:
        values = json.loads(_record_path(folder, game).read_bytes())
        if values["format"] != _RECORD_FORMAT:
            return Record({}, set())
        made = {key: StoredPicture(*picture) for key, picture in values["made"].items()}
        present = {key: picture for key, picture in made.items() if (folder / picture.file).is_file()}
        return Record(present, set(map(Path, values["sources"])))
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return Record({}, set())


def save_record(folder: Path, game: str, record: Record) -> None:
    path = _record_path(folder, game)
    if record.made or record.sources:
        values = {"format": _RECORD_FORMAT, "made": record.made, "sources": sorted(map(str, record.sources))}
        _write(path, json.dumps(values).encode())
    else:
        with suppress(OSError):
            path.unlink()


def state(folder: Path, game: str) -> list[object]:
    """Changes when one of the game's pictures is deleted, or an image file that it names is touched."""
    record = load_record(folder, game)
    return [*sorted(record.made), *map(_size_and_date, sorted(record.sources))]


def _size_and_date(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def remove_unused(folder: Path, files: Collection[str], games: Collection[str]) -> None:
    """Keep these files and these games' records, and whatever is not Arbitre's."""
    unused = [path for path in folder.glob("*") if _OWN_FILE.fullmatch(path.name) and path.name not in files]
    unused += [path for path in (folder / _RECORDS).glob("*.json") if path.stem not in games]
    for path in unused:
        # Windows cannot remove a file that a server is sending: the next build will.
        with suppress(OSError):
            path.unlink()
    with suppress(OSError):
        (folder / _RECORDS).rmdir()
    with suppress(OSError):
        folder.rmdir()


def _record_path(folder: Path, game: str) -> Path:
    return folder / _RECORDS / f"{game}.json"


def _write(path: Path, data: bytes) -> None:
    """Two workers may write the same picture at once, so each has its own draft."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    try:
        if not path.is_file() or path.read_bytes() != data:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(data)
            draft.replace(path)
    except OSError as error:
        raise FolderError(f"{path.parent}: cannot store a picture: {error.strerror}") from error


class FolderError(ArbitreError):
    """The folder is at fault, and not the picture: the build stops."""
