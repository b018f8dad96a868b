"""A table of contents is not content."""

import re
from collections.abc import Iterator

from arbitre_ingest.blocks import Block
from arbitre_ingest.read.styled.runs import Styled
from arbitre_kb.folding import plain

_LABELS = {"sommaire", "table des matieres", "contents", "table of contents"}
_PAGE_NUMBER = re.compile(r"(?<=[ .…])\d{1,4}$")
_OPENING_NUMBERS = re.compile(r"^(?:(?:\d+|[ivx]+|[a-h]) )+")
_CLOSING_PAGE = re.compile(r"(?: p| page)? \d+$")
_LONGEST_ENTRY = 150
_FEWEST_UNLABELLED = 3
_HEADINGS_OF_A_COVER = 2
_FRONT_SHARE = 0.25


def without_contents(found: list[Styled]) -> list[Styled]:
    """Drop the lists of links or of page numbers that only repeat later titles, and their labels."""
    blocks = [styled.block for styled in found]
    labels = {index for index, block in enumerate(blocks) if _is_label(block)}
    dropped = {index for entries in _tables(blocks, labels) for index in entries}
    for index in labels:
        if index + 1 in dropped or index + 1 == len(blocks) or blocks[index + 1].kind == "heading":
            dropped.add(index)
    return [styled for index, styled in enumerate(found) if index not in dropped]


def _tables(blocks: list[Block], labels: set[int]) -> Iterator[range]:
    front = _front_length(blocks)
    last_places: dict[str, int] = {}
    start = 0
    while start < len(blocks):
        is_labelled = start - 1 in labels
        is_introduced = start > 0 and blocks[start - 1].text.endswith(":")
        end = start
        if is_labelled or start < front:
            end = _end_of_entries(blocks, start, labels)
        if end - start >= (2 if is_labelled else _FEWEST_UNLABELLED) and (is_labelled or not is_introduced):
            last_places = last_places or {_key(b): index for index, b in enumerate(blocks) if b.text}
            repeated = [
                index
                for index in range(start, end)
                if max(last_places.get(key, 0) for key in _titles_meant(blocks[index])) >= end
            ]
            if len(repeated) >= max(2, 0.6 * (max(repeated, default=0) + 1 - start)):
                while end - 1 > repeated[-1] and not _points(blocks[end - 1]):
                    end -= 1
                yield range(start, end)
        start = max(end, start + 1)


def _front_length(blocks: list[Block]) -> int:
    """How many blocks stand where a table of contents without a label may begin."""
    left, headings = sum(len(block.text) for block in blocks) * _FRONT_SHARE, 0
    for index, block in enumerate(blocks):
        left -= len(block.text)
        headings += block.kind == "heading"
        if left < 0 or headings > _HEADINGS_OF_A_COVER:
            return index + 1
    return len(blocks)


def _end_of_entries(blocks: list[Block], start: int, labels: set[int]) -> int:
    """Entries are short, their pages never go back, and they end where the first title comes again."""
    last_page = 0
    first = _titles_meant(blocks[start])
    for index in range(start, len(blocks)):
        block = blocks[index]
        if block.kind == "heading" or index in labels or len(_text(block)) > _LONGEST_ENTRY:
            return index
        if not (start - 1 in labels or _points(block)) or (index > start and _key(block) in first):
            return index
        if page := _PAGE_NUMBER.search(_text(block)):
            if int(page[0]) < last_page and not block.markup.links and start - 1 not in labels:
                return index
            last_page = int(page[0])
    return len(blocks)


def _is_label(block: Block) -> bool:
    return len(block.text) < 25 and plain(block.text) in _LABELS


def _points(block: Block) -> bool:
    """Whether it ends with a page number, or is mostly a link within the document."""
    text = _text(block)
    linked = sum(len(link.label) for link in block.markup.links if "#" in link.href)
    return bool(_PAGE_NUMBER.search(text)) or 2 * linked > len(text)


def _text(block: Block) -> str:
    return block.text or " ".join(block.cells)


def _key(block: Block) -> str:
    return _OPENING_NUMBERS.sub("", plain(_text(block)[: _LONGEST_ENTRY + 1]))


def _titles_meant(entry: Block) -> tuple[str, ...]:
    """A closing number is a page, unless the entry is a link: it may then be the title's own."""
    key = _key(entry)
    return (_CLOSING_PAGE.sub("", key), key) if entry.markup.links else (_CLOSING_PAGE.sub("", key),)
