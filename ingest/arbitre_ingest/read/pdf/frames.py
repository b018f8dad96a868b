"""A page as frames: stacks of lines, tables, and the labels of its pictures."""

from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from arbitre_ingest.french.letters import letter_count
from arbitre_ingest.french.markers import opening_number, typed_bullet
from arbitre_ingest.french.sentences import is_closed
from arbitre_ingest.read.pdf.body import MIN_LEGIBLE_SIZE_RATIO, Body
from arbitre_ingest.read.pdf.emphasis import look_of
from arbitre_ingest.read.pdf.hanging import with_hanging_lines
from arbitre_ingest.read.pdf.page import Box, Line, Page, alike, around, overlap
from arbitre_ingest.read.pdf.tables import Table, find_tables

MAX_FRAMES = 250
"""Laying frames out takes quadratic time, so a page with more is read in the order of the file."""

_MAX_NEIGHBOURS = 60
MAX_LABEL_LINE_CHARACTERS = 45
_MIN_PROSE_WORDS = 12
_MIN_LEGIBLE_POINTS = 4.8
_MAX_INDENT_EMS = 2.5
_MAX_GAP_EMS = 2.5
_SAME_BASELINE_EMS = 0.3
TITLE_SIZE_RATIO = 1.25
_WIDE_LINE_CHARACTERS = 20
SMALL_PRINT_SIZE_RATIO = 0.7
_MIN_HEADING_SIZE_RATIO = 0.93


@dataclass(frozen=True, slots=True, eq=False)
class Frame:
    lines: list[Line]
    box: Box
    table: Table | None = None
    label: bool = False

    @classmethod
    def of(cls, lines: list[Line], table: Table | None = None) -> "Frame":
        return cls(lines, around(line.box for line in lines), table)

    @property
    def order(self) -> int:
        return self.lines[0].order

    @property
    def size(self) -> float:
        return self.lines[0].size


def page_frames(page: Page, body: Body) -> list[Frame]:
    lines = with_hanging_lines([line for line in page.lines if not _is_miniature(line, body)])
    tables = find_tables(lines, body)
    in_tables = {line for table in tables for line in table.lines}
    stacks = _stacks([line for line in lines if line not in in_tables], body)
    frames = [Frame.of(stack) for stack in stacks] + [Frame.of(table.lines, table) for table in tables]
    labels = _labels(frames, body) if page.pictured and len(frames) <= MAX_FRAMES else set()
    return [replace(frame, label=frame in labels or frame.lines[0].sideways) for frame in frames]


def _is_miniature(line: Line, body: Body) -> bool:
    """The print on a card shown as a thumbnail, which nobody is meant to read."""
    return line.size < min(_MIN_LEGIBLE_POINTS, MIN_LEGIBLE_SIZE_RATIO * body.size)


def _stacks(lines: list[Line], body: Body) -> list[list[Line]]:
    upright = sorted((line for line in lines if not line.sideways), key=lambda line: line.baseline)
    baselines = [line.baseline for line in upright]
    reach = max(1.85, 1.3 * body.leading)
    under: dict[Line, list[Line]] = {}
    for line in upright:
        start = bisect_left(baselines, line.baseline + 0.6 * line.size)
        end = min(bisect_right(baselines, line.baseline + reach * line.size), start + _MAX_NEIGHBOURS)
        met = [other for other in upright[start:end] if overlap(line, other) > -_indent(line, other)]
        nearest = [other for other in met if other.baseline < met[0].baseline + 0.5 * line.size]
        under[line] = [other for other in nearest if alike(line.size, other.size, 0.12)]
    following: dict[Line, Line] = {}
    parents = Counter(other for others in under.values() for other in others)
    wide_parents = Counter(other for line, others in under.items() if _is_wide(line) for other in others)
    for line, other in pairwise(line for line in lines if not line.sideways):
        rivals = sum(_is_wide(rival) for rival in under[line] if rival is not other)
        if other in under[line] and not rivals and wide_parents[other] <= _is_wide(line):
            following[line] = other
    taken = set(following.values())
    for line, others in under.items():
        alone = len(others) == 1 and parents[others[0]] == 1 and others[0] not in taken
        if alone and line not in following and abs(line.left - others[0].left) < _MAX_INDENT_EMS * line.size:
            following[line] = others[0]
            taken.add(others[0])
    stacks = [[line] for line in lines if line not in taken]
    for stack in stacks:
        while stack[-1] in following:
            stack.append(following[stack[-1]])
    return stacks


def _indent(line: Line, other: Line) -> float:
    """A very short line may end before the indented line under it starts."""
    return 2 * line.size if abs(line.left - other.left) < _MAX_INDENT_EMS * line.size else 0


def _is_wide(line: Line) -> bool:
    return len(line.text) > _WIDE_LINE_CHARACTERS


def _labels(frames: list[Frame], body: Body) -> set[Frame]:
    """Short texts that neither head any prose nor line up with it."""
    prose = [frame for frame in frames if _is_prose(frame, body)]
    if not prose:
        return {frame for frame in frames if frame.size < 0.9 * body.size}
    margins = {round(left) for frame in prose for left in (frame.box.left, frame.lines[0].left)}
    labels = set()
    flow = list(prose)
    for frame in sorted(set(frames) - set(prose), key=lambda frame: (-frame.box.top, frame.order)):
        aligned = any(round(frame.box.left) + shift in margins for shift in range(-2, 3))
        worded = any(letter_count(line.text) > 1 for line in frame.lines)
        if worded and (
            frame.size > TITLE_SIZE_RATIO * body.size
            or (aligned and frame.size > 0.85 * body.size and _is_attached(frame, frames, body))
            or _heads_any(frame, flow)
        ):
            flow.append(frame)
        else:
            labels.add(frame)
    short = sorted(set(frames) - set(prose), key=lambda frame: frame.order)
    for one, other in [*pairwise(short), *pairwise(reversed(short))]:
        if one in labels and _in_a_row(one, other) and other.size <= TITLE_SIZE_RATIO * body.size:
            labels.add(other)
    return labels


def _in_a_row(one: Frame, other: Frame) -> bool:
    """Side by side and alike, as the captions of a row of pictures are."""
    first, second = one.lines[0], other.lines[0]
    level = abs(first.baseline - second.baseline) < _SAME_BASELINE_EMS * first.size
    return level and first.style == second.style and overlap(first, second) > -8 * first.size


def _is_prose(frame: Frame, body: Body) -> bool:
    if frame.table:
        return True
    words = sum(line.text.count(" ") + 1 for line in frame.lines)
    if frame.size < SMALL_PRINT_SIZE_RATIO * body.size:
        return words >= 2 * _MIN_PROSE_WORDS or any(
            len(line.text) > MAX_LABEL_LINE_CHARACTERS for line in frame.lines
        )
    first = frame.lines[0].text
    return (
        words >= _MIN_PROSE_WORDS
        or any(len(line.text) > MAX_LABEL_LINE_CHARACTERS for line in frame.lines)
        or (words >= 3 and (is_closed(frame.lines[-1].text) or first.endswith("=")))
        or bool(typed_bullet(first) or opening_number(first))
    )


def _heads_any(frame: Frame, flow: list[Frame]) -> bool:
    under = [other for other in flow if other.box.top > frame.box.top and overlap(frame.box, other.box) > 0]
    nearest = min(under, key=lambda other: other.box.top, default=None)
    return bool(nearest and heads(frame, nearest)) or any(is_side_head(frame, other) for other in flow)


def _is_attached(frame: Frame, frames: list[Frame], body: Body) -> bool:
    """In plain type, it needs text just above it: else it is the caption of a picture at the margin."""
    return bool(look_of(frame.lines, body)) or any(
        overlap(frame.box, other.box) > 0
        and -frame.size < frame.box.top - other.box.bottom < _MAX_GAP_EMS * frame.size
        for other in frames
        if other is not frame
    )


def is_side_head(frame: Frame, text: Frame) -> bool:
    level = abs(frame.lines[0].baseline - text.lines[0].baseline) < _SAME_BASELINE_EMS * frame.size
    return level and text.order == frame.lines[-1].order + 1 and frame.lines[0].style.bold


def heads(frame: Frame, text: Frame) -> bool:
    """It stands right above the text, as a heading would."""
    box, below = frame.box, text.box
    if frame.size < _MIN_HEADING_SIZE_RATIO * text.size or overlap(box, below) <= 0:
        return False
    centred = abs(box.left + box.right - below.left - below.right) < 4 * frame.size
    flush = min(abs(box.left - below.left), abs(box.left - text.lines[0].left)) < _MAX_INDENT_EMS * frame.size
    return (centred or flush) and -0.5 * frame.size < below.top - box.bottom < _MAX_GAP_EMS * frame.size
