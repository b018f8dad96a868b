"""What a person should know of a PDF's reading."""

from collections.abc import Iterator
from itertools import groupby

from arbitre_ingest.read import tesseract
from arbitre_ingest.read.limits import MAX_PIXELS
from arbitre_ingest.read.pdf.document import Contents
from arbitre_ingest.read.pdf.page import Page
from arbitre_kb.model import Finding

_MAX_RANGES = 12


def pdf_findings(contents: Contents, pages: list[Page], unread: list[int]) -> Iterator[Finding]:
    """`unread` has the indexes of the pages that needed OCR and did not get it."""
    if contents.truncated:
        message = "the PDF is truncated, so its end may be missing: download or copy it again"
        yield Finding("reading", message, topic="truncated")
    if contents.damaged:
        message = f"{_named(contents.damaged)} of the file could not be loaded: the PDF is damaged"
        yield Finding("reading", message, topic="damaged_pages", subject=_ranges(contents.damaged))
    if unread:
        advice = "Tesseract failed on it" if tesseract.program() else f"to read it, {tesseract.INSTALL}"
        message = f"no readable text on {_named(unread)} of the file; {advice}"
        first = next(page.number for page in pages if page.index == unread[0])
        yield Finding("reading", message, page=first, topic="needs_ocr", subject=_ranges(unread))
    scanned = [page.index for page in pages if page.scanned and page.lines]
    if scanned:
        message = f"the text on {_named(scanned)} of the file comes from OCR, and may have misread words"
        yield Finding("ocr", message, topic="scan", subject=_ranges(scanned))
    # In a typeset book, a page without text is a cover or a plate.
    is_scan = len(scanned) >= sum(bool(page.lines) for page in pages) / 2
    textless = [p.index for p in pages if p.pictured and not (p.lines or p.figures or p.index in unread)]
    if is_scan and textless:
        message = f"OCR found no text on {_named(textless)} of the file"
        yield Finding("reading", message, topic="no_text_found", subject=_ranges(textless))
    if huge := [page.index for page in pages if page.has_huge_image]:
        limit = f"{MAX_PIXELS // 1_000_000} million pixels"
        message = f"an image on {_named(huge)} of the file is over the limit of {limit}, and is left out"
        yield Finding("picture", message, topic="huge_image", subject=_ranges(huge))


def _named(indexes: list[int]) -> str:
    return f"page{'s' if len(indexes) > 1 else ''} {_ranges(indexes)}"


def _ranges(indexes: list[int]) -> str:
    """« 3-5, 8 »."""
    ranges = []
    for _, group in groupby(enumerate(indexes), lambda pair: pair[1] - pair[0]):
        numbers = [index + 1 for _, index in group]
        ranges.append(f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0]))
    return ", ".join(ranges[:_MAX_RANGES]) + (", …" if len(ranges) > _MAX_RANGES else "")
