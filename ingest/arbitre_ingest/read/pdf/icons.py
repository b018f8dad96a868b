"""Small pictures that stand in a line of text."""

import ctypes
import hashlib
from dataclasses import replace
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium
from PIL import Image, ImageChops, ImageStat

from arbitre_ingest.french.labels import in_capitals
from arbitre_ingest.french.sentences import ends_sentence, starts_small
from arbitre_ingest.illustration import ICON_KEY_LENGTH, Illustration
from arbitre_ingest.read.pdf import engine
from arbitre_ingest.read.pdf.drawings import Shape
from arbitre_ingest.read.pdf.hidden import clip_of, intersection
from arbitre_ingest.read.pdf.page import (
    Box,
    Ink,
    Line,
    Page,
    Run,
    around,
    grown,
    is_within,
    overlap,
    shared_area,
    with_changes,
)
from arbitre_ingest.read.pdf.wording import without_start
from arbitre_kb.model import ICON

# Lengths are in ems: multiples of the text's size.
_MAX_HEIGHT_EMS = 2.6
_MIN_SIDE_EMS = 0.55
_MAX_WIDTH_EMS = 5
_MAX_GAP_EMS = 1.8
_WORD_GAP_EMS = 0.8
_MAX_SQUARE_EMS = 1.4
_MAX_TAB_EMS = 25
_ICON_POINTS = 22
"""Up to this height, a picture at a tab stop may be an icon even in small print."""
_MARGIN_POINTS = 0.4
_MAX_SHAPES = 1000
_MAX_KEYED_SEGMENTS = 40
_MIN_CONTRAST = 40
_PROBE_PIXELS_PER_EM = 16
_PROBE_MARGIN_PIXELS = 3
_MAX_RIM_INK_SHARE = 0.3
_THUMBNAIL_SIZE = (6, 6)
_MAX_LOOK_DIFFERENCE = 9
_MIN_INK_SHARE = 0.12


def icon_key(*traits: object) -> str:
    return hashlib.sha256(repr(traits).encode()).hexdigest()[:ICON_KEY_LENGTH]


class _Candidate(NamedTuple):
    line: Line
    box: Box
    icon: Illustration
    look: Image.Image


class Icons:
    """A page's shapes that are small enough to be parts of icons. Its `source` is open, and draws no text."""

    def __init__(self, source: Any, page: Page, shapes: list[Shape], text_size: float) -> None:
        self._source = source
        self._page = page
        self._size = text_size
        self._shapes = [
            shape
            for shape in shapes
            if shape.box.height < 1.5 * _MAX_HEIGHT_EMS * text_size
            and shape.box.width < _MAX_WIDTH_EMS * text_size
        ][:_MAX_SHAPES]

    def within(self, gap: Box) -> Illustration | None:
        """What is drawn in a gap between two words."""
        parts = [
            shape
            for shape in self._shapes
            if gap.left < shape.box.left
            and shape.box.right < gap.right
            and gap.top < (shape.box.top + shape.box.bottom) / 2 < gap.bottom
        ]
        return self._icon(parts) if parts else None

    def added_to(self, lines: list[Line], ink: Ink) -> list[Line]:
        """Give each line the icons that stand before its first word, or after its last."""
        upright = [line for line in lines if not line.sideways and line.text != "•"]
        found: list[_Candidate] = []
        for parts in self._groups():
            box = around(part.box for part in parts)
            line = None if _is_cell(parts, self._size) else _line_of(box, upright)
            if line and _has_room(box, line, ink) and _is_alone_on_paper(look := self._probe(box)):
                found.append(_Candidate(line, box, self._icon(parts), look.resize(_THUMBNAIL_SIZE)))
        openers = [each for each in found if each.box.left < each.line.left + each.line.size / 2]
        changed: dict[Line, Line] = {}
        for each in sorted(found, key=lambda each: abs(each.box.left - each.line.left)):
            line, box, icon, look = each
            if each not in openers:
                changed[line] = _closed_by(changed.get(line, line), box, icon)
                continue
            # The same picture before several lines is a bullet, and before a heading an ornament.
            is_bullet = sum(_look_alike(look, other.look) for other in openers) > 1
            if not is_bullet and line.size < 1.15 * self._size and not in_capitals(line.text):
                changed[line] = _opened_by(changed.get(line, line), box, icon)
        return with_changes(lines, changed)

    def _probe(self, box: Box) -> Image.Image:
        scale = _PROBE_PIXELS_PER_EM / self._size
        width, height = (round(side * scale) for side in self._source.get_size())
        _, x0, y0, x1, y1 = self._page.area(box)
        left, top, right, bottom = int(x0 * width), int(y0 * height), int(x1 * width), int(y1 * height)
        margin = _PROBE_MARGIN_PIXELS
        part = left - margin, top - margin, right + 1 + margin, bottom + 1 + margin
        return engine.rendered(self._source, (width, height), part).rotate(-self._page.slant, expand=True)

    def _groups(self) -> list[list[Shape]]:
        """The shapes that overlap make one picture."""
        groups: list[tuple[Box, list[Shape]]] = []
        for shape in self._shapes:
            met = [group for group in groups if _overlap_well(group[0], shape.box)]
            parts = [*(part for _, each in met for part in each), shape]
            groups = [group for group in groups if all(group is not other for other in met)]
            groups.append((around([shape.box, *(box for box, _ in met)]), parts))
        return [parts for _, parts in groups]

    def _icon(self, parts: list[Shape]) -> Illustration:
        box = around(part.box for part in parts)
        key = icon_key(*sorted(_traits(part) for part in parts))
        return Illustration(area=self._page.area(grown(box, _MARGIN_POINTS)), key=key)


def _is_cell(parts: list[Shape], em: float) -> bool:
    """The shading of a table's empty cell. A square that stands for a cube is no taller than a line."""
    is_plain = all(part.is_path and pdfium.FPDFPath_CountSegments(part.drawn.handle) <= 5 for part in parts)
    box = around(part.box for part in parts)
    return is_plain and max(box.width, box.height) > _MAX_SQUARE_EMS * em


def _overlap_well(one: Box, other: Box) -> bool:
    return shared_area(one, other) > 0.15 * min(one.surface, other.surface)


def _traits(shape: Shape) -> str:
    """What stays the same wherever, and at whatever size, a shape is drawn."""
    handle = shape.drawn.handle
    if shape.drawn.kind == pdfium.FPDF_PAGEOBJ_IMAGE:
        data = ctypes.create_string_buffer(pdfium.FPDFImageObj_GetImageDataRaw(handle, None, 0))
        pdfium.FPDFImageObj_GetImageDataRaw(handle, data, len(data))
        return icon_key(hashlib.sha256(data).digest(), _cut_and_turn(shape))
    colours = [ctypes.c_uint() for _ in range(8)]
    pdfium.FPDFPageObj_GetFillColor(handle, *colours[:4])
    pdfium.FPDFPageObj_GetStrokeColor(handle, *colours[4:])
    fills, strokes = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(handle, fills, strokes)
    paint = [colour.value for colour in colours[:4] * bool(fills) + colours[4:] * bool(strokes)]
    count = pdfium.FPDFPath_CountSegments(handle)
    segments = (
        pdfium.FPDFPath_GetPathSegment(handle, rank) for rank in range(min(count, _MAX_KEYED_SEGMENTS))
    )
    return icon_key(paint, count, _outline(engine.segment_points(segments)), _cut_and_turn(shape))


def _outline(points: list[tuple[float, float]]) -> list[int]:
    """Coarse, and shifted off the round fractions, so that a file's rounding does not change it."""
    if not points:
        return []
    xs, ys = zip(*points, strict=True)
    side = max(max(xs) - min(xs), max(ys) - min(ys)) or 1
    return [int((value - min(values)) / side * 2.9 + 0.37) for values in (xs, ys) for value in values]


def _cut_and_turn(shape: Shape) -> tuple[int, ...]:
    """One arrow may be drawn in four directions, and one image hold many icons."""
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(shape.drawn.handle, matrix)
    steps = matrix.a, matrix.b, matrix.c, matrix.d
    longest = max(map(abs, steps)) or 1
    whole = shape.drawn.bounds() or (0, 0, 0, 0)
    shown = intersection(whole, clip_of(shape.drawn))
    side = max(shape.box.width, shape.box.height)
    cuts = (round((edge - full) / side) for edge, full in zip(shown, whole, strict=True))
    return *(round(step / longest) for step in steps), *cuts


def _line_of(box: Box, lines: list[Line]) -> Line | None:
    """The line that a picture of this size, in this place, would be a part of."""
    middle = (box.top + box.bottom) / 2
    level = [
        line
        for line in lines
        if -0.2 * line.size < line.baseline - middle < max(0.9 * line.size, 0.7 * box.height)
    ]
    if not level or any(is_within(box, _words_box(line), 0.25) for line in lines):
        return None
    gaps = {line: -overlap(box, _words_box(line)) / line.size for line in level}
    # Between two cells, it belongs to the second unless it follows the first as closely as a word.
    line = min(level, key=lambda line: gaps[line] + (line.left < box.left and gaps[line] > _WORD_GAP_EMS))
    if box.left < _words_box(line).left:
        reach = _MAX_GAP_EMS
    elif ends_sentence(line.text):
        return None
    elif any(_goes_on_with(line, other) for other in lines):
        reach = _WORD_GAP_EMS
    else:
        reach = _MAX_GAP_EMS if starts_small(line.text) or line.text.count(" ") < 1 else _MAX_TAB_EMS
    tallest = max(_MAX_HEIGHT_EMS * line.size, _ICON_POINTS if reach == _MAX_TAB_EMS else 0)
    fits = _MIN_SIDE_EMS * line.size < min(box.width, box.height) and box.height < tallest
    return line if fits and -0.5 < gaps[line] < reach else None


def _words_box(line: Line) -> Box:
    """A dot in the picture before it may have been read as its bullet."""
    return line.box._replace(left=line.left + line.size * line.text.startswith("• "))


def _look_alike(one: Image.Image, other: Image.Image) -> bool:
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean) < _MAX_LOOK_DIFFERENCE


def _goes_on_with(line: Line, other: Line) -> bool:
    is_under = 0 < other.baseline - line.baseline < 1.6 * line.size and overlap(line, other) > 0
    return is_under and starts_small(other.text)


def _has_room(box: Box, line: Line, ink: Ink) -> bool:
    """It is not one square of a diagram that stands beside the text."""
    top, bottom = box.top + 0.25 * box.height, box.bottom - 0.25 * box.height
    near, far = 0.7 * line.size, 1.8 * line.size
    before = Box(min(box.left - far, line.right), top, box.left - near, bottom)
    after = Box(box.right + near, top, box.right + far, bottom)
    return all(ink.share_over(_MIN_CONTRAST, side) * side.width < 0.5 * line.size for side in (before, after))


def _is_alone_on_paper(image: Image.Image) -> bool:
    """The picture of a box and its margin shows something, and plain paper around it.

    A file whose transparency was flattened is full of small slices, of the paper or of a larger picture.
    """
    margin = _PROBE_MARGIN_PIXELS
    rim = Image.new("L", image.size, 255)
    rim.paste(0, (1, 1, image.width - 1, image.height - 1))
    paper = Image.new("RGB", image.size, tuple(ImageStat.Stat(image, rim).median))
    red, green, blue = ImageChops.difference(image, paper).split()
    inked = ImageChops.lighter(red, ImageChops.lighter(green, blue)).point(lambda step: step > _MIN_CONTRAST)
    width, height = image.size
    inside = inked.crop((margin, margin, width - margin, height - margin))
    sides = (
        inked.crop((0, margin, 1, height - margin)),
        inked.crop((width - 1, margin, width, height - margin)),
    )
    # The lines above and below may have icons of their own, or be a table's rules.
    is_clear = all(ImageStat.Stat(side).mean[0] < _MAX_RIM_INK_SHARE for side in sides)
    return is_clear and ImageStat.Stat(inside).mean[0] > _MIN_INK_SHARE


def _closed_by(line: Line, box: Box, icon: Illustration) -> Line:
    style = line.runs[-1].style
    runs = (*line.runs, Run(" ", style), Run(ICON, style, icon=icon))
    return replace(line, runs=runs, text=f"{line.text} {ICON}", right=box.right)


def _opened_by(line: Line, box: Box, icon: Illustration) -> Line:
    """Before a capital it opens an item. A bullet is added, or the icon would be dropped as one."""
    style = line.runs[0].style
    opening = [] if line.text[0].islower() or line.text[0] in ",.)" else [Run("• ", style)]
    rest = without_start(line.runs, 2) if line.text.startswith("• ") else line.runs
    space = [] if line.text[0] in ",.)" else [Run(" ", style)]
    runs = (*opening, Run(ICON, style, icon=icon), *space, *rest)
    return replace(line, runs=runs, text="".join(run.text for run in runs), left=box.left)
