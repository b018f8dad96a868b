"""Pages without a usable text get the one that OCR found: at an earlier build, or now."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import pypdfium2

from arbitre_ingest.parallel import workers
from arbitre_ingest.read import tesseract
from arbitre_ingest.read.pdf import engine
from arbitre_ingest.read.pdf.hocr import recognise
from arbitre_ingest.read.pdf.legibility import is_garbage, reads_better
from arbitre_ingest.read.pdf.loading import load_page
from arbitre_ingest.read.pdf.page import Page
from arbitre_ingest.read.pdf.transcript import ReadPage, Transcript

_PIXELS_PER_POINT = 300 / 72
_SIDE_PIXELS = (2400, 5000)
_MAX_STAMP_CHARACTERS = 120
_MIN_SCAN_INK_SHARE = 0.03
_PRINT_CONTRAST = 40


@dataclass(frozen=True, slots=True)
class Recognition:
    pages: list[Page]
    transcript: Transcript
    unread: list[int]
    """The indexes of the pages that need OCR, and did not get it."""


def with_recognised_text(
    data: bytes, pages: list[Page], stored: Transcript, progress: Callable[[int, int], None] | None
) -> Recognition:
    wanted = [page for page in pages if _needs_ocr(page)]
    known = dict(stored.pages)
    if (new := [page.index for page in wanted if page.index + 1 not in known]) and (
        path := tesseract.program()
    ):
        pool = ThreadPoolExecutor(workers())
        try:
            if progress:
                progress(0, len(new))
            for done, result in enumerate(pool.map(partial(_recognised, path, data), new)):
                known |= {new[done] + 1: result} if result else {}
                if progress:
                    progress(done + 1, len(new))
        finally:
            pool.shutdown(cancel_futures=True)
    better = {
        page.index: read
        for page in wanted
        if (read := known.get(page.index + 1)) and read.text and reads_better(read.text, _text(page))
    }
    if better:
        with engine.opened(data) as document:
            pages = [load_page(document, p.index, better[p.index]) if p.index in better else p for p in pages]
    unread = [
        page.index for page in wanted if page.index + 1 not in known and (page.scanned or not page.lines)
    ]
    return Recognition(pages, Transcript(stored.sha256, known), unread)


def _text(page: Page) -> str:
    return " ".join(line.text for line in page.lines)


def _needs_ocr(page: Page) -> bool:
    if not (text := _text(page)):
        return page.pictured
    if len(text) < _MAX_STAMP_CHARACTERS and page.ink:
        # A scan may carry the stamp of the program that made it.
        is_one_image = len(page.panels) == 1 and page.panels[0].height > 0.8 * page.box.height
        return is_one_image and page.ink.share_over(_PRINT_CONTRAST, page.box) > _MIN_SCAN_INK_SHARE
    return is_garbage(text, page.scanned)


def _recognised(path: str, data: bytes, index: int) -> ReadPage | None:
    try:
        with engine.opened(data) as document, closing(document[index]) as page:
            engine.set_drawn(engine.huge_images(engine.page_objects(page)), False)
            width, height = page.get_size()
            least, most = (side / max(width, height, 1) for side in _SIDE_PIXELS)
            scale = min(max(_PIXELS_PER_POINT, least), most)
            image = engine.rendered(page, (math.ceil(width * scale), math.ceil(height * scale))).convert("L")
        return recognise(path, image)
    except (pypdfium2.PdfiumError, tesseract.RecognitionError):
        return None
