"""Excel workbooks, Strict ones included: elements are known by their local names."""

import re
from collections.abc import Iterator

from lxml.etree import _Element

from arbitre_ingest.blocks import Reading
from arbitre_ingest.read import limits
from arbitre_ingest.read.data.field_names import FieldRole
from arbitre_ingest.read.data.sheets import Merge, Row, Sheet, read_sheets
from arbitre_ingest.read.data.xlsx_cells import Cells
from arbitre_ingest.read.elements import is_true, local_name
from arbitre_ingest.read.office.package import Package
from arbitre_ingest.read.office.relations import RELATIONS, Relations
from arbitre_ingest.read.styled.numerals import whole_number
from arbitre_kb.errors import ArbitreError

_ADDRESS = re.compile(r"([A-Z]{1,3})(\d{1,7})")
_LAST_ROW = 1_048_576
_LAST_COLUMN = 16_384


def read_xlsx(data: bytes, hint: FieldRole | None = None) -> Reading:
    package = Package(data)
    main = Relations(package, "").part("officeDocument", "xl/workbook.xml")
    workbook = package.xml(main)
    if local_name(workbook) != "workbook":
        raise ArbitreError("it is misnamed: it is a ZIP archive, not an Excel workbook")
    relations = Relations(package, main)
    styles, strings = (relations.part(kind, f"xl/{kind}.xml") for kind in ("styles", "sharedStrings"))
    cells = Cells(workbook, package.xml(styles), package.xml(strings))
    sheets = []
    for entry in workbook.iterfind("{*}sheets/{*}sheet"):
        if (part := relations.target(entry.get(f"{RELATIONS}id", ""))) not in package.names:
            raise ArbitreError(f"it is damaged: its sheet « {entry.get('name', '')} » is missing")
        sheets.append(
            _Reader(cells).sheet(entry, package.stream(part, "row", "col", "mergeCell", "filterColumn"))
        )
    return read_sheets(sheets, package.properties("docProps/core.xml"), hint)


class _Reader:
    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self._line = self._count = self._length = 0
        self._uncomputed: list[int] = []

    def sheet(self, entry: _Element, elements: Iterator[_Element]) -> Sheet:
        rows, merges, hidden_rows, hidden_columns = [], [], set(), set[int]()
        for element in elements:
            name = local_name(element)
            # What a group folds is one click away, and so is what a filter leaves out.
            is_hidden = is_true(element.get("hidden")) and not whole_number(element.get("outlineLevel"), 0)
            if name == "row" and (row := self._row(element)).cells:
                rows.append(row)
                hidden_rows |= {row.line} if is_hidden else set()
            elif name == "col" and is_hidden:
                first, last = (min(whole_number(element.get(end), 1), _LAST_COLUMN) for end in ("min", "max"))
                hidden_columns.update(range(first - 1, last))
            elif name == "filterColumn":
                hidden_rows = set()
            elif name == "mergeCell" and len(corners := _ADDRESS.findall(element.get("ref", ""))) == 2:
                merges.append(Merge(_column(corners[0][0]), int(corners[0][1]), int(corners[1][1])))
        is_hidden = entry.get("state", "visible") != "visible"
        return Sheet(
            entry.get("name", ""), rows, is_hidden, merges, hidden_rows, hidden_columns, self._uncomputed
        )

    def _row(self, row: _Element) -> Row:
        self._line = whole_number(row.get("r"), self._line + 1)
        if self._line > _LAST_ROW:
            raise ArbitreError("it is damaged: a row lies beyond the end of its sheet")
        filled, column = {}, -1
        for cell in row.iterchildren("{*}c"):
            address = _ADDRESS.match(cell.get("r", ""))
            column = _column(address[1]) if address else column + 1
            if text := self._cells.text(cell):
                filled[column] = text
            elif cell.find("{*}f") is not None and cell.get("t") != "str" and not cell.findtext("{*}v"):
                self._uncomputed.append(self._line)
        self._count += len(row)
        self._length += sum(map(len, filled.values()))
        limits.check_cells(self._count)
        limits.check_text(self._length)
        return Row(self._line, filled)


def _column(letters: str) -> int:
    """From 0."""
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1
