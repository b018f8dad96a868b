"""What a file's named properties say of the document."""

import re
from collections.abc import Iterable

from arbitre_ingest.read.data.field_names import language_of, words_of
from arbitre_ingest.read.decoding import tidy
from arbitre_kb.model import AUTHORITY

_NAMES = {
    "title": ("title", "titre", "name", "nom"),
    "kind": ("kind", "type", "category", "nature"),
    "edition": ("edition", "version"),
    "date": ("date", "dcdate", "dctermsissued", "articlepublishedtime", "datepublished", "miseajour"),
    "language": ("language", "langue", "lang", "locale"),
    "notice": ("notice", "avertissement"),
}
_KEYS = {name: key for key, names in _NAMES.items() for name in names}
_ISO_DATE = re.compile(r"\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?(?=$|[T ])")
_PLACEHOLDER_TITLE = re.compile(
    r"(?:untitled|sans titre|document sans (?:titre|nom)|(?:word )?document|classeur|feuil(?:le)?|sheet"
    r"|index)(?: document| ?\d+)?|microsoft word - .*|.*\.(?:docx?|odt|html?|xlsx?)",
    re.I,
)
_MAX_VALUE_CHARACTERS = 300


def stated(properties: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The first usable value of each key of `Reading.metadata`."""
    metadata: dict[str, str] = {}
    for name, text in properties:
        key = _key(name)
        if key and len(text) <= _MAX_VALUE_CHARACTERS and (value := _usable(key, tidy(text))):
            metadata.setdefault(key, value)
    return metadata


def is_placeholder(title: str) -> bool:
    return bool(_PLACEHOLDER_TITLE.fullmatch(title))


def _usable(key: str, value: str) -> str | None:
    match key:
        case "title":
            return None if is_placeholder(value) else value
        case "kind":
            return value.lower() if value.lower() in AUTHORITY else None
        case "date":
            return date[0] if (date := _ISO_DATE.match(value)) else None
        case "language":
            return code if (code := language_of(value)) in ("fr", "en") else None
    return value


def _key(name: str) -> str | None:
    return _KEYS.get("".join(words_of(name))) if len(name) < _MAX_VALUE_CHARACTERS else None
