"""Replacing a file so that a crash or a full disk leaves the old one or the new one, never a mix."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arbitre_kb.errors import ArbitreError
from arbitre_kb.renaming import draft_of, rename_over


def flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Lend a draft that takes the place of `path` if all goes well. The caller holds a lock."""
    path = path.resolve()
    draft = draft_of(path)
    try:
        draft.unlink(missing_ok=True)
        yield draft
        flush(draft)
        if path.exists():
            shutil.copymode(path, draft)
        rename_over(draft, path)
    except OSError as error:
        raise ArbitreError(f"{path}: left as it was: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)
