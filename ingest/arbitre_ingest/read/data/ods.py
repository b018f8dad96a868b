"""OpenDocument spreadsheets. Each cell holds the text that it displays."""

from collections.abc import Iterator
from itertools import islice, repeat

from lxml.etree import _Element

from arbitre_ingest.blocks import Reading
from arbitre_ingest.read import limits
from arbitre_ingest.read.data.field_names import FieldRole
from arbitre_ingest.read.data.prose import as_text
from arbitre_ingest.read.data.sheets import Merge, Row, Sheet, read_sheets
from arbitre_ingest.read.office.odf_styles import OFFICE, TABLE
from arbitre_ingest.read.office.odt import OpenDocument, open_document, table_rows
from arbitre_ingest.read.office.package import Package
from arbitre_ingest.read.styled.numerals import whole_number
from arbitre_ingest.read.styled.runs import PLAIN
from arbitre_ingest.read.web.css import restyled

_VALUES = tuple(f"{OFFICE}{kind}value" for kind in ("string-", "", "date-", "boolean-"))
_LAST_COLUMN = 16_384


def read_ods(data: bytes, hint: FieldRole | None = None) -> Reading:
    package = Package(data)
    document, body = open_document(package, "spreadsheet")
    sheets = [_sheet(document, table) for table in body.iterchildren(f"{TABLE}table")]
    return read_sheets(sheets, package.properties("meta.xml"), hint)


def _sheet(document: OpenDocument, table: _Element) -> Sheet:
    """Like cells and like rows are written once, with a count. Empty ones run to the sheet's edge."""
    columns = dict(enumerate(islice(_columns(table), _LAST_COLUMN)))
    is_hidden = document.styles.get("table", table.get(f"{TABLE}style-name", "")).is_hidden
    sheet = Sheet(table.get(f"{TABLE}name", ""), [], is_hidden)
    sheet.hidden_columns.update(index for index, column in columns.items() if _is_hidden(column))
    line, count, length = 1, 0, 0
    for row in table_rows(table, depth=0):
        height = _count(row, "rows-repeated")
        cells: dict[int, str] = {}
        column = 0
        for cell in row:
            width = _count(cell, "columns-repeated")
            if height and (text := _text(document, cell, row, columns.get(column))):
                count += width * height
                length += width * height * len(text)
                limits.check_cells(count)
                limits.check_text(length)
                cells |= dict.fromkeys(range(column, column + width), text)
                if (spanned := _count(cell, "rows-spanned")) > 1:
                    sheet.merges.append(Merge(column, line, line + spanned - 1))
            column += width
        if cells:
            sheet.rows.extend(Row(line + offset, cells) for offset in range(height))
            sheet.hidden_rows.update(range(line, line + height) if _is_hidden(row) else ())
        line += height
    return sheet


def _count(element: _Element, what: str) -> int:
    return whole_number(element.get(f"{TABLE}number-{what}"), 1)


def _columns(table: _Element) -> Iterator[_Element]:
    for column in table.iter(f"{TABLE}table-column"):
        yield from repeat(column, _count(column, "columns-repeated"))


def _is_hidden(line: _Element) -> bool:
    """What a group folds is one click away, and so is what a filter leaves out."""
    is_grouped = str(next(line.iterancestors()).tag).endswith("-group")
    return line.get(f"{TABLE}visibility") == "collapse" and not is_grouped


def _text(document: OpenDocument, cell: _Element, row: _Element, column: _Element | None) -> str:
    if cell.tag != f"{TABLE}table-cell":
        return ""
    if not len(cell):
        return next(filter(None, map(cell.get, _VALUES)), "").strip()
    defaults = (each.get(f"{TABLE}default-cell-style-name") for each in (row, column) if each is not None)
    style = document.styles.get(
        "table-cell", cell.get(f"{TABLE}style-name") or next(filter(None, defaults), "")
    )
    found = document.blocks(cell, depth=1, look=restyled(PLAIN, style.declarations))
    return as_text([styled.block for styled in found], "\n")
