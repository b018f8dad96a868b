"""The forms that one value of a data file takes: keyed objects, a table, a label, a number."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.labels import is_title_like
from arbitre_ingest.french.sentences import dangles
from arbitre_ingest.illustration import IMAGE_SUFFIXES, Illustration
from arbitre_ingest.read.data.field_names import role_of, spaced, words_of
from arbitre_ingest.read.data.prose import one_line
from arbitre_ingest.read.data.records import field_text, is_address
from arbitre_ingest.read.data.shape import has_parts
from arbitre_ingest.read.data.values import Fields, Value
from arbitre_ingest.read.decoding import tidy
from arbitre_ingest.read.styled.pictures import image_at
from arbitre_kb.folding import plain

_IDENTIFIER = re.compile(r"[a-z][a-z\d_-]*")
WRAPPERS = {
    "data",
    "donnees",
    "results",
    "records",
    "list",
    "liste",
    "items",
    "entries",
    "document",
    "root",
    "blocks",
    "blocs",
}
_HEADING_TYPE = re.compile(r"heading|header|title|titre|h([1-6])")
_PICTURE_WORDS = {
    word + plural
    for word in ("picture", "image", "img", "figure", "illustration", "schema", "diagram", "photo")
    for plural in ("", "s")
}  # fmt: skip
_CAPTIONS = {"alt", "caption", "legende", "title", "titre", "description", "text", "texte"}
_RANKS = frozenset("123456")
_NAME = re.compile(r"\w[^\n<#:]*(?<![.?!])")
_MAX_SHORT_VALUE_CHARACTERS = 30
_MAX_NAME_CHARACTERS = 60


def keyed_entries(fields: Fields) -> list[tuple[str, Fields]]:
    """Like objects that stand under their names or codes; empty if these are not."""
    entries = [
        (key, item)
        for key, value in fields.items()
        if isinstance(item := value[0] if isinstance(value, list) and len(value) == 1 else value, Fields)
    ]
    if len(entries) < len(fields) or any(
        role_of(key) in ("rules", "cards") or key in WRAPPERS for key in fields
    ):
        return []
    if any(isinstance(value, list) for value in fields.values()) and not all(
        key in entry.values() for key, entry in entries
    ):
        return []
    names = Counter(name for _, entry in entries for name in entry)
    is_described = all(has_parts(entry) or any(map(role_of, entry)) for _, entry in entries)
    return (
        entries
        if is_described or (len(entries) > 1 and max(names.values(), default=0) == len(entries))
        else []
    )


def heading_rank(entry: Fields) -> int:
    """In a flat list of typed blocks, the rank from 1 of one that is a heading; else 0."""
    found = _HEADING_TYPE.fullmatch(entry.text("type"))
    if not found or sum(name not in ("type", "level", "id") for name in entry) != 1:
        return 0
    rank = found[1] or entry.text("level")
    return int(rank) if rank in _RANKS else 1


def is_chapter(text: str, entry: Fields) -> bool:
    """A few words that are no sentence, above rules of their own."""
    words = one_line(text)
    return (
        has_parts(entry)
        and "\n" not in text
        and is_title_like(words)
        and not dangles(words)
        and words[-1] != ":"
    )


def figures_in(name: str, value: Value) -> list[Illustration]:
    """The images under a name such as `pictures`: addresses, or objects with an address and a caption."""
    if not _PICTURE_WORDS.intersection(words_of(name)):
        return []
    figures = []
    for item in value if isinstance(value, list) else [value]:
        texts = [
            each for each in (item.values() if isinstance(item, Fields) else [item]) if isinstance(each, str)
        ]
        address = next(
            (text for text in texts if text.lower().endswith(IMAGE_SUFFIXES) or is_address(text)), ""
        )
        if not (image := image_at(address)):
            return []
        captions = (
            (item.text(key) for key in item if plain(key) in _CAPTIONS) if isinstance(item, Fields) else ()
        )
        figures.append(replace(image, name=one_line(max(captions, key=len, default=""))))
    return figures


def is_number(entry: Fields, name: str | None) -> bool:
    text = entry.text(name)
    return 0 < len(text) < 12 and (any(map(str.isdigit, text)) or len(text) < 4) and " " not in text


def is_row(value: Value) -> bool:
    return isinstance(value, list) and all(isinstance(cell, str) for cell in value)


def headed_rows(rows: list[Value]) -> list[Fields]:
    """Lists of cells under a first list of field names, as objects; empty for any other list."""
    header = rows[0] if len(rows) > 1 and all(map(is_row, rows)) else []
    names = [name for name in header if isinstance(name, str)]
    if not {"name", "question"} & set(map(role_of, names)) or sum(map(bool, map(role_of, names))) < 2:
        return []
    if any(len(row) > len(names) for row in rows):
        return []
    return [Fields(zip(names, row, strict=False)) for row in rows[1:]]


def are_names(values: list[Value]) -> bool:
    """A list of short lines that are no sentences."""
    return len(values) > 1 and all(
        isinstance(value, str) and len(value) <= _MAX_NAME_CHARACTERS and _NAME.fullmatch(value)
        for value in values
    )


def is_short(value: Value, nested: bool) -> bool:
    """A few words, or a list of them. Beside a rule's text, an object of them counts too."""
    if isinstance(value, Fields):
        return nested and all(is_short(item, nested) for item in value.values())
    items = value if isinstance(value, list) else [value]
    return all(isinstance(i, str) and len(i) <= _MAX_SHORT_VALUE_CHARACTERS and i[-1:] != "." for i in items)


def is_for_programs(name: str, entry: Fields) -> bool:
    """Beside a rule's text: its tags, its type as a node, or the same text again in HTML."""
    value = entry[name]
    if isinstance(value, list):
        return all(map(_is_code, value))
    return name == "html" or (_is_code(value) and ("_" in value or role_of(name) in ("type", "language")))


def _is_code(value: Value) -> bool:
    return isinstance(value, str) and bool(_IDENTIFIER.fullmatch(value))


def _cell_text(cell: Value) -> str:
    if isinstance(cell, Fields):
        cell = Fields(pair for pair in cell.items() if role_of(pair[0]) == "text" or not _is_code(pair[1]))
    return field_text("", cell)


def as_title(key: str) -> str:
    title = tidy(spaced(key))
    return title.upper() if title == "faq" else title[:1].upper() + title[1:]


def table_of(rows: list[Value]) -> Iterator[Block]:
    """Each row is a list of cells, an object that wraps one, or an object whose keys are the header."""
    for index, row in enumerate(rows):
        if isinstance(row, Fields) and len(row) == 1 and isinstance(inner := next(iter(row.values())), list):
            row = inner
        if isinstance(row, Fields) and not index:
            yield Block("header", cells=tuple(map(tidy, row)))
        cells = row.values() if isinstance(row, Fields) else row if isinstance(row, list) else [row]
        if any(texts := tuple(map(_cell_text, cells))):
            yield Block("row", cells=texts)
