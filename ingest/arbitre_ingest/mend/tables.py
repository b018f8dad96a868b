"""Tables that plain text has flattened. What no rule can cut into cells is left as lines."""

import re
from collections.abc import Iterator
from dataclasses import replace

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.labels import may_be_header
from arbitre_ingest.french.markers import is_marked
from arbitre_ingest.french.sentences import DANGLING_WORDS, dangles, ends_sentence, starts_small
from arbitre_kb.model import CELL_GAP

_WIDE_GAP = re.compile(r"\s{2,}|\t")
_SPACED_CELL = re.compile(r"\S+(?: \S+)*")
_RULED_LINE = re.compile(r"[-=+|:─═ \t]+")
_DIE_HEADER = re.compile(r" ?\d?[dD](?:\d{1,3}|é|É) ")
_ROW_NUMBER = re.compile(r"\d{1,3}(?:[-–]\d{1,3}|\+)?")
_MAX_LINE_CHARACTERS = 300
_MAX_DIE_TABLE_LINES = 400
_MAX_DIE_HEADER_LINES = 12
_MAX_CAPTION_LINE_CHARACTERS = 20

_Found = tuple[list[Block], int]
"""The blocks, and the index of the line after them."""


def find_tables(lines: list[Block]) -> list[Block]:
    """The lines, with table rows in the place of those that make a table."""
    prose = " ".join(word for line in lines for word in line.text.split()) if _has_die(lines) else ""
    blocks: list[Block] = []
    index = 0
    while index < len(lines):
        found = (
            _aligned_table(lines, index) or _die_table(lines, index, prose) or _column_captions(lines, index)
        )
        made, index = found or ([lines[index]], index + 1)
        blocks += made
    return blocks


def _has_die(lines: list[Block]) -> bool:
    return any(_DIE_HEADER.match(line.text) for line in lines)


def _aligned_table(lines: list[Block], start: int) -> _Found | None:
    """Three lines or more that tabs, bars or runs of spaces cut into as many cells each."""
    width = len(_cells(lines[start].text))
    if width < 2:
        return None
    rows: list[Block] = []
    end = start
    while end < len(lines) and lines[end].text.strip():
        if not _RULED_LINE.fullmatch(lines[end].text):
            cells = _cells(lines[end].text)
            if 1 < len(cells) < width:
                cells = _under_columns(lines[end].text, lines[start].text)
            if len(cells) != width:
                break
            rows.append(replace(lines[end], kind="row", text="", cells=cells))
        end += 1
    if len(rows) < 3:
        return None
    if may_be_header(rows[0].cells) and " : " not in rows[0].cells[-1]:
        rows[0] = replace(rows[0], kind="header")
    return rows, end


def _cells(line: str) -> tuple[str, ...]:
    text = line.strip(" ")
    if len(text) > _MAX_LINE_CHARACTERS or not ("\t" in text or "|" in text or "  " in text):
        return ()
    if "|" in text:
        cells = text.strip("|").split("|")
    else:
        cells = (
            text.split("\t") if "\t" in text.strip() and "\t\t" not in text else _WIDE_GAP.split(text.strip())
        )
    first = cells[0].strip()
    if (
        not any(map(str.strip, cells[:-1]))
        or is_marked(f"{first} X")
        or (len(first) > 20 and ends_sentence(first))
    ):
        return ()
    return tuple(" ".join(cell.split()) for cell in cells)


def _under_columns(line: str, header: str) -> tuple[str, ...]:
    """The cells of a row with blanks, if each starts right under one of the header."""
    cells = {cell.start(): cell[0] for cell in _SPACED_CELL.finditer(line)}
    columns = [cell.start() for cell in _SPACED_CELL.finditer(header)]
    return tuple(cells.get(column, "") for column in columns) if set(cells) <= set(columns) else ()


def _die_table(lines: list[Block], start: int, prose: str) -> _Found | None:
    """Under « D6 », rows count from 1 and each cell opens with a capital, however the lines were wrapped."""
    if not _DIE_HEADER.match(lines[start].text):
        return None
    groups: list[tuple[Block, list[str]]] = []
    next_row, end = 1, start
    for line in lines[start : start + _MAX_DIE_TABLE_LINES]:
        words = line.text.split()
        if words and (ends_sentence(line.text) or len(line.text) > _MAX_LINE_CHARACTERS):
            break
        opens_row = bool(words) and bool(_ROW_NUMBER.fullmatch(words[0])) and _bounds(words[0])[0] == next_row
        if next_row == 1 and end - start > _MAX_DIE_HEADER_LINES:
            break
        if opens_row:
            next_row = _bounds(words[0])[-1] + 1
        elif groups and words and _is_last_row_full(groups) and not starts_small(words[0]):
            break
        if opens_row or not groups:
            groups.append((line, []))
        groups[-1][1].extend(words)
        end += 1
    if len(groups) < 4:
        return None
    rows = [replace(line, kind="row", text="", cells=_cut_at_capitals(words)) for line, words in groups[1:]]
    width = len(rows[0].cells)
    if width < 2 or any(len(row.cells) != width for row in rows):
        return None
    names = _column_names(groups[0][1], width, prose)
    head = Block("header", cells=names) if names else Block("paragraph", " ".join(groups[0][1]))
    return [replace(head, source=lines[start].source), *rows], end


def _bounds(number: str) -> list[int]:
    return [int(part) for part in number.rstrip("+").replace("–", "-").split("-")]


def _is_last_row_full(groups: list[tuple[Block, list[str]]]) -> bool:
    return len(groups) > 2 and len(_cut_at_capitals(groups[-1][1])) >= len(_cut_at_capitals(groups[1][1]))


def _cut_at_capitals(words: list[str]) -> tuple[str, ...]:
    cells: list[str] = []
    for word in words:
        if len(cells) < 2 or (word[0].isupper() and not dangles(cells[-1])):
            cells.append(word)
        else:
            cells[-1] += f" {word}"
    return tuple(cells)


def _column_names(words: list[str], width: int, prose: str) -> tuple[str, ...]:
    """Words in capitals stay together around « DE », and where the prose has them side by side."""
    names: list[str] = []
    for word in words:
        if names and (word.lower() in DANGLING_WORDS or dangles(names[-1]) or word[0].islower()):
            names[-1] += f" {word}"
        else:
            names.append(word)
    for index in range(len(names) - 1, 1, -1):
        pair = f"{names[index - 1]} {names[index]}"
        if len(names) > width and (pair.lower() in prose or pair.capitalize() in prose):
            names[index - 1 : index + 1] = [pair]
    return tuple(names) if len(names) == width else ()


def _column_captions(lines: list[Block], start: int) -> _Found | None:
    """The head of a form, whose narrow cells come one under the other."""
    if start and lines[start - 1].text.strip():
        return None
    cells = list(_narrow_cells(lines, start))
    if len(cells) < 5:
        return None
    captions = tuple(
        " ".join(" ".join(line.text for line in lines[first:end]).split()) for first, end in cells
    )
    return [
        replace(
            lines[start], kind="header", text="", cells=tuple(c.replace(CELL_GAP, " / ") for c in captions)
        )
    ], cells[-1][1]


def _narrow_cells(lines: list[Block], start: int) -> Iterator[tuple[int, int]]:
    while start < len(lines) and lines[start].text.strip()[:1].isupper():
        end = start
        while (
            end < len(lines)
            and end - start < 3
            and 0 < len(text := lines[end].text.strip()) <= _MAX_CAPTION_LINE_CHARACTERS
        ):
            if ends_sentence(text) or ":" in text:
                return
            end += 1
        if end - start < 2:
            return
        yield start, end
        start = end + 1 if end < len(lines) and not lines[end].text.strip() else len(lines)
