"""What stands on a page. Lengths are in points, and `y` grows downwards."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from arbitre_ingest.illustration import Area, Illustration


class Style(NamedTuple):
    face: str
    size: float
    bold: bool = False
    italic: bool = False
    colour: int = 0
    small_capitals: bool = False


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def surface(self) -> float:
        return self.width * self.height


class Run(NamedTuple):
    """Text that looks the same all along."""

    text: str
    style: Style
    href: str | None = None
    struck: bool = False
    raised: bool = False
    underlined: bool = False
    icon: Illustration | None = None
    """The picture that the run stands for."""


class Word(NamedTuple):
    """Glyphs of one style with no space between them, measured along their own baseline."""

    glyphs: tuple[str, ...]
    edges: tuple[float, ...]
    """Where each glyph starts, then where the last one ends."""
    baseline: float
    style: Style
    spaced: bool
    """A space stands before it."""
    angle: int = 0
    parted: bool = False
    """The file types its spaces, yet only moved here: a tab, or the next cell."""
    href: str | None = None
    struck: bool = False
    underlined: bool = False
    icon: Illustration | None = None

    @property
    def text(self) -> str:
        return "".join(self.glyphs)

    @property
    def left(self) -> float:
        return self.edges[0]

    @property
    def right(self) -> float:
        return self.edges[-1]


@dataclass(frozen=True, slots=True, eq=False)
class Line:
    """A line of one column, cell or label."""

    runs: tuple[Run, ...]
    text: str
    style: Style
    """That of most of its letters."""
    left: float
    right: float
    baseline: float
    order: int
    """Its rank in the file, which often is the reading order."""
    sideways: bool = False

    @property
    def size(self) -> float:
        return self.style.size

    @property
    def box(self) -> Box:
        return Box(self.left, self.baseline - 0.75 * self.size, self.right, self.baseline + 0.2 * self.size)


Cells = tuple[int, int, int, int]
"""Left, top, right and bottom on the grid. The last two are past the end."""


@dataclass(frozen=True, slots=True)
class Ink:
    """A grid over the page, whose cells are about a third of the text's size."""

    box: Box
    size: tuple[int, int]
    contrasts: bytes
    """The sharpest step of colour in each cell, from 0 to 255."""

    def image(self) -> Image.Image:
        return Image.frombytes("L", self.size, self.contrasts)

    def cells(self, box: Box) -> Cells:
        """Those that the box touches."""
        across, down = self.size[0] / self.box.width, self.size[1] / self.box.height
        left, right = ((x - self.box.left) * across for x in (box.left, box.right))
        top, bottom = ((y - self.box.top) * down for y in (box.top, box.bottom))
        x0, x1 = (min(max(x, 0), self.size[0]) for x in (left, right))
        y0, y1 = (min(max(y, 0), self.size[1]) for y in (top, bottom))
        return int(x0), int(y0), math.ceil(max(x0, x1)), math.ceil(max(y0, y1))

    def box_of(self, cells: Cells) -> Box:
        across, down = self.box.width / self.size[0], self.box.height / self.size[1]
        left, top, right, bottom = cells
        x, y = self.box.left, self.box.top
        return Box(x + left * across, y + top * down, x + right * across, y + bottom * down)

    def share_over(self, contrast: int, box: Box) -> float:
        counts = self.image().crop(self.cells(box)).histogram()
        return sum(counts[contrast:]) / max(sum(counts), 1)


@dataclass(frozen=True, slots=True)
class Page:
    index: int
    box: Box
    lines: list[Line]
    pictured: bool = False
    """It holds a picture or a drawing, so it is not blank even without text."""
    scanned: bool = False
    """Its text is an OCR layer."""
    panels: tuple[Box, ...] = ()
    """The shapes that are large enough to stand behind a boxed text."""
    label: str = ""
    """The page number that the file declares."""
    number: int | None = None
    """The page number to cite."""
    spread: bool = False
    """It shows two pages side by side. `number` is that of the left one."""
    slant: int = 0
    """The angle of its main text on the sheet as shown, anticlockwise: 0, 90, 180 or 270."""
    ink: Ink | None = None
    """None if it draws no picture."""
    shapes: tuple[Box, ...] = ()
    """What shows of its largest images and paths."""
    paths: frozenset[Box] = frozenset()
    """Those of them that are paths."""
    has_huge_image: bool = False
    figures: tuple[Illustration, ...] = ()

    def number_at(self, x: float) -> int | None:
        is_right = self.spread and x > (self.box.left + self.box.right) / 2
        return self.number and self.number + is_right

    def area(self, box: Box) -> Area:
        """A box of this page, on the sheet as shown."""
        x0, x1 = (_share(x - self.box.left, self.box.width) for x in (box.left, box.right))
        y0, y1 = (_share(y - self.box.top, self.box.height) for y in (box.top, box.bottom))
        for _ in range(self.slant // 90):
            x0, y0, x1, y1 = y0, 1 - x1, y1, 1 - x0
        return Area(self.index + 1, x0, y0, x1, y1)


def _share(length: float, whole: float) -> float:
    return min(max(length / whole, 0), 1) if whole else 0


def turn(x: float, y: float, angle: int) -> tuple[float, float]:
    """A point of PDF space, seen from text that runs at `angle` degrees. It is its own inverse."""
    if not angle:
        return x, -y
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos


def turned_box(left: float, bottom: float, right: float, top: float, angle: int) -> Box:
    (x0, y0), (x1, y1) = turn(left, bottom, angle), turn(right, top, angle)
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def grown(box: Box, margin: float) -> Box:
    return Box(box.left - margin, box.top - margin, box.right + margin, box.bottom + margin)


def shared_area(one: Box, other: Box) -> float:
    return max(overlap(one, other), 0) * max(min(one.bottom, other.bottom) - max(one.top, other.top), 0)


def is_within(box: Box, other: Box, share: float) -> bool:
    """More than this share of the box lies in the other."""
    return shared_area(box, other) > share * box.surface


def overlap(one: Box | Line, other: Box | Line) -> float:
    """The width that two things share; negative for a gap."""
    return min(one.right, other.right) - max(one.left, other.left)


def gaps(one: Box, other: Box) -> tuple[float, float]:
    """Across and down. Negative where they face each other."""
    return -overlap(one, other), max(one.top, other.top) - min(one.bottom, other.bottom)


def alike(size: float, other: float, tolerance: float = 0.08) -> bool:
    return abs(size - other) <= tolerance * max(size, other)


def with_changes(lines: list[Line], changed: Mapping[Line, Line | None]) -> list[Line]:
    """Each line, or what takes its place. None removes it."""
    return [kept for line in lines if (kept := changed.get(line, line))]


def main_style(runs: Iterable[Run]) -> Style:
    weights: Counter[Style] = Counter()
    for run in runs:
        weights[run.style] += len(run.text)
    return max(weights, key=weights.__getitem__)
