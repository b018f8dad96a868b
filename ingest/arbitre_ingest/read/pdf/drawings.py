"""What a page holds beside its text: ruled lines, drawn bullets, pictures and links."""

import ctypes
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from arbitre_ingest.illustration import Illustration
from arbitre_ingest.read.pdf.engine import PageObject
from arbitre_ingest.read.pdf.hidden import clip_of, intersection
from arbitre_ingest.read.pdf.page import Box, turned_box

_MAX_OBJECTS = 20_000
_MAX_CLIPPED_SHAPES = 3000
_MAX_LINKS = 500
_MAX_RULED_LINE_POINTS = 2.5
_MAX_DOT_POINTS = 7.5


class Shape(NamedTuple):
    box: Box
    drawn: PageObject

    @property
    def is_path(self) -> bool:
        return bool(self.drawn.kind == pdfium.FPDF_PAGEOBJ_PATH)


@dataclass(frozen=True, slots=True)
class Drawings:
    across: list[Box] = field(default_factory=list)
    down: list[Box] = field(default_factory=list)
    """`across` and `down` are ruled lines."""
    dots: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    """Images, and shapes that are neither lines nor dots."""
    links: list[tuple[Box, str]] = field(default_factory=list)
    icon_in: Callable[[Box], Illustration | None] = lambda gap: None
    """What is drawn in a gap between two words."""


def page_drawings(page: Any, shapes: list[PageObject], angle: int) -> Drawings:
    drawings = Drawings(links=list(islice(_links(page, angle), _MAX_LINKS)))
    for bounds in filter(None, map(PageObject.bounds, shapes[:_MAX_OBJECTS])):
        box = turned_box(*bounds, angle)
        thin, long = sorted((box.width, box.height))
        if thin > 1.5 and long <= min(_MAX_DOT_POINTS, 1.3 * thin):
            drawings.dots.append(box)
        elif thin <= _MAX_RULED_LINE_POINTS:
            (drawings.across if box.width > box.height else drawings.down).append(box)
        else:
            drawings.pictures.append(box)
    return drawings


def visible_shapes(objects: list[PageObject], angle: int) -> list[Shape]:
    """A picture is often cut out of a larger image."""
    shapes = []
    for each in objects[:_MAX_CLIPPED_SHAPES]:
        if bounds := each.bounds():
            left, bottom, right, top = intersection(bounds, clip_of(each))
            if left < right and bottom < top:
                shapes.append(Shape(turned_box(left, bottom, right, top, angle), each))
    return shapes


def _links(page: Any, angle: int) -> Iterator[tuple[Box, str]]:
    position, link, area = ctypes.c_int(0), pdfium.FPDF_LINK(), pdfium.FS_RECTF()
    while pdfium.FPDFLink_Enumerate(page, position, ctypes.byref(link)):
        if pdfium.FPDFLink_GetAnnotRect(link, area) and (href := _href(page.pdf, link)):
            yield turned_box(area.left, area.bottom, area.right, area.top, angle), href


def _href(document: Any, link: Any) -> str | None:
    action = pdfium.FPDFLink_GetAction(link)
    kind = pdfium.FPDFAction_GetType(action) if action else pdfium.PDFACTION_GOTO
    if kind == pdfium.PDFACTION_URI:
        address = ctypes.create_string_buffer(2048)
        pdfium.FPDFAction_GetURIPath(document, action, address, len(address))
        return address.value.decode("utf-8", "replace")
    destination = pdfium.FPDFLink_GetDest(document, link) if kind == pdfium.PDFACTION_GOTO else None
    if not destination or (index := pdfium.FPDFDest_GetDestPageIndex(document, destination)) < 0:
        return None
    has_x, has_y, has_zoom = (ctypes.c_int() for _ in range(3))
    x, y, zoom = (ctypes.c_float() for _ in range(3))
    pdfium.FPDFDest_GetLocationInPage(destination, has_x, has_y, has_zoom, x, y, zoom)
    placed = has_y.value and abs(x.value) + abs(y.value) < 1e6
    return f"#page-{index + 1}" + (f"-{max(0, round(x.value))}-{max(0, round(y.value))}" if placed else "")
