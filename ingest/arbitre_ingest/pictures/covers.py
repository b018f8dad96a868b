"""Which picture stands for the game?"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from arbitre_ingest.illustration import Area, Illustration, PrintedSheet
from arbitre_ingest.pictures.uses import Use
from arbitre_kb.model import Document

_BOOK_KINDS = ("rulebook", "supplement", "aid")


def main_book(documents: Sequence[Document]) -> str | None:
    books = [
        each for kind in _BOOK_KINDS for each in documents if each.kind == kind and not each.superseded_by
    ]
    return books[0].id if books else None


def cover_of(uses: Sequence[Use], sheets: Sequence[PrintedSheet], chosen: str | None) -> list[Use]:
    """A PDF's first page, or the one `chosen` by its number. Else a picture that opens the document."""
    if not sheets:
        opening = (use for use in uses if use.kind == "figure" and use.rule and not use.rule.position)
        return [Use("cover", replace(use.illustration, name="", words="")) for use in islice(opening, 1)]
    first = sheets[1] if sheets[0].is_inserted else sheets[0]
    sheet = next((each for each in sheets if str(each.sheet) == chosen), first)
    return [Use("cover", Illustration(area=Area(sheet.sheet, 0, 0, 1, 1)))]
