"""OpenDocument texts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from urllib.parse import unquote

from lxml.etree import _Element

from arbitre_ingest.blocks import Reading
from arbitre_ingest.illustration import Illustration
from arbitre_ingest.read import limits
from arbitre_ingest.read.decoding import data_of_base64
from arbitre_ingest.read.elements import local_name
from arbitre_ingest.read.equations import from_mathml
from arbitre_ingest.read.office.odf_styles import (
    OFFICE,
    SVG,
    TABLE,
    TEXT,
    ListStyle,
    Styles,
    indent_of,
    next_number,
)
from arbitre_ingest.read.office.office_text import Indents, Paragraph, footnote, role_of_style, unread_object
from arbitre_ingest.read.office.package import Package
from arbitre_ingest.read.shown import element_lines
from arbitre_ingest.read.signatures import ENCRYPTED
from arbitre_ingest.read.styled.layout import laid_out
from arbitre_ingest.read.styled.numerals import whole_number
from arbitre_ingest.read.styled.runs import (
    LINE_BREAK,
    PLAIN,
    Run,
    RunStyle,
    Styled,
    compose,
    footnote_call,
    picture_runs,
    shifted,
)
from arbitre_ingest.read.styled.tables import Cell, table_blocks
from arbitre_ingest.read.symbols import in_font
from arbitre_ingest.read.web.css import points, restyled
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Finding

_HREF = "{http://www.w3.org/1999/xlink}href"
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
_FRAME_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}style-name"
_SIDE_POINTS = {"center": 200, "right": 400}
_HIDING_FIELD = f"{TEXT}hidden-paragraph"
_UNSEEN = {
    "table-of-content", "alphabetical-index", "illustration-index", "table-index", "tracked-changes",
    "annotation", "number", "forms", "binary-data", "desc", "script", "index-title-template", "placeholder",
    "note-citation", "ruby-text",
}  # fmt: skip
_LINE_ENDS = frozenset({"p", "h", "line-break"})
_ANCHORS = {"bookmark", "bookmark-start", "reference-mark", "reference-mark-start"}


def read_odt(data: bytes) -> Reading:
    package = Package(data)
    document, body = open_document(package, "text")
    reading = laid_out(document.blocks(body, depth=0), package.properties("meta.xml"))
    return replace(
        reading, findings=document.findings, shown=element_lines(body, _LINE_ENDS, document.own_text)
    )


def open_document(package: Package, kind: str) -> tuple["OpenDocument", _Element]:
    manifest = package.part("META-INF/manifest.xml")
    if b"encryption-data" in manifest:
        raise ArbitreError(ENCRYPTED)
    content = package.xml("content.xml")
    body = content.find(f"{OFFICE}body/{OFFICE}{kind}")
    if body is None:
        raise ArbitreError(
            f"it is misnamed or damaged: it is a ZIP archive that holds no OpenDocument {kind}"
        )
    return OpenDocument(package, Styles(package.xml("styles.xml"), content)), body


def table_rows(table: _Element, depth: int) -> Iterator[_Element]:
    limits.check_depth(depth)
    for element in table:
        if element.tag == f"{TABLE}table-row":
            yield element
        elif element.tag != f"{TABLE}shapes":
            yield from table_rows(element, depth + 1)


@dataclass(slots=True)
class _List:
    style: ListStyle
    counters: dict[int, int]
    level: int = 1
    offset: int = 0
    """How many other lists its indent puts it in."""


class OpenDocument:
    def __init__(self, package: Package, styles: Styles) -> None:
        self.findings: list[Finding] = []
        self._package = package
        self.styles = styles
        self._outline_counters: dict[int, int] = {}
        self._counters: dict[str, dict[int, int]] = {}
        """Those of the last list of each style, and of each list that has an id."""
        self._note_count = 0
        self._notes: list[Styled] = []

    def blocks(
        self, container: _Element, depth: int, inside: _List | None = None, look: RunStyle = PLAIN
    ) -> list[Styled]:
        limits.check_depth(depth)
        found: list[Styled] = []
        opens_item = container.tag == f"{TEXT}list-item"
        indents = Indents()
        for element in container:
            name = local_name(element)
            if _is_hidden(element):
                continue
            if name in ("p", "h"):
                indents.of_paragraph(0)
                found += self._paragraph(element, depth, inside, container if opens_item else None, look)
            elif name == "list":
                nested = self._list(element, inside)
                if not inside:
                    nested.offset = indents.of_item(indent_of(nested.style), 1) - 1
                found += (styled for item in element for styled in self.blocks(item, depth + 1, nested))
            elif name == "table":
                found += table_blocks([self._cells(row, depth + 1) for row in table_rows(element, depth)])
            elif name == "frame":
                frame = Paragraph()
                self._drawing(element, frame, PLAIN, depth + 1)
                found += compose(frame.runs) + frame.boxes
            elif name not in _UNSEEN:
                found += self.blocks(element, depth + 1)
            opens_item = opens_item and name not in ("p", "h", "list")
            if not depth:
                found += self._notes
                self._notes = []
        return found

    def own_text(self, element: _Element, name: str) -> str | None:
        """For `element_lines`."""
        style = self.styles.get(
            "text" if name == "span" else "paragraph", element.get(f"{TEXT}style-name", "")
        )
        if (
            name in _UNSEEN
            or name in ("s", "tab", "title", "object")
            or _is_hidden(element)
            or style.is_hidden
        ):
            return " "
        return (
            " "
            if role_of_style(style.names[:2]) == "contents" or restyled(PLAIN, style.declarations).font
            else None
        )

    def _list(self, element: _Element, outer: _List | None) -> _List:
        name = element.get(f"{TEXT}style-name", "")
        if outer:
            return _List(
                self.styles.lists.get(name, outer.style), outer.counters, outer.level + 1, outer.offset
            )
        continued = element.get(f"{TEXT}continue-list")
        if not continued and element.get(f"{TEXT}continue-numbering") == "true":
            continued = name
        counters = self._counters.get(continued, {}) if continued else {}
        self._counters[name] = self._counters[element.get(_XML_ID, name)] = counters
        return _List(self.styles.lists.get(name, {}), counters)

    def _paragraph(
        self, element: _Element, depth: int, inside: _List | None, item: _Element | None, look: RunStyle
    ) -> list[Styled]:
        style = self.styles.get("paragraph", element.get(f"{TEXT}style-name", ""))
        role = role_of_style(style.names[:2])
        if role == "contents" or style.is_hidden:
            return []
        heading = style.heading_level
        if element.tag == f"{TEXT}h":
            heading = min(whole_number(element.get(f"{TEXT}outline-level"), heading or 1), limits.MAX_DEPTH)
        number = None
        if inside and item is not None:
            list_style = inside.style or self.styles.lists.get(style.list_style or "", {})
            number = next_number(list_style, inside.counters, inside.level, item.get(f"{TEXT}start-value"))
        elif heading and not inside and style.list_style != "" and _is_counted(element):
            start = element.get(f"{TEXT}start-value")
            number = next_number(self.styles.outline, self._outline_counters, heading, start)
        paragraph = Paragraph()
        self._inline(element, paragraph, restyled(look, style.declarations), depth)
        level = inside.level + inside.offset if inside else 0
        return paragraph.blocks(heading if role == "body" else 0, level, item is not None, number, role)

    def _inline(self, parent: _Element, paragraph: Paragraph, look: RunStyle, depth: int) -> None:
        limits.check_depth(depth)
        if parent.text:
            paragraph.runs.append(_run(parent.text, look))
        floating = []
        for element in parent:
            name = local_name(element)
            if name in ("s", "tab", "line-break"):
                paragraph.runs.append(LINE_BREAK if name == "line-break" else Run(" ", look))
            elif name in _ANCHORS:
                paragraph.anchors.append(element.get(f"{TEXT}name", ""))
            elif name == "note":
                self._note(element, paragraph, depth + 1)
            elif "drawing" in str(element.tag) and _floats(element):
                floating.append(element)
            elif "drawing" in str(element.tag):
                self._drawing(element, paragraph, look, depth + 1)
            elif name not in _UNSEEN and not _is_hidden(element):
                style = self.styles.get("text", element.get(f"{TEXT}style-name", ""))
                if not style.is_hidden:
                    inner = restyled(look, style.declarations)._replace(href=_link(element) or look.href)
                    self._inline(element, paragraph, inner, depth + 1)
            if element.tail:
                paragraph.runs.append(_run(element.tail, look))
        # The file lists them in the order they were drawn.
        for element in sorted(floating, key=self._left_edge):
            self._drawing(element, paragraph, look, depth + 1)

    def _left_edge(self, frame: _Element) -> float:
        style = self.styles.get("graphic", frame.get(_FRAME_STYLE, ""))
        return _SIDE_POINTS.get(style.side) or points(frame.get(f"{SVG}x", "")) or 0

    def _drawing(self, drawing: _Element, paragraph: Paragraph, look: RunStyle, depth: int) -> None:
        """A frame offers the same thing in several forms, the best first."""
        limits.check_depth(depth)
        if local_name(drawing) in ("a", "g"):
            for shape in drawing:
                self._drawing(shape, paragraph, look, depth + 1)
            return
        is_inline = drawing.get(f"{TEXT}anchor-type") == "as-char"
        embedded = next(drawing.iterchildren("{*}object", "{*}object-ole"), None)
        if embedded is not None and (formula := self._formula(embedded)) is not None:
            paragraph.runs.append(Run(formula, look))
            return
        if embedded is not None:
            self.findings.append(unread_object(paragraph))
        paragraph.boxes += self.blocks(drawing, depth)
        images = filter(None, map(self._image, drawing.iterchildren("{*}image")))
        image = min(images, key=lambda each: each.data.startswith(b"VCLMTF"), default=None)
        if embedded is None and (image or is_inline):
            description = drawing.findtext("{*}title") or drawing.findtext("{*}desc") or ""
            height = points(drawing.get(f"{SVG}height", ""))
            paragraph.runs += picture_runs(image, description, look, height, is_inline)

    def _formula(self, embedded: _Element) -> str | None:
        part = f"{embedded.get(_HREF, '').removeprefix('./').rstrip('/')}/content.xml"
        try:
            root = embedded[0] if len(embedded) else self._package.xml(part)
        except ArbitreError:  # OpenOffice gave its formulas a DOCTYPE, which is refused.
            return None
        return from_mathml(root) if local_name(root) == "math" else None

    def _image(self, element: _Element) -> Illustration | None:
        address = element.get(_HREF, "")
        if data := self._package.image(address) or data_of_base64(
            element.findtext(f"{OFFICE}binary-data", "")
        ):
            return Illustration(data)
        # The package counts as a folder.
        return Illustration(path=address.removeprefix("../")) if address else None

    def _note(self, element: _Element, paragraph: Paragraph, depth: int) -> None:
        self._note_count += 1
        label = str(self._note_count)
        paragraph.runs.append(footnote_call(label))
        self._notes += footnote(label, self.blocks(element, depth))

    def _cells(self, row: _Element, depth: int) -> list[Cell]:
        is_header = next(row.iterancestors()).tag == f"{TABLE}table-header-rows"
        return [
            Cell(
                self.blocks(cell, depth),
                is_header,
                whole_number(
                    cell.get(f"{TABLE}number-columns-spanned") or cell.get(f"{TABLE}number-columns-repeated"),
                    1,
                ),
                whole_number(cell.get(f"{TABLE}number-rows-spanned"), 1),
            )
            for cell in row.iterchildren(f"{TABLE}table-cell")
        ]


def _floats(drawing: _Element) -> bool:
    return drawing.get(f"{TEXT}anchor-type", "as-char") != "as-char" and drawing.find("{*}image") is not None


def _run(text: str, look: RunStyle) -> Run:
    return shifted(in_font(text.replace("\n", " "), look.font), look)


def _is_hidden(element: _Element) -> bool:
    """The program that saved the file wrote down what each condition came to, unless it is a constant."""
    display = element.get(f"{TEXT}display", "")
    can_hide = display == "condition" or local_name(element).startswith("hidden-")
    is_always = can_hide and element.get(f"{TEXT}condition", "").rpartition(":")[2].lower() in ("1", "true")
    if element.get(f"{TEXT}is-hidden", str(is_always).lower()) == "true" or display == "none":
        return True
    if element.tag not in (f"{TEXT}p", f"{TEXT}h"):
        return False
    fields = chain(element.iterchildren(_HIDING_FIELD), element.iterfind(f"{TEXT}span/{_HIDING_FIELD}"))
    return any(map(_is_hidden, fields))


def _link(element: _Element) -> str:
    if name := element.get(f"{TEXT}ref-name"):
        return f"#{name}"
    href = element.get(_HREF, "")
    return unquote(href) if href.startswith("#") else href


def _is_counted(heading: _Element) -> bool:
    return heading.tag == f"{TEXT}h" and heading.get(f"{TEXT}is-list-header") != "true"
