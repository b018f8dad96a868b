"""The YAML or TOML block that may open a Markdown file."""

import re

from arbitre_kb.folding import plain

_FRONT_MATTER = re.compile(
    r"\A(?:---|\+\+\+)[ \t]*\n((?:[\w#].*\n)(?:.*\n){0,500}?)(?:---|\.\.\.|\+\+\+)[ \t]*(?:\n|\Z)"
)
_ENTRY = re.compile(r"^([\w-]+) ?(?::(?: |$)|= ?)(.*(?:\n[ \t].*)*)", re.MULTILINE)
_KEYS = {key: key for key in ("title", "kind", "edition", "date", "language", "notice")} | {
    "titre": "title",
    "version": "edition",
    "lang": "language",
    "langue": "language",
}
_NEEDS_YAML = re.compile(r"""^["'|>\[{&*!]| #|\n""")
_MAX_VALUE_CHARACTERS = 2000


def split_front_matter(text: str) -> tuple[dict[str, str], str]:
    """The metadata, and the text with blank lines in the front matter's place."""
    found = _FRONT_MATTER.match(text)
    entries = _ENTRY.findall(found[1]) if found else []
    if not found or not entries:
        return {}, text
    values = {_KEYS[plain(key)]: _scalar(value.strip()) for key, value in entries if plain(key) in _KEYS}
    blank = "\n" * found[0].count("\n")
    return {key: value for key, value in values.items() if value}, blank + text[found.end() :]


def _scalar(value: str) -> str:
    """Each value is read alone, as a title with an unquoted colon would spoil the whole block."""
    value = value[:_MAX_VALUE_CHARACTERS]
    if not _NEEDS_YAML.search(value):
        return value
    if value.startswith(("[", "{")):
        return ""
    import yaml

    try:
        loaded = yaml.load(f"value: {value}", yaml.BaseLoader)["value"]
    except (yaml.YAMLError, RecursionError):
        return value
    return loaded.strip() if isinstance(loaded, str) else value
