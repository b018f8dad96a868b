"""A table of a page or of an office file: rows of data, a FAQ, or a mere frame around text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from arbitre_ingest.blocks import Block, BlockKind, markup_of
from arbitre_ingest.read import limits
from arbitre_ingest.read.data.field_names import role_of
from arbitre_ingest.read.styled.runs import Styled, with_figures_joined

_MAX_SPANNED_COLUMNS = 100
_MAX_DATA_CELL_CHARACTERS = 1500


@dataclass(frozen=True, slots=True)
class Cell:
    content: list[Styled]
    is_header: bool = False
    columns: int = 1
    rows: int = 1


_EMPTY = Cell([])


def table_blocks(rows: list[list[Cell]]) -> list[Styled]:
    """A cell that spans several rows is absent from those below, as in HTML."""
    worded = [[replace(cell, content=_worded(cell.content)) for cell in row] for row in rows]
    if _is_frame(worded):
        return [styled for row in rows for cell in row for styled in cell.content]
    rows, left_over = _with_lone_figures(rows, worded)
    grid = [row for row in _unmerged(rows) if any(cell.content for cell in row)]
    used = sorted({column for row in grid for column, cell in enumerate(row) if cell.content})
    limits.check_cells(len(grid) * len(used))
    grid = [[row[column] if column < len(row) else _EMPTY for column in used] for row in grid]
    blocks: list[Styled] = []
    if len(grid) > 2 and _filled(grid[0]) == 1 and grid[0][0].content and _is_header(grid[1], grid[2]):
        blocks += [replace(styled, role="aside") for styled in grid.pop(0)[0].content]
    roles = [role_of(_text(cell)) for cell in grid[0]]
    if "question" in roles and "answer" in roles:
        return [*blocks, *_questions(grid[1:], roles.index("question"), roles.index("answer")), *left_over]
    has_header = len(grid) > 1 and _is_header(grid[0], grid[1])
    texts = [tuple(map(_text, row)) for row in grid]
    limits.check_text(sum(len(text) for cells in texts for text in cells))
    for index, (row, cells) in enumerate(zip(grid, texts, strict=True)):
        if has_header and index and cells == texts[0]:
            continue
        inside = [styled.block for cell in row for styled in cell.content]
        markup = markup_of(inside)
        kind: BlockKind = "header" if has_header and not index else "row"
        blocks.append(Styled(Block(kind, cells=cells, source=inside[0].source, markup=markup)))
    return blocks + left_over


def _worded(content: list[Styled]) -> list[Styled]:
    return [styled for styled in with_figures_joined(content) if styled.block.kind != "figure"]


def _with_lone_figures(
    rows: list[list[Cell]], worded: list[list[Cell]]
) -> tuple[list[list[Cell]], list[Styled]]:
    """A figure that has a cell to itself joins the text of its row, or else of the next."""
    waiting: list[Styled] = []
    for row, cells in zip(rows, worded, strict=True):
        waiting += (
            each for cell, kept in zip(row, cells, strict=True) if not kept.content for each in cell.content
        )
        if waiting and (host := next((cell for cell in cells if cell.content), None)):
            host.content[:] = with_figures_joined([*host.content, *waiting])
            waiting = []
    return worded, waiting


def _filled(row: list[Cell]) -> int:
    return sum(bool(cell.content) for cell in row)


def _is_frame(rows: list[list[Cell]]) -> bool:
    if max(map(_filled, rows), default=0) < 2:
        return True
    cells = [cell for row in rows for cell in row]
    if len(rows) == 1 and any(len(cell.content) > 1 for cell in cells):
        return True
    if any(cell.is_header for cell in cells):
        return False
    return any(
        len(cell.content) > 1
        and (
            any(styled.block.kind in ("heading", "row") for styled in cell.content)
            or sum(len(styled.block.text) for styled in cell.content) > _MAX_DATA_CELL_CHARACTERS
        )
        for cell in cells
    )


def _unmerged(rows: list[list[Cell]]) -> Iterator[list[Cell]]:
    """A cell is repeated in the rows that it spans, so that each row makes sense alone."""
    hanging: dict[int, Cell] = {}
    count = size = 0
    for row in rows:
        line: list[Cell] = []
        waiting = row[::-1]
        while waiting or len(line) in hanging:
            cell = hanging.pop(len(line), None) or waiting.pop()
            if cell.rows > 1:
                hanging[len(line)] = replace(cell, rows=cell.rows - 1)
                size += len(_text(cell))
            line += [cell, *[_EMPTY] * (min(cell.columns, _MAX_SPANNED_COLUMNS) - 1)]
        count += len(line)
        limits.check_cells(count)
        limits.check_text(size)
        yield line


def _is_header(row: list[Cell], below: list[Cell]) -> bool:
    def stands_out(cells: list[Cell]) -> bool:
        return all(
            cell.is_header or all(styled.look.bold or styled.block.markup.strong == (styled.block.text,)
                                  for styled in cell.content)
            for cell in cells
        )  # fmt: skip

    if all(cell.is_header for cell in row if cell.content):
        return True
    if stands_out(row):
        return not stands_out(below)
    return sum(role_of(_text(cell)) is not None for cell in row) >= 2


def _text(cell: Cell) -> str:
    return " ".join(map(_in_a_cell, (styled.block for styled in cell.content)))


def _in_a_cell(block: Block) -> str:
    marker = block.number or ("•" if block.kind == "item" else "")
    return " ".join(filter(None, (marker, block.text, *block.cells)))


def _questions(grid: list[list[Cell]], question: int, answer: int) -> Iterator[Styled]:
    for row in grid:
        if asked := row[question].content:
            markup = markup_of(styled.block for styled in asked)
            yield Styled(Block("question", _text(row[question]), source=asked[0].block.source, markup=markup))
        others = [cell for column, cell in enumerate(row) if column not in (question, answer)]
        for cell in (row[answer], *others):
            yield from (replace(styled, role="aside") for styled in cell.content)
