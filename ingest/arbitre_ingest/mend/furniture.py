"""Page numbers, running headers and running footers in plain text."""

import re
from collections import Counter
from itertools import groupby

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.labels import labelled_page, printed_page
from arbitre_ingest.french.markers import is_marked
from arbitre_ingest.french.sentences import ends_sentence

_DIGITS = re.compile(r"\d+")
_MAX_HEADER_CHARACTERS = 120
_EDGE_LINES = 2
"""Furniture stands in this many lines at the top and at the bottom of a page."""
_MIN_HEADER_PAGES = 3
_MIN_HEADER_PAGE_SHARE = 0.4


def without_furniture(lines: list[Block]) -> list[Block]:
    """A running header's first occurrence stays, as it is often the document's title."""
    filled = (line for line in lines if line.page and line.text.strip())
    pages = [list(page) for _, page in groupby(filled, key=lambda line: line.page)]
    edges = [
        {id(line): line for line in (*page[:_EDGE_LINES], *page[-_EDGE_LINES:])}.values() for page in pages
    ]
    repeats = Counter(shape for edge in edges for shape in {_shape(line) for line in edge})
    dropped = {id(line) for line in lines if _is_page_label(line)}
    for edge in edges:
        for line in edge:
            shape = _shape(line)
            running = bool(shape) and repeats[shape] >= max(
                _MIN_HEADER_PAGES, len(pages) * _MIN_HEADER_PAGE_SHARE
            )
            if printed_page(line.text) == line.page or (running and line is not pages[0][0]):
                dropped.add(id(line))
    return [line for line in lines if id(line) not in dropped]


def _is_page_label(line: Block) -> bool:
    number = labelled_page(line.text)
    return number is not None and line.page is not None and abs(number - line.page) <= 1


def _shape(line: Block) -> str:
    """The line without its page number; empty if it reads as part of the rules."""
    text = " ".join(line.text[: 2 * _MAX_HEADER_CHARACTERS].split())
    if len(text) > _MAX_HEADER_CHARACTERS or is_marked(text) or (ends_sentence(text) and "©" not in text):
        return ""
    words = text.split(" ")
    if len(words) < 3 and _DIGITS.search(text):
        return text
    return " ".join(word for word in words if word != str(line.page))
