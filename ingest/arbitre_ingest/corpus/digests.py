"""A file's SHA-256, which is empty if the file cannot be opened."""

import hashlib
import time
from functools import lru_cache
from pathlib import Path

_CHUNK_BYTES = 1 << 16
_MIN_REMEMBERED_BYTES = 1_000_000
_CLOCK_GRAIN_SECONDS = 2
"""FAT's: within it, a file can change and keep its dates."""


def sha256(path: Path) -> str:
    try:
        if not path.is_file():
            return ""
        status = path.stat()
        is_settled = time.time() - max(status.st_mtime, status.st_ctime) > _CLOCK_GRAIN_SECONDS
        if status.st_size < _MIN_REMEMBERED_BYTES or not is_settled:
            return _digest(path)
        return _remembered_digest(
            path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        )
    except OSError:
        return ""


def _digest(path: Path) -> str:
    digest = hashlib.sha256()
    # `hashlib.file_digest` clears a buffer that is larger than most documents, for each one.
    with path.open("rb", buffering=0) as file:
        while chunk := file.read(_CHUNK_BYTES):
            digest.update(chunk)
    return digest.hexdigest()


@lru_cache(maxsize=4096)
def _remembered_digest(path: Path, _version: tuple[int, ...]) -> str:
    """A desk would otherwise read every book of the corpus again for each ruling."""
    return _digest(path)
