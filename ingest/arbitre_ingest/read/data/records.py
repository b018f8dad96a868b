"""One object of a card list, as a record."""

import re
from collections.abc import Iterator
from dataclasses import replace

from arbitre_ingest.blocks import Block, markup_of
from arbitre_ingest.illustration import IMAGE_SUFFIXES, Illustration
from arbitre_ingest.provenance import Source
from arbitre_ingest.read.data.field_names import names_text, rank_of, role_of, spaced, words_of
from arbitre_ingest.read.data.prose import as_text, one_line, prose_blocks
from arbitre_ingest.read.data.shape import Shape
from arbitre_ingest.read.data.values import Fields, Value
from arbitre_ingest.read.decoding import tidy
from arbitre_kb.cards.fields import joined
from arbitre_kb.folding import plain

_ADDRESS = re.compile(
    r"(?:https?://|data:).*|[\w ./\\'’&(),!-]+\.(?:png|jpe?g|gif|webp|svg)"
    r"|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}",
    re.I,
)
_WEB_ADDRESS = re.compile(r"https?://[^\s/]+(?:/.{0,500})?", re.I)
_TECHNICAL_WORDS = {"id", "ids", "uuid", "url", "urls", "uri", "uris"}
_UNIQUENESS_MARKS = "•◆◇♦✦*<> "
_MAX_FACES = 8
_BACK_NAMES = (("back",), ("verso",))


def faces(entry: Fields) -> list[Fields]:
    """A card with its nested parts brought up. Each face that has a name of its own is a card."""
    nested = [name for name in entry if _is_face(name, entry[name])]
    if not 0 < sum(len(_objects(entry[name])) for name in nested) <= _MAX_FACES:
        return [entry]
    shared = Fields((pair for pair in entry.items() if pair[0] not in nested), entry.line)
    nested.sort(key=lambda name: words_of(name) in _BACK_NAMES)
    cards = [Fields(shared.items(), entry.line)]
    names: set[str] = set()
    for key in nested:
        for index, face in enumerate(_objects(entry[key])):
            name = next((face.text(k) for k in face if role_of(k) in ("name", "title")), "")
            if name and names and name not in names:
                cards.append(Fields(shared.items(), entry.line))
                cards[-1].update(face)
            elif not name or names:
                is_back = words_of(key) in _BACK_NAMES or index > 0
                for field, value in face.items():
                    if value and value != name:
                        is_taken = cards[-1].get(field, value) != value
                        cards[-1][f"{key} {field}" if is_back or is_taken else field] = value
            else:
                cards[-1].update(face)
            names |= {name} - {""}
    return cards


def record(entry: Fields, shape: Shape, key: str = "", default_type: str = "") -> Block | None:
    """`key` is the one that the card stands under in its file. None for a card without a name."""
    title_field = shape.title_field(entry)
    title = one_line(entry.text(title_field) or spaced(key))
    if not title:
        return None
    texts = shape.text_fields(entry)
    text = [block for name in texts for part in _strings(entry[name]) for block in prose_blocks(part)]
    text = _without_repeats(text) if len(texts) > 1 else text
    used = {title_field, *texts}
    fields = {
        tidy(name): printed
        for name, value in entry.items()
        if name not in used and (printed := field_text(name, value))
    }
    typed = [
        name for role in ("type", "group") for name in sorted(fields, key=rank_of) if role_of(name) == role
    ]
    if not any(name.lower() == "type" for name in fields) and (typed or default_type):
        fields = {"type": fields.pop(typed[0]) if typed else default_type, **fields}
    anchors = [key if title_field else "", *(entry.text(name) for name in entry if role_of(name) == "id")]
    addresses = [(name, value) for name in entry for value in _addresses(entry[name])[:1]]
    markup = replace(
        markup_of(text),
        anchors=tuple(dict.fromkeys(filter(None, map(tidy, anchors)))),
        fields=tuple(fields.items()),
        addresses=tuple((tidy(name), value) for name, value in addresses if _WEB_ADDRESS.fullmatch(value)),
        figures=tuple(Illustration(path=value) for _, value in addresses if _is_image_file(value)),
    )
    name = title.lstrip(_UNIQUENESS_MARKS) or title
    return Block("record", as_text(text, "\n"), title=name, source=Source(line=entry.line), markup=markup)


def field_text(name: str, value: Value) -> str:
    """A value on one line; empty for what only a program reads."""
    if (
        name.startswith("@")
        or role_of(name) == "technical"
        or _TECHNICAL_WORDS.intersection(words_of(name)[-1:])
    ):
        return ""
    if isinstance(value, str):
        return "" if value == "false" or is_address(value) else one_line(value)
    if isinstance(value, list):
        return joined([text for item in value if (text := field_text(name, item))])
    named = {key: text for key, item in value.items() if (text := field_text(key, item))}
    labels = [text for key, text in named.items() if role_of(key) == "name"]
    if labels and any(role_of(key) == "id" for key in value) and "text" not in map(role_of, named):
        return labels[0]
    return ", ".join(
        text if role_of(key) in ("name", "title", "text") or key == name else f"{tidy(key)} : {text}"
        for key, text in named.items()
    )


def is_address(value: Value) -> bool:
    """A web address, a picture's file or a database's id."""
    return isinstance(value, str) and bool(_ADDRESS.fullmatch(value[:300]))


def _addresses(value: Value) -> list[str]:
    """A picture may be given in several sizes, as a list or as an object."""
    values = [value] if isinstance(value, str) else value if isinstance(value, list) else list(value.values())
    texts = [each.strip() for each in values if isinstance(each, str)]
    return [text for text in texts if _WEB_ADDRESS.fullmatch(text) or _is_image_file(text)]


def _is_image_file(value: str) -> bool:
    return value.lower().endswith(IMAGE_SUFFIXES) and ":" not in value and not value.startswith("//")


def _is_face(name: str, value: Value) -> bool:
    if role_of(name) == "face":
        return bool(_objects(value))
    if (
        role_of(name)
        or not isinstance(value, Fields)
        or any(role_of(key) in ("name", "title") for key in value)
    ):
        return False
    return any(names_text(key) and role_of(key) is None for key in value)


def _without_repeats(blocks: list[Block]) -> list[Block]:
    """Databases give one text in several forms: with markup and without, whole and by ability."""
    first: dict[str, Block] = {}
    for block in blocks:
        first.setdefault(plain(as_text([block])), block)
    return list(first.values())


def _objects(value: Value) -> list[Fields]:
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, Fields)]


def _strings(value: Value) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)
    else:
        title = next((key for key in value if role_of(key) in ("name", "title")), None)
        rest = field_text("", Fields(pair for pair in value.items() if pair[0] != title))
        yield " : ".join(filter(None, (value.text(title), rest)))
