"""Word's automatic numbers, which the file does not hold: they are counted as Word counts them."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from lxml.etree import _Element

from arbitre_ingest.read.decoding import tidy
from arbitre_ingest.read.office.docx_styles import Properties, W, is_set, properties_of, value_of
from arbitre_ingest.read.styled.numerals import numeral, whole_number

_PLACEHOLDER = re.compile(r"%([1-9])")
_MAX_PATTERN_CHARACTERS = 100


@dataclass(frozen=True, slots=True)
class _Level:
    style: str = "decimal"
    pattern: str = ""
    start: int = 1
    paragraph_style: str = ""
    indent: int = 0
    is_legal: bool = False
    """It prints the levels above it in figures, whatever their own style."""
    restarts_after: int = 9
    """It starts again after each item of this many top levels."""


@dataclass(frozen=True, slots=True)
class _List:
    definition: str
    """Lists of one definition share their counters."""
    levels: dict[int, _Level]
    restarts: set[int]
    """The levels that start again when this list first uses them."""


class Marker(NamedTuple):
    number: str | None
    level: int
    indent: int


class Numbering:
    def __init__(self, root: _Element) -> None:
        definitions = {d.get(f"{W}abstractNumId", ""): d for d in root.iter(f"{W}abstractNum")}
        by_style = {value_of(definition, "styleLink"): key for key, definition in definitions.items()}
        links = {key: value_of(definition, "numStyleLink") for key, definition in definitions.items()}
        levels = {key: _levels(definition) for key, definition in definitions.items()}
        self._lists: dict[str, _List] = {}
        self._counters: dict[str, dict[int, int]] = {}
        for element in root.iter(f"{W}num"):
            key = value_of(element, "abstractNumId")
            key = by_style.get(links[key], key) if links.get(key) else key
            self._lists[element.get(f"{W}numId", "")] = _list(element, key, levels.get(key, {}))

    def next(self, properties: Properties, style_id: str) -> Marker | None:
        """Count a paragraph. None if it is in no list."""
        found = self._lists.get(identifier := properties.get("numId", "0"))
        if found is None or identifier == "0":
            return None
        linked = (depth for depth, level in found.levels.items() if level.paragraph_style == style_id)
        depth = whole_number(properties.get("ilvl"), next(linked, 0) if style_id else 0)
        if (level := found.levels.get(depth)) is None:
            return None
        counters = self._counters.setdefault(found.definition, {})
        if depth in found.restarts:
            found.restarts.remove(depth)
            counters.pop(depth, None)
        counters[depth] = counters.get(depth, level.start - 1) + 1
        for other, other_level in found.levels.items():
            if other < depth:
                counters.setdefault(other, other_level.start)
            elif depth < min(other, other_level.restarts_after):
                counters.pop(other, None)

        def printed(placeholder: re.Match[str]) -> str:
            place = int(placeholder[1]) - 1
            style = found.levels.get(place, level).style
            if style in ("none", "bullet"):
                return ""
            return numeral(counters.get(place, 1), "1" if level.is_legal else style)

        number = tidy(_PLACEHOLDER.sub(printed, level.pattern))
        is_number = level.style != "bullet" and any(map(str.isalnum, number))
        if level.style == "none" and not is_number:
            return None
        return Marker(number if is_number else None, depth + 1, level.indent)


def _list(element: _Element, definition: str, defined: dict[int, _Level]) -> _List:
    levels, restarts = dict(defined), set()
    for override in element.iter(f"{W}lvlOverride"):
        depth = whole_number(override.get(f"{W}ilvl"), 0)
        levels |= _levels(override)
        if (start := value_of(override, "startOverride")) and depth in levels:
            levels[depth] = replace(levels[depth], start=whole_number(start, 1))
            restarts.add(depth)
    return _List(definition, levels, restarts)


def _levels(parent: _Element) -> dict[int, _Level]:
    return {
        min(whole_number(level.get(f"{W}ilvl"), 0), 8): _Level(
            style=value_of(level, "numFmt") or "decimal",
            pattern=value_of(level, "lvlText")[:_MAX_PATTERN_CHARACTERS],
            start=whole_number(value_of(level, "start"), 1),
            paragraph_style=value_of(level, "pStyle"),
            indent=whole_number(properties_of(level.find(f"{W}pPr")).get("ind"), 0),
            is_legal=is_set(level, "isLgl"),
            restarts_after=whole_number(value_of(level, "lvlRestart"), 9),
        )
        for level in parent.iter(f"{W}lvl")
    }
