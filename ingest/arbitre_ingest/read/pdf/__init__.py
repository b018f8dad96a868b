"""A PDF has only glyphs in places. This finds the document in them again.

`document` loads each page as lines (`glyphs`, `marks`, `stretches`). `furniture` takes off what repeats.
`paragraphs` lays the rest out (`tables`, `frames`, `order`, `breaks`), and `composing` makes the blocks.
"""

import shlex
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import PurePath

from arbitre_ingest.blocks import Reading
from arbitre_ingest.read.pdf.accents import with_accented_headings
from arbitre_ingest.read.pdf.body import find_body
from arbitre_ingest.read.pdf.composing import compose
from arbitre_ingest.read.pdf.document import Contents, load
from arbitre_ingest.read.pdf.furniture import without_furniture
from arbitre_ingest.read.pdf.metadata import printed_metadata
from arbitre_ingest.read.pdf.page import Page
from arbitre_ingest.read.pdf.paragraphs import find_paragraphs
from arbitre_ingest.read.pdf.sheets import printed_sheets
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Finding

_MOST_RANGES = 12


def read_pdf(data: bytes, name: str, progress: Callable[[int, int], None] | None = None) -> Reading:
    """`name` is the file's, for the command that would give it a text layer."""
    contents = load(data, progress)
    body = find_body(contents.pages)
    pages = without_furniture(contents.pages, body)
    if not any(page.lines for page in pages):
        if contents.truncated:
            raise ArbitreError("the PDF is truncated: download or copy it again")
        raise ArbitreError(f"no page has readable text; if it is a scan, run: {_ocr_command(name)}")
    blocks = with_accented_headings(compose(find_paragraphs(pages, body), contents.bookmarks, body))
    printed = next((b.text.removesuffix(b.setting.tail).strip() for b in blocks if b.kind == "heading"), "")
    metadata = printed_metadata(contents.pages, printed, contents.title)
    sheets = list(printed_sheets(contents.pages, pages, body))
    return Reading(blocks, metadata, list(_findings(contents, pages, name)), sheets)


def _findings(contents: Contents, pages: list[Page], name: str) -> Iterator[Finding]:
    if contents.truncated:
        yield Finding("reading", "the PDF is truncated, so its end may be missing: download or copy it again")
    if contents.damaged:
        yield Finding(
            "reading", f"{_pages(contents.damaged)} of the file could not be loaded: the PDF is damaged"
        )
    if textless := [page for page in pages if page.pictured and not page.lines]:
        where = _pages([page.index for page in textless])
        message = f"no readable text on {where} of the file; if there should be, run: {_ocr_command(name)}"
        yield Finding("reading", message, page=textless[0].number)
    if scanned := [page for page in pages if page.scanned]:
        where = _pages([page.index for page in scanned])
        yield Finding("ocr", f"the text on {where} of the file comes from OCR, and may have misread words")


def _ocr_command(name: str) -> str:
    """`--force-ocr` also deals with pages that have a stamp, or fonts that cannot be decoded."""
    source = f"./{name}" if name.startswith("-") else name
    target = f"{source.removesuffix(PurePath(source).suffix)}-ocr.pdf"
    return shlex.join(["ocrmypdf", "-l", "fra", "--force-ocr", source, target])


def _pages(indexes: list[int]) -> str:
    """« page 3 », or « pages 3-5, 8 »."""
    ranges = []
    for _, group in groupby(enumerate(indexes), lambda pair: pair[1] - pair[0]):
        numbers = [index + 1 for _, index in group]
        ranges.append(f"{numbers[0]}-{numbers[-1]}" if len(numbers) > 1 else str(numbers[0]))
    listed = ", ".join(ranges[:_MOST_RANGES]) + (", …" if len(ranges) > _MOST_RANGES else "")
    return f"page{'s' if len(indexes) > 1 else ''} {listed}"
