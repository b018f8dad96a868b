"""A table of contents is not content."""

import re
from collections.abc import Iterator

from arbitre_ingest.blocks import Block
from arbitre_ingest.read.runs import Styled
from arbitre_kb.folding import plain

_LABELS = {"sommaire", "table des matieres", "contents", "table of contents"}
_PAGE_NUMBER = re.compile(r"[ .…]\d{1,4}$")
_NUMBERS_AROUND = re.compile(r"^(?:\d+ )+|(?: p| page)? \d+$")
_LONGEST_ENTRY = 150
_FEWEST_ENTRIES = 3
_FRONT_SHARE = 0.25


def without_contents(found: list[Styled]) -> list[Styled]:
    """Drop the lists of links or of page numbers that only repeat later titles, and their labels."""
    labels = {index for index, styled in enumerate(found) if _is_label(styled.block)}
    dropped = {index for entries in _tables(found, labels) for index in entries}
    for index in labels:
        following = found[index + 1].block.kind if index + 1 < len(found) else "heading"
        if index + 1 in dropped or following == "heading":
            dropped.add(index)
    return [styled for index, styled in enumerate(found) if index not in dropped]


def _tables(found: list[Styled], labels: set[int]) -> Iterator[range]:
    lengths = [len(styled.block.text) for styled in found]
    front = sum(lengths) * _FRONT_SHARE
    last_places: dict[str, int] = {}
    start = passed = 0
    while start < len(found):
        labelled = start - 1 in labels
        end = start
        while end < len(found) and end not in labels and _may_be_entry(found[end].block, labelled):
            end += 1
        if end - start >= (2 if labelled else _FEWEST_ENTRIES) and (labelled or passed <= front):
            last_places = last_places or {_key(styled.block): index for index, styled in enumerate(found)}
            repeated = [i for i in range(start, end) if last_places[_key(found[i].block)] > i]
            if len(repeated) >= 2 and len(repeated) >= 0.6 * (repeated[-1] + 1 - start):
                while end - 1 > repeated[-1] and not _may_be_entry(found[end - 1].block, labelled=False):
                    end -= 1
                yield range(start, end)
        passed += sum(lengths[start : max(end, start + 1)])
        start = max(end, start + 1)


def _is_label(block: Block) -> bool:
    return len(block.text) < 25 and plain(block.text) in _LABELS


def _may_be_entry(block: Block, labelled: bool) -> bool:
    text = _text(block)
    if block.kind == "heading" or len(text) > _LONGEST_ENTRY:
        return False
    if labelled or _PAGE_NUMBER.search(text[-6:]):
        return True
    return 2 * sum(len(link.label) for link in block.markup.links if "#" in link.href) > len(text)


def _text(block: Block) -> str:
    return block.text or " ".join(block.cells)


def _key(block: Block) -> str:
    return _NUMBERS_AROUND.sub("", plain(_text(block)[: _LONGEST_ENTRY + 1]))
