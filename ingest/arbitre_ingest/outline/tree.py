"""Which entry stands under which."""

import re
from typing import NamedTuple

from arbitre_ingest.outline.branch import Branch
from arbitre_ingest.outline.entries import Entry
from arbitre_ingest.outline.lists import Lists
from arbitre_ingest.outline.sections import Sections
from arbitre_ingest.read import limits

_NOTE_CALL = re.compile(r"\*+|†+|‡|\[[^\[\]]{1,30}\]")
_SECTION_LEVELS = 8


class Placed(NamedTuple):
    entry: int
    parent: int | None


def place_entries(entries: list[Entry]) -> list[Placed]:
    """In reading order, except that footnotes wait for the end of their section."""
    branch = Branch(entries)
    sections, lists = Sections(branch), Lists(branch)
    calls = _first_calls(entries)
    placed: list[Placed] = []
    notes: list[int] = []
    for index, entry in enumerate(entries):
        if entry.role == "note":
            notes.append(index)
            continue
        depth = _depth(index, entry, branch, sections, lists)
        if entry.role == "heading":
            placed += _placed_notes(notes, calls, branch, depth)
            notes = []
            sections.remember(index, branch.parent_at(depth))
        placed.append(Placed(index, branch.parent_at(depth)))
        branch.grow(index, depth)
        limits.check_depth(max(len(branch.open) - _SECTION_LEVELS, entry.level * (entry.role == "item")))
    return placed + _placed_notes(notes, calls, branch, 0)


def _depth(index: int, entry: Entry, branch: Branch, sections: Sections, lists: Lists) -> int:
    match entry.role:
        case "heading" if entry.level:
            return sections.ranked(entry)
        case "heading" if not entry.number:
            return sections.unranked(index, entry)
        case "heading" | "numbered":
            return lists.numbered(entry)
        case "item":
            return lists.item(index, entry)
        case "bullet":
            return lists.bullet(entry)
        case "paragraph":
            return lists.paragraph(index, entry)
        case "row":
            return lists.row()
    return branch.deepest(lambda _, other: other.role == "heading" and not other.asks)


def _first_calls(entries: list[Entry]) -> dict[int, int]:
    """By note, the first entry that calls it on its page."""
    if not any(entry.role == "note" for entry in entries):
        return {}
    waiting: dict[tuple[str | None, int | None], int] = {}
    calls = {}
    for index, entry in enumerate(entries):
        if entry.role == "note":
            calls[index] = waiting.pop((entry.printed, entry.block.page), index)
            continue
        for mark in _NOTE_CALL.findall(" ".join((entry.block.text, *entry.block.cells))):
            waiting.setdefault((mark, entry.block.page), index)
    return calls


def _placed_notes(notes: list[int], calls: dict[int, int], branch: Branch, shallowest: int) -> list[Placed]:
    """Notes stand in the smallest section that holds all their calls."""
    if not notes:
        return []
    first_call = min(calls[note] for note in notes)
    depth = branch.deepest(lambda index, other: other.role == "heading" and index <= first_call)
    return [Placed(note, branch.parent_at(max(depth, shallowest))) for note in notes]
