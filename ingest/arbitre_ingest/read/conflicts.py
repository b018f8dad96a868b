"""Reading both sides of a git conflict that nobody resolved: each holds something that a person wrote."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

MERGED_SUFFIXES = (".md", ".markdown", ".txt", ".jsonl", ".toml")

_OPENING = "<<<<<<<"
_MARKER = re.compile(r"([<|>])\1{6}(?: .*)?|={7}")
_NEXT_PART = {("both", "<"): "ours", ("ours", "|"): "base", ("ours", "="): "theirs", ("base", "="): "theirs"}
_BEFORE_HEADING = re.compile(r"^(?=#{1,6} )", re.MULTILINE)
_RULING_LINK = "](rule:"


class _Line(NamedTuple):
    text: str
    part: str
    """`both`, `ours`, `base`, `theirs` or `marker`."""


def _lines(text: str) -> Iterator[_Line]:
    """An opening marker that is never closed is text."""
    part, conflict = "both", list[_Line]()
    for line in text.split("\n"):
        sign = line[0] if _MARKER.fullmatch(line) else ""
        if (part, sign) in _NEXT_PART:
            part = _NEXT_PART[part, sign]
            conflict.append(_Line(line, "marker"))
        elif (part, sign) == ("theirs", ">"):
            yield from (*conflict, _Line(line, "marker"))
            part, conflict = "both", []
        elif part == "both":
            yield _Line(line, part)
        else:
            conflict.append(_Line(line, part))
    yield from (_Line(line.text, "both") for line in conflict)


def first_conflict(data: bytes) -> int | None:
    """Its line."""
    text = data.decode("latin-1").replace("\r\n", "\n") if _OPENING.encode() in data else ""
    return next((number for number, line in enumerate(_lines(text), 1) if line.part == "marker"), None)


def both_sides(text: str, suffix: str) -> str:
    """Git keeps the lines that both sides share out of a conflict, so entries and tables are merged whole."""
    lines = list(_lines(text)) if _OPENING in text and suffix in MERGED_SUFFIXES else []
    if all(line.part == "both" for line in lines):
        return text
    ours, theirs = (
        "\n".join(line.text for line in lines if line.part in ("both", side)) for side in ("ours", "theirs")
    )
    if suffix == ".toml":
        return _merged_toml(ours, theirs)
    if suffix == ".md" and _RULING_LINK in text:
        known = {section.strip() for section in _BEFORE_HEADING.split(ours)}
        others = (section.strip() for section in _BEFORE_HEADING.split(theirs)[1:])
        return "\n\n".join([ours.rstrip(), *(each for each in others if each not in known)]) + "\n"
    return "\n".join("" if line.part in ("marker", "base") else line.text for line in lines)


def _merged_toml(ours: str, theirs: str) -> str:
    import tomlkit  # slow to import

    try:
        merged = tomlkit.parse(ours)
        _add(merged, tomlkit.parse(theirs))
    except tomlkit.exceptions.TOMLKitError:
        return ours
    return tomlkit.dumps(merged)


def _add(ours: Any, theirs: Any) -> None:
    """What only their side has. Where both give a value, ours stays."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key, value in theirs.items():
            if key in ours:
                _add(ours[key], value)
            else:
                ours[key] = value
    elif isinstance(ours, list) and isinstance(theirs, list):
        for value in theirs:
            same = next((each for each in ours if _identity(each) == _identity(value)), None)
            if same is None:
                ours.append(value)
            else:
                _add(same, value)


def _identity(value: Any) -> object:
    return (isinstance(value, dict) and (value.get("file") or value.get("id"))) or value
