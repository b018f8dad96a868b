"""OpenDocument spreadsheets."""

from collections.abc import Iterator

from lxml.etree import _Element

from arbitre_ingest.blocks import Reading
from arbitre_ingest.read import limits
from arbitre_ingest.read.data.field_names import FieldRole
from arbitre_ingest.read.data.prose import as_text
from arbitre_ingest.read.data.sheets import Row, Sheet, read_sheets
from arbitre_ingest.read.office.odf_styles import TABLE
from arbitre_ingest.read.office.odt import OpenDocument, open_document, table_rows
from arbitre_ingest.read.office.package import Package
from arbitre_ingest.read.styled.numerals import whole_number


def read_ods(data: bytes, hint: FieldRole | None = None) -> Reading:
    package = Package(data)
    document, body = open_document(package, "spreadsheet")
    sheets = [
        Sheet(
            table.get(f"{TABLE}name", ""),
            list(_rows(document, table)),
            document.styles.get("table", table.get(f"{TABLE}style-name", "")).is_hidden,
        )
        for table in body.iterchildren(f"{TABLE}table")
    ]
    return read_sheets(sheets, package.properties("meta.xml"), hint)


def _rows(document: OpenDocument, table: _Element) -> Iterator[Row]:
    """Like cells and like rows are written once, with a count. Empty ones run to the sheet's edge."""
    line, count, length = 1, 0, 0
    for row in table_rows(table, depth=0):
        height = whole_number(row.get(f"{TABLE}number-rows-repeated"), 1)
        cells: dict[int, str] = {}
        column = 0
        for cell in row:
            width = whole_number(cell.get(f"{TABLE}number-columns-repeated"), 1)
            if height and (
                text := as_text([styled.block for styled in document.blocks(cell, depth=1)], "\n")
            ):
                count += width * height
                length += width * height * len(text)
                limits.check_cells(count)
                limits.check_text(length)
                cells |= dict.fromkeys(range(column, column + width), text)
            column += width
        if cells:
            yield from (Row(line + offset, cells) for offset in range(height))
        line += height
