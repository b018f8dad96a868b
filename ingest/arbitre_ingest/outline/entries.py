"""Blocks on their way to becoming rules."""

from dataclasses import dataclass, replace
from typing import Literal

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.markers import Number, typed_bullet, typed_stars

Role = Literal["heading", "question", "numbered", "bullet", "item", "paragraph", "row", "record", "note"]
"""`numbered` and `bullet` are typed in a paragraph; an `item` has its depth from the file's format."""

LONGEST_TITLE = 400
LONGEST_QUESTION = 2000
_LONGEST = {"heading": LONGEST_TITLE, "question": LONGEST_QUESTION}
_ROLES: dict[str, Role] = {
    "heading": "heading",
    "question": "question",
    "item": "item",
    "header": "row",
    "row": "row",
    "record": "record",
    "note": "note",
}


@dataclass(frozen=True, slots=True)
class Entry:
    block: Block
    role: Role
    text: str
    title: str | None = None
    printed: str | None = None
    number: Number | None = None
    previous: int | None = None
    """The index of the entry before this one in its numbered sequence."""
    bullet: str | None = None
    asks: bool = False

    @property
    def level(self) -> int:
        """The depth that the format gives a heading or an item; 0 for a heading that only looks like one."""
        return self.block.level

    @property
    def is_ranked_heading(self) -> bool:
        return self.role == "heading" and self.level > 0

    @property
    def is_dotted(self) -> bool:
        return self.number is not None and len(self.number.path) > 1

    def is_clause_after(self, other: "Entry") -> bool:
        """`4.3` comes after `4.2`, even if only one of them is a heading."""
        if not self.number or not other.number or not self.is_dotted:
            return False
        *section, last = self.number.path
        return (other.number.style, other.number.path) == (self.number.style, (*section, last - 1))

    def contains(self, other: "Entry") -> bool:
        """By their numbers alone."""
        return self.number is not None and other.number is not None and self.number.contains(other.number)


def entries_of(blocks: list[Block]) -> list[Entry]:
    """Each block with its bullet taken off. Titles still stand in `text`."""
    filled = [
        block for block in blocks if block.text or block.title or any(block.cells) or block.markup.fields
    ]
    entries = []
    has_star = False
    for index, block in enumerate(filled):
        entry = Entry(block, _ROLES.get(block.kind, "paragraph"), block.text, block.title, block.number)
        if entry.role in _LONGEST and len(block.text) > _LONGEST[entry.role]:
            entry = Entry(replace(block, level=0), "paragraph", block.text, block.title, block.number)
        if entry.role in ("paragraph", "note") and not block.title and not block.number:
            entry = _as_note(entry, filled[max(index - 1, 0) : index + 2], has_star)
        if entry.role in ("paragraph", "item") and not block.title and (bullet := typed_bullet(entry.text)):
            role: Role = "item" if entry.role == "item" else "bullet"
            entry = replace(entry, role=role, bullet=bullet[0], text=bullet[1])
        has_star = has_star or "*" in block.text[2:] or any("*" in cell for cell in block.cells)
        entries.append(entry)
    return entries


def _as_note(entry: Entry, around: list[Block], has_star: bool) -> Entry:
    """One star opens a footnote if the text has called one, and if it is not one of a list."""
    stars = typed_stars(entry.text)
    if not stars:
        return entry
    in_list = sum(block.text.startswith("* ") for block in around) > 1
    if entry.role != "note" and stars[0] == "*" and (in_list or not has_star):
        return entry
    return replace(entry, role="note", printed=stars[0], text=stars[1])
