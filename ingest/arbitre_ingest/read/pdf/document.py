"""Opening a PDF, and taking from it all that the later steps need."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pypdfium2

from arbitre_ingest.read.limits import check_pages, check_text
from arbitre_ingest.read.pdf import engine
from arbitre_ingest.read.pdf.characters import ICON, UNKNOWN
from arbitre_ingest.read.pdf.drawings import page_drawings
from arbitre_ingest.read.pdf.glyphs import page_words
from arbitre_ingest.read.pdf.lines import page_lines
from arbitre_ingest.read.pdf.marks import marked
from arbitre_ingest.read.pdf.page import Box, Line, Page, Word, turned_box
from arbitre_ingest.read.pdf.scans import without_specks

_MOST_BOOKMARKS = 20_000
_MOST_PANELS = 100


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
    with engine.opened(data) as document:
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
        return Contents(pages, _bookmarks(document), title, damaged, engine.is_truncated(data))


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
