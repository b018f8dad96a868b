"""Pictures of a PDF's pages, and of parts of them."""

import math
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageDraw, ImageOps

from arbitre_ingest.illustration import Area, PrintedSheet
from arbitre_ingest.pictures.folder import Encoded, StoredPicture, store
from arbitre_ingest.pictures.images import MAX_SIDE_PIXELS, webp
from arbitre_ingest.read.decoding import load_bytes
from arbitre_ingest.read.pdf import engine

CropKind = Literal["sheet", "figure", "icon", "cover"]

_SHEET_TEXT_PIXELS = 22
"""The size of the running text on a page's picture, which a phone shows sharp when it zooms on a column."""
_SHEET_SIDE_PIXELS = (1100, 2400)
_SHEET_QUALITY = 55
_LOWEST_QUALITY = 20
_MIN_SCALE = 0.6
_MAX_SHEET_BYTES = 200_000
_FIGURE_TEXT_PIXELS = 32
_ICON_HEIGHT_PIXELS = 64
COVER_SIDE_PIXELS = 640
_MAX_WHOLE_PIXELS = 1_000_000
"""The side of the page that a crop is cut from. Only the crop is drawn."""
_WHOLE_SHARE = 0.9
_BLANK_COLOUR = (200, 200, 200)


class Crop(NamedTuple):
    kind: CropKind
    area: Area
    whole: tuple[int, int]
    """The size in pixels of the page that it is cut from."""
    blanks: tuple[Area, ...]
    cut_lines: tuple[Area, ...] = ()
    """The lines of text that its edge runs through. They are not drawn."""


@dataclass(frozen=True, slots=True)
class Batch:
    """Crops of a few pages, for one worker."""

    pdf: Path
    folder: Path
    sheets: list[list[Crop]]


def crop_of(kind: CropKind, sheet: PrintedSheet, area: Area, blanks: tuple[Area, ...]) -> Crop:
    width, height = (area.x1 - area.x0) * sheet.width, (area.y1 - area.y0) * sheet.height
    longest = max(width, height, 1)
    if kind == "sheet":
        least, most = _SHEET_SIDE_PIXELS
        scale = min(max(_SHEET_TEXT_PIXELS / sheet.text_size, least / longest), most / longest)
    elif kind == "cover":
        scale = COVER_SIDE_PIXELS / longest
    else:
        wanted = (
            _ICON_HEIGHT_PIXELS / max(height, 1) if kind == "icon" else _FIGURE_TEXT_PIXELS / sheet.text_size
        )
        scale = min(wanted, MAX_SIDE_PIXELS / longest, _MAX_WHOLE_PIXELS / max(sheet.width, sheet.height))
    whole = max(1, round(sheet.width * scale)), max(1, round(sheet.height * scale))
    lines = (line for _, line in sheet.lines if kind == "figure")
    return Crop(
        kind, area, whole, blanks, tuple(line for line in lines if 0 < _share_in(line, area) < _WHOLE_SHARE)
    )


def _share_in(area: Area, other: Area) -> float:
    across = min(area.x1, other.x1) - max(area.x0, other.x0)
    down = min(area.y1, other.y1) - max(area.y0, other.y0)
    return across * down / (area.x1 - area.x0) / (area.y1 - area.y0) if across > 0 < down else 0


def render(batch: Batch) -> dict[Crop, StoredPicture]:
    """A page that cannot be drawn is left out."""
    made: dict[Crop, StoredPicture] = {}
    with engine.opened(load_bytes(batch.pdf)) as document:
        for crops in batch.sheets:
            try:
                made |= {crop: store(batch.folder, picture) for crop, picture in _pictures(document, crops)}
            except (pypdfium2.PdfiumError, MemoryError):
                continue
    return made


def _pictures(document: Any, crops: list[Crop]) -> Iterator[tuple[Crop, Encoded]]:
    with closing(document[crops[0].area.sheet - 1]) as page:
        objects = engine.page_objects(page)
        engine.set_drawn(engine.huge_images(objects), False)
        texts = [
            (each, engine.area_of(page, 0, bounds))
            for each in (objects if any(crop.cut_lines for crop in crops) else ())
            if each.kind == pdfium.FPDF_PAGEOBJ_TEXT and (bounds := each.bounds())
        ]
        # PDFium keeps a JPEG 2000 image at the size that it was first wanted at.
        for crop in sorted(crops, key=lambda crop: crop.whole, reverse=True):
            left, top, *_ = part = _pixels(crop.area, crop.whole)
            cut = [
                each for each, area in texts if any(_share_in(area, line) > 0.5 for line in crop.cut_lines)
            ]
            engine.set_drawn(cut, False)
            image = engine.rendered(page, crop.whole, part)
            engine.set_drawn(cut, True)
            for blank in crop.blanks:
                x0, y0, x1, y1 = _pixels(blank, crop.whole)
                ImageDraw.Draw(image).rectangle((x0 - left, y0 - top, x1 - left, y1 - top), _BLANK_COLOUR)
            yield crop, _light(image) if crop.kind == "sheet" else webp(image)


def _pixels(area: Area, whole: tuple[int, int]) -> tuple[int, int, int, int]:
    width, height = whole
    return (
        int(area.x0 * width),
        int(area.y0 * height),
        math.ceil(area.x1 * width),
        math.ceil(area.y1 * height),
    )


def _light(image: Image.Image) -> Encoded:
    """A busy page gives up quality, then size, to stay quick to load."""
    picture = webp(image, _SHEET_QUALITY)
    if len(picture.data) > _MAX_SHEET_BYTES:
        # On rulebooks, a file's size goes about as the quality to the power of 0.4.
        quality = _SHEET_QUALITY * (0.95 * _MAX_SHEET_BYTES / len(picture.data)) ** 2.5
        picture = webp(image, max(_LOWEST_QUALITY, int(quality)))
    if len(picture.data) > _MAX_SHEET_BYTES:
        scale = max(_MIN_SCALE, 0.95 * _MAX_SHEET_BYTES / len(picture.data))
        picture = webp(ImageOps.scale(image, scale), _LOWEST_QUALITY)
    return picture
