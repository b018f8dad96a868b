"""The part of a printed page to show beside a finding or a rule."""

from dataclasses import dataclass

from arbitre_kb.model import Region, Rule, Sheet
from arbitre_site import paths
from arbitre_site.book import Book
from arbitre_site.gallery import page_numbers
from arbitre_site.views.printed import regions_of

_MARGIN_SHARE = 0.03
_MIN_WIDTH_SHARE = 0.4

Box = tuple[int, int, int, int]
"""Left, top, width and height, in the pixels of the page's picture."""


@dataclass(frozen=True, slots=True)
class Excerpt:
    sheet: Sheet
    page: int
    picture: str
    viewer: str
    frame: Box
    marks: list[Box]


def _pixels(sheet: Sheet, x0: float, y0: float, x1: float, y1: float) -> Box:
    left, top, right, bottom = max(x0, 0), max(y0, 0), min(x1, 1), min(y1, 1)
    width, height = sheet.width, sheet.height
    return (
        round(left * width),
        round(top * height),
        round((right - left) * width),
        round((bottom - top) * height),
    )


def _frame(sheet: Sheet, regions: list[Region]) -> Box:
    if not regions:
        return _pixels(sheet, 0, 0, 1, 1)
    left = min(min(each.x0 for each in regions) - _MARGIN_SHARE, 1 - _MIN_WIDTH_SHARE)
    right = max(max(each.x1 for each in regions) + _MARGIN_SHARE, left + _MIN_WIDTH_SHARE)
    top, bottom = min(each.y0 for each in regions), max(each.y1 for each in regions)
    return _pixels(sheet, left, top - _MARGIN_SHARE, right, bottom + _MARGIN_SHARE)


def excerpt(book: Book, document: str, rule: Rule | None, page: int | None) -> Excerpt | None:
    """Around the rule's own lines; without any, the whole page."""
    regions = regions_of(book, rule) if rule else []
    sheets = book.gallery.sheets.get(document, [])
    wanted = (
        each
        for rank, each in enumerate(sheets)
        if each.file and (each.sheet == regions[0].sheet if regions else page in page_numbers(sheets, rank))
    )
    if not (sheet := next(wanted, None)):
        return None
    regions = [each for each in regions if each.sheet == sheet.sheet]
    return Excerpt(
        sheet,
        page or sheet.page or sheet.sheet,
        paths.picture(book.game.id, sheet.file or ""),
        paths.at(paths.viewer(document), book.anchor(rule))
        if rule and regions
        else f"{paths.viewer(document)}#p={sheet.sheet}",
        _frame(sheet, regions),
        [_pixels(sheet, each.x0, each.y0, each.x1, each.y1) for each in regions],
    )
