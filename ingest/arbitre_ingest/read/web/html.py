"""HTML elements to blocks. Whole pages are prepared by `page`."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element

from arbitre_ingest.blocks import Block, BlockKind
from arbitre_ingest.french.labels import PICTURES
from arbitre_ingest.look import Role
from arbitre_ingest.read import limits
from arbitre_ingest.read.equations import from_mathml
from arbitre_ingest.read.styled.numerals import numeral, whole_number
from arbitre_ingest.read.styled.pictures import image_at
from arbitre_ingest.read.styled.runs import (
    LINE_BREAK,
    PLAIN,
    Run,
    RunStyle,
    Styled,
    anchored,
    compose,
    picture_runs,
    shifted,
    with_figures_joined,
)
from arbitre_ingest.read.styled.tables import Cell, table_blocks
from arbitre_ingest.read.symbols import in_font
from arbitre_ingest.read.web.css import Declarations, StyleSheet, points, printed_marker, restyled
from arbitre_ingest.read.web.html_tags import (
    BLOCKS,
    HEADINGS,
    LISTS,
    SILENT,
    drawn_svg,
    icon_name,
    look_of,
    parse_fragment,
    role_of,
)

_BARE_NUMBER = re.compile(r"\s*((?:\d{1,4}\.){1,6}(?:\d{1,3}[a-z]?)?|\(?[a-z\d]\))\s*")
_TYPED_NUMBER = re.compile(r"((?:\d{1,4}\.){1,6}(?:\d{1,3}[a-z]?\.?)?|\(?[a-z\d]\)) (?=\S)")
_STEP_BADGE = re.compile(r"\s*\d{1,2}\s*")
_DECORATION = re.compile(rf"[\s{PICTURES}\ufe0f\u200d]+")
# Style sheets set neighbouring elements apart, where their text has no space.
_SEAM = re.compile(rf"[a-zà-ÿ\d{PICTURES}\ufe0f][A-ZÀ-ÖØ-ÞŒ][a-zà-ÿ'’]")
# Google Docs writes nested lists one after the other, with the depth in a class.
_FLAT_LIST_DEPTH = re.compile(r"\blst-kix_\w+-(\d)\b")
_MIN_PICTURE_POINTS = 4
_STRAY_TABLE_TEXT = (
    "(. | tr | thead | tbody | tfoot | thead/tr | tbody/tr | tfoot/tr)/text()[normalize-space()]"
)


def html_blocks(fragment: str) -> list[Block]:
    """The blocks of some HTML that stands in another format. Unknown tags, such as `<joueur>`, stay text."""
    root, sheet = parse_fragment(fragment), StyleSheet()
    for element in list(filter(sheet.hides, root.iter())):
        element.clear(keep_tail=True)
    found = element_blocks(root, sheet, numbered_lines=False)
    return [styled.block for styled in found]


def element_blocks(root: _Element, sheet: StyleSheet, numbered_lines: bool) -> list[Styled]:
    return with_figures_joined(_Walk(sheet, numbered_lines, tables=0).blocks(root, PLAIN))


def _is_step_badge(element: _Element) -> bool:
    """A box that holds only a number, right before the box that it numbers."""
    following = element.getnext()
    if element.tag not in ("div", "span") or following is None or following.tag not in BLOCKS:
        return False
    return (
        bool(_STEP_BADGE.fullmatch(element.text or ""))
        and not "".join(following.itertext()).strip().isdigit()
    )


def _affixes(element: _Element, declarations: Declarations) -> tuple[str, str]:
    """What a browser draws before and after an element's own text."""
    if element.tag == "q":
        return "« ", " »"
    if element.tag == "rt" and element.getprevious() is None:
        return " (", ")"
    if "before" not in declarations and "after" not in declarations:
        return "", ""
    is_number = (element.text or "").strip()[:1].isdigit() and not len(element)
    return declarations.get("before", "") * is_number, declarations.get("after", "") * is_number


def _picture(element: _Element, declarations: Declarations, look: RunStyle) -> list[Run]:
    description = element.get("alt") or element.get("title") or element.get("aria-label") or ""
    if element.get("role") == "presentation" or element.get("aria-hidden") == "true":
        return []
    if element.tag == "svg":
        description = description or element.findtext("title") or ""
        image = drawn_svg(element)
    else:
        image = image_at(element.get("data-src") or element.get("src", ""))
    height = points(declarations.get("height") or element.get("height", ""))
    is_floating = (declarations.get("float") or element.get("align")) in ("left", "right")
    if height is not None and height < _MIN_PICTURE_POINTS:
        return []
    return picture_runs(image, description, look, height, not is_floating or height is not None)


def _is_decoration(run: Run) -> bool:
    return run.look.icon or bool(_DECORATION.fullmatch(run.text))


@dataclass(slots=True)
class _List:
    style: str | None
    """How it counts; None for bullets."""
    count: int
    marker: str = ""
    prefix: str = ""
    last_number: str = ""
    step: int = 1


class _Place(NamedTuple):
    """What an element hands down to its content."""

    look: RunStyle
    kind: BlockKind = "paragraph"
    level: int = 0
    role: Role = "body"
    counter: _List | None = None
    preformatted: bool = False
    suffix: str = ""
    """What closes this very element."""


class _Walk:
    """One pass without recursion, as the unclosed tags of old pages nest by the hundred."""

    def __init__(self, sheet: StyleSheet, numbered_lines: bool, tables: int) -> None:
        limits.check_depth(tables)
        self._sheet, self._numbered_lines, self._tables = sheet, numbered_lines, tables
        self._found: list[Styled] = []
        self._runs: list[Run] = []
        self._anchors: list[str] = []
        self._counters: dict[str, int] = {}
        self._opens_item = False
        self._opens_with_badge = False
        self._number: str | None = None
        self._line: int | None = None

    def blocks(self, root: _Element, look: RunStyle) -> list[Styled]:
        places = [_Place(look)]
        walker = etree.iterwalk(root, events=("start", "end"))
        for event, element in walker:
            tag = str(element.tag)
            if event == "start":
                if tag in BLOCKS:
                    self._close(places[-1], keep_number=tag in ("p", "div", "dd") or tag in HEADINGS)
                places.append(self._enter(element, tag, places[-1]))
                if tag == "table":
                    self._table(element, places[-1])
                if tag in ("table", "svg") or tag in SILENT or (tag == "math" and len(element)):
                    walker.skip_subtree()
                else:
                    self._write(element.text, places[-1], element)
                continue
            place = places.pop()
            self._write(place.suffix, place, element)
            if tag in BLOCKS or element is root:
                self._close(place, keep_number=tag in ("p", "div", "dt") and element is not root)
            if tag == "li":
                self._opens_item, self._number = False, None
            if element is not root:
                self._write(element.tail, places[-1], element)
        if self._found:
            self._found[-1] = replace(self._found[-1], block=anchored(self._found[-1].block, self._anchors))
        return self._found

    def _enter(self, element: _Element, tag: str, place: _Place) -> _Place:
        if anchor := element.get("id") or (tag == "a" and element.get("name")):
            self._anchors.append(anchor)
        declarations = self._sheet.of(element)
        look = restyled(look_of(element, tag, place.look), declarations)
        prefix, suffix = _affixes(element, declarations)
        if look is not place.look or suffix != place.suffix:
            place = place._replace(look=look, suffix=suffix)
        self._write(prefix, place, element)
        if tag == "br":
            self._runs.append(LINE_BREAK)
        elif tag in ("img", "svg"):
            self._runs += _picture(element, declarations, look)
        elif tag == "math" and len(element):
            self._write(from_mathml(element), place, element)
        elif tag == "input" and element.get("type") in ("checkbox", "radio") and (element.tail or "").strip():
            self._write("☐ " if element.get("checked") is None else "☒ ", place, element)
        elif tag in ("i", "span") and place.kind != "heading" and (name := icon_name(element)):
            # Before its text, an icon only adorns it, unless a colon makes a cost of it.
            if self._runs or (element.tail or "").lstrip().startswith(":"):
                self._runs += picture_runs(None, name, look)
        elif tag in LISTS:
            style = declarations.get("list-style-type") or declarations.get("list-style", "")
            return self._enter_list(element, style, place)
        elif tag == "li":
            self._opens_item, self._number = True, self._next_number(element, place.counter)
            return place._replace(level=max(place.level, 1))
        elif tag in HEADINGS or element.get("role") == "heading":
            level = HEADINGS.get(tag) or whole_number(element.get("aria-level"), 2)
            return place._replace(kind="heading", level=level, counter=None)
        elif tag in BLOCKS:
            return place._replace(role=role_of(element, tag) or place.role, preformatted=tag == "pre")
        return place

    def _enter_list(self, element: _Element, style: str, place: _Place) -> _Place:
        classes = element.get("class", "")
        flat = _FLAT_LIST_DEPTH.search(classes)
        level = int(flat[1]) + 1 if flat else (place.level if place.counter else 0) + 1
        limits.check_depth(level)
        counter = _List(None, whole_number(element.get("start"), 1) - 1)
        if element.get("reversed") is not None:
            counter.count, counter.step = (
                whole_number(element.get("start"), len(element.findall("li"))) + 1,
                -1,
            )
        if element.tag == "ol" or any(map(style.startswith, ("decimal", "lower-", "upper-"))):
            counter.marker = next(filter(None, map(self._sheet.markers.get, classes.split())), "")
            if "none" not in style or self._sheet.nests_numbers:
                counter.style = style.partition(" ")[0] or element.get("type", "")
            if self._sheet.nests_numbers and place.counter:
                counter.prefix = place.counter.last_number
        return place._replace(kind="paragraph", level=level, counter=counter)

    def _next_number(self, element: _Element, counter: _List | None) -> str | None:
        if counter is None:
            return None
        counter.count = whole_number(element.get("value"), counter.count + counter.step)
        if counter.marker:
            return printed_marker(counter.marker, counter.count, self._counters)
        if counter.style is None:
            return None
        counter.last_number = (
            f"{counter.prefix}{numeral(counter.count, element.get('type') or counter.style)}."
        )
        return counter.last_number

    def _write(self, text: str | None, place: _Place, element: _Element) -> None:
        if not text or (not self._runs and text.isspace()):
            return
        if not self._has_words() and self._numbered_lines:
            self._line = element.sourceline
        if not self._runs:
            self._opens_with_badge = _is_step_badge(element)
        is_bracketed = bool(self._runs) and self._runs[-1].text.endswith("[")
        text = in_font(text, place.look.font)
        if place.look.shift > 0 and place.look.href and text.strip().isdecimal() and not is_bracketed:
            text = f"[{text.strip()}]"
        elif not is_bracketed:
            text = shifted(text, place.look).text
        if text[0].isupper() and (self._holds_bare_number() or self._holds_note_label() or self._abuts(text)):
            text = f" {text}"
        for index, line in enumerate(text.split("\n") if place.preformatted else [text]):
            if index:
                self._runs.append(LINE_BREAK)
            self._runs.append(Run(line.replace("\n", " "), place.look))

    def _has_words(self) -> bool:
        return any(run.text for run in reversed(self._runs))

    def _holds_bare_number(self) -> bool:
        if len(self._runs) > 4:
            return False
        held = "".join(run.text for run in self._runs)
        return bool(_BARE_NUMBER.fullmatch(held) or (self._opens_with_badge and _STEP_BADGE.fullmatch(held)))

    def _abuts(self, text: str) -> bool:
        return bool(self._runs and _SEAM.match(self._runs[-1].text[-1:] + text[:2]))

    def _holds_note_label(self) -> bool:
        return len(self._runs) == 1 and self._runs[0].text.isdecimal() and bool(self._runs[0].look.href)

    def _close(self, place: _Place, keep_number: bool) -> None:
        """With `keep_number`, a number that has an element to itself waits for its text."""
        if not self._runs:
            return
        if keep_number and self._holds_bare_number():
            self._runs.append(Run(" ", place.look))
            return
        kind = "item" if self._opens_item and place.kind == "paragraph" else place.kind
        runs, self._runs = self._runs, []
        if kind == "paragraph" and not self._tables and all(map(_is_decoration, runs)):
            runs = [run._replace(text="") for run in runs if run.look.picture]
        found = compose(runs, kind, place.level, self._number, self._anchors, place.role, self._line)
        if found and found[0].block.kind == "figure":
            self._found.append(found.pop(0))
        if not found:
            return
        block = found[0].block
        if kind == "item" and (typed := _TYPED_NUMBER.match(block.text)):
            block = replace(block, number=typed[1], text=block.text[typed.end() :])
            found[0] = replace(found[0], block=block)
        self._found += found
        self._anchors, self._opens_item, self._number = [], False, None

    def _table(self, table: _Element, place: _Place) -> None:
        rows: list[list[Cell]] = []
        found: list[Styled] = []
        if stray := table.xpath(_STRAY_TABLE_TEXT):
            found += compose([Run(" ".join(stray), place.look)])
        for part in sorted(table, key=lambda part: part.tag == "tfoot"):
            for row in part if part.tag in ("thead", "tbody", "tfoot") else [part]:
                if row.tag == "tr":
                    rows.append([self._cell(cell, row, part.tag == "thead", place) for cell in row])
                else:
                    found += self._cell(row, row, False, place).content
        if table.get("role") == "presentation":
            rows = [[cell] for row in rows for cell in row]
        found += table_blocks(rows)
        if found:
            found[0] = replace(found[0], block=anchored(found[0].block, self._anchors))
            self._anchors = []
        self._found += found

    def _cell(self, cell: _Element, row: _Element, in_head: bool, place: _Place) -> Cell:
        walk = _Walk(self._sheet, self._numbered_lines, self._tables + 1)
        if (anchor := row.get("id")) and cell.getprevious() is None:
            walk._anchors.append(anchor)
        columns, rows = (whole_number(cell.get(name), 1) for name in ("colspan", "rowspan"))
        look = restyled(place.look, self._sheet.of(row))
        rows = rows or 1 + sum(1 for _ in row.itersiblings("tr"))
        return Cell(walk.blocks(cell, look), in_head or cell.tag == "th", columns, rows)
