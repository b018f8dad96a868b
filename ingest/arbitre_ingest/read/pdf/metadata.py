"""What a PDF prints of itself: its title, its edition and its date."""

import re
from collections import Counter
from itertools import takewhile
from math import inf

from arbitre_ingest.french.dates import find_date
from arbitre_ingest.french.labels import WEB_ADDRESS
from arbitre_ingest.french.letters import letter_count
from arbitre_ingest.french.markers import opening_number
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.emphasis import look_of
from arbitre_ingest.read.pdf.page import Line, Page
from arbitre_ingest.read.pdf.paragraphs import Paragraph
from arbitre_ingest.read.pdf.sheets import is_inserted
from arbitre_kb.folding import fold, plain

_EDITION = re.compile(
    r"(?i)\b(?:v\.? ?|version |révision )(\d{1,2}(?:\.\d{1,3}){1,2}[a-z]?|\d{1,2})\b(?![/.]?\d)"
)
_ORDINAL_EDITION = re.compile(r"(?i)\b\d{1,2}(?:e|è|ème|re|ère|nd|rd|th|st) [ée]dition\b")
_DATED = re.compile(r"\b(?:version|v ?\d|mise? a jour|maj|edition|revision|updated?|publiee?|date)")
_FIRST_PAGES = 3
_MAX_TITLE_CHARACTERS = 100
_MAX_COVER_CHARACTERS = 400
_MAX_IMPRINT_CHARACTERS = 90
_SAME_SIZE_RATIO = 0.96
_MIN_TITLE_SIZE_RATIO = 1.2
_MAX_COVER_PARAGRAPHS = 400
_OUTER_LINES = 5


def without_advert(paragraphs: list[Paragraph], body: Body) -> list[Paragraph]:
    rest = [paragraph for paragraph in paragraphs if paragraph.page.index]
    return rest if rest and is_inserted(paragraphs[0].page, rest[0].page, body) else paragraphs


def title_paragraph(paragraphs: list[Paragraph], body: Body) -> Paragraph | None:
    """The largest text of the first pages if it has no peer, else a centred line that opens the text."""
    texts = [paragraph for paragraph in paragraphs if paragraph.role == "text"]
    opening = [
        p for p in texts[:200] if p.page.index < texts[0].page.index + _FIRST_PAGES and _may_be_title(p)
    ]
    if not opening:
        return None
    largest = max(opening, key=lambda paragraph: paragraph.size)
    peers = [p for p in texts if p.size > _SAME_SIZE_RATIO * largest.size and _may_be_title(p)]
    on_its_page = [p for p in texts[:_MAX_COVER_PARAGRAPHS] if p.page is largest.page]
    on_cover = all(p.page is largest.page for p in peers) and _is_cover(largest.page, texts)
    above = on_its_page[: on_its_page.index(largest)]
    sizes = Counter(p.size for p in texts if body.is_large(p.size))
    on_top = _length(above) < _MAX_COVER_CHARACTERS and (on_cover or all(sizes[p.size] < 3 for p in above))
    if largest.size > _MIN_TITLE_SIZE_RATIO * body.size and on_top and (len(peers) == 1 or on_cover):
        return largest
    first = texts[0]
    if _is_cover(first.page, texts) and (on_cover_page := [p for p in opening if p.page is first.page]):
        largest = max(on_cover_page, key=lambda paragraph: paragraph.size)
        if largest.size > _MIN_TITLE_SIZE_RATIO * body.size:
            return largest
    look = look_of(first.lines, body)
    if not (look and first in opening and first.is_centred):
        return None
    return None if any(p.is_centred and look_of(p.lines[:2], body) == look for p in texts[1:500]) else first


def byline(title: Paragraph, paragraphs: list[Paragraph], body: Body) -> list[Paragraph]:
    """The subtitle, author and date: on the cover or centred, in a type that no heading has after them."""
    after = [p for p in paragraphs[paragraphs.index(title) + 1 :] if p.role == "text"]
    on_cover = _is_cover(title.page, [title, *after])
    above = [p for p in paragraphs[: paragraphs.index(title)] if on_cover and p.page is title.page]
    lines = list(takewhile(lambda p: p.page is title.page and (on_cover or p.is_centred), after))
    later = {look for p in after[len(lines) :] if len(p.lines) <= 2 and (look := look_of(p.lines, body))}
    largest = inf if on_cover else max((look.size * body.size for look in later), default=0)
    return above + list(takewhile(lambda p: p.size <= largest and look_of(p.lines, body) not in later, lines))


def printed_metadata(pages: list[Page], title: str, declared_title: str) -> dict[str, str]:
    """`pages` still have their headers and footers, where editions often stand."""
    found = {}
    first_pages = f" {plain(' '.join(line.text for page in pages[:_FIRST_PAGES] for line in page.lines))} "
    # The declared title is often that of a template or of a working file, so it must be printed too.
    if title or (len(plain(declared_title)) > 3 and f" {plain(declared_title)} " in first_pages):
        found["title"] = title or " ".join(declared_title.split())
    ends = pages[:2] + pages[2:][-2:]
    imprints = [
        line.text for page in ends for line in _outer_lines(page) if len(line.text) <= _MAX_IMPRINT_CHARACTERS
    ]
    for text in (title, *imprints):
        if "edition" not in found and (edition := _edition(text)):
            found["edition"] = edition
        if "date" not in found and (date := _date(fold(text))):
            found["date"] = date
    return found


def _may_be_title(paragraph: Paragraph) -> bool:
    text = paragraph.text
    worded = letter_count(text) > 1 and not text.endswith((".", ":", ","))
    return (
        worded
        and len(text) <= _MAX_TITLE_CHARACTERS
        and not WEB_ADDRESS.search(text)
        and not opening_number(text)
    )


def _is_cover(page: Page, texts: list[Paragraph]) -> bool:
    return (
        texts[-1].page is not page
        and _length([p for p in texts[:_MAX_COVER_PARAGRAPHS] if p.page is page]) < _MAX_COVER_CHARACTERS
    )


def _length(paragraphs: list[Paragraph]) -> int:
    return sum(len(line.text) for paragraph in paragraphs for line in paragraph.lines)


def _outer_lines(page: Page) -> list[Line]:
    lines = sorted(page.lines, key=lambda line: line.baseline)
    return lines[:_OUTER_LINES] + lines[_OUTER_LINES:][-_OUTER_LINES:]


def _edition(text: str) -> str | None:
    if text.endswith(".") and text.count(" ") > 6:
        return None
    if version := _EDITION.search(text):
        return f"v{version[1]}"
    ordinal = _ORDINAL_EDITION.search(text)
    return ordinal[0] if ordinal else None


def _date(text: str) -> str | None:
    """A date that is said to be the document's, or that stands alone on its line."""
    date = find_date(text)
    if not date:
        return None
    alone = len(text) <= len(date.printed) + 3 and not date.may_be_a_rule_number
    return date.iso if alone or _DATED.search(text[: date.start]) else None
