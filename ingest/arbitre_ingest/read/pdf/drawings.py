"""What a page holds beside its text: ruled lines, drawn bullets, pictures and links."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from arbitre_ingest.read.pdf.page import Box, turned_box

_MOST_OBJECTS = 20_000
_MOST_LINKS = 500
_DEEPEST_FORM = 8
_THICKEST_RULE = 2.5
_LARGEST_DOT = 7.5


@dataclass(frozen=True, slots=True)
class Drawings:
    across: list[Box] = field(default_factory=list)
    down: list[Box] = field(default_factory=list)
    """`across` and `down` are ruled lines."""
    dots: list[Box] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    """Images, and shapes that are neither lines nor dots."""
    links: list[tuple[Box, str]] = field(default_factory=list)


def page_drawings(page: Any, angle: int) -> Drawings:
    drawings = Drawings(links=list(islice(_links(page, angle), _MOST_LINKS)))
    count = pdfium.FPDFPage_CountObjects(page)
    objects = (pdfium.FPDFPage_GetObject(page, index) for index in range(count))
    for bounds in islice(_shapes(objects, pypdfium2.PdfMatrix(), 0), _MOST_OBJECTS):
        box = turned_box(*bounds, angle)
        thin, long = sorted((box.width, box.height))
        if thin > 1.5 and long <= min(_LARGEST_DOT, 1.3 * thin):
            drawings.dots.append(box)
        elif thin <= _THICKEST_RULE:
            (drawings.across if box.width > box.height else drawings.down).append(box)
        else:
            drawings.pictures.append(box)
    return drawings


def _shapes(objects: Iterator[Any], matrix: Any, depth: int) -> Iterator[tuple[float, float, float, float]]:
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    for shape in objects:
        kind = pdfium.FPDFPageObj_GetType(shape)
        if kind == pdfium.FPDF_PAGEOBJ_FORM and depth < _DEEPEST_FORM:
            own = pdfium.FS_MATRIX()
            pdfium.FPDFPageObj_GetMatrix(shape, own)
            count = pdfium.FPDFFormObj_CountObjects(shape)
            inner = (pdfium.FPDFFormObj_GetObject(shape, index) for index in range(count))
            yield from _shapes(inner, pypdfium2.PdfMatrix.from_raw(own).multiply(matrix), depth + 1)
        elif kind != pdfium.FPDF_PAGEOBJ_TEXT and pdfium.FPDFPageObj_GetBounds(
            shape, left, bottom, right, top
        ):
            bounds = (left.value, bottom.value, right.value, top.value)
            yield matrix.on_rect(*bounds) if depth else bounds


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
