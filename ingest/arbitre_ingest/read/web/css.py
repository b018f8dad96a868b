"""The little of a page's own style sheets that tells headings and list numbers. None is ever fetched."""

import re
from dataclasses import dataclass, field

from lxml.etree import _Element

from arbitre_ingest.read.styled.numerals import numeral, whole_number
from arbitre_ingest.read.styled.runs import Look

Declarations = dict[str, str]

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.S)
_SIMPLE_SELECTOR = re.compile(r"[a-z\d]*\.[\w-]+|[a-z\d]+")
_MARKER_SELECTOR = re.compile(r"(\.[\w-]+) ?> ?li::?before")
_MARKER_PART = re.compile(r'"([^"]*)"|counter\(([\w-]+)(?:, ?([\w-]+))?\)')
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?)(pt|px|r?em|%)")
_NESTED_COUNTERS = re.compile(r"content: ?counters\(")
_USEFUL = {"font-weight", "font-size", "text-decoration", "list-style", "list-style-type", "content"}
_BOLD_WEIGHTS = ("bold", "600", "700", "800", "900")
_NAMED_SIZES = {"x-small": 7.5, "small": 10, "medium": 12, "large": 13.5, "x-large": 18, "xx-large": 24}
_FONT_SIZES = (7.5, 10, 12, 13.5, 18, 24, 36)
_LONGEST_MARKER = 400
DEFAULT_SIZE = 12.0


@dataclass(frozen=True, slots=True)
class Sheet:
    rules: dict[str, Declarations] = field(default_factory=dict)
    markers: dict[str, str] = field(default_factory=dict)
    """The `content` that a class of lists prints before its items, as in a Google Docs export."""
    nests_numbers: bool = False

    def of(self, element: _Element) -> Declarations:
        inline = element.get("style")
        if not self.rules:
            return _declarations(inline) if inline else {}
        tag = str(element.tag)
        found = dict(self.rules.get(tag, ()))
        for name in element.get("class", "").split():
            found |= self.rules.get(f".{name}", {}) | self.rules.get(f"{tag}.{name}", {})
        return found | _declarations(inline) if inline else found


def parse_sheet(text: str) -> Sheet:
    rules: dict[str, Declarations] = {}
    markers: dict[str, str] = {}
    for rule in _COMMENT.sub("", text).split("}"):
        selectors, _, body = rule.rpartition("{")
        declarations = _declarations(body)
        if not declarations or "@media" in selectors:
            continue
        for selector in map(str.strip, selectors.rpartition(";")[2].split(",")):
            if _SIMPLE_SELECTOR.fullmatch(selector):
                rules.setdefault(selector, {}).update(declarations)
            elif marker := _MARKER_SELECTOR.fullmatch(selector):
                markers[marker[1][1:]] = declarations.get("content", "")[:_LONGEST_MARKER]
    return Sheet(rules, markers, bool(_NESTED_COUNTERS.search(text)))


def restyled(look: Look, declarations: Declarations) -> Look:
    if weight := declarations.get("font-weight"):
        look = look._replace(bold=weight.startswith(_BOLD_WEIGHTS))
    if "underline" in declarations.get("text-decoration", ""):
        look = look._replace(underlined=True)
    if "line-through" in declarations.get("text-decoration", ""):
        look = look._replace(struck=True)
    if size := declarations.get("font-size"):
        look = look._replace(size=_points(size, look.size or DEFAULT_SIZE))
    return look


def font_size(attribute: str) -> float:
    """The points of `<font size="+1">`."""
    steps = whole_number(attribute.lstrip("+-"), 3)
    step = {"+": 3 + steps, "-": 3 - steps}.get(attribute[:1], steps)
    return _FONT_SIZES[min(max(step, 1), len(_FONT_SIZES)) - 1]


def printed_marker(content: str, count: int, counters: dict[str, int]) -> str | None:
    """What a `content` prints for an item. Its last counter is the item's own, and is set to `count`."""
    parts = _MARKER_PART.findall(content)
    names = [name for _, name, _ in parts if name]
    if not names:
        return None
    counters[names[-1]] = count
    printed = (numeral(counters.get(name, 1), style) if name else text for text, name, style in parts)
    return "".join(printed).strip()


def _declarations(body: str) -> Declarations:
    pairs = (declaration.partition(":") for declaration in body.split(";"))
    return {key: value.strip() for name, _, value in pairs if (key := name.strip().lower()) in _USEFUL}


def _points(size: str, inherited: float) -> float:
    if not (length := _LENGTH.match(size)):
        return _NAMED_SIZES.get(size, inherited)
    units = {"pt": 1, "px": 0.75, "em": inherited, "rem": DEFAULT_SIZE, "%": inherited / 100}
    return round(min(float(length[1]) * units[length[2]], 1000), 1)
