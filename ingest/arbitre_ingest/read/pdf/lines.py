"""From words to lines. A line stops at a gutter or at the edge of a cell, but not at a stretched space."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from arbitre_ingest.read.pdf.capitals import SmallCapitals, with_drop_capitals
from arbitre_ingest.read.pdf.cues import LONE_MARKER
from arbitre_ingest.read.pdf.drawings import Drawings
from arbitre_ingest.read.pdf.page import Box, Line, Run, Word, main_style, turn

_MOST_NEIGHBOURS = 60
_STEEPEST_TILT = 20


@dataclass(slots=True)
class _Stretch:
    """Words on one baseline, with only ordinary spaces between them."""

    words: list[Word]
    order: int
    left: float
    right: float
    baseline: float
    size: float

    @classmethod
    def of(cls, words: list[Word], order: int) -> "_Stretch":
        main = max(words, key=lambda word: (len(word.glyphs) > 1, word.style.size))
        return cls(words, order, words[0].left, words[-1].right, main.baseline, main.style.size)

    @property
    def is_marker(self) -> bool:
        return len(self.words) <= 2 and bool(LONE_MARKER.fullmatch("".join(w.text for w in self.words)))


def page_lines(words: list[Word], drawings: Drawings, angle: int) -> list[Line]:
    """The lines in the order of the file, placed as on a page whose main text is upright."""
    by_angle: dict[int, list[_Stretch]] = defaultdict(list)
    for order, stretch in enumerate(part for row in _rows(words) for part in _stretches(row)):
        by_angle[stretch[0].angle].append(_Stretch.of(stretch, order))
    joined = [
        stretch
        for tilt, stretches in by_angle.items()
        for stretch in _rejoined(_once_each(stretches), drawings if tilt == angle else Drawings())
    ]
    joined.sort(key=lambda stretch: stretch.order)
    small_capitals = SmallCapitals([stretch.words for stretch in joined])
    lines = [_line(stretch, small_capitals.mend(stretch.words), angle) for stretch in joined]
    return with_drop_capitals(lines)


def _rows(words: list[Word]) -> Iterator[list[Word]]:
    row: list[Word] = []
    for word in words:
        if row and not _follows(row[-1], word):
            yield row
            row = []
        row.append(word)
    if row:
        yield row


def _follows(last: Word, word: Word) -> bool:
    small, large = sorted((last.style.size, word.style.size))
    return (
        word.angle == last.angle
        and abs(word.baseline - last.baseline) <= 0.5 * large
        and word.left > last.right - 0.7 * large
        and (large < 2.2 * small or abs(word.baseline - last.baseline) < 0.1 * small)
        and not (last.style.size > 1.8 * word.style.size and len(last.glyphs) == 1)
    )


def _stretches(row: list[Word]) -> Iterator[list[Word]]:
    """Cut a row at each space that is wider than its others."""
    gaps = [(word.left - last.right) / max(word.style.size, last.style.size) for last, word in pairwise(row)]
    spaces = sorted(gap for gap in gaps if gap > 0.15)
    wordy = sum(word.glyphs[-1].islower() for word in row) > len(row) / 2
    justified = wordy and len(spaces) > 1 and spaces[1] < 1.1 * spaces[0] < 1.6
    widest = max(0.62, 1.7 * spaces[0]) if justified else 0.62
    start = 0
    for end, gap in enumerate(gaps, 1):
        if gap > widest:
            yield row[start:end]
            start = end
    yield row[start:]


def _once_each(stretches: list[_Stretch]) -> list[_Stretch]:
    """Shadows and outlines are drawn as the same text again, a hair away."""
    seen: dict[str, list[_Stretch]] = defaultdict(list)
    kept = []
    for stretch in stretches:
        twins = seen["".join(word.text for word in stretch.words)]
        hair = 0.25 * stretch.size
        if not any(
            abs(twin.left - stretch.left) < hair and abs(twin.baseline - stretch.baseline) < hair
            for twin in twins[-_MOST_NEIGHBOURS:]
        ):
            twins.append(stretch)
            kept.append(stretch)
    return kept


def _rejoined(stretches: list[_Stretch], drawings: Drawings) -> Iterator[_Stretch]:
    stretches = sorted(stretches, key=lambda stretch: stretch.baseline)
    baselines = [stretch.baseline for stretch in stretches]

    def between(top: float, bottom: float) -> list[_Stretch]:
        start = bisect_left(baselines, top)
        return stretches[start : min(bisect_right(baselines, bottom), start + _MOST_NEIGHBOURS)]

    following: dict[int, _Stretch] = {}
    taken: set[int] = set()
    for one in stretches:
        y, size = one.baseline, one.size
        beside = [
            other
            for other in between(y - 0.45 * size, y + 0.45 * size)
            if other.left > max(one.left, one.right - 0.3 * size) and other.order not in taken
        ]
        if not beside:
            continue
        other = min(beside, key=lambda stretch: stretch.left)
        above, below = between(y - 2.8 * size, y - 0.5 * size), between(y + 0.5 * size, y + 2.8 * size)
        if _continues(one, other, (above[::-1], below), drawings):
            following[one.order] = other
            taken.add(other.order)
    for first in stretches:
        if first.order not in taken:
            words, last = list(first.words), first
            while after := following.get(last.order):
                spaced = after.left - last.right > 0.12 * after.size
                words += [after.words[0]._replace(spaced=spaced), *after.words[1:]]
                last = after
            yield _Stretch.of(words, first.order)


def _continues(one: _Stretch, other: _Stretch, sides: tuple[list[_Stretch], ...], drawings: Drawings) -> bool:
    size = max(one.size, other.size)
    gap = (other.left - one.right) / size
    if gap > 5 or size > 1.8 * min(one.size, other.size):
        return False
    hole = Box(one.right, one.baseline - 0.5 * size, other.left, one.baseline)
    if gap > 0.3 and any(_stands_in(rule, hole) for rule in drawings.down[:1000]):
        return False
    if one.is_marker and gap < 3.5 and (len(other.words) > 1 or other.words[0].glyphs[0].isalpha()):
        return True
    if other.order != one.order + 1:
        return gap < 0.5
    verdicts = {_channel(one, other, side) for side in sides}
    if "open" in verdicts:
        return False
    if "closed" in verdicts:
        return gap < 4
    return gap < 1.5 or any(
        _stands_in(box, hole) for box in drawings.pictures[:1000] if box.height < 2.5 * size
    )


def _stands_in(shape: Box, hole: Box) -> bool:
    return (
        shape.left > hole.left - 1.5
        and shape.right < hole.right + 1.5
        and shape.top < hole.bottom
        and shape.bottom > hole.top
    )


def _channel(one: _Stretch, other: _Stretch, side: list[_Stretch]) -> str:
    """Whether the gap between two stretches goes on through the nearest row above or below them."""
    near = [s for s in side if s.right > one.left - one.size and s.left < other.right + one.size]
    if not near:
        return "unknown"
    row = sorted((s for s in near if abs(s.baseline - near[0].baseline) < 0.4 * s.size), key=lambda s: s.left)
    for before, after in pairwise(row):
        if min(after.left, other.left) - max(before.right, one.right) > 0.5 * one.size:
            return "open"
    middle = (one.right + other.left) / 2
    if any(s.left < one.right and s.right > max(middle, other.left - 0.5 * one.size) for s in row):
        return "closed"
    return "unknown"


def _line(stretch: _Stretch, words: list[Word], angle: int) -> Line:
    runs = _runs(_unspaced(words), stretch)
    tilt = words[0].angle
    left, baseline = stretch.left, stretch.baseline
    if tilt != angle:
        left, baseline = turn(*turn(left, baseline, tilt), angle)
    sideways = _STEEPEST_TILT < (tilt - angle) % 360 < 360 - _STEEPEST_TILT
    width = stretch.size if sideways else max(stretch.right - stretch.left, 0.1)
    text = "".join(run.text for run in runs)
    return Line(runs, text, main_style(runs), left, left + width, baseline, stretch.order, sideways)


def _unspaced(words: list[Word]) -> list[Word]:
    """Close up a title whose letters are set apart."""
    if len(words) < 4 or not all(len(word.glyphs) == 1 for word in words):
        return words
    if sum(word.text.isalpha() for word in words) < 0.7 * len(words):
        return words
    gaps = [word.left - last.right for last, word in pairwise(words)]
    widest = sorted(gaps)[len(gaps) // 2] + 0.15 * words[0].style.size
    return [
        words[0],
        *(word._replace(spaced=gap > widest) for word, gap in zip(words[1:], gaps, strict=True)),
    ]


def _runs(words: list[Word], stretch: _Stretch) -> tuple[Run, ...]:
    groups: list[tuple[Run, list[str]]] = []
    for word in words:
        raised = (
            word.style.size < 0.9 * stretch.size and word.baseline < stretch.baseline - 0.2 * stretch.size
        )
        look = Run("", word.style, word.href, word.struck, raised)
        if word.spaced and groups:
            groups[-1][1].append(" ")
        if not groups or groups[-1][0] != look:
            groups.append((look, []))
        groups[-1][1].append(word.text)
    return tuple(look._replace(text=unicodedata.normalize("NFC", "".join(parts))) for look, parts in groups)
