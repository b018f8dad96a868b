"""Data in several languages, brought down to one: French if it is there, else English."""

from arbitre_ingest.read.data.field_names import language_of, role_of, split_language
from arbitre_ingest.read.data.values import Fields, Value

_PREFERRED = ("fr", "", "en")
"""A field whose language is not marked comes after a French one."""
ALIASES = "alias"


def localised(value: Value) -> Value:
    """The English name of a thing named in French stays, as its `alias` field."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return [localised(item) for item in value]
    if versions := _versions(value):
        return localised(_best(versions))
    by_name: dict[str, dict[str, Value]] = {}
    for key, item in value.items():
        if role_of(key) == "translations":
            for language, translation in _translations(item).items():
                for name, text in translation.items():
                    by_name.setdefault(name, {}).setdefault(language, text)
        elif language_of(key) in ("fr", "en") and isinstance(item, Fields):
            for name, text in item.items():
                by_name.setdefault(name, {}).setdefault(language_of(key) or "", text)
        else:
            name, language = split_language(key)
            by_name.setdefault(name, {}).update(_versions(item) or {language: item})
    fields = Fields(((name, localised(_best(each))) for name, each in by_name.items()), value.line)
    for name, each in by_name.items():
        other = each.get("en") or each.get("")
        if isinstance(other, str) and other and other != fields[name] and role_of(name) in ("name", "title"):
            fields.setdefault(ALIASES, other)
    return fields


def _versions(value: Value) -> dict[str, Value]:
    """`{"fr": ..., "en": ...}`, by language code. Empty for any other value."""
    if not isinstance(value, Fields) or not any(language_of(key) in ("fr", "en") for key in value):
        return {}
    if not all(
        language_of(key) or (len(key) in (2, 5) and key[2:3] in "-_" and key != "id") for key in value
    ):
        return {}
    versions = {language_of(key) or key: item for key, item in value.items()}
    french, english = versions.get("fr"), versions.get("en")
    is_one_thing = isinstance(french, Fields) and any(role_of(key) == "name" for key in french)
    return {} if is_one_thing and isinstance(english, Fields) else versions


def _translations(value: Value) -> dict[str, Fields]:
    if isinstance(value, Fields):
        return {language_of(key) or key: item for key, item in value.items() if isinstance(item, Fields)}
    labelled = (
        (item.text(key), item, key)
        for item in (value if isinstance(value, list) else [])
        if isinstance(item, Fields)
        for key in item
        if role_of(key) == "language"
    )
    return {
        language_of(language) or language: Fields(pair for pair in item.items() if pair[0] != key)
        for language, item, key in labelled
    }


def _best(versions: dict[str, Value]) -> Value:
    return next(filter(None, (*map(versions.get, _PREFERRED), *versions.values())), "")
