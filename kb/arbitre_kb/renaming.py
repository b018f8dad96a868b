"""Renaming a draft over its file. Windows refuses for as long as any program has that file open."""

import errno
import time
from pathlib import Path

PATIENCE_SECONDS = 20.0
_SECONDS_BETWEEN_TRIES = 0.02


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name}.draft")


def rename_over(draft: Path, path: Path) -> None:
    """Waits for readers to close the file, which Arbitre's own do as soon as they can: see `pool.py`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            draft.replace(path)
            return
        except PermissionError as error:
            if time.monotonic() > deadline:
                cause = "it is read-only, or another program has it open. Close that program, and try again"
                raise PermissionError(errno.EACCES, cause, str(path)) from error
            time.sleep(_SECONDS_BETWEEN_TRIES)
