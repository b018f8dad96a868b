"""Page numbers, running headers and running footers in plain text."""

import re
from collections import Counter
from itertools import groupby

from arbitre_ingest.blocks import Block
from arbitre_ingest.mend.markers import is_marked
from arbitre_ingest.mend.prose import ends_sentence

_OUT_OF = r"(?: ?(?:/|sur|of) ?\d{1,4})?"
_PAGE_LABELS = (
    re.compile(rf"(?:.{{1,70}} [-–—|•·] +|.{{1,70}}\S {{3,}})?page (\d{{1,4}}){_OUT_OF}", re.IGNORECASE),
    re.compile(rf"page (\d{{1,4}}){_OUT_OF} +[-–—|•·] .{{1,70}}(?<![.:])", re.IGNORECASE),
    re.compile(r"[-–—] ?(\d{1,4}) ?[-–—]"),
)
_BARE_PAGE_NUMBER = re.compile(rf"(?:p\. ?)?(\d{{1,4}}){_OUT_OF}")
_DIGITS = re.compile(r"\d+")
_LONGEST = 120
_EDGE = 2
"""Furniture stands in this many lines at the top and at the bottom of a page."""


def labelled_page(line: str) -> int | None:
    """The number in a line that can only be a page's label: « Page 3/12 », « Titre - page 3 », « - 3 - »."""
    line = line.strip()
    if len(line) > _LONGEST or not (line.endswith(("-", "–", "—")) or "page " in line.lower()):
        return None
    return next((int(found[1]) for label in _PAGE_LABELS if (found := label.fullmatch(line))), None)


def printed_page(line: str) -> int | None:
    """The page number in a line that stands at the edge of its page."""
    found = _BARE_PAGE_NUMBER.fullmatch(line.strip())
    return int(found[1]) if found else labelled_page(line)


def without_furniture(lines: list[Block]) -> list[Block]:
    """A running header's first occurrence stays, as it is often the document's title."""
    filled = (line for line in lines if line.page and line.text.strip())
    pages = [list(page) for _, page in groupby(filled, key=lambda line: line.page)]
    edges = [{id(line): line for line in (*page[:_EDGE], *page[-_EDGE:])}.values() for page in pages]
    repeats = Counter(shape for edge in edges for shape in {_shape(line) for line in edge})
    dropped = {id(line) for line in lines if _is_page_label(line)}
    for edge in edges:
        for line in edge:
            shape = _shape(line)
            running = bool(shape) and repeats[shape] >= max(3, len(pages) * 0.4)
            if printed_page(line.text) == line.page or (running and line is not pages[0][0]):
                dropped.add(id(line))
    return [line for line in lines if id(line) not in dropped]


def _is_page_label(line: Block) -> bool:
    number = labelled_page(line.text)
    return number is not None and line.page is not None and abs(number - line.page) <= 1


def _shape(line: Block) -> str:
    """The line without its page number; empty if it reads as part of the rules."""
    text = " ".join(line.text[: 2 * _LONGEST].split())
    if len(text) > _LONGEST or is_marked(text) or (ends_sentence(text) and "©" not in text):
        return ""
    words = text.split(" ")
    if len(words) < 3 and _DIGITS.search(text):
        return text
    return " ".join(word for word in words if word != str(line.page))
