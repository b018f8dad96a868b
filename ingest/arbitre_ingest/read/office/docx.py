"""Word documents."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace

from lxml.etree import _Element

from arbitre_ingest.blocks import Reading
from arbitre_ingest.read import limits
from arbitre_ingest.read.office.docx_numbering import Numbering
from arbitre_ingest.read.office.docx_styles import (
    VALUE,
    Properties,
    Styles,
    W,
    heading_level,
    is_on,
    look_of,
    properties_of,
    value_of,
)
from arbitre_ingest.read.office.office_text import Indents, Paragraph, footnote, role_of_style
from arbitre_ingest.read.office.package import Package, local_name
from arbitre_ingest.read.styled.layout import laid_out
from arbitre_ingest.read.styled.numerals import whole_number
from arbitre_ingest.read.styled.runs import LINE_BREAK, Look, Run, Styled, footnote_call, icon
from arbitre_ingest.read.styled.tables import Cell, table_blocks
from arbitre_kb.errors import ArbitreError

_RELATION_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "sectPr"}
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_SYMBOLS = {"F0E0": "→", "F0E8": "→", "F0AE": "→", "F0DE": "⇒", "F0B4": "×", "F0A3": "≤", "F0B3": "≥"}
_LINK_FIELD = re.compile(r'\s*(?:HYPERLINK\s+"([^"]+)"|(?:HYPERLINK\s+\\l|REF|PAGEREF)\s+"?([^\s"]+))')
_CONTENTS_FIELD = re.compile(r"\s*(?:TOC|INDEX)\b")
_LONGEST_INSTRUCTION = 2000


def read_docx(data: bytes) -> Reading:
    package = Package(data)
    targets = (relation.get("Target", "").lstrip("/") for relation in package.xml("_rels/.rels"))
    main = next((target for target in targets if target.startswith("word/doc")), "word/document.xml")
    body = package.xml(main).find(f"{W}body")
    if body is None:
        raise ArbitreError("it is misnamed or damaged: it is a ZIP archive that holds no Word document")
    if body.find(f"{W}altChunk") is not None:
        raise ArbitreError("it holds imported text that Word has yet to convert: open it and save it again")
    document = _Document(package, main)
    return laid_out(document.blocks(body, depth=0), package.properties("docProps/core.xml"))


class _Document:
    def __init__(self, package: Package, main: str) -> None:
        self._styles = Styles(package.xml("word/styles.xml"))
        self._numbering = Numbering(package.xml("word/numbering.xml"))
        relations = package.xml(f"word/_rels/{posixpath.basename(main)}.rels")
        self._targets = {relation.get("Id"): relation.get("Target", "") for relation in relations}
        self._note_elements = {
            (f"{kind}Reference", note.get(f"{W}id")): note
            for kind in ("footnote", "endnote")
            for note in package.xml(f"word/{kind}s.xml")
        }
        self._note_count = 0
        self._notes: list[Styled] = []
        self._anchors: list[str] = []
        self._fields: list[str] = []
        """The instructions of the fields that are open. A table of contents is one, over many paragraphs."""

    def blocks(self, container: _Element, depth: int) -> list[Styled]:
        found: list[Styled] = []
        indents = Indents()
        for element in _parts(container, ("p", "tbl", "bookmarkStart"), depth):
            if element.tag == f"{W}p":
                found += self._paragraph(element, indents, depth)
            elif element.tag == f"{W}tbl":
                found += table_blocks(self._rows(element, depth + 1))
            else:
                self._anchors.append(element.get(f"{W}name", ""))
            if not depth:
                found += self._notes
                self._notes = []
        return found

    def _paragraph(self, element: _Element, indents: Indents, depth: int) -> list[Styled]:
        holder = element.find(f"{W}pPr")
        style_id = value_of(holder, "pStyle") or self._styles.normal
        style, own = self._styles[style_id], properties_of(holder)
        properties = self._styles.defaults | style.properties | own
        paragraph = Paragraph(anchors=self._anchors)
        self._anchors = []
        self._inline(element, paragraph, properties, "", depth)
        is_deleted = holder is not None and holder.find(f"{W}rPr/{W}del") is not None and not paragraph.runs
        marker = None if is_deleted else self._numbering.next(properties, style_id)
        role = role_of_style(style.names[:2])
        if role == "contents":
            return []
        if not any(run.text.strip() for run in paragraph.runs):
            self._anchors = paragraph.anchors
            return paragraph.boxes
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
            elif name == "bookmarkStart":
                paragraph.anchors += {element.get(f"{W}name", "")} - {"", "_GoBack"}
            elif name == "hyperlink":
                anchor = element.get(f"{W}anchor")
                target = self._targets.get(element.get(_RELATION_ID), "") + (f"#{anchor}" if anchor else "")
                self._inline(element, paragraph, properties, target, depth + 1)
            elif name not in _UNSEEN:
                target = _field_link(element.get(f"{W}instr", "")) or href
                self._inline(element, paragraph, properties, target, depth + 1)

    def _run(
        self, run: _Element, paragraph: Paragraph, properties: Properties, href: str, depth: int
    ) -> None:
        if (holder := run.find(f"{W}rPr")) is not None:
            properties = (
                properties | self._styles[value_of(holder, "rStyle")].properties | properties_of(holder)
            )
        look = look_of(properties, href or (_field_link(self._fields[-1]) if self._fields else ""))
        is_seen = not is_on(properties, "vanish") and not any(map(_CONTENTS_FIELD.match, self._fields))
        for element in run:
            name = local_name(element)
            if name == "fldChar":
                self._mark_field(element.get(f"{W}fldCharType"))
            elif name == "instrText" and self._fields:
                self._fields[-1] = (self._fields[-1] + (element.text or ""))[:_LONGEST_INSTRUCTION]
            elif is_seen and name not in _UNSEEN:
                self._content(element, name, paragraph, look, depth)

    def _mark_field(self, mark: str | None) -> None:
        if mark == "begin":
            self._fields.append("")
            limits.check_depth(len(self._fields))
        elif mark == "end" and self._fields:
            self._fields.pop()

    def _content(self, element: _Element, name: str, paragraph: Paragraph, look: Look, depth: int) -> None:
        if name == "t":
            paragraph.runs.append(Run((element.text or "").replace("\n", " "), look))
        elif name in ("br", "cr"):
            paragraph.runs.append(LINE_BREAK)
        elif name in _CHARACTERS or name == "sym":
            text = _CHARACTERS.get(name) or _SYMBOLS.get(element.get(f"{W}char", "").upper(), "")
            paragraph.runs.append(Run(text, look))
        elif (note := self._note_elements.pop((name, element.get(f"{W}id")), None)) is not None:
            self._note_count += 1
            label = str(self._note_count)
            paragraph.runs.append(footnote_call(label))
            self._notes += footnote(label, self.blocks(note, depth + 1))
        elif boxes := list(_outermost_boxes(element)):
            paragraph.boxes += (styled for box in boxes for styled in self.blocks(box, depth + 1))
        elif (picture := element.find("{*}inline/{*}docPr")) is not None:
            paragraph.runs += icon(picture.get("title") or picture.get("descr", ""), look)

    def _rows(self, table: _Element, depth: int) -> list[list[Cell]]:
        rows: list[list[Cell]] = []
        tops: dict[int, tuple[list[Cell], int]] = {}
        for row in _parts(table, ("tr",), depth):
            holder = row.find(f"{W}trPr")
            is_header = holder is not None and holder.find(f"{W}tblHeader") is not None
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
        elif name == "sdt" and value_of(element.find(f"{W}sdtPr/{W}docPartObj"), "docPartGallery").startswith(
            "Table of"
        ):
            continue
        elif name not in _UNSEEN:
            yield from _parts(element, names, depth + 1)


def _outermost_boxes(drawing: _Element) -> Iterator[_Element]:
    waiting = [drawing]
    while waiting:
        element = waiting.pop()
        if element.tag == f"{W}txbxContent":
            yield element
        elif local_name(element) not in _UNSEEN:
            waiting += reversed(element)


def _field_link(instruction: str) -> str:
    found = _LINK_FIELD.match(instruction)
    return (found[1] or f"#{found[2]}") if found else ""
