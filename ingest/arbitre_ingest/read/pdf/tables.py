"""Tables. A file writes a table row by row, but columns of text one after the other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from arbitre_ingest.french.markers import typed_bullet
from arbitre_ingest.french.sentences import breaks_off, is_closed, starts_small
from arbitre_ingest.read.pdf.body import MIN_LEGIBLE_SIZE_RATIO, Body
from arbitre_ingest.read.pdf.cells import MAX_COLUMNS, Cell, Row, cell_box, find_columns, placed
from arbitre_ingest.read.pdf.page import Box, Line, alike, overlap

_MAX_CELL_LINES = 14
_LONG_LINE_CHARACTERS = 22
_SIZE_TOLERANCE = 0.15
_SAME_MARGIN_EMS = 0.2
_MAX_FIRST_CELL_DROP_EMS = 5
_RECENT_ROWS = 6
_MIN_FILLED_SHARE = 0.5
_MIN_LEVEL_ROW_SHARE = 0.8
_HEADING_SIZE_RATIO = 1.15
_FIGURE = re.compile(r"\d")


@dataclass(frozen=True, slots=True)
class Table:
    rows: list[Row]
    """All of one length; a cell may be empty."""
    lines: list[Line]
    """The page's lines that it was made from."""

    @property
    def has_header(self) -> bool:
        """The first row is in a type of its own, or has words over figures."""
        first = [line for cell in self.rows[0] for line in cell]
        below = [line for row in self.rows[1:] for cell in row[1:] for line in cell]
        if not below or any(line.style != first[0].style for line in first):
            return False
        if sum(line.style == first[0].style for line in below) < len(below) / 2:
            return True
        worded = not any(
            _FIGURE.search(line.text) or len(line.text) > _LONG_LINE_CHARACTERS for line in first
        )
        return worded and sum(bool(_FIGURE.search(line.text)) for line in below) >= len(below) / 3


def find_tables(lines: list[Line], body: Body) -> list[Table]:
    lines = [line for line in lines if not line.sideways and line.size > MIN_LEGIBLE_SIZE_RATIO * body.size]
    tables: list[Table] = []
    line_above = {line: above for above, line in pairwise(lines)}
    for rows in _runs(_rows(lines)):
        columns = find_columns(rows)
        if 2 <= len(columns) <= MAX_COLUMNS:
            grid = [placed(row, columns) for row in rows]
            if _is_table(grid):
                table = Table(_unwrapped(grid), [line for row in rows for cell in row for line in cell])
                above = line_above.get(table.lines[0])
                free = above and not (tables and above in tables[-1].lines)
                tables.append(_under(above, table, columns) if above and free else table)
    return tables


def _under(line: Line, table: Table, columns: list[Box]) -> Table:
    """The cells of a tight header read as one line, which parts where the columns do."""
    first = table.lines[0]
    close = 0 < first.baseline - line.baseline < 2.2 * line.size and alike(
        line.size, first.size, _SIZE_TOLERANCE
    )
    if not close or table.has_header or is_closed(line.text) or not all(row := placed([[line]], columns)):
        return table
    return Table([row, *table.rows], [line, *table.lines])


def _row_box(row: Row) -> Box:
    return cell_box([line for cell in row for line in cell])


def _rows(lines: list[Line]) -> Iterator[Row]:
    """Cells that follow each other to the right. Ordinary text comes out as rows of one cell."""
    row: Row = []
    for line in lines:
        if row and _is_next_line(row, line):
            row[-1].append(line)
            continue
        if len(row) == 1 and (start := _first_cell_start(row[0], line)) is not None:
            if start:
                yield [row[0][:start]]
            row = [row[0][start:], [line]]
        elif 1 < len(row) < MAX_COLUMNS and _is_next_cell(row, line):
            row.append([line])
        else:
            if row:
                yield row
            row = [[line]]
    if row:
        yield row


def _is_next_line(row: Row, line: Line) -> bool:
    last = row[-1][-1]
    return (
        0.6 * line.size < line.baseline - last.baseline < 1.6 * line.size
        and overlap(last, line) > 0
        and alike(last.size, line.size, _SIZE_TOLERANCE)
        and (len(row) == 1 or line.left > max(other.right for other in row[-2]))
    )


def _first_cell_start(stack: Cell, beside: Line) -> int | None:
    """Where the row's first cell starts, in lines that may begin with the text above the table."""
    last = stack[-1]
    if beside.left < last.right or beside.baseline > last.baseline + 0.6 * last.size:
        return None
    if len(stack) <= 4 and all(_wraps(above, line, beside) for above, line in pairwise(stack)):
        return 0 if stack[0].baseline - beside.baseline < _MAX_FIRST_CELL_DROP_EMS * last.size else None
    # A cell centred in its row reaches as far above its neighbour's first line as below it.
    highest = min(last.baseline, 2 * beside.baseline - last.baseline) - 0.3 * last.size
    start = len(stack) - 1
    while start and stack[start - 1].right < beside.left and stack[start - 1].baseline > highest:
        above = stack[start - 1]
        if above.baseline < beside.baseline - 0.7 * last.size and above.style != last.style:
            break
        start -= 1
    if start and _wraps(stack[start - 1], stack[start], beside):
        return None
    reach = stack[start].baseline - beside.baseline
    return (
        start
        if len(stack) - start <= _MAX_CELL_LINES and reach < _MAX_FIRST_CELL_DROP_EMS * last.size
        else None
    )


def _wraps(above: Line, line: Line, beside: Line) -> bool:
    return (
        above.right < beside.left
        and above.style == line.style
        and starts_small(line.text)
        and not is_closed(above.text)
    )


def _is_next_cell(row: Row, line: Line) -> bool:
    box = _row_box(row)
    return (
        line.left > cell_box(row[-1]).right
        and box.top - 4 * line.size < line.baseline < box.bottom + 0.3 * line.size
    )


def _runs(rows: Iterator[Row]) -> Iterator[list[Row]]:
    """Rows that stand close under each other. One of a single short cell may stand between two others."""
    run: list[Row] = []
    for row in rows:
        if run and not _extends(run, row):
            yield from _trimmed(run)
            run = []
        if run or len(row) > 1:
            run.append(row)
    yield from _trimmed(run)


def _extends(run: list[Row], row: Row) -> bool:
    above, box, size = _row_box(run[-1]), _row_box(row), row[0][0].size
    widest = max(run[-_RECENT_ROWS:], key=len)
    flush = (
        len(widest) > 1 and abs(cell_box(widest[-1]).left - cell_box(row[-1]).left) < _SAME_MARGIN_EMS * size
    )
    if not -0.5 * size < box.top - above.bottom < (3.5 if flush and len(row) > 1 else 2.2) * size:
        return False
    if any(len(cell) > _MAX_CELL_LINES for cell in row):
        return False
    if len(row) > 1:
        return overlap(_row_box(run[0]), box) > 0
    within = sum(overlap(box, cell_box(cell)) > 0 for cell in widest) == 1
    last_column = within and box.left > cell_box(widest[0]).right
    return (
        len(widest) > 1 and size < 1.1 * widest[-1][0].size and within and (len(row[0]) <= 3 or last_column)
    )


def _trimmed(run: list[Row]) -> Iterator[list[Row]]:
    while run and len(run[-1]) == 1 and not _ends_cell(run):
        run = run[:-1]
    if sum(len(row) > 1 for row in run) >= 2:
        yield run


def _ends_cell(run: list[Row]) -> bool:
    line = run[-1][0][0]
    widest = max(run[-_RECENT_ROWS:], key=len)
    if len(widest) > 1 and abs(cell_box(widest[-1]).left - line.left) < _SAME_MARGIN_EMS * line.size:
        return True
    return starts_small(line.text) and line.baseline - _row_box(run[-2]).bottom < 1.3 * line.size


def _is_table(grid: list[Row]) -> bool:
    cells = [cell for row in grid for cell in row if cell]
    if len(cells) < _MIN_FILLED_SHARE * len(grid) * len(grid[0]) or not any(
        c.isalnum() for cell in cells for c in cell[0].text
    ):
        return False
    if sum(map(_is_level, grid)) < _MIN_LEVEL_ROW_SHARE * len(grid):
        return False
    bulleted = sum(bool(typed_bullet(cell[0].text)) for cell in cells)
    headed = sum(len(cell) > 1 and cell[0].style.bold and not cell[-1].style.bold for cell in cells)
    side_heads = sum(
        bool(row[0] and row[1]) and row[0][0].size > _HEADING_SIZE_RATIO * row[1][0].size for row in grid
    )
    if max(bulleted, headed) > len(cells) / 2 or side_heads > len(grid) / 2:
        return False
    titles = sum(cell[0].size > _HEADING_SIZE_RATIO * cells[-1][0].size for cell in cells)
    passages = sum(
        len(cell[0].text) > _LONG_LINE_CHARACTERS
        and (len(cell) >= 4 or (titles > 0 and is_closed(cell[-1].text)))
        for cell in cells
    )
    # Beside a long paragraph, a few words over two rows are those of a picture.
    is_aside = len(grid) == 2 and len(cells) > 2 * sum(
        len(cell[0].text) > _LONG_LINE_CHARACTERS for cell in cells
    )
    if passages and (is_aside or passages + titles == len(cells)):
        return False
    return not all(map(_is_prose, zip(*grid, strict=True)))


def _is_level(row: Row) -> bool:
    """Each cell is at the top, the middle or the bottom of its row, and the tallest fills it."""
    whole, slack = _row_box(row), 0.9 * max(cell[0].size for cell in row if cell)
    margins = [(box.top - whole.top, whole.bottom - box.bottom) for box in map(cell_box, filter(None, row))]
    placed = all(min(above, below, abs(above - below)) < slack for above, below in margins)
    return placed and min(map(sum, margins)) < slack


def _is_prose(column: tuple[Cell, ...]) -> bool:
    """Some programs write columns of text across the page, line by line. Their sentences run on downwards."""
    cells = [cell for cell in column if cell]
    long = sum(len(cell[0].text) >= _LONG_LINE_CHARACTERS for cell in cells)
    run_on = sum(
        starts_small(cell[0].text) and not is_closed(above[-1].text) for above, cell in pairwise(cells)
    )
    return long >= len(cells) / 2 and run_on >= (len(cells) - 1) / 4


def _unwrapped(grid: list[Row]) -> list[Row]:
    """Put back together the cells of a table that was written line by line."""
    rows = [grid[0]]
    for row in grid[1:]:
        pairs = [(above, cell) for above, cell in zip(rows[-1], row, strict=True) if cell]
        wrapped = all(
            above
            and cell[0].baseline - above[-1].baseline < 1.45 * cell[0].size
            and (starts_small(cell[0].text) or breaks_off(above[-1].text))
            for above, cell in pairs
        )
        more_text = len(pairs) == 1 and row[-1] and pairs[0][0] and is_closed(pairs[0][0][-1].text)
        if (wrapped or more_text) and len(pairs) < sum(map(bool, rows[-1])):
            rows[-1] = [above + cell for above, cell in zip(rows[-1], row, strict=True)]
        else:
            rows.append(row)
    return rows
