"""Tables that are ruled with dashes, as Pandoc writes them, or only aligned with spaces."""

import re
from collections.abc import Callable, Iterator
from itertools import count, pairwise, takewhile
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from arbitre_ingest.french.markers import is_marked
from arbitre_ingest.french.sentences import ends_sentence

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
        starts = _starts(above[0]) if len(above) == 1 else []
    if len(starts) < 2:
        return None
    if _run(line, len(above) + 2):
        return _ruled(line, above, starts, len(above) + 2, is_boxed=True)
    return _ruled(line, [], starts, 1)


def _ruled(
    line: Lines, header: list[str], starts: list[int], first: int, is_boxed: bool = False
) -> Table | None:
    groups = list(_groups(line, first))
    end = groups[-1][0] + len(groups[-1][1]) if groups else first
    is_closed = bool(_RULE.fullmatch(line(end) or ""))
    if len(groups) > 1 and is_boxed and is_closed:
        # Blank lines part its rows, whose cells may wrap.
        rows = [(offset, _stacked(lines, starts)) for offset, lines in groups]
    else:
        lines = list(
            takewhile(lambda text: not _OTHER_BLOCK.match(text) or _GAP.search(text), _run(line, first))
        )
        rows = [(offset, _cut(text, starts)) for offset, text in enumerate(lines, first)]
        end = first + len(rows)
    if not any(_GAP.search(line(offset) or "") or all(cells) for offset, cells in rows):
        return None
    return Table([(0, _stacked(header, starts)), *rows], end + bool(_RULE.fullmatch(line(end) or "")))


def _groups(line: Lines, first: int) -> Iterator[tuple[int, list[str]]]:
    while first < _MAX_TABLE_LINES and (lines := _run(line, first)) and not _OTHER_BLOCK.match(lines[0]):
        yield first, lines
        first += len(lines) + 1
        if line(first - 1) != "":
            break


def _stacked(lines: list[str], starts: list[int]) -> list[str]:
    rows = [_cut(text, starts) for text in lines]
    return [" ".join(filter(None, (cells[column] for cells in rows))) for column in range(len(starts))]


def _cut(text: str, starts: list[int]) -> list[str]:
    """At its gaps if they give enough cells. Else at the columns, but never inside a word."""
    text = text.replace("\t", " \t").expandtabs()
    if len(cells := _CELL.findall(text)) == len(starts):
        return cells
    cuts = [text.rfind(" ", 0, start + 1) + 1 if start < len(text) else start for start in starts[1:]]
    return [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]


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
    head, *_, last = rows[0][1]
    has_header = not (head[:1].isdigit() or ends_sentence(last))
    return Table(rows if has_header else [(0, [""] * len(columns)), *rows], len(rows))
