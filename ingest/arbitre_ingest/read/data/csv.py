"""Tables saved as text, with commas, semicolons or tabs."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from arbitre_ingest.blocks import Reading
from arbitre_ingest.read import limits
from arbitre_ingest.read.data.field_names import FieldRole
from arbitre_ingest.read.data.sheets import Row, Sheet, read_sheets, row_of
from arbitre_ingest.read.decoding import decode, unfenced
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Finding

_DELIMITERS = "\t;,|"
_DECLARED_DELIMITER = re.compile(r'"?sep=([^"\n ])"?(?=\n)', re.I)
# Exports write ="1/2", or a spreadsheet would take it for a date.
_TEXT_FORMULA = re.compile(r'\A="([^"]*)"\Z')
_JSON_OPENING = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_SAMPLE_ROWS = 50
_SAMPLE_LENGTH = 200_000


def read_csv(data: bytes, hint: FieldRole | None = None) -> Reading:
    text = unfenced(decode(data))
    if _JSON_OPENING.match(text):
        raise ArbitreError("it is misnamed: it is JSON, not a table; rename it to end in .json")
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_TEXT_CHARACTERS))
    if declared := _DECLARED_DELIMITER.match(text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _regularity(text[:_SAMPLE_LENGTH], candidate))
    rows = _rows(text, delimiter)
    findings = list(_close_overflows(rows, delimiter))
    reading = read_sheets([Sheet("", rows)], {}, hint)
    reading.findings.extend(findings)
    return reading


def _close_overflows(rows: list[Row], delimiter: str) -> Iterator[Finding]:
    """A delimiter in an unquoted text makes a row longer than the others. Its last cell takes the rest."""
    widths = [max(row.cells) + 1 for row in rows if len(row.cells) > 1]
    if delimiter not in ",;" or not widths or 2 * widths.count(widths[0]) <= len(widths):
        return
    last = widths[0] - 1
    for row in rows:
        if last in row.cells and last + 1 in row.cells:
            rest = [row.cells.pop(column) for column in sorted(row.cells) if column >= last]
            row.cells[last] = (", " if delimiter == "," else " ; ").join(rest)
            yield Finding(
                "reading",
                "this row has more cells than the first: check its quotes",
                row.line,
                topic="extra_cells",
            )


def _regularity(sample: str, delimiter: str) -> float:
    """How well a delimiter cuts the first rows into the same number of cells."""
    rows = list(islice(csv.reader(io.StringIO(sample), delimiter=delimiter), _SAMPLE_ROWS))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    # A comma of prose is followed by a space, and a delimiter seldom is.
    spaced = sum(cell.startswith(" ") for row in rows for cell in row[1:]) / sum(map(len, rows))
    return max(widths.values()) * (1 - spaced)


def _rows(text: str, delimiter: str) -> list[Row]:
    """The mark after the text comes out as a row of its own, unless a quote is still open."""
    end_mark = "\x00"
    reader = csv.reader(io.StringIO(f"{text}\n{end_mark}"), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    line, count = 1, 0
    for cells in reader:
        if cells and cells[-1].endswith(end_mark):
            if cells != [end_mark]:
                raise ArbitreError(f"it is truncated, or a quote at line {line} is never closed")
            break
        count += len(cells)
        limits.check_cells(count)
        rows.append(row_of(line, [_TEXT_FORMULA.sub(r"\1", cell) for cell in cells]))
        line = reader.line_num + 1
    return rows
