"""Values as JSON, and back.

A cache may have come with someone else's folder, so it is not pickled: decoding calls no constructor, and
makes only plain values, containers, and Arbitre's own dataclasses and named tuples.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from importlib import import_module
from typing import Any
from zlib import crc32

_OWN_MODULES = ("arbitre_ingest.", "arbitre_kb.")
_PLAIN = frozenset([str, int, float, bool, type(None)])
_CONTAINERS: dict[str, Callable[[Any], Any]] = {each.__name__: each for each in (tuple, set, frozenset, dict)}
_CHECKSUM_DIGITS = 8


class UnreadableError(Exception):
    """Damaged, or not written by `encode`."""


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    if kind.__module__.startswith(_OWN_MODULES):
        if is_dataclass(kind):
            return tuple(field.name for field in fields(kind))
        if issubclass(kind, tuple):
            return tuple(kind._fields)  # type: ignore[attr-defined]
    raise TypeError(f"a {kind.__qualname__} cannot be cached")


@cache
def _tag(kind: type) -> str:
    return f"{kind.__module__}:{kind.__name__}"


def encode(value: object) -> bytes:
    """Anything but a list or a plain value becomes `{kind: items}`; the second time, `{"same": rank}`."""
    blobs: dict[bytes, int] = {}
    met: dict[int, dict[str, int]] = {}

    def items(values: Any) -> list[Any]:
        return [each if type(each) in _PLAIN else met.get(id(each)) or tagged(each) for each in values]

    def tagged(value: Any) -> Any:
        kind: type = type(value)
        if kind is list:
            return items(value)
        if kind is bytes:
            return {"bytes": blobs.setdefault(value, len(blobs))}
        if kind in (tuple, set, frozenset, dict):
            tag, values = kind.__name__, map(list, value.items()) if kind is dict else value
        else:
            tag, values = _tag(kind), [getattr(value, name) for name in _field_names(kind)]
        encoded = {tag: items(values)}
        met[id(value)] = {"same": len(met)}
        return encoded

    tree = json.dumps(items([value]), separators=(",", ":")).encode()
    body = b"\n".join([tree, *map(b64encode, blobs)])
    return _checksum(body) + body


def _checksum(body: bytes) -> bytes:
    return f"{crc32(body):0{_CHECKSUM_DIGITS}x}".encode()


@cache
def _maker(tag: str) -> Callable[[list[Any]], Any]:
    if tag in _CONTAINERS:
        return _CONTAINERS[tag]
    module, _, name = tag.partition(":")
    if not module.startswith(_OWN_MODULES):
        raise TypeError(tag)
    kind = getattr(import_module(module), name)
    names = _field_names(kind)
    if issubclass(kind, tuple):
        return lambda values: tuple.__new__(kind, values)

    def make(values: list[Any]) -> Any:
        made = object.__new__(kind)
        for field, value in zip(names, values, strict=True):
            object.__setattr__(made, field, value)
        return made

    return make


def decode(stored: bytes) -> object:
    body = stored[_CHECKSUM_DIGITS:]
    if not stored.startswith(_checksum(body)):
        raise UnreadableError
    tree, *lines = body.split(b"\n")
    made: list[Any] = []

    def untagged(pairs: list[tuple[str, Any]]) -> Any:
        [(tag, items)] = pairs
        if tag in ("bytes", "same"):
            return blobs[items] if tag == "bytes" else made[items]
        made.append(_maker(tag)(items))
        return made[-1]

    try:
        blobs = list(map(b64decode, lines))
        [value] = json.loads(tree, object_pairs_hook=untagged)
    except (ValueError, TypeError, LookupError, AttributeError, ImportError, RecursionError) as error:
        raise UnreadableError from error
    return value
