"""Sets of a page's cells, as black and white images."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from arbitre_ingest.read.pdf.page import Cells

_RUN = re.compile(rb"\xff+")
_MAX_EXACT_HULL_CELLS = 18
_MIN_RULE_SHARE = 0.65
_MAX_SPECK_SHARE = 0.025
_MAX_LINE_CELLS = 4
"""The thickness of a ruled line, both of its edges and a shadow included."""


class Blob(NamedTuple):
    """Cells that touch one another."""

    cells: Cells
    mask: Image.Image
    """Of that box only."""


def share(mask: Image.Image, cells: Cells | None = None) -> float:
    """Of the cells that are set."""
    counts = (mask.crop(cells) if cells else mask).histogram()
    return counts[255] / max(sum(counts), 1)


def painted(size: tuple[int, int], boxes: Iterable[Cells]) -> Image.Image:
    mask = Image.new("L", size)
    for cells in boxes:
        mask.paste(255, cells)
    return mask


def blobs(mask: Image.Image, origin: tuple[int, int] = (0, 0)) -> Iterator[Blob]:
    """Connected components, by joining the runs of each row to those of the row above."""
    runs: list[Cells] = []
    parents: list[int] = []

    def root(run: int) -> int:
        while parents[run] != run:
            parents[run] = parents[parents[run]]
            run = parents[run]
        return run

    above: list[int] = []
    for y, row in enumerate(_rows(mask)):
        first = len(runs)
        for found in _RUN.finditer(row):
            start, end = found.span()
            own = len(runs)
            runs.append((start, y, end, y + 1))
            parents.append(own)
            for other in above:
                if runs[other][0] <= end and start <= runs[other][2]:
                    parents[root(other)] = own
        above = list(range(first, len(runs)))
    groups: dict[int, list[Cells]] = {}
    for index, run in enumerate(runs):
        groups.setdefault(root(index), []).append(run)
    x, y = origin
    for group in groups.values():
        left, top = min(run[0] for run in group), group[0][1]
        right, bottom = max(run[2] for run in group), group[-1][3]
        own_runs = ((x0 - left, y0 - top, x1 - left, y1 - top) for x0, y0, x1, y1 in group)
        yield Blob(
            (x + left, y + top, x + right, y + bottom), painted((right - left, bottom - top), own_runs)
        )


def without_lines(mask: Image.Image, length: int) -> Image.Image:
    """Less the thin, straight strokes of at least this many cells."""
    turn = Image.Transpose.TRANSPOSE
    lines = ImageChops.lighter(
        _level_lines(mask, length), _level_lines(mask.transpose(turn), length).transpose(turn)
    )
    return ImageChops.subtract(mask, lines)


def is_only_rules(mask: Image.Image) -> bool:
    """Lines that cross it from side to side, with next to nothing between them."""
    turn = Image.Transpose.TRANSPOSE
    rules = ImageChops.lighter(_ruled_rows(mask), _ruled_rows(mask.transpose(turn)).transpose(turn))
    return share(ImageChops.subtract(mask, rules)) < _MAX_SPECK_SHARE


def _ruled_rows(mask: Image.Image) -> Image.Image:
    full = bytes(255 * (row.count(255) > _MIN_RULE_SHARE * mask.width) for row in _rows(mask))
    bands = (found.span() for found in _RUN.finditer(full))
    thin = (
        (0, top - 1, mask.width, bottom + 1) for top, bottom in bands if bottom - top <= _MAX_LINE_CELLS + 1
    )
    return painted(mask.size, thin)


def _level_lines(mask: Image.Image, length: int) -> Image.Image:
    """Where a line runs along a picture, only the picture is left."""
    turn = Image.Transpose.TRANSPOSE
    thick = _long_runs(mask.transpose(turn), _MAX_LINE_CELLS + 1).transpose(turn)
    long = _long_runs(mask, length)
    # A line's ragged edge goes with it.
    padded = Image.new("L", (mask.width, mask.height + 2))
    for shift in range(3):
        padded.paste(255, (0, shift), long)
    return ImageChops.subtract(padded.crop((0, 1, mask.width, mask.height + 1)), thick)


def _long_runs(mask: Image.Image, length: int) -> Image.Image:
    short = re.compile(rb"(?<!\xff)\xff{1,%d}(?!\xff)" % max(1, length - 1))
    rows = (short.sub(lambda found: bytes(len(found[0])), row) for row in _rows(mask))
    return Image.frombytes("L", mask.size, b"".join(rows))


def _rows(mask: Image.Image) -> Iterator[bytes]:
    data = mask.tobytes()
    return (data[start : start + mask.width] for start in range(0, len(data), mask.width))


def trimmed(blob: Blob) -> Cells:
    """Its box, less the stumps of lines that stick out of it."""
    left, top, _, _ = blob.cells
    columns, rows = (
        [index for index, row in enumerate(_rows(mask)) if row.count(255) > _MAX_LINE_CELLS]
        for mask in (blob.mask.transpose(Image.Transpose.TRANSPOSE), blob.mask)
    )
    if not columns or not rows:
        return left, top, left, top
    return left + columns[0], top + rows[0], left + columns[-1] + 1, top + rows[-1] + 1


def hull_contact(mask: Image.Image) -> float:
    """How much of the ink's convex hull touches the ink: all of it for a card, little for a dragon."""
    ends = [
        (x, y) for y, row in enumerate(_rows(mask)) if 255 in row for x in (row.index(255), row.rindex(255))
    ]
    hull = [*_half_hull(sorted(ends))[:-1], *_half_hull(sorted(ends, reverse=True))]
    string = Image.new("L", mask.size)
    ImageDraw.Draw(string).line(hull, 255)
    reach = mask.filter(ImageFilter.MaxFilter(3)) if max(mask.size) > _MAX_EXACT_HULL_CELLS else mask
    touching = ImageChops.darker(string, reach)
    return share(touching) / share(string) if share(string) else 0


def _half_hull(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Andrew's monotone chain."""
    chain: list[tuple[int, int]] = []
    for x, y in points:
        while len(chain) > 1:
            (x0, y0), (x1, y1) = chain[-2:]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                break
            chain.pop()
        chain.append((x, y))
    return chain
