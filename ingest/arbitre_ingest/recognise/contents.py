"""A table of contents repeats the headings, and would answer every search for one."""

import re
from collections.abc import Iterator
from itertools import accumulate

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.labels import DIVISION, has_leader, is_contents_label
from arbitre_kb.folding import plain

_PAGE_NUMBER = re.compile(r"(?<=[\s.…])\d{1,4}$")
_PAGE_WITHIN = re.compile(r"(?<=\D) \d{1,4} ")
_OPENING_NUMBERS = re.compile(r"^(?:(?:\d+|[ivx]+|[a-h]) )+")
_CLOSING_PAGE = re.compile(r"(?: p| page)? \d+$")
_MAX_ENTRY_CHARACTERS = 160
_MAX_LABEL_CHARACTERS = 30
_MIN_UNLABELLED_ENTRIES = 3
_MIN_REPEATED_SHARE = 0.6
_MAX_COVER_HEADINGS = 2
_FRONT_SHARE, _BACK_SHARE = 0.25, 0.9


def without_contents(blocks: list[Block]) -> list[Block]:
    """Drop the lists of links or of page numbers that only repeat titles, and their labels."""
    places = [index for index, block in enumerate(blocks) if block.wording.strip()]
    filled = [blocks[index] for index in places]
    labels = {index for index, block in enumerate(filled) if _is_label(block)}
    dropped = {index for entries in _tables(filled, labels) for index in entries}
    for index in labels:
        if index + 1 in dropped or index + 1 == len(filled) or filled[index + 1].kind == "heading":
            dropped.add(index)
    gone = {places[index] for index in dropped}
    return [block for index, block in enumerate(blocks) if index not in gone]


def _tables(blocks: list[Block], labels: set[int]) -> Iterator[range]:
    lengths = [0, *accumulate(len(block.wording) for block in blocks)]
    headings = [0, *accumulate(block.kind == "heading" for block in blocks)]
    titles: dict[str, list[int]] = {}
    start = 0
    while start < len(blocks):
        block, is_labelled = blocks[start], start - 1 in labels
        is_front = lengths[start] <= _FRONT_SHARE * lengths[-1] and headings[start] <= _MAX_COVER_HEADINGS
        is_back = lengths[start] >= _BACK_SHARE * lengths[-1] and bool(block.source.printed)
        is_introduced = start > 0 and blocks[start - 1].text.endswith(":")
        may_start = is_labelled or _has_leader(block) or ((is_front or is_back) and not is_introduced)
        end = _end_of_entries(blocks, start, labels) if may_start else start
        if sum(len(_entries(entry)) for entry in blocks[start:end]) >= _MIN_UNLABELLED_ENTRIES - is_labelled:
            titles = titles or _titles(blocks)
            if table := _repeating(blocks, range(start, end), titles):
                yield table
        start = max(end, start + 1)


def _end_of_entries(blocks: list[Block], start: int, labels: set[int]) -> int:
    """Entries are short, their pages never go back, and they end where the first title comes again."""
    last_page, is_labelled = 0, start - 1 in labels
    for index in range(start, len(blocks)):
        block = blocks[index]
        is_long = len(block.wording.strip()) > _MAX_ENTRY_CHARACTERS * block.setting.lines
        if block.kind == "heading" or index in labels or is_long or not (is_labelled or _points(block)):
            return index
        if index > start and _key(block.wording) in _titles_meant(blocks[start].wording):
            return index
        if page := _PAGE_NUMBER.search(block.wording.strip()):
            if int(page[0]) < last_page and not (block.markup.links or is_labelled or _has_leader(block)):
                return index
            last_page = int(page[0])
    return len(blocks)


def _repeating(blocks: list[Block], run: range, titles: dict[str, list[int]]) -> range:
    """The run, up to its last entry, if most of its entries are titles that stand elsewhere."""
    entries = [(index, entry) for index in run for entry in _entries(blocks[index])]
    repeated = [
        rank
        for rank, (_, entry) in enumerate(entries)
        if any(place not in run for key in _titles_meant(entry) for place in titles.get(key, ()))
    ]
    if len(repeated) < max(2, _MIN_REPEATED_SHARE * (max(repeated, default=0) + 1)):
        return range(0)
    end = run.stop
    while end - 1 > entries[repeated[-1]][0] and not _points(blocks[end - 1]):
        end -= 1
    return range(run.start, end)


def _titles(blocks: list[Block]) -> dict[str, list[int]]:
    """The first and the last place of each short text."""
    places: dict[str, list[int]] = {}
    for index, block in enumerate(blocks):
        if len(text := block.title or block.text.strip()) <= _MAX_ENTRY_CHARACTERS and (key := _key(text)):
            places.setdefault(key, [index])[1:] = [index]
    return places


def _entries(block: Block) -> list[str]:
    """Printed lines with no leaders may have been read as one paragraph."""
    if block.setting.lines == 1:
        return [block.wording]
    return [link.label for link in block.markup.links] or _PAGE_WITHIN.split(block.wording)


def _is_label(block: Block) -> bool:
    return len(block.text.strip()) < _MAX_LABEL_CHARACTERS and is_contents_label(block.text)


def _has_leader(block: Block) -> bool:
    return has_leader(block.text.rstrip().replace(" … ", "... "))


def _points(block: Block) -> bool:
    """It ends with a page number, or is mostly a link within the document."""
    text = block.wording.strip()
    linked = sum(len(link.label) for link in block.markup.links if "#" in link.href)
    return bool(_PAGE_NUMBER.search(text[-6:])) or 2 * linked > len(text)


def _key(title: str) -> str:
    title = title.strip()[: _MAX_ENTRY_CHARACTERS + 1]
    return _OPENING_NUMBERS.sub("", plain(DIVISION.sub("", title) or title))


def _titles_meant(entry: str) -> tuple[str, str]:
    """A closing number is a page, or the title's own."""
    key = _key(re.sub(r"[.·_…\s]{3,}", " ", entry))
    return _CLOSING_PAGE.sub("", key), key
