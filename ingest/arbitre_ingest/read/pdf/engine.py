"""PDFium, as reading and rendering both use it."""

import ctypes
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from arbitre_ingest.illustration import Area
from arbitre_ingest.read.limits import MAX_PIXELS
from arbitre_kb.errors import ArbitreError

TRUNCATED = "the PDF is truncated: download or copy it again"

# pdfium crashes when two threads use it at once, even on different files.
_PDFIUM = threading.Lock()
_MAX_FORM_DEPTH = 8
_AREA_STEPS = 100_000
_TAIL_BYTES = 2048


Bounds = tuple[float, float, float, float]
"""Left, bottom, right and top, in the page's own space."""


class PageObject(NamedTuple):
    handle: Any
    kind: int
    form: "PageObject | None"
    """The form that holds it."""
    matrix: Any
    """From that form's space to the page's."""

    def on_page(self, bounds: Bounds) -> Bounds:
        return self.matrix.on_rect(*bounds) if self.form else bounds

    def bounds(self) -> Bounds | None:
        left, bottom, right, top = (ctypes.c_float() for _ in range(4))
        known = pdfium.FPDFPageObj_GetBounds(self.handle, left, bottom, right, top)
        return self.on_page((left.value, bottom.value, right.value, top.value)) if known else None


def address(handle: Any) -> int:
    return ctypes.addressof(handle.contents)


def is_truncated(data: bytes) -> bool:
    return b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_TAIL_BYTES:]


@contextmanager
def opened(data: bytes) -> Iterator[Any]:
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            raise ArbitreError(_cause(error.err_code, data)) from error
        with document:
            yield document


def _cause(code: int, data: bytes) -> str:
    if code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
        return "the PDF is encrypted: save a copy without its password"
    if b"%PDF-" not in data[:1024]:
        return "it is not a PDF, despite its name"
    if is_truncated(data):
        return TRUNCATED
    return "the PDF is damaged, or has no page: download or export it again"


def page_objects(page: Any) -> list[PageObject]:
    """All that a page draws, in order, with each form replaced by its contents."""
    count = pdfium.FPDFPage_CountObjects(page)
    return list(_flattened((pdfium.FPDFPage_GetObject(page, index) for index in range(count)), None, None, 0))


def _flattened(
    handles: Iterator[Any], form: PageObject | None, matrix: Any, depth: int
) -> Iterator[PageObject]:
    for handle in handles:
        each = PageObject(handle, pdfium.FPDFPageObj_GetType(handle), form, matrix)
        if each.kind != pdfium.FPDF_PAGEOBJ_FORM or depth == _MAX_FORM_DEPTH:
            yield each
            continue
        raw = pdfium.FS_MATRIX()
        pdfium.FPDFPageObj_GetMatrix(handle, raw)
        own = pypdfium2.PdfMatrix.from_raw(raw)
        count = pdfium.FPDFFormObj_CountObjects(handle)
        inner = (pdfium.FPDFFormObj_GetObject(handle, index) for index in range(count))
        yield from _flattened(inner, each, own.multiply(matrix) if form else own, depth + 1)


def segment_points(segments: Iterable[Any]) -> list[tuple[float, float]]:
    x, y = ctypes.c_float(), ctypes.c_float()
    return [(x.value, y.value) for segment in segments if pdfium.FPDFPathSegment_GetPoint(segment, x, y)]


def area_of(page: Any, sheet: int, bounds: Bounds) -> Area:
    x, y = ctypes.c_int(), ctypes.c_int()
    corners = []
    for corner in (bounds[:2], bounds[2:]):
        pdfium.FPDF_PageToDevice(page, 0, 0, _AREA_STEPS, _AREA_STEPS, 0, *corner, x, y)
        corners.append([min(max(value / _AREA_STEPS, 0), 1) for value in (x.value, y.value)])
    (x0, x1), (y0, y1) = map(sorted, zip(*corners, strict=True))
    return Area(sheet, x0, y0, x1, y1)


def set_drawn(objects: Iterable[PageObject], drawn: bool) -> None:
    for each in objects:
        pdfium.FPDFPageObj_SetIsActive(each.handle, drawn)


def huge_images(objects: list[PageObject]) -> list[PageObject]:
    """Those that a few bytes may declare, and that would fill the memory."""
    width, height = ctypes.c_uint(), ctypes.c_uint()
    return [
        each
        for each in objects
        if each.kind == pdfium.FPDF_PAGEOBJ_IMAGE
        and pdfium.FPDFImageObj_GetImagePixelSize(each.handle, width, height)
        and width.value * height.value > MAX_PIXELS
    ]


def rendered(
    page: Any, size: tuple[int, int], part: tuple[int, int, int, int] | None = None, clear: bool = False
) -> Image.Image:
    """The page as shown, `size` pixels large, or only a part of that. A `clear` one has no white paper."""
    left, top, right, bottom = part or (0, 0, *size)
    width, height = max(1, right - left), max(1, bottom - top)
    layout = pdfium.FPDFBitmap_BGRA if clear else pdfium.FPDFBitmap_BGRx
    bitmap = pypdfium2.PdfBitmap.new_native(width, height, layout)
    bitmap.fill_rect((255, 255, 255, 0 if clear else 255), 0, 0, width, height)
    pdfium.FPDF_RenderPageBitmap(bitmap, page, -left, -top, *size, 0, 0 if clear else pdfium.FPDF_ANNOT)
    mode, order = ("RGBA", "BGRA") if clear else ("RGB", "BGRX")
    image = Image.frombytes(mode, (width, height), bitmap.buffer, "raw", order, bitmap.stride)
    bitmap.close()
    return image


def readable(get: Callable[[], str]) -> str:
    """A file's own strings may be in no encoding at all."""
    try:
        return get()
    except UnicodeDecodeError:
        return ""
