"""What Word and OpenDocument paragraphs have in common."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from arbitre_ingest.blocks import Block, markup_of
from arbitre_ingest.look import Role
from arbitre_ingest.read import limits
from arbitre_ingest.read.styled.runs import Run, Styled, anchored, compose, with_figures_joined
from arbitre_kb.model import Finding

_CONTENTS_STYLE = re.compile(
    r"(?:toc|tm|contents|index) ?(?:\d|heading)|en-?t.?te ?de ?table.*|table of figures", re.I
)
_TITLE_STYLE = re.compile(r"title|titre|titre principal", re.I)
_ASIDE_STYLE = re.compile(
    r"subtitle|sous-?titre|caption|l[ée]?gende|(?:intense )?quot(?:e|ations)|citation", re.I
)
_MAX_HEADING_CHARACTERS = 200
_WORDS_QUOTED = 6


@dataclass(slots=True)
class Paragraph:
    """A paragraph's content, as it is gathered."""

    runs: list[Run] = field(default_factory=list)
    anchors: list[str] = field(default_factory=list)
    boxes: list[Styled] = field(default_factory=list)
    """The text boxes that are anchored in it."""

    def blocks(self, heading: int, depth: int, is_item: bool, number: str | None, role: Role) -> list[Styled]:
        """`heading` is its heading level or 0, and `depth` that of the list that it stands in."""
        if heading and sum(len(run.text) for run in self.runs) <= _MAX_HEADING_CHARACTERS:
            found = compose(self.runs, "heading", heading, number, self.anchors)
        elif is_item or number:
            found = compose(self.runs, "item", max(depth, 1), number, self.anchors, role)
        else:
            found = compose(self.runs, "paragraph", depth, None, self.anchors, role)
        return found + self.boxes


def role_of_style(names: Sequence[str]) -> Role | Literal["contents"]:
    """`names` are a style's own, then those of the styles that it is based on."""
    for name in names:
        if _CONTENTS_STYLE.fullmatch(name):
            return "contents"
        if _ASIDE_STYLE.fullmatch(name):
            return "aside"
        if _TITLE_STYLE.fullmatch(name):
            return "title"
    return "body"


def unread_object(paragraph: Paragraph) -> Finding:
    """It stands after what the paragraph holds so far."""
    words = " ".join("".join(run.text for run in paragraph.runs).split()[-_WORDS_QUOTED:])
    place = f" after « {words} »" if words else ""
    message = (
        f"an embedded object (an old equation, a chart or a sheet){place} is not read: type what it says"
    )
    return Finding("reading", message, topic="object_not_read", subject=words)


def footnote(label: str, content: list[Styled]) -> list[Styled]:
    blocks = [styled.block for styled in with_figures_joined(content)]
    text = " ".join(" ".join(filter(None, (block.number, block.text, *block.cells))) for block in blocks)
    markup = replace(markup_of(blocks), anchors=())
    return [Styled(anchored(Block("note", text, number=label, markup=markup), [f"^{label}"]))] if text else []


class Indents:
    """The lists that are open. Word processors nest separate lists by their indent alone."""

    def __init__(self) -> None:
        self._open: list[tuple[float, int]] = []

    def of_item(self, indent: float, level: int) -> int:
        """The depth of an item of this level in its own list."""
        place = (indent, level)
        while self._open and self._open[-1] > place:
            self._open.pop()
        if place not in self._open[-1:] and len(self._open) < limits.MAX_DEPTH:
            self._open.append(place)
        return max(len(self._open), level)

    def of_paragraph(self, indent: float) -> int:
        """The depth of the item that a paragraph lines up with, or 0."""
        while self._open and (not indent or self._open[-1][0] > indent):
            self._open.pop()
        return len(self._open)
