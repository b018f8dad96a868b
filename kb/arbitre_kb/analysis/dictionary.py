"""simplemma's dictionaries of word forms.

Unpacking them takes longer than all the rest of a small rebuild, so a build keeps a sorted copy in its
cache, which is searched as it is.
"""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from zlib import crc32

from arbitre_kb import cache as cache_folder

_PART = "dictionaries"
_FORMS_PER_BLOCK = 128
_cache_root: Path | None = None

Lookup = Callable[[str], str | None]


def keep_copies_in(root: Path | None) -> None:
    global _cache_root
    _cache_root = root


def lemma(form: str, language: str) -> str | None:
    return _lookup(language)(form)


def is_known(word: str, language: str) -> bool:
    """With or without a capital."""
    word = unicodedata.normalize("NFC", word).replace("’", "'")
    recased = word.lower() if word[:1].isupper() else word.capitalize()
    return any(lemma(form, language) is not None for form in (word, recased))


@cache
def _lookup(language: str) -> Lookup:
    name = f"{_version()}.{language}"
    if _cache_root and (copy := _cache_root / _PART / name).is_file():
        with suppress(OSError):
            checksum, _, packed = copy.read_bytes().partition(b" ")
            if checksum == b"%d" % crc32(packed):
                return _searching(packed.split(b"\0"))
    from simplemma.strategies import DEFAULT_DICTIONARY_FACTORY  # slow to import

    forms = DEFAULT_DICTIONARY_FACTORY.get_dictionary(language)
    if _cache_root:
        lines = sorted(f"\n{form}\t{lemma}".encode() for form, lemma in forms.items())
        starts = range(0, len(lines), _FORMS_PER_BLOCK)
        packed = b"\0".join(b"".join(lines[start : start + _FORMS_PER_BLOCK]) for start in starts)
        cache_folder.sweep(_cache_root, _PART, frozenset([_version()]))
        cache_folder.write(_cache_root, _PART, name, b"%d %b" % (crc32(packed), packed))
    return forms.get


def _searching(blocks: list[bytes]) -> Lookup:
    def lookup(form: str) -> str | None:
        start = f"\n{form}\t".encode(errors="replace")
        block = blocks[bisect_right(blocks, start + b"\xff") - 1]
        _, found, rest = block.partition(start)
        return rest.partition(b"\n")[0].decode(errors="replace") if found else None

    return lookup


def _version() -> str:
    """Of the installed package, without importing it."""
    spec = find_spec("simplemma")
    assert spec and spec.origin
    return str(Path(spec.origin).stat().st_mtime_ns)
