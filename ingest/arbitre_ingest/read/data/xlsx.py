"""Excel workbooks."""

import datetime
import io
import warnings
from collections.abc import Iterator
from contextlib import redirect_stdout
from typing import Any

from openpyxl import load_workbook

from arbitre_ingest.blocks import Reading
from arbitre_ingest.read import limits
from arbitre_ingest.read.data.field_names import FieldRole
from arbitre_ingest.read.data.sheets import Row, Sheet, read_sheets
from arbitre_ingest.read.office.package import Package
from arbitre_kb.errors import ArbitreError

_LAST_ROW = 1_048_576


def read_xlsx(data: bytes, hint: FieldRole | None = None) -> Reading:
    package = Package(data)
    if "xl/workbook.xml" not in package.names:
        raise ArbitreError("it is misnamed: it is a ZIP archive, not an Excel workbook")
    for name in package.names:
        if name.endswith((".xml", ".rels")):
            source = package.source(name)
            limits.check_cells(source.count(b"</c>"))
    try:
        # openpyxl prints some complaints, which would land in the output of `--json`.
        with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
            workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = [
                Sheet(sheet.title, list(_rows(sheet)), sheet.sheet_state != "visible")
                for sheet in workbook.worksheets
            ]
    except ArbitreError:
        raise
    except Exception as error:  # openpyxl lets a damaged part raise any error at all.
        raise ArbitreError("it is damaged: open it and save it again") from error
    limits.check_text(sum(len(cell) for sheet in sheets for row in sheet.rows for cell in row.cells.values()))
    return read_sheets(sheets, package.properties("docProps/core.xml"), hint)


def _rows(sheet: Any) -> Iterator[Row]:
    # Some programs state a wrong size, which would cut the sheet short or pad it without end.
    sheet.reset_dimensions()
    count = 0
    for line, cells in enumerate(sheet.iter_rows(), 1):
        count += len(cells)
        limits.check_cells(count)
        if line > _LAST_ROW:
            raise ArbitreError("it is damaged: a row lies beyond the end of its sheet")
        shown = (
            (column, _shown(cell).strip()) for column, cell in enumerate(cells) if cell.value is not None
        )
        if filled := {column: text for column, text in shown if text}:
            yield Row(line, filled)


def _shown(cell: Any) -> str:
    value, pattern = cell.value, cell.number_format or ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return str(value).replace("_x000D_", "")
    if "%" in pattern:
        return f"{value * 100:.12g} %"
    if pattern and not pattern.strip("0."):
        whole, _, decimals = pattern.partition(".")
        return f"{value:0{len(pattern) if decimals else len(whole)}.{len(decimals)}f}"
    return f"{value:.15g}"
