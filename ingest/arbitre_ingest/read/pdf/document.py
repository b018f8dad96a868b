"""Opening a PDF, and taking from it all that the later steps need."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from arbitre_ingest.read.limits import check_pages, check_text
from arbitre_ingest.read.pdf.characters import ICON, UNKNOWN
from arbitre_ingest.read.pdf.drawings import page_drawings
from arbitre_ingest.read.pdf.glyphs import page_words
from arbitre_ingest.read.pdf.lines import page_lines
from arbitre_ingest.read.pdf.marks import marked
from arbitre_ingest.read.pdf.page import Box, Line, Page, Word, turned_box
from arbitre_ingest.read.pdf.scans import without_specks
from arbitre_kb.errors import ArbitreError

# pdfium crashes when two threads use it at once, even on different files.
_PDFIUM = threading.Lock()
_MOST_BOOKMARKS = 20_000
_MOST_PANELS = 100
_TAIL = 2048


@dataclass(frozen=True, slots=True)
class Bookmark:
    title: str
    depth: int
    page: int


@dataclass(frozen=True, slots=True)
class Contents:
    pages: list[Page]
    bookmarks: list[Bookmark]
    title: str
    """As the file's properties give it."""
    damaged: list[int]
    """The indexes of the pages that could not be loaded."""
    truncated: bool


def load(data: bytes, progress: Callable[[int, int], None] | None) -> Contents:
    truncated = b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_TAIL:]
    with _PDFIUM, _open(data, truncated) as document:
        count = len(document)
        check_pages(count)
        pages, damaged, length = [], [], 0
        for index in range(count):
            try:
                page = _page(document, index, length)
            except pypdfium2.PdfiumError:
                damaged.append(index)
            else:
                pages.append(page)
                length += sum(len(line.text) for line in page.lines)
            if progress:
                progress(index + 1, count)
        title = _readable(lambda: document.get_metadata_value("Title"))
        return Contents(pages, _bookmarks(document), title, damaged, truncated)


def _open(data: bytes, truncated: bool) -> Any:
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            cause = "the PDF is encrypted: save a copy without its password"
        elif b"%PDF-" not in data[:1024]:
            cause = "it is not a PDF, despite its name"
        elif truncated:
            cause = "the PDF is truncated: download or copy it again"
        else:
            cause = "the PDF is damaged, or has no page: download or export it again"
        raise ArbitreError(cause) from error


def _page(document: Any, index: int, length_so_far: int) -> Page:
    page = document[index]
    try:
        text_page = page.get_textpage()
        check_text(length_so_far + text_page.count_chars())
        words, scanned = page_words(text_page.raw)
        angle = _main_angle(words)
        drawings = page_drawings(page, angle)
        left, bottom, right, top = page.get_bbox()
        box = turned_box(left, bottom, right, top, angle)
        slant = (angle - page.get_rotation()) % 360
    finally:
        page.close()
    lines = [
        line for line in page_lines(marked(words, drawings, angle), drawings, angle) if _shown(line, box)
    ]
    garbled = _is_garbled(lines)
    if scanned:
        lines = without_specks(lines)
    return Page(
        index,
        box,
        [] if garbled else lines,
        pictured=garbled or bool(drawings.pictures or drawings.dots),
        scanned=scanned,
        slant=slant,
        panels=tuple(box for box in drawings.pictures if min(box.width, box.height) > 25)[:_MOST_PANELS],
        label=_readable(lambda: document.get_page_label(index)),
    )


def _main_angle(words: list[Word]) -> int:
    quarters = Counter(round(word.angle / 90) % 4 for word in words)
    return 90 * max(quarters, key=quarters.__getitem__, default=0)


def _shown(line: Line, page: Box) -> bool:
    """Cropping leaves text outside the page: printer's marks, or the other half of a spread."""
    return (
        line.right > page.left
        and line.left < page.right
        and page.top < line.baseline < page.bottom + line.size
    )


def _is_garbled(lines: list[Line]) -> bool:
    """Fonts without a Unicode table give glyph numbers in place of letters."""
    text = "".join(line.text for line in lines)
    unknown = text.count(UNKNOWN)
    return len(text) > 20 and (unknown > 0.08 * len(text) or unknown + text.count(ICON) > 0.6 * len(text))


def _bookmarks(document: Any) -> list[Bookmark]:
    found = []
    for bookmark in islice(document.get_toc(), _MOST_BOOKMARKS):
        destination = bookmark.get_dest()
        if destination and (index := destination.get_index()) is not None:
            found.append(Bookmark(_readable(bookmark.get_title), bookmark.level, index))
    return found


def _readable(get: Callable[[], str]) -> str:
    try:
        return get()
    except UnicodeDecodeError:
        return ""
