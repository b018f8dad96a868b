"""Cells so close that they were read as one line."""

from dataclasses import replace
from itertools import pairwise

from arbitre_ingest.read.pdf.page import Box, Line, Run, main_style


def parted(line: Line, columns: list[Box]) -> list[Line]:
    """Cut the line at each space that falls between two columns, if a capital or a figure follows."""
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
            parts.append(_part(line, 0, rank, line.left, before.right))
            line = _part(line, rank + 1, len(line.text), after.left, line.right)
    return [*parts, line]


def _part(line: Line, start: int, end: int, left: float, right: float) -> Line:
    runs: list[Run] = []
    offset = 0
    for run in line.runs:
        if text := run.text[max(0, start - offset) : max(0, end - offset)]:
            runs.append(run._replace(text=text))
        offset += len(run.text)
    text = line.text[start:end]
    return replace(line, runs=tuple(runs), text=text, style=main_style(runs), left=left, right=right)
