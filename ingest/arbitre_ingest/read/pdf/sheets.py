"""What the `pictures` stage needs to know of each page."""

from collections.abc import Iterator

from arbitre_ingest.french.labels import WEB_ADDRESS
from arbitre_ingest.illustration import PrintedSheet
from arbitre_ingest.read.pdf.body import Body, find_body
from arbitre_ingest.read.pdf.page import Page

_MIN_PROSE_CHARACTERS = 200


def printed_sheets(loaded: list[Page], cleaned: list[Page], body: Body) -> Iterator[PrintedSheet]:
    """`cleaned` are the same pages, numbered and without their furniture."""
    for whole, page in zip(loaded, cleaned, strict=True):
        width, height = page.box.width, page.box.height
        has_prose = _has_prose(page)
        yield PrintedSheet(
            page.index + 1,
            page.number,
            *((height, width) if page.slant % 180 else (width, height)),
            text_size=find_body([page]).size if has_prose else body.size,
            has_prose=has_prose,
            lines=tuple((line.text, whole.area(line.box)) for line in whole.lines),
            figures=page.figures,
            is_inserted=is_inserted(whole, loaded, body),
        )


def is_inserted(page: Page, pages: list[Page], body: Body) -> bool:
    """A download site's own page, before the book: prose and a web address, and none of the book's type."""
    if page is not pages[0] or len(pages) < 3 or not _has_prose(page):
        return False
    has_address = any(WEB_ADDRESS.search(line.text) for line in page.lines)
    return has_address and all(line.style.face != body.style.face for line in page.lines)


def _has_prose(page: Page) -> bool:
    return sum(len(line.text) for line in page.lines) >= _MIN_PROSE_CHARACTERS
