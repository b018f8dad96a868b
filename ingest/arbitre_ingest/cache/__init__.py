"""What was already worked out for this file? Results kept by its content and by Arbitre's version.

The cache can be deleted at any time. One that cannot be read or written only makes a build slower.
"""

import hashlib
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import arbitre_kb
from arbitre_ingest.cache import encoding
from arbitre_kb import cache as cache_folder

Value = TypeVar("Value")

_PART = "files"
_KEY_DIGITS = 24


@cache
def code_digest() -> str:
    """The version of everything that a build computes."""
    digest = hashlib.sha256()
    for package in (Path(__file__).parents[1], Path(arbitre_kb.__file__).parent):
        for folder, folders, names in os.walk(package):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            for name in sorted(names):
                digest.update(Path(folder, name).read_bytes())
    return digest.hexdigest()


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:_KEY_DIGITS]


def _prefix(sha256: str) -> str:
    return _digest((sha256, code_digest()))


@dataclass(frozen=True, slots=True)
class Cache:
    root: Path | None = None
    """None keeps nothing."""

    @classmethod
    def beside(cls, db: Path) -> "Cache":
        return cls(cache_folder.folder(db))

    def get(self, sha256: str, step: str, inputs: object, compute: Callable[[], Value]) -> Value:
        """What `compute` gives for the file of this digest. See `encoding` for what it may hold.

        `inputs` is all else that the result depends on, and counts by its `repr`. Each step keeps its last
        result for a file, and no other.
        """
        if not self.root or not sha256:
            return compute()
        name, key = f"{_prefix(sha256)}.{_digest(step)}", _digest(inputs).encode()
        with suppress(OSError, encoding.UnreadableError):
            path = self.root / _PART / name
            if path.is_file() and (stored := path.read_bytes()).startswith(key):
                return cast(Value, encoding.decode(stored[len(key) :]))
        value = compute()
        cache_folder.write(self.root, _PART, name, key + encoding.encode(value))
        return value

    def keep_only(self, sha256s: Collection[str]) -> None:
        """Forget every other file, and what other versions of Arbitre left."""
        if self.root:
            cache_folder.sweep(self.root, _PART, frozenset(map(_prefix, sha256s)))


NO_CACHE = Cache()
