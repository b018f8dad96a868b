"""A picture as a reader reports it. Nothing is decoded or rendered before the `pictures` stage."""

from dataclasses import dataclass
from typing import NamedTuple

ICON_KEY_LENGTH = 8
IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


class Area(NamedTuple):
    """A part of a PDF's page, in fractions of the page as shown, from its top left."""

    sheet: int
    x0: float
    y0: float
    x1: float
    y1: float


class Margins(NamedTuple):
    """What a document crops from each side of an image, in fractions of it."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


UNCROPPED = Margins()


@dataclass(frozen=True, slots=True)
class Illustration:
    """A figure or an icon. One of `data`, `path` and `area` says where its pixels are."""

    data: bytes = b""
    """An image file that the document embeds."""
    path: str = ""
    """An image file, as the document names it: relative to the document, and maybe percent-encoded."""
    area: Area | None = None
    name: str = ""
    """Its caption, or its alternative text."""
    words: str = ""
    """The text inside it."""
    key: str = ""
    """For a PDF's icon: the same wherever the file draws that icon."""
    cropped: Margins = UNCROPPED
    is_sized: bool = False
    """The document says how large it stands. Otherwise, its pixels tell an icon from a figure."""


@dataclass(frozen=True, slots=True)
class PrintedSheet:
    """A PDF's physical page. Lengths are in points, as shown."""

    sheet: int
    page: int | None
    width: float
    height: float
    text_size: float
    has_prose: bool
    lines: tuple[tuple[str, Area], ...]
    """All its text, headers and footers included."""
    figures: tuple[Illustration, ...] = ()
    is_inserted: bool = False
    """It is no part of the book: the site that offered the file put it there."""
