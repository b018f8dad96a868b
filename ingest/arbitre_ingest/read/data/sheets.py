"""The rows of spreadsheets to blocks: card lists, FAQs, lists of rules, or plain tables."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from arbitre_ingest.blocks import Block, Reading
from arbitre_ingest.provenance import Source
from arbitre_ingest.read import limits
from arbitre_ingest.read.data.field_names import FieldRole, announced_by, role_of, split_language
from arbitre_ingest.read.data.languages import localised
from arbitre_ingest.read.data.prose import one_line
from arbitre_ingest.read.data.shape import shape_of
from arbitre_ingest.read.data.shown import value_lines
from arbitre_ingest.read.data.tree import Tree
from arbitre_ingest.read.data.values import Fields
from arbitre_ingest.read.decoding import tidy
from arbitre_ingest.read.metadata import is_placeholder, stated
from arbitre_kb.model import Finding

_ROWS_ABOVE_HEADER = 20
_MAX_HEADER_CHARACTERS = 50
_MAX_TITLE_CHARACTERS = 120
_RULED_CELL = re.compile(r"[-–—=_: ]+")
_REMARK = re.compile(
    r"(?:# ?)?(?:source|date|auteur|author|export|g[ée]n[ée]r|mise à jour|version)\w*\b", re.I
)
_TOTAL = re.compile(r"(?:total|totaux|somme)(?: général)? ?:?", re.I)
_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")


class Row(NamedTuple):
    line: int
    cells: dict[int, str]
    """The cells that are not empty, by column."""


class Merge(NamedTuple):
    """A cell that spans the rows from one line to another."""

    column: int
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    rows: list[Row]
    is_hidden: bool = False
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    uncomputed: list[int] = field(default_factory=list)
    """The lines of the formulas that were saved without their results."""


def row_of(line: int, cells: list[str]) -> Row:
    return Row(line, {column: text for column, cell in enumerate(cells) if (text := cell.strip())})


def read_sheets(sheets: list[Sheet], properties: dict[str, str], hint: FieldRole | None) -> Reading:
    tree = Tree()
    tree.findings += (finding for sheet in sheets for finding in _unread(sheet))
    shown = [Sheet(tidy(s.name), rows) for s in sheets if not s.is_hidden and (rows := _shown_rows(s))]
    for sheet in shown:
        start = _header_place(sheet.rows)
        above = [" ".join(row.cells.values()) for row in sheet.rows[:start]]
        name = sheet.name if len(shown) > 1 and not is_placeholder(sheet.name) else ""
        if len(shown) > 1:
            tree.blocks.append(Block("heading", name or one_line("".join(above[:1])) or sheet.name, 1))
        elif above and start < len(sheet.rows) and _could_be_title(sheet.rows[0]):
            properties = properties | stated([("title", above.pop(0))])
        for text in above:
            if _REMARK.match(text):
                tree.blocks.append(Block("item", one_line(text), 1))
            else:
                tree.add(text, 2)
        if rows := sheet.rows[start:]:
            _add_table(tree, rows, announced_by(sheet.name) or hint, "" if announced_by(name) else name)
    has_cards = any(block.kind == "record" for block in tree.blocks)
    if has_cards and len(shown) > 1 and announced_by(shown[0].name) != "rules":
        properties = properties | {"content": "cards"}
    return Reading(tree.blocks, properties, tree.findings, shown=tree.shown)


def _shown_rows(sheet: Sheet) -> list[Row]:
    """A merged cell is repeated in the rows that it spans, so that each row makes sense alone."""
    rows = [Row(row.line, dict(row.cells)) for row in sheet.rows] if sheet.merges else sheet.rows
    lines, length = [row.line for row in rows], 0
    for column, first, last in sheet.merges:
        spanned = rows[bisect_left(lines, first) : bisect_right(lines, last)]
        if spanned and spanned[0].line == first and (text := spanned[0].cells.get(column)):
            limits.check_text(length := length + len(text) * len(spanned))
            for row in spanned:
                row.cells[column] = text
    if sheet.merges or sheet.hidden_columns:
        rows = [
            Row(line, {column: cells[column] for column in sorted(cells.keys() - sheet.hidden_columns)})
            for line, cells in rows
        ]
    return [row for row in rows if row.line not in sheet.hidden_rows and _says_something(row)]


def _unread(sheet: Sheet) -> Iterator[Finding]:
    name = tidy(sheet.name)
    if sheet.is_hidden:
        if sheet.rows:
            yield Finding(
                "reading", f"the hidden sheet « {name} » was not read", topic="hidden_sheet", subject=name
            )
        return
    hidden = (
        row for row in sheet.rows if row.line in sheet.hidden_rows or sheet.hidden_columns & row.cells.keys()
    )
    if row := next(hidden, None):
        message = f"hidden rows or columns of the sheet « {name} » were not read: show them to have them read"
        yield Finding("reading", message, row.line, topic="hidden_cells", subject=name)
    if sheet.uncomputed:
        message = f"formulas of the sheet « {name} » have no result: open it in a spreadsheet, and save it"
        yield Finding("reading", message, sheet.uncomputed[0], topic="uncomputed_formulas", subject=name)


def _says_something(row: Row) -> bool:
    return any(not _RULED_CELL.fullmatch(cell) for cell in row.cells.values())


def _could_be_title(row: Row) -> bool:
    """Several labels above the header group its columns."""
    text, *others = row.cells.values()
    return (
        not others
        and len(text) <= _MAX_TITLE_CHARACTERS
        and not text.endswith(".")
        and not _REMARK.match(text)
    )


def _role(cell: str) -> FieldRole | None:
    return role_of(split_language(cell)[0])


def _header_place(rows: list[Row]) -> int:
    """The table's first row: a title and remarks may stand above it. A sheet of one column has none."""
    top = rows[:_ROWS_ABOVE_HEADER]
    width = max(len(row.cells) for row in top)
    if width == 1:
        return 0 if _role(next(iter(top[0].cells.values()))) in ("name", "title") else len(rows)
    wide = [index for index, row in enumerate(top) if len(row.cells) >= max(2, width / 2)]
    return max(wide[:4], key=lambda index: (_header_score(top[index]), -index))


def _header_score(row: Row) -> int:
    known = sum(_role(cell) is not None for cell in row.cells.values() if len(cell) > 1)
    return known if known > 1 and _could_be_header(row) else 0


def _could_be_header(row: Row) -> bool:
    cells = list(row.cells.values())
    if sum(_role(cell) is not None for cell in cells) > 1:
        return True
    return not any(
        len(c) > _MAX_HEADER_CHARACTERS or _NUMBER.fullmatch(c) or (c[-1] == "." and " " in c) for c in cells
    )


def _add_table(tree: Tree, rows: list[Row], hint: FieldRole | None, label: str) -> None:
    header = rows[0] if len(rows) > 1 and _could_be_header(rows[0]) else Row(0, {})
    rows = [row for row in rows if row.cells != header.cells]
    columns = sorted({column for row in (header, *rows) for column in row.cells})
    names = {
        column: tidy(header.cells.get(column, "")) or f"colonne {place}"
        for place, column in enumerate(columns, 1)
    }
    if (
        not header.cells
        and len(columns) == 2
        and all(row.cells.get(columns[0], "?")[-1] == "?" for row in rows)
    ):
        names = dict(zip(columns, ("question", "réponse"), strict=True))
    entries = [_entry(row, names) for row in rows]
    shape = shape_of(entries, hint)
    if shape.are_cards and _is_total(rows[-1]):
        del rows[-1], entries[-1]
    tree.shown += value_lines(list(entries), fewest_words=1)
    roles = Counter(map(_role, names.values()))
    is_text = (
        roles["question"]
        or roles["change"]
        or (shape.texts and (shape.titles or _are_rules(roles)) and not roles["term"])
    )
    if not (shape.are_cards or is_text):
        limits.check_cells(len(rows) * len(columns))
        for row in filter(lambda row: row.cells, (header, *rows)):
            cells = tuple(one_line(row.cells.get(column, "")) for column in columns)
            tree.blocks.append(
                Block("header" if row is header else "row", cells=cells, source=Source(line=row.line))
            )
        return
    level = 2
    pairs = zip(rows, entries, strict=True)
    for divides, group in groupby(pairs, lambda pair: _divides(pair[0], pair[1], columns, shape.titles)):
        if divides:
            tree.blocks += (
                Block("heading", one_line(row.cells[columns[0]]), 2, source=Source(line=row.line))
                for row, _ in group
            )
            level = 3
        else:
            tree.add_entries([("", entry) for _, entry in group], level, hint, label=label, shape=shape)


def _are_rules(roles: Counter[FieldRole | None]) -> bool:
    """Texts with no names. Beside other data and with no number, only their rows keep them apart."""
    has_data = roles[None] or roles["type"] or roles["trait"]
    return bool(roles["text"] and (roles["number"] or not has_data))


def _is_total(row: Row) -> bool:
    label, *sums = row.cells.values()
    return bool(_TOTAL.fullmatch(label)) and all(map(_NUMBER.fullmatch, sums))


def _entry(row: Row, names: dict[int, str]) -> Fields:
    fields = Fields(((names[column], text) for column, text in row.cells.items()), row.line)
    entry = localised(fields)
    return entry if isinstance(entry, Fields) else fields


def _divides(row: Row, entry: Fields, columns: list[int], titles: tuple[str, ...]) -> bool:
    """A line across the table, that heads the rows below it."""
    if len(columns) < 2 or list(row.cells) != columns[:1]:
        return False
    text = row.cells[columns[0]]
    is_name = any(name in entry for name in titles)
    return len(text) <= _MAX_HEADER_CHARACTERS and text[-1] not in ".?" and (text.isupper() or not is_name)
