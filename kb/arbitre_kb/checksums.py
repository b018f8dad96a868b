"""Checksums on private rows. SQLite has none, and would hand back a damaged value as it finds it."""

from collections.abc import Iterable, Sequence
from typing import Any
from zlib import crc32


class DecodingError(Exception):
    """A stored value is not the one that was written."""


def checksum(values: Iterable[object]) -> int:
    total = 0
    for value in values:
        total = crc32(value if isinstance(value, bytes) else str(value).encode(), total + 1)
    return total


def with_checksum(values: Sequence[Any]) -> tuple[Any, ...]:
    return (*values, checksum(values))


def verified(row: Sequence[Any] | None, table: str) -> Sequence[Any]:
    """The values of a row that `with_checksum` made."""
    if row is None:
        raise DecodingError(f"a row of {table} is missing")
    values = row[:-1]
    if checksum(values) != row[-1]:
        raise DecodingError(f"wrong checksum in {table}")
    return values
