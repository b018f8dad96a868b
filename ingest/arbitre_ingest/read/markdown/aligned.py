"""Tables that are ruled with dashes, as Pandoc writes them, or only aligned with spaces."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, pairwise, takewhile
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from arbitre_ingest.french.labels import may_be_header
from arbitre_ingest.french.markers import is_marked

_RULE = re.compile(r" *[-=─]{2,}+(?: +[-=─]++)* *")
_CELL = re.compile(r"\S+(?: \S+)*")
_GAP = re.compile(r"\S(?:  | ?\t)\s*\S")
_OTHER_BLOCK = re.compile(r"\s*(?:[#>|<]|[-*+] +\S|```|\[[^\]]+\]:)")
_MIN_UNRULED_ROWS = 3
_MAX_LINE_CHARACTERS = 300
_MAX_TABLE_LINES = 500

Lines = Callable[[int], str | None]
"""The line at an offset from the table's start; None past the end."""


class Table(NamedTuple):
    rows: list[tuple[int, list[str]]]
    """Each with its offset. The first is the header, whose cells are empty if there is none."""
    length: int


def aligned_tables_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("hr", "aligned_table", _block_rule, {"alt": ["paragraph"]})


def _block_rule(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    def line(offset: int) -> str | None:
        index = start + offset
        if index >= end or (state.sCount[index] < state.blkIndent and not state.isEmpty(index)):
            return None
        return state.src[state.bMarks[index] : state.eMarks[index]].rstrip()

    if not (table := find_table(line)):
        return False
    if not silent:
        token = state.push("aligned_table", "", 0)
        token.map, token.meta = [start, start + table.length], {"table": table}
        state.line = start + table.length
    return True


def find_table(line: Lines) -> Table | None:
    first = line(0) or ""
    if _RULE.fullmatch(first):
        return _under_a_rule(line)
    if len(first) > _MAX_LINE_CHARACTERS or _OTHER_BLOCK.match(first):
        return None
    second = line(1) or ""
    if _RULE.fullmatch(second) and len(starts := _starts(second if " " in second.strip() else first)) > 1:
        return _ruled(line, [first], starts, 2)
    return _unruled(line) if _GAP.search(first) else None


def _run(line: Lines, first: int) -> list[str]:
    """Up to a blank line or a rule."""
    lines = (line(offset) or "" for offset in range(first, first + _MAX_TABLE_LINES))
    return list(takewhile(lambda text: text and not _RULE.fullmatch(text), lines))


def _starts(text: str) -> list[int]:
    pattern = r"\S+" if _RULE.fullmatch(text) else _CELL
    return [found.start() for found in re.finditer(pattern, text.expandtabs())]


def _under_a_rule(line: Lines) -> Table | None:
    """A rule opens it: the header stands between two, and one more may close it."""
    above = _run(line, 1)
    below = line(len(above) + 1) or ""
    if not above or not _RULE.fullmatch(below):
        return None
    starts = max(_starts(line(0) or ""), _starts(below), key=len)
    if len(starts) < 2:
        starts = _starts(above[0])
    if len(starts) < 2:
        return None
    return _ruled(line, above, starts, len(above) + 2, is_boxed=True) or _ruled(line, [], starts, 1)


def _ruled(
    line: Lines, header: list[str], starts: list[int], first: int, is_boxed: bool = False
) -> Table | None:
    groups = list(_groups(line, first))
    end = groups[-1][0] + len(groups[-1][1]) if groups else first
    wrapped = [text for _, lines in groups for text in lines]
    is_closed = bool(_RULE.fullmatch(line(end) or ""))
    # Where blank lines part the rows, their cells may wrap.
    if not (is_boxed and is_closed and len(groups) > 1 and _fit(wrapped, starts)):
        lines = takewhile(lambda text: _GAP.search(text) or _fit([text], starts), _run(line, first))
        groups = [(offset, [text]) for offset, text in enumerate(lines, first)]
        end = first + len(groups)
    body = [text for _, lines in groups for text in lines]
    if not any(map(_GAP.search, (*header, *body))) or not body:
        return None
    if not header and len(groups) > 1 and all(cell.startswith("**") for cell in _CELL.findall(body[0])):
        header = groups.pop(0)[1]
    cut = _cutter([*header, *body], starts)
    rows = [(offset, _stacked(list(map(cut, lines)))) for offset, lines in groups]
    names = _stacked(list(map(cut, header))) or [""] * len(rows[0][1])
    return Table([(0, names), *rows], end + bool(_RULE.fullmatch(line(end) or "")))


def _groups(line: Lines, first: int) -> Iterator[tuple[int, list[str]]]:
    while first < _MAX_TABLE_LINES and (lines := _run(line, first)) and not _OTHER_BLOCK.match(lines[0]):
        yield first, lines
        first += len(lines) + 1
        if line(first - 1) != "":
            break


def _stacked(rows: list[list[str]]) -> list[str]:
    return [" ".join(filter(None, column)) for column in zip(*rows, strict=True)]


def _at_columns(text: str, starts: list[int]) -> list[str]:
    text = text.expandtabs()
    return [text[start:end].strip() for start, end in pairwise([0, *starts[1:], None])]


def _fit(lines: list[str], starts: list[int]) -> bool:
    """No column starts inside a word, or holds a gap."""
    return all(
        not any(text.expandtabs()[start - 1 : start].strip() for start in starts[1:])
        and not any(map(_GAP.search, _at_columns(text, starts)))
        for text in lines
    )


def _cutter(lines: list[str], starts: list[int]) -> Callable[[str], list[str]]:
    """Translating or editing a table leaves its rules behind. A row whose columns are unsure stays whole."""
    width = len(_CELL.findall(lines[0]))
    is_even = width > 1 and all(len(_CELL.findall(text)) == width for text in lines)
    if not is_even and _fit(lines, starts):
        return partial(_at_columns, starts=starts)

    def at_gaps(text: str) -> list[str]:
        cells = _CELL.findall(text)
        return cells if len(cells) == width else [" · ".join(cells), *[""] * (width - 1)]

    return at_gaps


def _unruled(line: Lines) -> Table | None:
    """Each cell starts or ends right under one of the first line, unless tabs part them."""
    first = line(0) or ""
    columns = [found.span() for found in _CELL.finditer(first)]
    rows = []
    for offset in count():
        text = line(offset) or ""
        spans = [found.span() for found in _CELL.finditer(text)]
        if len(spans) < 2 or len(text) > _MAX_LINE_CHARACTERS or _OTHER_BLOCK.match(text):
            break
        cells = [next((text[a:b] for a, b in spans if a == start or b == end), "") for start, end in columns]
        if "\t" in text.strip() and len(spans) == len(columns):
            cells = _CELL.findall(text)
        if list(filter(None, cells)) != _CELL.findall(text) or is_marked(f"{cells[0]} X"):
            break
        rows.append((offset, cells))
    if len(rows) < _MIN_UNRULED_ROWS:
        return None
    has_header = may_be_header(rows[0][1])
    return Table(rows if has_header else [(0, [""] * len(columns)), *rows], len(rows))
