"""Which block stands under which."""

import re
from typing import NamedTuple

from arbitre_ingest.blocks import Block
from arbitre_ingest.outline.branch import Branch
from arbitre_ingest.outline.lists import Lists
from arbitre_ingest.outline.sections import Sections
from arbitre_ingest.read import limits

_NOTE_CALL = re.compile(r"\*+|†+|‡|\[[^\[\]]{1,30}\]")
_SECTION_LEVELS = 8


class Placed(NamedTuple):
    block: int
    parent: int | None


def place_blocks(blocks: list[Block]) -> list[Placed]:
    """In reading order, except that footnotes wait for the end of their section."""
    branch = Branch(blocks)
    sections, lists = Sections(branch), Lists(branch)
    calls = _first_calls(blocks)
    placed: list[Placed] = []
    notes: list[int] = []
    for index, block in enumerate(blocks):
        if block.kind == "note":
            notes.append(index)
            continue
        depth = _depth(index, block, branch, sections, lists)
        if block.kind == "heading":
            placed += _placed_notes(notes, calls, branch, depth)
            notes = []
            sections.remember(index, branch.parent_at(depth))
        placed.append(Placed(index, branch.parent_at(depth)))
        branch.grow(index, depth)
        limits.check_depth(max(len(branch.open) - _SECTION_LEVELS, block.level * (block.kind == "item")))
    return placed + _placed_notes(notes, calls, branch, 0)


def _depth(index: int, block: Block, branch: Branch, sections: Sections, lists: Lists) -> int:
    match block.kind:
        case "heading" if block.level:
            return sections.ranked(block)
        case "heading" if not block.counter:
            return sections.unranked(index, block)
        case "heading" | "numbered":
            return lists.numbered(block)
        case "item":
            return lists.item(index, block)
        case "bullet":
            return lists.bullet(block)
        case "paragraph":
            return lists.paragraph(index, block)
        case "row" | "header":
            return lists.row()
    return branch.deepest(lambda _, other: other.kind == "heading" and not other.asks)


def _first_calls(blocks: list[Block]) -> dict[int, int]:
    """By note, the first block that calls it on its page."""
    if not any(block.kind == "note" for block in blocks):
        return {}
    waiting: dict[tuple[str | None, int | None], int] = {}
    calls = {}
    for index, block in enumerate(blocks):
        if block.kind == "note":
            calls[index] = waiting.pop((block.number, block.page), index)
            continue
        for mark in _NOTE_CALL.findall(block.wording):
            waiting.setdefault((mark, block.page), index)
    return calls


def _placed_notes(notes: list[int], calls: dict[int, int], branch: Branch, shallowest: int) -> list[Placed]:
    """Notes stand in the smallest section that holds all their calls."""
    if not notes:
        return []
    first_call = min(calls[note] for note in notes)
    depth = branch.deepest(lambda index, other: other.kind == "heading" and index <= first_call)
    return [Placed(note, branch.parent_at(max(depth, shallowest))) for note in notes]
