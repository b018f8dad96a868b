"""OpenDocument's styles, and the numbers that its lists and headings print."""

import re
from dataclasses import dataclass

from lxml.etree import _Element

from arbitre_ingest.read import limits
from arbitre_ingest.read.decoding import tidy
from arbitre_ingest.read.elements import local_name
from arbitre_ingest.read.styled.numerals import numeral, whole_number
from arbitre_ingest.read.web.css import Declarations, points

OFFICE, STYLE, TEXT, TABLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "text", "table")
)
_FO = "{urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0}"
SVG = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"
_LIST_FORMAT = "{urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0}num-list-format"
_PROPERTIES = tuple(f"{STYLE}{kind}-properties" for kind in ("text", "table", "graphic"))
_PLACEHOLDER = re.compile(r"%(\d\d?)%")
_HEADING_STYLE = re.compile(r"(?:heading|titre) ?(\d)", re.I)
_MAX_PATTERN_CHARACTERS = 100

ListStyle = dict[int, _Element]
"""By level, from 1."""


@dataclass(frozen=True, slots=True)
class Style:
    names: tuple[str, ...]
    """Its own name, then those of the styles that it is based on."""
    declarations: Declarations
    heading_level: int
    list_style: str | None
    """Empty where it turns numbering off; None where it says nothing."""
    is_hidden: bool
    side: str
    """Where a frame stands: `left`, `center`, `right`, or `from-left` by its own `x`."""


class Styles:
    def __init__(self, *roots: _Element) -> None:
        """The later roots win, as styles.xml and content.xml may use the same automatic names."""
        self._elements = {
            (style.get(f"{STYLE}family", ""), style.get(f"{STYLE}name", "")): style
            for root in roots
            for style in root.iter(f"{STYLE}style", f"{STYLE}default-style")
        }
        self._fonts = {
            face.get(f"{STYLE}name", ""): face.get(f"{SVG}font-family", "")
            for root in roots
            for face in root.iter(f"{STYLE}font-face")
        }
        self._resolved: dict[tuple[str, str], Style] = {}
        self.lists: dict[str, ListStyle] = {}
        self.outline: ListStyle = {}
        for root in roots:
            for element in root.iter(f"{TEXT}list-style", f"{TEXT}outline-style"):
                levels = {whole_number(level.get(f"{TEXT}level"), 1): level for level in element}
                self.lists[element.get(f"{STYLE}name", "")] = levels
                if element.tag == f"{TEXT}outline-style":
                    self.outline = levels

    def get(self, family: str, name: str) -> Style:
        if (family, name) not in self._resolved:
            self._resolved[family, name] = self._resolve(family, name)
        return self._resolved[family, name]

    def _resolve(self, family: str, name: str) -> Style:
        names, lineage = [name], []
        while (
            len(names) < limits.MAX_DEPTH and (element := self._elements.get((family, names[-1]))) is not None
        ):
            lineage.append(element)
            if not names[-1]:
                break
            names.append(element.get(f"{STYLE}parent-style-name", ""))
        attributes: dict[str, str] = {}
        for element in reversed(lineage):
            for holder in (element, *element.iter(*_PROPERTIES)):
                attributes |= dict(holder.items())
        declarations = {key: attributes.get(f"{_FO}{key}", "") for key in ("font-weight", "font-size")}
        declarations["text-decoration"] = " ".join(
            line
            for line in ("underline", "line-through")
            if attributes.get(f"{STYLE}text-{line}-style", attributes.get(f"{STYLE}text-{line}-type", "none"))
            != "none"
        )
        font = attributes.get(f"{STYLE}font-name", "")
        declarations["font-family"] = self._fonts.get(font, font) or attributes.get(f"{_FO}font-family", "")
        declarations["vertical-align"] = _alignment(attributes.get(f"{STYLE}text-position", ""))
        names = [name.replace("_20_", " ") for name in names if name]
        named = next((int(found[1]) for found in map(_HEADING_STYLE.fullmatch, names) if found), 0)
        return Style(
            tuple(names),
            declarations,
            whole_number(attributes.get(f"{STYLE}default-outline-level"), named),
            attributes.get(f"{STYLE}list-style-name"),
            attributes.get(f"{TEXT}display") == "none" or attributes.get(f"{TABLE}display") == "false",
            attributes.get(f"{STYLE}horizontal-pos", ""),
        )


def _alignment(position: str) -> str:
    """`super 58%`, or `-33% 58%`: how far the text is raised, then its size."""
    shift = position.partition(" ")[0]
    if not shift.endswith("%"):
        return shift
    return "sub" if shift.startswith("-") else "super" if shift.strip("0.%") else "baseline"


def indent_of(style: ListStyle) -> float:
    """That of a list's first level, in points."""
    alignment = style[1].find(f".//{STYLE}list-level-label-alignment") if 1 in style else None
    return 0 if alignment is None else round(points(alignment.get(f"{_FO}margin-left", "")) or 0)


def next_number(style: ListStyle, counters: dict[int, int], depth: int, start: str | None) -> str | None:
    """Count an item, and give the number that it prints; None for a bullet."""

    def first(level: int) -> int:
        return whole_number(style[level].get(f"{TEXT}start-value"), 1) if level in style else 1

    def printed(level: int) -> str:
        kind = style[level].get(f"{STYLE}num-format", "") if level in style else ""
        return numeral(counters.get(level, 1), kind) if kind else ""

    counters[depth] = whole_number(start, counters.get(depth, first(depth) - 1) + 1)
    for level in range(1, depth):
        counters.setdefault(level, first(level))
    for level in [level for level in counters if level > depth]:
        del counters[level]
    if depth not in style or local_name(style[depth]).endswith(("bullet", "image")) or not printed(depth):
        return None
    element = style[depth]
    if pattern := element.get(_LIST_FORMAT):
        return tidy(_PLACEHOLDER.sub(lambda level: printed(int(level[1])), pattern[:_MAX_PATTERN_CHARACTERS]))
    shown = min(whole_number(element.get(f"{TEXT}display-levels"), 1), depth)
    figures = ".".join(filter(None, map(printed, range(depth - shown + 1, depth + 1))))
    prefix, suffix = (
        element.get(f"{STYLE}num-{side}", "")[:_MAX_PATTERN_CHARACTERS] for side in ("prefix", "suffix")
    )
    return tidy(f"{prefix}{figures}{suffix}")
