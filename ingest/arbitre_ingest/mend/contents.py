"""A table of contents repeats the headings, and would answer every search for one."""

import re
from itertools import groupby

from arbitre_ingest.blocks import Block
from arbitre_kb.folding import plain

_LEADERS = re.compile(r"(?:[.…] ?[.…] ?[.…]|\t) *\d{1,4}$")
_NUMBER = re.compile(r"^[\d ]+|[\d ]+$")
_NAMES = frozenset({"sommaire", "table des matieres", "contents", "table of contents"})
_LATEST = 400
_LONGEST_ENTRY = 200
_FEWEST_ENTRIES = 3


def without_contents(blocks: list[Block]) -> list[Block]:
    """Near the top, a run of lines with page numbers, or of bare links, whose words come again as titles."""
    filled = [index for index, block in enumerate(blocks[:_LATEST]) if block.text.strip()]
    runs = (
        list(run) for is_entry, run in groupby(filled, lambda index: _is_entry(blocks[index])) if is_entry
    )
    run = next((run for run in runs if len(run) >= _FEWEST_ENTRIES), None)
    if not run or sum(block.kind == "heading" for block in blocks[: run[0]]) > 2:
        return blocks
    later = {_words(block) for block in blocks[run[-1] + 1 :] if len(block.text) <= _LONGEST_ENTRY}
    if 4 * sum(_words(blocks[index]) in later for index in run) < 3 * len(run):
        return blocks
    above = filled[max(filled.index(run[0]) - 1, 0)]
    start = above if _words(blocks[above]) in _NAMES else run[0]
    return blocks[:start] + blocks[run[-1] + 1 :]


def _is_entry(block: Block) -> bool:
    text = block.text.strip()
    if len(text) > _LONGEST_ENTRY:
        return False
    return bool(_LEADERS.search(text)) or [(link.label, link.href[:1]) for link in block.markup.links] == [
        (text, "#")
    ]


def _words(block: Block) -> str:
    return _NUMBER.sub("", plain(block.text[:_LONGEST_ENTRY]))
