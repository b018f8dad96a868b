"""What the `pictures` stage needs to know of each page."""

from collections.abc import Iterator

from arbitre_ingest.french.labels import WEB_ADDRESS
from arbitre_ingest.illustration import PrintedSheet
from arbitre_ingest.read.pdf.body import Body, find_body
from arbitre_ingest.read.pdf.page import Page, alike

_MIN_PROSE_CHARACTERS = 200
_MIN_ADVERT_CHARACTERS = 400


def printed_sheets(loaded: list[Page], cleaned: list[Page], body: Body) -> Iterator[PrintedSheet]:
    """`cleaned` are the same pages, numbered and without their furniture."""
    for whole, page in zip(loaded, cleaned, strict=True):
        width, height = page.box.width, page.box.height
        has_prose = _characters(page) >= _MIN_PROSE_CHARACTERS
        yield PrintedSheet(
            page.index + 1,
            page.number,
            *((height, width) if page.slant % 180 else (width, height)),
            text_size=find_body([page]).size if has_prose else body.size,
            has_prose=has_prose,
            lines=tuple((line.text, whole.area(line.box)) for line in whole.lines),
            figures=page.figures,
            is_inserted=is_inserted(page, cleaned[:2][-1], body),
        )


def is_inserted(page: Page, following: Page, body: Body) -> bool:
    """A download site may put a sheet of its own in front: it has its address, and another format or type."""
    if page.index or not following.index or not any(WEB_ADDRESS.search(line.text) for line in page.lines):
        return False
    is_foreign = all(line.style.face != body.style.face for line in page.lines)
    is_letter = is_foreign and _characters(page) >= _MIN_ADVERT_CHARACTERS
    return is_letter or not alike(page.box.height, following.box.height)


def _characters(page: Page) -> int:
    return sum(len(line.text) for line in page.lines)
