"""What a list of like objects, or the rows of a sheet, are: cards, rules or questions."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from arbitre_ingest.read.data.field_names import FieldRole, names_text, rank_of, role_of, stem_of, words_of
from arbitre_ingest.read.data.values import Fields, Value

_SAMPLE_ENTRIES = 500
_MAX_TITLE_FIELDS = 5
_MAX_NAME_CHARACTERS = 60
_MIN_TEXT_CHARACTERS = 25
_MIN_QUESTION_CHARACTERS = 10
_MAX_CARD_CHARACTERS = 1200
_NAME_WORDS = {"nom", "name", "titre", "title", "intitule"}
_CODE = re.compile(r"[a-z\d]+(?:[-_][a-z\d]+)+|[A-Za-z]{0,4}[-_ ]?\d[\w.-]*|\S*[/\\]\S*|\S+\.\w{3,4}")
_LETTERS = re.compile(r"[^\W\d_]{2}")


@dataclass(frozen=True, slots=True)
class Shape:
    """Which fields do what. The likeliest of the `titles` comes first."""

    titles: tuple[str, ...] = ()
    texts: frozenset[str] = frozenset()
    are_cards: bool = False
    is_guessed: bool = False
    """No field's name said that it holds the titles."""

    def text_fields(self, entry: Fields) -> list[str]:
        """A translated printing comes with the original's text beside it."""
        filled = [name for name in entry if name in self.texts and entry[name]]
        return [name for name in filled if words_of(name)[:1] == ("printed",)] or filled

    def title_field(self, entry: Fields) -> str | None:
        return next((name for name in self.titles if entry.text(name)), None)


def shape_of(entries: Sequence[Fields], hint: FieldRole | None = None, keyed: bool = False) -> Shape:
    """`hint` is the role of the name that the list stands under. Keys can name `keyed` entries."""
    sample = entries[:: len(entries) // _SAMPLE_ENTRIES + 1]
    columns: dict[str, list[Value]] = {}
    for entry in sample:
        for name, value in entry.items():
            if value:
                columns.setdefault(name, []).append(value)
    roles = {name: role_of(name) for name in columns}
    if {"question", "answer"} <= set(roles.values()) or any(
        _are_asked(*column) for column in columns.items()
    ):
        return Shape()
    titles = [name for role in ("name", "title", "term") for name in _named(columns, role)]
    titles = [name for name in titles if _are_names(columns[name])][:_MAX_TITLE_FIELDS]
    titles = titles or [n for n in columns if _NAME_WORDS & set(words_of(n)) and _are_names(columns[n])][:1]
    is_numbered_rules = not titles and _are_rules(columns, roles, hint)
    is_guessed = not (titles or keyed or is_numbered_rules) and len(sample) > 1 and len(columns) > 1
    if is_guessed:
        titles = [name for name in columns if _could_be_titles(name, columns[name], len(sample))][:1]
    texts = frozenset(_texts({name: values for name, values in columns.items() if name not in titles}))
    others = [name for name in columns if name not in titles and name not in texts]
    are_cards = bool(titles or keyed) and _are_cards(sample, titles, others, hint)
    if hint != "cards" and any(_mean_length(columns[name]) > _MAX_CARD_CHARACTERS for name in texts):
        are_cards = are_cards and "trait" in roles.values()
    if is_guessed and titles:
        are_cards = hint != "rules" and bool(texts or len(others) > 1) and not any(map(has_parts, sample))
        titles = titles if are_cards or texts else []
    return Shape(tuple(titles), texts, are_cards, is_guessed and bool(titles))


def has_parts(entry: Fields) -> bool:
    """Whether an object holds sections or cards, as no card does."""
    return any(
        role_of(name) in ("rules", "cards", "table") and _holds_objects(value)
        for name, value in entry.items()
    )


def _holds_objects(value: Value) -> bool:
    items = value.values() if isinstance(value, Fields) else value
    return not isinstance(value, str) and any(isinstance(item, Fields) for item in items)


def _named(columns: dict[str, list[Value]], role: FieldRole) -> list[str]:
    return sorted((name for name in columns if role_of(name) == role), key=rank_of)


def _mean_length(values: list[Value]) -> float:
    strings = (item for value in values for item in (value if isinstance(value, list) else [value]))
    lengths = [len(item) for item in strings if isinstance(item, str)]
    return sum(lengths) / len(lengths) if lengths else 0


def _are_asked(name: str, values: list[Value]) -> bool:
    """One letter alone may as well head a column of figures."""
    if role_of(name) == "question":
        return _mean_length(values) > _MIN_QUESTION_CHARACTERS
    return role_of(name) == "answer" and len(name) > 1


def _are_names(values: list[Value]) -> bool:
    return any(isinstance(value, str) and _LETTERS.search(value) for value in values)


def _are_rules(
    columns: dict[str, list[Value]], roles: dict[str, FieldRole | None], hint: FieldRole | None
) -> bool:
    """Texts with nothing but a number, an id, a page or a section beside them."""
    plain_roles = {"text", "number", "id", "page", "group", "rules", "technical"}
    has_text = "text" in roles.values()
    return has_text and (hint == "rules" or all(roles[name] in plain_roles for name in columns))


def _could_be_titles(name: str, values: list[Value], count: int) -> bool:
    if role_of(name) not in (None, "text", "group") or len(values) < 0.8 * count:
        return False
    names = {
        value
        for value in values
        if isinstance(value, str)
        and len(value) <= _MAX_NAME_CHARACTERS
        and _LETTERS.search(value)
        and not value[0].isdigit()
        and not value.endswith(".")
        and not _CODE.fullmatch(value)
    }
    return len(names) >= 0.7 * len(values)


def _texts(columns: dict[str, list[Value]]) -> list[str]:
    def is_text(name: str) -> bool:
        length = _mean_length(columns[name])
        if role_of(name) == "text":
            return length > 3 or _holds_objects(columns[name]) or any(map(_holds_objects, columns[name]))
        if role_of(name) == "rules":
            return length >= _MIN_TEXT_CHARACTERS
        return names_text(name) and length >= _MIN_TEXT_CHARACTERS

    if texts := list(filter(is_text, columns)):
        return texts
    if any(role_of(name) == "change" for name in columns):
        return []
    lengths = {
        name: _mean_length(values)
        for name, values in columns.items()
        if role_of(name) in (None, "trait")
        and any(isinstance(value, str) and " " in value for value in values)
    }
    longest = max(lengths, key=lengths.__getitem__, default=None)
    if longest is None or lengths[longest] < _MIN_TEXT_CHARACTERS:
        return []
    return [name for name in lengths if stem_of(name) == stem_of(longest)]


def _are_cards(
    sample: Sequence[Fields], titles: list[str], others: list[str], hint: FieldRole | None
) -> bool:
    if any(map(has_parts, sample)) or any(role_of(name) == "change" for name in others):
        return False
    if hint == "cards":
        return True
    title_role = role_of(titles[0]) if titles else None
    if title_role == "term":
        return False
    counts = Counter(name for entry in sample for name in entry if entry[name])
    common = [name for name in others if counts[name] * 2 >= len(sample)]
    types = {entry.text(name) for entry in sample for name in entry if role_of(name) == "type"}
    if types and all(role_of(kind) in ("text", "group", "rules", "title") for kind in types):
        return False
    traits = sum(role_of(name) in ("trait", "flavour") for name in others)
    if hint == "rules":
        return traits > 1
    if traits or title_role == "name" or (titles and title_role is None):
        return True
    flat = [
        name
        for name in common
        if role_of(name) in (None, "type") and not _holds_objects(sample[0].get(name, ""))
    ]
    short = [
        name
        for name in flat
        if _mean_length([entry.get(name, "") for entry in sample]) < _MIN_TEXT_CHARACTERS
    ]
    return len(short) > 1 or any(role_of(name) == "type" for name in short)
