"""The little of a page's own style sheets that tells headings and list numbers. None is ever fetched."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lxml.etree import _Element

from arbitre_ingest.read.styled.numerals import numeral, whole_number
from arbitre_ingest.read.styled.runs import RunStyle
from arbitre_ingest.read.symbols import is_symbol_font

Declarations = dict[str, str]

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.S)
_SIMPLE_SELECTOR = re.compile(r"[a-z\d]*[.#][\w-]+|[a-z\d]+")
_AFFIX_SELECTOR = re.compile(r"([a-z\d]*\.[\w-]+)::?(before|after)")
_LAST_PART = re.compile(r"[.#]?[\w-]+")
_ESCAPE = re.compile(r"\\([\da-fA-F]{1,4}) ?")
_SIGN = re.compile(r"""["'](\s?[-+−±×x%≤≥<>/]\s?)["']""")
_BRACE = re.compile(r"[{}]")
_MARKER_SELECTOR = re.compile(r"(\.[\w-]+) ?> ?li::?before")
_MARKER_PART = re.compile(r'"([^"]*)"|counter\(([\w-]+)(?:, ?([\w-]+))?\)')
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d+)?)(pt|px|r?em|%)")
_NESTED_COUNTERS = re.compile(r"content: ?counters\(")
_USEFUL = {
    "font-weight", "font-size", "font-family", "text-decoration", "text-decoration-line", "vertical-align",
    "list-style", "list-style-type", "content", "display", "visibility", "mso-hide", "height", "float",
}  # fmt: skip
_SHIFTS = {"super": 1, "sub": -1, "baseline": 0}
_POINTS = {"cm": 28.35, "mm": 2.835, "in": 72, "pt": 1, "px": 0.75, "em": 12, "": 0.75}
_ABSOLUTE_LENGTH = re.compile(r"\s*(\d{0,5}\.\d{1,20}|\d{1,5})(cm|mm|in|pt|px|em|)\s*")
_BOLD_WEIGHTS = ("bold", "600", "700", "800", "900")
_NAMED_SIZES = {"x-small": 7.5, "small": 10, "medium": 12, "large": 13.5, "x-large": 18, "xx-large": 24}
_FONT_SIZES = (7.5, 10, 12, 13.5, 18, 24, 36)
_MAX_MARKER_CHARACTERS = 400
DEFAULT_SIZE = 12.0


@dataclass(frozen=True, slots=True)
class StyleSheet:
    rules: dict[str, Declarations] = field(default_factory=dict)
    markers: dict[str, str] = field(default_factory=dict)
    """The `content` that a class of lists prints before its items, as in a Google Docs export."""
    nests_numbers: bool = False
    revealed: set[str] = field(default_factory=set)
    """Tags, classes and ids that some state or screen displays, though they may be hidden at first."""

    def hides(self, element: _Element) -> bool:
        said = self.of(element)
        is_hidden = element.get("hidden") not in (None, "until-found") and "display" not in said
        is_hidden |= said.get("display") == "none" or said.get("visibility") == "hidden"
        return (is_hidden or said.get("mso-hide") == "all") and self.revealed.isdisjoint(_names(element))

    def of(self, element: _Element) -> Declarations:
        inline = element.get("style")
        if not self.rules:
            return _declarations(inline) if inline else {}
        tag = str(element.tag)
        found = dict(self.rules.get(tag, ()))
        for name in _names(element)[1:]:
            found |= self.rules.get(name, {}) | self.rules.get(tag + name, {})
        return found | _declarations(inline) if inline else found


def parse_sheet(text: str) -> StyleSheet:
    rules: dict[str, Declarations] = {}
    markers: dict[str, str] = {}
    revealed: set[str] = set()
    for selectors, declarations, is_conditional in _rules(_COMMENT.sub("", text)):
        for selector in map(str.strip, selectors.rpartition(";")[2].split(",")):
            if _SIMPLE_SELECTOR.fullmatch(selector) and not is_conditional:
                rules.setdefault(selector, {}).update(declarations)
            elif declarations.get("display", "none") != "none" or declarations.get("visibility") == "visible":
                revealed.update(_LAST_PART.findall(selector.rpartition(" ")[2]))
            if is_conditional:
                continue
            if marker := _MARKER_SELECTOR.fullmatch(selector):
                markers[marker[1][1:]] = declarations.get("content", "")[:_MAX_MARKER_CHARACTERS]
            elif (affix := _AFFIX_SELECTOR.fullmatch(selector)) and (sign := _sign(declarations)):
                rules.setdefault(affix[1], {})[affix[2]] = sign
    return StyleSheet(rules, markers, bool(_NESTED_COUNTERS.search(text)), revealed)


def _rules(text: str) -> Iterator[tuple[str, Declarations, bool]]:
    """Each with whether it stands in a block such as `@media`."""
    opened: list[str] = []
    start = 0
    for brace in _BRACE.finditer(text):
        passed, start = text[start : brace.start()], brace.end()
        if brace[0] == "{":
            opened.append(passed)
        elif opened:
            selectors = opened.pop()
            if declarations := _declarations(passed):
                yield selectors, declarations, bool(opened)


def _sign(declarations: Declarations) -> str:
    """The plus or the per cent that a class draws beside a number."""
    content = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), declarations.get("content", ""))
    return found[1] if (found := _SIGN.fullmatch(content)) else ""


def _names(element: _Element) -> list[str]:
    """As selectors name it, from the weakest."""
    classes = (f".{name}" for name in element.get("class", "").split())
    return [str(element.tag), *classes, *([f"#{element.get('id')}"] if element.get("id") else [])]


def restyled(look: RunStyle, declarations: Declarations) -> RunStyle:
    if weight := declarations.get("font-weight"):
        look = look._replace(bold=weight.startswith(_BOLD_WEIGHTS))
    lines = declarations.get("text-decoration", "") + declarations.get("text-decoration-line", "")
    if (shift := _SHIFTS.get(declarations.get("vertical-align", ""))) is not None:
        look = look._replace(shift=shift)
    if font := declarations.get("font-family"):
        look = look._replace(font=font if is_symbol_font(font) else "")
    if "underline" in lines:
        look = look._replace(underlined=True)
    if "line-through" in lines:
        look = look._replace(struck=True)
    if size := declarations.get("font-size"):
        look = look._replace(size=_points(size, look.size or DEFAULT_SIZE))
    return look


def points(length: str) -> float | None:
    """A bare number counts pixels."""
    found = _ABSOLUTE_LENGTH.fullmatch(length)
    return float(found[1]) * _POINTS[found[2]] if found else None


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
    return {
        key: value.removesuffix("!important").strip()
        for name, _, value in pairs
        if (key := name.strip().lower()) in _USEFUL
    }


def _points(size: str, inherited: float) -> float:
    if not (length := _LENGTH.match(size)):
        return _NAMED_SIZES.get(size, inherited)
    units = {"pt": 1, "px": 0.75, "em": inherited, "rem": DEFAULT_SIZE, "%": inherited / 100}
    return round(min(float(length[1]) * units[length[2]], 1000), 1)
