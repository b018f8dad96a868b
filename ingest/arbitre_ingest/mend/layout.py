"""The lines of a plain text, and how it was set."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.labels import MIN_FIELD_REPEATS, label_of
from arbitre_ingest.french.markers import is_lone_marker, is_marked, typed_numbers
from arbitre_ingest.french.sentences import starts_small
from arbitre_ingest.mend.ornaments import is_ruled_line, unboxed

MAX_COLUMN_CHARACTERS = 160
_NEIGHBOUR_LINES = 5
_MAX_BOLD_CHARACTERS = 400


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    block: Block
    indent: int
    gap: int
    """Blank lines above it. A page break counts as one."""
    marked: bool
    label: str | None


class Layout:
    def __init__(self, blocks: list[Block]) -> None:
        self.lines = _filled(blocks)
        self._lengths = [len(line.text) for line in self.lines]
        wraps = [
            below.gap
            for above, below in pairwise(self.lines)
            if len(above.text) <= MAX_COLUMN_CHARACTERS and not below.marked and starts_small(below.text)
        ]
        self.is_wrapped = len(wraps) * 25 >= len(self.lines)
        self.has_false_gaps = sum(map(bool, wraps)) >= 2
        """Blank lines stand in mid-sentence."""
        labels = Counter(line.label for line in self.lines)
        self.field_names = {label for label, count in labels.items() if label and count >= MIN_FIELD_REPEATS}
        self._numbers = {
            (number.style, number.path)
            for line in self.lines
            if line.marked
            for number in typed_numbers(line.text)
        }

    def fullness(self, index: int) -> float:
        """How much of the column the line above would fill, with the first word of this one."""
        width = max(self._lengths[max(index - 1 - _NEIGHBOUR_LINES, 0) : index + _NEIGHBOUR_LINES])
        word = self.lines[index].text[:30].partition(" ")[0]
        return (self._lengths[index - 1] + 1 + len(word)) / min(width, MAX_COLUMN_CHARACTERS)

    def is_in_sequence(self, line: Line) -> bool:
        """Some line has the number before this one's, or the number after."""
        return any(
            (number.style, (*number.path[:-1], number.path[-1] + step)) in self._numbers
            for number in typed_numbers(line.text)
            for step in (-1, 1)
        )


def _filled(blocks: list[Block]) -> list[Line]:
    filled: list[Line] = []
    gap = 0
    for block in blocks:
        text = " ".join(block.text.split())
        if not text:
            gap += 1
            continue
        if filled and not gap and is_ruled_line(filled[-1].text):
            text = unboxed(text)
        margin = block.text[: len(block.text) - len(block.text.lstrip())]
        indent = len(margin.expandtabs(4))
        if filled and _takes_next_line(filled, text, gap):
            start = filled.pop()
            text, block, indent, gap = f"{start.text} {text}", start.block, start.indent, start.gap
        elif filled and block.page != filled[-1].block.page:
            gap = 1
        filled.append(Line(text, block, indent, gap, is_marked(text), label_of(text)))
        gap = 0
    return filled


def _takes_next_line(filled: list[Line], text: str, gap: int) -> bool:
    """The last line is a bullet or a number set apart from its text, or it opens a bold run."""
    last = filled[-1]
    if last.text != "*" and is_lone_marker(last.text):
        ends_sentence_above = (
            last.text[0].isdigit() and not last.gap and len(filled) > 1 and filled[-2].text[-1].isalpha()
        )
        if ends_sentence_above or is_lone_marker(text) or is_ruled_line(text):
            return False
        return is_marked(f"{last.text} {text[:20]}") and not (last.text[:2].isalpha() and is_marked(text))
    opens_bold = last.text[:2] == "**" and last.text[2:3].isalnum() and "*" not in last.text[2:]
    return opens_bold and not gap and len(last.text) < _MAX_BOLD_CHARACTERS
