"""A table of contents repeats the headings, and would answer every search for one."""

import re
from itertools import groupby, takewhile

from arbitre_ingest.blocks import Block
from arbitre_kb.folding import plain

_LEADERS = re.compile(r"(?:[.…] ?[.…] ?[.…]|\t) *\d{1,4}$")
_NUMBER = re.compile(r"^[\d ]+|[\d ]+$")
_NAMES = frozenset({"sommaire", "table des matieres", "contents", "table of contents"})
_LATEST = 400
_LONGEST_ENTRY = 200
_LONGEST_LABEL = 30
_FEWEST_ENTRIES = 3


def without_contents(blocks: list[Block]) -> list[Block]:
    """Near the top, a run of entries whose words come again as titles.

    They have page numbers, are bare links, or stand under « Sommaire ».
    """
    filled = [index for index, block in enumerate(blocks[:_LATEST]) if block.text.strip()]
    runs = (
        list(run) for is_entry, run in groupby(filled, lambda index: _is_entry(blocks[index])) if is_entry
    )
    run = next((run for run in runs if len(run) >= _FEWEST_ENTRIES), None) or _labelled_run(blocks, filled)
    if not run or sum(block.kind == "heading" for block in blocks[: run[0]]) > 2:
        return blocks
    later = {_words(block) for block in blocks[run[-1] + 1 :] if len(block.text) <= _LONGEST_ENTRY}
    if 4 * sum(_words(blocks[index]) in later for index in run) < 3 * len(run):
        return blocks
    above = filled[max(filled.index(run[0]) - 1, 0)]
    start = above if _is_label(blocks[above]) else run[0]
    return blocks[:start] + blocks[run[-1] + 1 :]


def _labelled_run(blocks: list[Block], filled: list[int]) -> list[int]:
    """The lines between the label and the place where the first of them comes again."""
    first = next((place for place, index in enumerate(filled[:-1], 1) if _is_label(blocks[index])), None)
    if first is None:
        return []
    words = [_words(blocks[index]) for index in filled]
    if words[first] not in words[first + _FEWEST_ENTRIES :]:
        return []
    run = filled[first : words.index(words[first], first + _FEWEST_ENTRIES)]
    entries = list(takewhile(lambda index: _may_be_entry(blocks[index]), run))
    return entries if len(entries) >= _FEWEST_ENTRIES else []


def _is_label(block: Block) -> bool:
    return len(block.text.strip()) <= _LONGEST_LABEL and _words(block) in _NAMES


def _may_be_entry(block: Block) -> bool:
    text = block.text.strip()
    return block.kind != "heading" and len(text) <= _LONGEST_ENTRY and not text.endswith((".", ":"))


def _is_entry(block: Block) -> bool:
    text = block.text.strip()
    if len(text) > _LONGEST_ENTRY:
        return False
    return bool(_LEADERS.search(text)) or [(link.label, link.href[:1]) for link in block.markup.links] == [
        (text, "#")
    ]


def _words(block: Block) -> str:
    return _NUMBER.sub("", plain(block.text[:_LONGEST_ENTRY]))
