"""What the `pictures` stage needs to know of each page."""

from collections.abc import Iterator

from arbitre_ingest.illustration import PrintedSheet
from arbitre_ingest.read.pdf.body import Body, find_body
from arbitre_ingest.read.pdf.page import Page

_MIN_PROSE_CHARACTERS = 200


def printed_sheets(loaded: list[Page], cleaned: list[Page], body: Body) -> Iterator[PrintedSheet]:
    """`cleaned` are the same pages, numbered and without their furniture."""
    for whole, page in zip(loaded, cleaned, strict=True):
        width, height = page.box.width, page.box.height
        has_prose = sum(len(line.text) for line in page.lines) >= _MIN_PROSE_CHARACTERS
        yield PrintedSheet(
            page.index + 1,
            page.number,
            *((height, width) if page.slant % 180 else (width, height)),
            text_size=find_body([page]).size if has_prose else body.size,
            has_prose=has_prose,
            lines=tuple((line.text, whole.area(line.box)) for line in whole.lines),
        )
