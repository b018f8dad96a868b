"""Personal details that the text withholds must not show in a picture of the page."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from arbitre_ingest.illustration import Area, PrintedSheet
from arbitre_ingest.mend.contacts import contact_details, is_name_or_street
from arbitre_kb.folding import plain

_NEAR_LINE_HEIGHTS = 3
_MARGIN_LINE_HEIGHTS = 0.2


def blanks(sheet: PrintedSheet, published: str) -> tuple[Area, ...]:
    """The lines that show a detail that the published text lacks, and the withheld lines around them.

    `published` is `plain`. A running footer is no part of it, so its details are blanked on every page.
    """
    personal = set(_with_details(sheet.lines, published))
    if not personal:
        return ()
    beside = {
        area
        for text, area in sheet.lines
        if (is_name_or_street(text) or any(_are_near(area, other) for other in personal))
        and plain(text) not in published
    }
    return tuple(map(_with_margin, sorted(personal | beside)))


def _with_details(lines: Sequence[tuple[str, Area]], published: str) -> Iterator[Area]:
    """Lines are tried in pairs, as an address or a number may run over two."""
    for (text, area), (next_text, next_area) in pairwise([*lines, ("", None)]):
        for detail in contact_details(f"{text} {next_text}"):
            if plain(detail[0]) not in published:
                if area and detail.start() < len(text):
                    yield area
                if next_area and detail.end() > len(text) + 1:
                    yield next_area


def _thickness(line: Area) -> float:
    return min(line.x1 - line.x0, line.y1 - line.y0)


def _are_near(line: Area, other: Area) -> bool:
    gap = max(line.x0 - other.x1, other.x0 - line.x1, line.y0 - other.y1, other.y0 - line.y1)
    return gap < _NEAR_LINE_HEIGHTS * _thickness(other)


def _with_margin(line: Area) -> Area:
    margin = _MARGIN_LINE_HEIGHTS * _thickness(line)
    return Area(line.sheet, line.x0 - margin, line.y0 - margin, line.x1 + margin, line.y1 + margin)
