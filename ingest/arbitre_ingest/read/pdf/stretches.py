"""Where lines stop: at a gutter or at the edge of a cell, but not at a stretched space."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from arbitre_ingest.french.markers import is_lone_marker
from arbitre_ingest.read.pdf.drawings import Drawings
from arbitre_ingest.read.pdf.page import Box, Word
from arbitre_kb.model import ICON

_Channel = Literal["open", "closed", "aligned", "unknown"]
"""`aligned`: the row has text on one side only, which lines up with the second stretch."""

_MAX_NEIGHBOURS = 60
_MAX_SHAPES = 1000
_NEIGHBOUR_DISTANCE_EMS = 3.6
_MAX_SPACE_EMS = 0.62
_MAX_SHADOW_OFFSET_EMS = 0.25
_MAX_JUSTIFIED_GAP_EMS = 12
_MAX_SIZE_RATIO = 1.8
_MAX_GAP_EMS = 5
_MAX_MARKER_GAP_EMS = 3.5
_MIN_RULED_GAP_EMS = 0.1
_MIN_LONE_LETTER_SHARE = 0.65


@dataclass(slots=True)
class Stretch:
    """Words on one baseline, with only ordinary spaces between them."""

    words: list[Word]
    order: int
    left: float
    right: float
    baseline: float
    size: float

    @classmethod
    def of(cls, words: list[Word], order: int) -> "Stretch":
        main = max(words, key=lambda word: (len(word.glyphs) > 1, word.style.size))
        return cls(words, order, words[0].left, words[-1].right, main.baseline, main.style.size)

    @property
    def is_marker(self) -> bool:
        return len(self.words) <= 2 and is_lone_marker("".join(word.text for word in self.words))


def whole_stretches(words: list[Word], drawings: Drawings, angle: int) -> list[Stretch]:
    """Cut wherever a line may stop, then join again where the neighbours show that it does not."""
    by_angle: dict[int, list[Stretch]] = defaultdict(list)
    for order, stretch in enumerate(part for row in _rows(words) for part in _cut(row, drawings)):
        by_angle[stretch[0].angle].append(Stretch.of(stretch, order))
    joined = [
        stretch
        for tilt, stretches in by_angle.items()
        for stretch in _rejoined(_once_each(stretches), drawings if tilt == angle else Drawings())
    ]
    return sorted(joined, key=lambda stretch: stretch.order)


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
        and not (last.style.size > _MAX_SIZE_RATIO * word.style.size and len(last.glyphs) == 1)
    )


def _cut(row: list[Word], drawings: Drawings) -> Iterator[list[Word]]:
    """Cut a row wherever a cell may end: at a ruled line, or a space that is unlike its others."""
    y = row[0].baseline - 0.3 * row[0].style.size
    rules = [box for box in drawings.down[:_MAX_SHAPES] if box.top < y < box.bottom][:_MAX_NEIGHBOURS]
    gaps = [(word.left - last.right) / max(word.style.size, last.style.size) for last, word in pairwise(row)]
    space = _even_space(row, gaps)
    widest = max(_MAX_SPACE_EMS, 1.7 * space if space < 1.5 else 1.1 * space)
    start = 0
    for end, gap in enumerate(gaps, 1):
        last, word = row[end - 1 : end + 1]
        ruled = gap > _MIN_RULED_GAP_EMS and any(
            last.right - 1 < box.left and box.right < word.left + 1 for box in rules
        )
        if gap > widest or ruled or (word.parted and gap > max(0.35, 1.15 * space)):
            yield row[start:end]
            start = end
    yield row[start:]


def _even_space(row: list[Word], gaps: list[float]) -> float:
    """The width that the spaces of a line of prose share, however far they are stretched; else 0."""
    spaces = [gap for gap in gaps if gap > 0.15]
    wordy = 2 * sum(word.glyphs[0].islower() for word in row if word.spaced) >= len(spaces)
    if not wordy or len(spaces) < 2:
        return 0
    # The first space may follow a bullet or a number.
    if len(spaces) > 2 and max(spaces[1:]) < 1.1 * min(spaces[1:]) < 4:
        return min(spaces[1:])
    narrowest, second, *_ = sorted(spaces)
    return narrowest if second < 1.1 * narrowest < (1.6 if len(spaces) > 2 else 3) else 0


def _once_each(stretches: list[Stretch]) -> list[Stretch]:
    """A shadow or an outline is the same text again, slightly offset. The last one drawn is the one seen."""
    seen: dict[str, list[Stretch]] = defaultdict(list)
    kept = []
    for stretch in stretches:
        same = seen["".join(word.text for word in stretch.words)]
        offset = _MAX_SHADOW_OFFSET_EMS * stretch.size
        for twin in same[-_MAX_NEIGHBOURS:]:
            if abs(twin.left - stretch.left) < offset and abs(twin.baseline - stretch.baseline) < offset:
                twin.words = stretch.words
                break
        else:
            same.append(stretch)
            kept.append(stretch)
    return kept


def _rejoined(stretches: list[Stretch], drawings: Drawings) -> Iterator[Stretch]:
    stretches = sorted(stretches, key=lambda stretch: stretch.baseline)
    baselines = [stretch.baseline for stretch in stretches]

    def between(top: float, bottom: float) -> list[Stretch]:
        start = bisect_left(baselines, top)
        return stretches[start : min(bisect_right(baselines, bottom), start + _MAX_NEIGHBOURS)]

    following: dict[int, Stretch] = {}
    taken: dict[int, float] = {}
    """The stretches that continue another, each with the gap before it."""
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
        above, below = (
            between(y - _NEIGHBOUR_DISTANCE_EMS * size, y - 0.5 * size),
            between(y + 0.5 * size, y + _NEIGHBOUR_DISTANCE_EMS * size),
        )
        if _continues(one, other, (above[::-1], below), drawings, taken.get(one.order, 0)):
            if _has_icon(one, other, drawings) and not one.is_marker:
                edges = (one.right + 0.2 * size, other.left - 0.2 * size)
                icon = drawings.icon_in(Box(one.right - 2, y - size, other.left + 2, y + 0.3 * size))
                one.words.append(one.words[-1]._replace(glyphs=(ICON,), edges=edges, spaced=True, icon=icon))
            following[one.order] = other
            taken[other.order] = other.left - one.right
    for first in stretches:
        if first.order not in taken:
            words, last = list(first.words), first
            while after := following.get(last.order):
                spaced = after.left - last.right > 0.12 * after.size and after.words[0].glyphs[0] not in ",."
                words += [after.words[0]._replace(spaced=spaced), *after.words[1:]]
                last = after
            yield Stretch.of(words, first.order)


def _continues(
    one: Stretch, other: Stretch, sides: tuple[list[Stretch], ...], drawings: Drawings, last_gap: float
) -> bool:
    size = max(one.size, other.size)
    gap = (other.left - one.right) / size
    if gap > _MAX_JUSTIFIED_GAP_EMS or size > _MAX_SIZE_RATIO * min(one.size, other.size):
        return False
    if gap > _MIN_RULED_GAP_EMS and _stands_between(one, other, drawings.down):
        return False
    if other.order == one.order + 1 and _is_justified(one, other, sides):
        return True
    if gap > _MAX_GAP_EMS:
        return False
    if (
        one.is_marker
        and gap < _MAX_MARKER_GAP_EMS
        and (len(other.words) > 1 or other.words[0].glyphs[0].isalpha())
    ):
        return True
    if other.order != one.order + 1:
        return gap < 0.5
    if is_spaced_out(one.words + other.words):
        return True
    if gap < _MAX_MARKER_GAP_EMS and _numbers_a_title(one, other, sides[1]):
        return True
    verdicts = {_channel(one, other, side) for side in sides}
    if _has_icon(one, other, drawings) and (gap < 2 or "open" not in verdicts):
        return True
    if "open" in verdicts or (gap > 1.2 and _is_caption(one) and _is_caption(other)):
        return False
    if len(one.words) == 1 and one.words[0].text.isdecimal() and other.words[0].style.bold and gap < 1.5:
        return True
    even = abs(last_gap / size - gap) < 0.05
    return "aligned" not in verdicts and gap < (4 if even or "closed" in verdicts else 1.15)


def _is_caption(stretch: Stretch) -> bool:
    """A few bold words with a capital. Two on one line are two titles, whatever runs under them."""
    words = stretch.words
    return 1 < len(words) <= 5 and words[0].glyphs[0].isupper() and all(word.style.bold for word in words)


def _is_justified(one: Stretch, other: Stretch, sides: tuple[list[Stretch], ...]) -> bool:
    """A few words are pushed to the edges of a narrow column, which a line nearby fills."""
    slack = 0.1 * one.size
    small = one.words[0].glyphs[0].islower() or other.words[0].glyphs[0].islower()
    return (
        small
        and len(one.words) + len(other.words) <= 4
        and any(
            abs(near.left - one.left) < slack and abs(near.right - other.right) < slack
            for side in sides
            for near in side
        )
    )


def _numbers_a_title(one: Stretch, other: Stretch, below: list[Stretch]) -> bool:
    """A bare number, a tab, and words in the same bold or large type."""
    number, word = one.words[0], other.words[0]
    if len(one.words) > 1 or not number.text.isdecimal() or not word.glyphs[0].isupper():
        return False
    large = bool(below) and one.size > 1.15 * below[0].size
    return number.style == word.style and (word.style.bold or large)


def _has_icon(one: Stretch, other: Stretch, drawings: Drawings) -> bool:
    if other.left - one.right < 0.6 * one.size:
        return False
    small = [box for box in drawings.pictures[:_MAX_SHAPES] if box.height < 2.5 * one.size]
    return _stands_between(one, other, small) or _stands_between(one, other, drawings.dots)


def _stands_between(one: Stretch, other: Stretch, shapes: list[Box]) -> bool:
    left, right, top = one.right - 2, other.left + 2, one.baseline - 0.5 * one.size
    return any(
        box.top < one.baseline and box.bottom > top and box.left > left and box.right < right
        for box in shapes[:_MAX_SHAPES]
    )


def _channel(one: Stretch, other: Stretch, side: list[Stretch]) -> _Channel:
    """Whether the gap between two stretches goes on through the nearest row above or below them."""
    near = [s for s in side if s.right > one.left - one.size and s.left < other.right + one.size]
    if not near:
        return "unknown"
    row = sorted((s for s in near if abs(s.baseline - near[0].baseline) < 0.4 * s.size), key=lambda s: s.left)
    narrowest = (0.2 if other.words[0].parted else 0.5) * one.size
    for before, after in pairwise(row):
        if min(after.left, other.left) - max(before.right, one.right) > narrowest:
            return "open"
    middle = (one.right + other.left) / 2
    close = abs(row[0].baseline - one.baseline) < 2 * one.size
    if close and any(s.left < one.right and s.right > max(middle, other.left - 0.5 * one.size) for s in row):
        return "closed"
    for stretch in row:
        flush = abs(stretch.left - other.left) < 0.1 * one.size
        if flush or abs(stretch.left + stretch.right - other.left - other.right) < 0.2 * one.size:
            return "aligned"
    return "unknown"


def is_spaced_out(words: list[Word]) -> bool:
    if not 3 <= len(words) <= 80 or any(len(word.glyphs) > 2 for word in words):
        return False
    gaps = sorted(word.left - last.right for last, word in pairwise(words))
    letters = sum(len(word.glyphs) == 1 and word.text.isalpha() for word in words)
    return (
        letters >= _MIN_LONE_LETTER_SHARE * len(words)
        and 0.1 < gaps[len(gaps) // 2] / words[0].style.size < _MAX_SPACE_EMS
    )
