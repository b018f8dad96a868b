"""What a reader sees of a paragraph besides its words. Sizes and gaps are in ems of the body text."""

from typing import Literal, NamedTuple

Role = Literal["body", "title", "aside", "label"]
"""What the file's own style calls a paragraph. An `aside` is a caption, a subtitle or a quotation: however it
looks, it is no heading. A `label` names what follows it, as a defined term or the summary of a fold does."""


class Look(NamedTuple):
    """How all its words differ from the body text. Looks sort from the least prominent up."""

    size: float = 1
    capitals: bool = False
    bold: bool = False
    coloured: bool = False
    underlined: bool = False
    upright: bool = True
    face: str = ""
    """Empty for the face of the body text."""
    small_capitals: bool = False
    large: bool = False
    """Visibly larger than the body text, by the measure of its format."""


class Setting(NamedTuple):
    """How it is set, and where."""

    role: Role = "body"
    size: float = 1
    face: str = ""
    lines: int = 1
    gap: float | None = None
    """From the last baseline before it; negative in a new column or page, None where nothing is measured."""
    panel: int | None = None
    """Paragraphs in one box have the same."""
    depth: int | None = None
    """That of the bookmark which names it, from 0."""
    scanned: bool = False
    tail: str = ""
    """Its last words, if they are set in a lesser type. Its look is then that of the others."""


PLAIN_SETTING = Setting()
