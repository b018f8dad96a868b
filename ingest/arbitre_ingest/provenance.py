"""Where a piece of text stood in its file."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from arbitre_ingest.illustration import Area

_MAX_WIDENING = 1.25


class PrintedLine(NamedTuple):
    area: Area
    page: int | None
    characters: int = 0


class ShownLine(NamedTuple):
    """Words as a file shows them, before any structure is looked for."""

    text: str
    line: int | None = None
    page: int | None = None
    sheet: int | None = None
    is_outer: bool = False
    """It stands where a page number could."""


@dataclass(frozen=True, slots=True)
class Source:
    page: int | None = None
    """The printed page on which the text starts."""
    line: int | None = None
    printed: tuple[PrintedLine, ...] = ()
    """Its lines in a PDF, in reading order."""

    @property
    def sheet(self) -> int | None:
        return self.printed[0].area.sheet if self.printed else None

    def part(self, start: int, end: int, length: int) -> "Source":
        """The source of characters `start` to `end` of a text of this length."""
        scale = sum(line.characters for line in self.printed) / max(length, 1)
        kept, offset = [], 0
        for line in self.printed:
            shared = min(offset + line.characters, end * scale) - max(offset, start * scale)
            # Hyphens and spaces were mended, so offsets are only true to a character or two.
            if shared > min(2, line.characters / 2, (end - start) / 2):
                kept.append(line)
            offset += line.characters
        return replace(self, page=kept[0].page, printed=tuple(kept)) if kept else self

    def regions(self) -> list[Area]:
        """One box for each run of lines that stand under one another."""
        regions: list[Area] = []
        for area, _, _ in self.printed:
            if regions and _adjoins(last := regions[-1], area):
                regions[-1] = last._replace(
                    x0=min(last.x0, area.x0),
                    y0=min(last.y0, area.y0),
                    x1=max(last.x1, area.x1),
                    y1=max(last.y1, area.y1),
                )
            else:
                regions.append(area)
        return regions


NO_SOURCE = Source()


def combined(sources: Iterable[Source]) -> Source:
    """The source of texts that were joined: it starts where the first did, and covers them all."""
    first, *rest = sources
    return replace(first, printed=tuple(line for source in (first, *rest) for line in source.printed))


def _adjoins(region: Area, line: Area) -> bool:
    """Less than a line's thickness apart, whichever way the sheet is turned."""
    width, height = line.x1 - line.x0, line.y1 - line.y0
    across = max(region.x0 - line.x1, line.x0 - region.x1)
    down = max(region.y0 - line.y1, line.y0 - region.y1)
    is_near = (across < 0 and down < height) if width > height else (max(across, down) < width)
    # Below a picture that the text flows around, lines are longer.
    widens = (
        width > max(height, _MAX_WIDENING * (region.x1 - region.x0)) and region.y1 - region.y0 > 3 * height
    )
    return region.sheet == line.sheet and is_near and not widens
