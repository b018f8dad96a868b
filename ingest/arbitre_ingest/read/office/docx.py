"""Word documents."""

import posixpath
from collections.abc import Iterator
from dataclasses import replace

from lxml.etree import _Element

from arbitre_ingest.blocks import Reading
from arbitre_ingest.illustration import Illustration
from arbitre_ingest.read import limits
from arbitre_ingest.read.elements import local_name, without_namespace
from arbitre_ingest.read.equations import from_word
from arbitre_ingest.read.office import docx_drawings as drawings
from arbitre_ingest.read.office.docx_fields import Fields, link_of
from arbitre_ingest.read.office.docx_numbering import Numbering
from arbitre_ingest.read.office.docx_revisions import as_shown
from arbitre_ingest.read.office.docx_shown import is_contents, is_placeholder, shown_lines
from arbitre_ingest.read.office.docx_styles import (
    VALUE,
    Properties,
    Styles,
    W,
    heading_level,
    is_on,
    is_set,
    look_of,
    properties_of,
    value_of,
)
from arbitre_ingest.read.office.office_text import Indents, Paragraph, footnote, role_of_style, unread_object
from arbitre_ingest.read.office.package import Package
from arbitre_ingest.read.office.relations import RELATIONS, Relations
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
    shifted,
)
from arbitre_ingest.read.styled.tables import Cell, table_blocks
from arbitre_ingest.read.symbols import in_font, symbol
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Finding

_UNSEEN = {"pPr", "rPr", "sdtPr", "sdtEndPr", "sectPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_EQUATIONS = ("oMath", "oMathPara")


def read_docx(data: bytes) -> Reading:
    package = Package(data)
    main = Relations(package, "").part("officeDocument", "word/document.xml")
    body = as_shown(package.xml(main)).find(f"{W}body")
    if body is None:
        raise ArbitreError("it is misnamed or damaged: it is a ZIP archive that holds no Word document")
    if body.find(f".//{W}altChunk") is not None:
        raise ArbitreError("it holds imported text that Word has yet to convert: open it and save it again")
    document = _Document(package, main)
    shown = [line for part in (body, *document.notes()) for line in shown_lines(part, document.styles)]
    reading = laid_out(document.blocks(body, depth=0), package.properties("docProps/core.xml"))
    return replace(reading, findings=document.findings, shown=shown)


class _Document:
    def __init__(self, package: Package, main: str) -> None:
        self.findings: list[Finding] = []
        self._package = package
        self._relations = Relations(package, main)
        """Those of the part that is being read."""

        def part(kind: str) -> str:
            return self._relations.part(kind, posixpath.join(posixpath.dirname(main), f"{kind}.xml"))

        self.styles = Styles(as_shown(package.xml(part("styles"))))
        self._numbering = Numbering(as_shown(package.xml(part("numbering"))))
        self._note_elements = {
            (f"{kind}Reference", note.get(f"{W}id")): (note, relations)
            for kind in ("footnote", "endnote")
            for relations in [Relations(package, part(f"{kind}s"))]
            for note in as_shown(package.xml(part(f"{kind}s")))
        }
        self._note_count = 0
        self._notes: list[Styled] = []
        self._anchors: list[str] = []
        self._fields = Fields()

    def notes(self) -> list[_Element]:
        return [note for note, _ in self._note_elements.values()]

    def blocks(self, container: _Element, depth: int) -> list[Styled]:
        found: list[Styled] = []
        indents = Indents()
        for element in _parts(container, ("p", "tbl", "bookmarkStart", *_EQUATIONS), depth):
            if element.tag == f"{W}p":
                found += self._paragraph(element, indents, depth)
            elif element.tag == f"{W}tbl":
                found += table_blocks(self._rows(element, depth + 1))
            elif local_name(element) in _EQUATIONS:
                found += compose([Run(from_word(element), PLAIN)])
            else:
                self._anchors.append(element.get(f"{W}name", ""))
            if not depth:
                found += self._notes
                self._notes = []
        return found

    def _paragraph(self, element: _Element, indents: Indents, depth: int) -> list[Styled]:
        holder = element.find(f"{W}pPr")
        style_id = value_of(holder, "pStyle") or self.styles.normal
        style, own = self.styles[style_id], properties_of(holder)
        properties = self.styles.defaults | style.properties | own
        paragraph = Paragraph(anchors=self._anchors)
        self._anchors = []
        self._inline(element, paragraph, properties, "", depth)
        marker = self._numbering.next(properties, style_id)
        role = role_of_style(style.names[:2])
        if role == "contents":
            return []
        if not any(run.text.strip() for run in paragraph.runs):
            self._anchors = paragraph.anchors
            return compose(paragraph.runs) + paragraph.boxes
        heading = heading_level(style, properties) if role == "body" else 0
        indent = whole_number(
            own.get("ind"), marker.indent if marker else whole_number(properties.get("ind"), 0)
        )
        if marker and not heading:
            level = indents.of_item(indent, marker.level)
        else:
            level = indents.of_paragraph(0 if heading else indent)
        return paragraph.blocks(heading, level, marker is not None, marker.number if marker else None, role)

    def _inline(
        self, parent: _Element, paragraph: Paragraph, properties: Properties, href: str, depth: int
    ) -> None:
        limits.check_depth(depth)
        for element in parent:
            name = local_name(element)
            if name == "r":
                self._run(element, paragraph, properties, href, depth)
            elif name in _EQUATIONS:
                paragraph.runs.append(Run(from_word(element), look_of(properties, href)))
            elif name == "bookmarkStart":
                paragraph.anchors += {element.get(f"{W}name", "")} - {"", "_GoBack"}
            elif name == "hyperlink":
                anchor = element.get(f"{W}anchor")
                target = self._relations.address(element.get(f"{RELATIONS}id", ""))
                self._inline(
                    element, paragraph, properties, target + (f"#{anchor}" if anchor else ""), depth + 1
                )
            elif name == "fldSimple" and not len(element):
                paragraph.runs.append(
                    Run(self._fields.drawn(element.get(f"{W}instr", "")), look_of(properties, href))
                )
            elif name not in _UNSEEN and not is_placeholder(element):
                target = link_of(element.get(f"{W}instr", "")) or href
                self._inline(element, paragraph, properties, target, depth + 1)

    def _run(
        self, run: _Element, paragraph: Paragraph, properties: Properties, href: str, depth: int
    ) -> None:
        if (holder := run.find(f"{W}rPr")) is not None:
            properties = (
                properties | self.styles[value_of(holder, "rStyle")].properties | properties_of(holder)
            )
        look = look_of(properties, href or self._fields.link)
        for element in run:
            name = local_name(element)
            drawn = self._fields.mark(element) if name == "fldChar" else ""
            if name == "instrText":
                self._fields.instruct(element.text or "")
            elif is_on(properties, "vanish") or not self._fields.are_shown or name in _UNSEEN:
                continue
            elif drawn:
                paragraph.runs.append(Run(drawn, look))
            elif name == "ruby":
                self._ruby(element, paragraph, properties, depth)
            else:
                self._content(element, name, paragraph, look, depth)

    def _ruby(self, ruby: _Element, paragraph: Paragraph, properties: Properties, depth: int) -> None:
        """A word, with its pronunciation above it."""
        for base in ruby.iterchildren(f"{W}rubyBase"):
            self._inline(base, paragraph, properties, "", depth + 1)
        if guide := "".join(text.text or "" for text in ruby.iterfind(f"{W}rt//{W}t")):
            paragraph.runs.append(Run(f" ({guide})", look_of(properties, "")))

    def _content(
        self, element: _Element, name: str, paragraph: Paragraph, look: RunStyle, depth: int
    ) -> None:
        if name == "t":
            paragraph.runs.append(shifted(in_font((element.text or "").replace("\n", " "), look.font), look))
        elif name in ("br", "cr"):
            paragraph.runs.append(LINE_BREAK)
        elif name in _CHARACTERS:
            paragraph.runs.append(Run(_CHARACTERS[name], look))
        elif name in ("sym", "symEx"):
            attributes = {without_namespace(key): value for key, value in element.items()}
            paragraph.runs.append(
                shifted(symbol(_code(attributes.get("char", "")), attributes.get("font", "")), look)
            )
        elif name in _EQUATIONS:
            paragraph.runs.append(Run(from_word(element), look))
        elif note := self._note_elements.pop((name, element.get(f"{W}id")), None):
            self._note(*note, paragraph, depth + 1)
        elif len(element) and not drawings.is_hidden(element):
            self._drawing(element, paragraph, look, depth + 1)

    def _note(self, note: _Element, relations: Relations, paragraph: Paragraph, depth: int) -> None:
        self._note_count += 1
        label = str(self._note_count)
        paragraph.runs.append(footnote_call(label))
        outer, self._relations = self._relations, relations
        self._notes += footnote(label, self.blocks(note, depth))
        self._relations = outer

    def _drawing(self, drawing: _Element, paragraph: Paragraph, look: RunStyle, depth: int) -> None:
        if drawing.find("{*}OLEObject") is not None or drawing.find(".//{*}graphicData/{*}chart") is not None:
            self.findings.append(unread_object(paragraph))
        paragraph.runs += drawings.pictures(drawing, self._image, look)
        for box in drawings.outermost(drawing, "txbxContent"):
            paragraph.boxes += self.blocks(box, depth)
        diagrams = (each.get(f"{RELATIONS}dm", "") for each in drawings.outermost(drawing, "relIds"))
        for holder in (drawing, *(self._package.xml(self._relations.target(each)) for each in diagrams)):
            for text in drawings.drawn_texts(holder):
                paragraph.boxes += compose([Run(text, PLAIN)])

    def _image(self, identifier: str) -> Illustration | None:
        if data := self._package.image(self._relations.target(identifier)):
            return Illustration(data)
        return Illustration(path=address) if (address := self._relations.address(identifier)) else None

    def _rows(self, table: _Element, depth: int) -> list[list[Cell]]:
        rows: list[list[Cell]] = []
        tops: dict[int, tuple[list[Cell], int]] = {}
        for row in _parts(table, ("tr",), depth):
            holder = row.find(f"{W}trPr")
            is_header = is_set(holder, "tblHeader")
            column = whole_number(value_of(holder, "gridBefore"), 0)
            cells = [Cell([], columns=column)] if column else []
            for cell in _parts(row, ("tc",), depth):
                span = whole_number(value_of(cell.find(f"{W}tcPr"), "gridSpan"), 1)
                merge = cell.find(f"{W}tcPr/{W}vMerge")
                if merge is not None and merge.get(VALUE) != "restart" and column in tops:
                    above, place = tops[column]
                    above[place] = replace(above[place], rows=above[place].rows + 1)
                else:
                    tops[column] = cells, len(cells)
                    cells.append(Cell(self.blocks(cell, depth), is_header, span))
                column += span
            rows.append(cells)
        return rows


def _parts(container: _Element, names: tuple[str, ...], depth: int) -> Iterator[_Element]:
    """The children of these names, also inside content controls and tracked insertions."""
    limits.check_depth(depth)
    for element in container:
        name = local_name(element)
        if name in names:
            yield element
        elif name not in _UNSEEN and not is_placeholder(element) and not is_contents(element):
            yield from _parts(element, names, depth + 1)


def _code(hexadecimal: str) -> int:
    try:
        return int(hexadecimal, 16)
    except ValueError:
        return 0
