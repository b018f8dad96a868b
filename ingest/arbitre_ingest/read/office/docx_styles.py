"""What Word's styles say of a paragraph and of a run."""

import re
from dataclasses import dataclass

from lxml.etree import _Element

from arbitre_ingest.read import limits
from arbitre_ingest.read.elements import local_name
from arbitre_ingest.read.styled.numerals import whole_number
from arbitre_ingest.read.styled.runs import RunStyle
from arbitre_ingest.read.symbols import is_symbol_font

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
VALUE = f"{W}val"
Properties = dict[str, str]

_OFF = ("0", "false", "off", "none")
_USEFUL = {
    f"{W}{name}"
    for name in ("b", "u", "strike", "dstrike", "sz", "vanish", "vertAlign", "outlineLvl", "numId", "ilvl")
}
SHIFTS = {"superscript": 1, "subscript": -1}
_NUMBERED_STYLE = re.compile(r"(?:heading|titre|[uü]?berschrift|t[ií]?tulo|titolo|kop)\s?([1-9])", re.I)
_BODY_OUTLINE_LEVEL = 9


@dataclass(frozen=True, slots=True)
class Style:
    names: tuple[str, ...]
    """Its own name and id, then those of the styles that it is based on."""
    properties: Properties


class Styles:
    def __init__(self, root: _Element) -> None:
        self._elements = {style.get(f"{W}styleId", ""): style for style in root.iter(f"{W}style")}
        self._resolved: dict[str, Style] = {}
        self.defaults = {"sz": "20"} | properties_of(root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        self.normal = next(
            (
                name
                for name, style in self._elements.items()
                if style.get(f"{W}type") == "paragraph" and style.get(f"{W}default") in ("1", "true", "on")
            ),
            "",
        )

    def __getitem__(self, style_id: str) -> Style:
        if style_id not in self._resolved:
            names: list[str] = []
            properties: Properties = {}
            ancestor = style_id
            for _ in range(limits.MAX_DEPTH):
                element = self._elements.get(ancestor)
                names += [value_of(element, "name"), ancestor]
                if element is None:
                    break
                own = properties_of(element.find(f"{W}pPr")) | properties_of(element.find(f"{W}rPr"))
                properties = own | properties
                ancestor = value_of(element, "basedOn")
            self._resolved[style_id] = Style(tuple(filter(None, names)), properties)
        return self._resolved[style_id]


def value_of(parent: _Element | None, name: str) -> str:
    child = None if parent is None else parent.find(f"{W}{name}")
    return "" if child is None else child.get(VALUE, "")


def properties_of(holder: _Element | None) -> Properties:
    """The useful children of a `pPr` or an `rPr`."""
    properties: Properties = {}
    for child in () if holder is None else holder:
        if child.tag == f"{W}numPr":
            properties |= {local_name(part): part.get(VALUE, "") for part in child}
        elif child.tag == f"{W}ind":
            if indent := child.get(f"{W}left") or child.get(f"{W}start"):
                properties["ind"] = indent
        elif child.tag == f"{W}rFonts":
            if font := child.get(f"{W}asciiTheme") or child.get(f"{W}ascii") or child.get(f"{W}hAnsi"):
                properties["font"] = font
        elif child.tag in _USEFUL:
            properties[local_name(child)] = child.get(VALUE, "1")
    return properties


def is_on(properties: Properties, name: str) -> bool:
    return properties.get(name, "0") not in _OFF


def is_set(holder: _Element | None, name: str) -> bool:
    """Whether it has this switch, and does not turn it off with a value."""
    child = None if holder is None else holder.find(f"{W}{name}")
    return child is not None and child.get(VALUE, "1") not in _OFF


def look_of(properties: Properties, href: str) -> RunStyle:
    size = whole_number(properties.get("sz"), 0) / 2
    font = properties.get("font", "")
    return RunStyle(
        is_on(properties, "b"),
        is_on(properties, "u"),
        size,
        href,
        struck=is_on(properties, "strike") or is_on(properties, "dstrike"),
        shift=SHIFTS.get(properties.get("vertAlign", ""), 0),
        font=font if is_symbol_font(font) else "",
    )


def heading_level(style: Style, properties: Properties) -> int:
    """0 for body text. The outline level holds in any language; some programs write only the name."""
    if "outlineLvl" in properties:
        level = whole_number(properties["outlineLvl"], _BODY_OUTLINE_LEVEL)
        return level + 1 if level < _BODY_OUTLINE_LEVEL else 0
    return next((int(found[1]) for name in style.names if (found := _NUMBERED_STYLE.fullmatch(name))), 0)
