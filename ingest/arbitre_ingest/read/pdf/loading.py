"""From one page of an open PDF to its lines, and its ink."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from heapq import nlargest
from statistics import median
from typing import Any

import pypdfium2.raw as pdfium

from arbitre_ingest.read.limits import check_text
from arbitre_ingest.read.pdf import engine
from arbitre_ingest.read.pdf.drawings import Drawings, page_drawings, visible_shapes
from arbitre_ingest.read.pdf.glyphs import page_words
from arbitre_ingest.read.pdf.hidden import NOWHERE, text_windows
from arbitre_ingest.read.pdf.icon_fonts import with_glyph_icons_settled
from arbitre_ingest.read.pdf.icons import Icons
from arbitre_ingest.read.pdf.ink import page_ink
from arbitre_ingest.read.pdf.legibility import is_undecoded
from arbitre_ingest.read.pdf.lines import page_lines
from arbitre_ingest.read.pdf.marks import marked
from arbitre_ingest.read.pdf.page import Box, Line, Page, Word, turned_box
from arbitre_ingest.read.pdf.scans import even_out, without_specks
from arbitre_ingest.read.pdf.transcript import ReadPage

_MAX_SHAPES = 200
_MAX_PANELS = 100
_MIN_PANEL_POINTS = 25
_TEXT_SIZES_PER_PAGE = (35, 130)
"""How many times its text's size a page's longer side is taken to be, at least and at most."""


def load_page(document: Any, index: int, recognised: ReadPage | None = None) -> Page:
    """With `recognised`, that text stands for the page's own."""
    with closing(document[index]) as source:
        objects = engine.page_objects(source)
        texts = [each for each in objects if each.kind == pdfium.FPDF_PAGEOBJ_TEXT]
        shapes = [each for each in objects if each.kind != pdfium.FPDF_PAGEOBJ_TEXT]
        if recognised:
            angle = (source.get_rotation() + recognised.slant) % 360
            words, scanned = even_out(list(recognised.words(_blank(source, index, angle), angle))), True
        else:
            words, scanned = _own_words(source, index, objects)
            angle = _main_angle(words) if words else source.get_rotation()
        page = _blank(source, index, angle)
        drawings = page_drawings(source, shapes, angle)
        size = _text_size(words, page.box)
        huge = engine.huge_images(shapes)
        engine.set_drawn([*texts, *huge], False)
        ink = page_ink(source, page.box, page.slant, size) if drawings.pictures and page.box.height else None
        visible = [] if scanned else visible_shapes(shapes, angle)
        icons = Icons(source, page, visible, size)
        lines = page_lines(marked(words, drawings, angle), replace(drawings, icon_in=icons.within), angle)
        lines = [line for line in lines if _shown(line, page.box)]
        lines = with_glyph_icons_settled(icons.added_to(lines, ink) if ink else lines)
    largest = nlargest(_MAX_SHAPES, {shape.box for shape in visible}, lambda box: (box.surface, box))
    undecoded = is_undecoded("".join(line.text for line in lines))
    return replace(
        page,
        lines=[] if undecoded else without_specks(lines) if scanned else lines,
        pictured=undecoded or bool(drawings.pictures or drawings.dots),
        scanned=scanned,
        panels=_panels(drawings),
        label=engine.readable(lambda: document.get_page_label(index)),
        ink=ink,
        shapes=tuple(largest),
        paths=frozenset(shape.box for shape in visible if shape.is_path).intersection(largest),
        has_huge_image=bool(huge),
    )


def _blank(source: Any, index: int, angle: int) -> Page:
    left, bottom, right, top = source.get_bbox()
    box = turned_box(left, bottom, right, top, angle)
    return Page(index, box, [], slant=(angle - source.get_rotation()) % 360)


def _own_words(source: Any, index: int, objects: list[engine.PageObject]) -> tuple[list[Word], bool]:
    windows = text_windows(source, objects)
    # Or PDFium would drop a line as the double of a hidden one, in the same place.
    engine.set_drawn((each for each in objects if windows.get(engine.address(each.handle)) == NOWHERE), False)
    text_page = source.get_textpage()
    check_text(text_page.count_chars())
    return page_words(text_page.raw, windows, partial(engine.area_of, source, index + 1))


def _main_angle(words: Iterable[Word]) -> int:
    quarters = Counter(round(word.angle / 90) % 4 for word in words)
    return 90 * max(quarters, key=quarters.__getitem__)


def _text_size(words: list[Word], page: Box) -> float:
    """A cover has only large text, and a page of cards only small."""
    largest, smallest = (max(page.width, page.height, 1) / count for count in _TEXT_SIZES_PER_PAGE)
    usual = median(word.style.size for word in words) if words else (largest + smallest) / 2
    return min(max(usual, smallest), largest)


def _panels(drawings: Drawings) -> tuple[Box, ...]:
    large = (box for box in drawings.pictures if min(box.width, box.height) > _MIN_PANEL_POINTS)
    return tuple(large)[:_MAX_PANELS]


def _shown(line: Line, page: Box) -> bool:
    """Cropping leaves text outside the page: printer's marks, or the other half of a spread."""
    return (
        line.right > page.left
        and line.left < page.right
        and page.top < line.baseline < page.bottom + line.size
    )
