"""The folder beside a database for what can be made again. It can be deleted at any time."""

import os
from contextlib import suppress
from pathlib import Path

_MARKERS = {".gitignore": "*\n", "CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n"}
"""They keep the folder out of git and of backups."""


def folder(db: Path) -> Path:
    return db.with_name(f".{db.name}.cache")


def create(root: Path, part: str) -> Path:
    """One part of a cache folder. Only its owner may read it: it holds text that the site withholds."""
    root.mkdir(mode=0o700, exist_ok=True)
    if root.is_symlink() or (root / part).is_symlink():
        raise NotADirectoryError(root / part)  # what is written or swept there could be anywhere
    for name, text in _MARKERS.items():
        if not (root / name).is_symlink() and not (root / name).exists():
            (root / name).write_text(text, encoding="utf-8")
    (root / part).mkdir(exist_ok=True)
    return root / part


def write(root: Path, part: str, name: str, data: bytes) -> None:
    """Whole or not at all, and in silence: a cache that cannot be written only costs time."""
    with suppress(OSError):
        draft = create(root, part) / f"{name}.{os.urandom(8).hex()}"
        try:
            draft.write_bytes(data)
            draft.replace(draft.with_name(name))
        finally:
            draft.unlink(missing_ok=True)


def sweep(root: Path, part: str, kept: frozenset[str] = frozenset()) -> None:
    """Delete the files of that part, but those whose name up to its first dot is kept."""
    if root.is_symlink() or (root / part).is_symlink():
        return
    for path in (root / part).glob("*"):
        if path.name.partition(".")[0] not in kept:
            with suppress(OSError):  # Windows keeps a file that is open; the next sweep takes it
                path.unlink()
