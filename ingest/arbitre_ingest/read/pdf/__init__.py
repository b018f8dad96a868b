"""A PDF has only glyphs in places. This finds the document in them again.

`document` loads each page as lines (`loading`, `glyphs`, `marks`, `stretches`, `icons`), and `ocr` reads
those that have none. `furniture` takes off what repeats, and `figures` the words of the pictures.
`paragraphs` lays the rest out (`tables`, `frames`, `order`, `breaks`), and `composing` makes the blocks.
"""

import hashlib
from collections.abc import Callable
from dataclasses import replace

from arbitre_ingest.blocks import Reading
from arbitre_ingest.read.pdf.accents import with_accented_headings
from arbitre_ingest.read.pdf.body import find_body
from arbitre_ingest.read.pdf.composing import compose
from arbitre_ingest.read.pdf.document import load
from arbitre_ingest.read.pdf.engine import TRUNCATED
from arbitre_ingest.read.pdf.figures import with_figures
from arbitre_ingest.read.pdf.findings import pdf_findings
from arbitre_ingest.read.pdf.furniture import without_furniture
from arbitre_ingest.read.pdf.metadata import printed_metadata
from arbitre_ingest.read.pdf.ocr import with_recognised_text
from arbitre_ingest.read.pdf.paragraphs import find_paragraphs
from arbitre_ingest.read.pdf.sheets import printed_sheets
from arbitre_ingest.read.pdf.transcript import load_transcript
from arbitre_ingest.read.tesseract import TRANSCRIPT_SUFFIX
from arbitre_kb.errors import ArbitreError


def read_pdf(
    data: bytes, name: str, progress: Callable[[int, int], None] | None = None, transcript: bytes = b""
) -> Reading:
    """`transcript` is what an earlier OCR of the file `name` found."""
    contents = load(data, progress)
    stored = load_transcript(transcript, hashlib.sha256(data).hexdigest(), name + TRANSCRIPT_SUFFIX)
    recognition = with_recognised_text(data, contents.pages, stored, progress)
    contents = replace(contents, pages=recognition.pages)
    body = find_body(contents.pages)
    pages = with_figures(without_furniture(contents.pages, body), body)
    if not any(page.lines for page in pages):
        if contents.truncated:
            raise ArbitreError(TRUNCATED)
        if not any(page.pictured for page in pages):
            raise ArbitreError("its pages are blank")
    blocks = with_accented_headings(compose(find_paragraphs(pages, body), contents.bookmarks, body))
    printed = next((b.text.removesuffix(b.setting.tail).strip() for b in blocks if b.kind == "heading"), "")
    metadata = printed_metadata(contents.pages, printed, contents.title)
    sheets = list(printed_sheets(contents.pages, pages, body))
    findings = list(pdf_findings(contents, pages, recognition.unread))
    is_new = recognition.transcript != stored
    return Reading(blocks, metadata, findings, sheets, recognition.transcript.dump() if is_new else b"")
