"""Which picture stands for the game?"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from arbitre_ingest.illustration import Area, Illustration, PrintedSheet
from arbitre_ingest.pictures.uses import Use
from arbitre_kb.model import Document

_BOOK_KINDS = ("rulebook", "supplement", "aid")
_WEB_ADDRESS = re.compile(r"https?://|www\.|\w\.(?:com|fr|org|net|be|ch|ca)\b")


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
    first = sheets[1] if len(sheets) > 2 and _is_inserted(sheets[0], sheets[1:]) else sheets[0]
    sheet = next((each for each in sheets if str(each.sheet) == chosen), first)
    return [Use("cover", Illustration(area=Area(sheet.sheet, 0, 0, 1, 1)))]


def _is_inserted(first: PrintedSheet, others: Sequence[PrintedSheet]) -> bool:
    """A download site's own page: it has a web address, and another format or much larger prose."""
    [(usual_height, _)] = Counter(round(sheet.height) for sheet in others).most_common(1)
    is_foreign = (
        abs(first.height - usual_height) > 0.05 * usual_height or first.text_size > 1.3 * others[0].text_size
    )
    return is_foreign and first.has_prose and any(_WEB_ADDRESS.search(text) for text, _ in first.lines)
