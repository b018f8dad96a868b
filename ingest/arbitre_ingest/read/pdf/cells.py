"""A table's columns, and the column that each cell belongs to."""

from dataclasses import replace
from itertools import pairwise

from arbitre_ingest.read.pdf.page import Box, Line, Run, around, main_style, overlap

Cell = list[Line]
Row = list[Cell]

MAX_COLUMNS = 40


def cell_box(cell: Cell) -> Box:
    return around(line.box for line in cell)


def find_columns(rows: list[Row]) -> list[Box]:
    """The columns of the fullest rows, widened by the cells of the others that fall in only one."""
    columns: list[Box] = []
    for row in sorted(rows, key=len, reverse=True):
        for box in map(cell_box, row):
            met = [rank for rank, column in enumerate(columns) if overlap(column, box) > 0]
            if len(met) == 1:
                columns[met[0]] = around((columns[met[0]], box))
            elif not met and len(columns) <= MAX_COLUMNS:
                columns.append(box)
    return _merged_columns(sorted(columns), rows)


def _merged_columns(columns: list[Box], rows: list[Row]) -> list[Box]:
    """A title set to the left and figures set to the right are one column: no row fills both."""
    while len(columns) > max(map(len, rows)):
        filled = [{_column_of(cell, columns) for cell in row} for row in rows]
        pairs = [
            rank for rank in range(len(columns) - 1) if not any({rank, rank + 1} <= row for row in filled)
        ]
        if not pairs:
            break
        rank = max(pairs, key=lambda rank: overlap(columns[rank], columns[rank + 1]))
        columns[rank : rank + 2] = [around(columns[rank : rank + 2])]
    return columns


def _column_of(cell: Cell, columns: list[Box]) -> int:
    box = cell_box(cell)
    shares = [overlap(column, box) for column in columns]
    return next((rank for rank, share in enumerate(shares) if share > 0), shares.index(max(shares)))


def placed(row: Row, columns: list[Box]) -> Row:
    cells: Row = [[] for _ in columns]
    for cell in row:
        parts = _parted(cell[0], columns) if len(row) < len(columns) and len(cell[0].text) < 60 else []
        if len(parts) > 1:
            for line in (*parts, *cell[1:]):
                cells[_column_of([line], columns)].append(line)
        else:
            cells[_column_of(cell, columns)] += cell
    return cells


def _parted(line: Line, columns: list[Box]) -> list[Line]:
    """Cells that almost touch make one line. Cut it between columns, where a capital or a figure follows."""
    parts = []
    for before, after in pairwise(columns):
        if not (line.left < before.right and after.left < line.right):
            continue
        step = (line.right - line.left) / len(line.text)
        middle = (before.right + after.left) / 2
        spaces = [
            (abs(line.left + (rank + 0.5) * step - middle), rank)
            for rank, (space, letter) in enumerate(pairwise(line.text))
            if space == " " and (letter.isupper() or letter.isdecimal())
        ]
        if spaces and min(spaces)[0] < (after.left - before.right) / 2 + line.size:
            rank = min(spaces)[1]
            parts.append(line_part(line, 0, rank, line.left, before.right))
            line = line_part(line, rank + 1, len(line.text), after.left, line.right)
    return [*parts, line]


def line_part(line: Line, start: int, end: int, left: float, right: float) -> Line:
    runs: list[Run] = []
    offset = 0
    for run in line.runs:
        if text := run.text[max(0, start - offset) : max(0, end - offset)]:
            runs.append(run._replace(text=text))
        offset += len(run.text)
    text = line.text[start:end]
    return replace(line, runs=tuple(runs), text=text, style=main_style(runs), left=left, right=right)
