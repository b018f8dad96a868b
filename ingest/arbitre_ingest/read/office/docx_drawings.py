"""What Word draws: pictures, text boxes and diagrams, in DrawingML or in the older VML."""

import re
from collections.abc import Callable, Iterator

from lxml.etree import _Element

from arbitre_ingest.illustration import Illustration, Margins
from arbitre_ingest.read.elements import is_true, local_name
from arbitre_ingest.read.office.docx_styles import W
from arbitre_ingest.read.office.relations import RELATIONS
from arbitre_ingest.read.styled.numerals import whole_number
from arbitre_ingest.read.styled.runs import Run, RunStyle, picture_runs
from arbitre_ingest.read.web.css import points

_EMU_PER_POINT = 12_700
_WHOLE_IMAGE = 100_000
_VML_HEIGHT = re.compile(r"(?<![\w-])height: ?([^;]+)")
_MIN_BACKGROUND_POINTS = 500


def outermost(drawing: _Element, *tags: str) -> Iterator[_Element]:
    """What a text box holds is read with its paragraphs."""
    waiting = [drawing]
    while waiting:
        element = waiting.pop()
        if local_name(element) in tags:
            yield element
        elif element.tag != f"{W}txbxContent":
            waiting += reversed(element)


def is_hidden(drawing: _Element) -> bool:
    frame = drawing.find("*/{*}docPr")
    return frame is not None and is_true(frame.get("hidden"))


def pictures(drawing: _Element, image: Callable[[str], Illustration | None], look: RunStyle) -> Iterator[Run]:
    """`image` gives the file that a relationship's id leads to."""
    frame = drawing.find("*/{*}docPr")
    description = "" if frame is None else frame.get("title") or frame.get("descr", "")
    floating = drawing.find("{*}anchor")
    extent = drawing.find("*/{*}extent")
    height = None if extent is None else whole_number(extent.get("cy"), 0) / _EMU_PER_POINT
    if floating is not None and floating.get("behindDoc") == "1" and (height or 0) > _MIN_BACKGROUND_POINTS:
        return
    if _is_decorative(frame):
        return
    is_inline, count = floating is None, 0
    for element in outermost(drawing, "blip", "imagedata"):
        identifier = next(filter(None, (element.get(RELATIONS + key) for key in ("embed", "link", "id"))), "")
        if found := image(identifier):
            holder = next(element.iterancestors())
            if style := holder.get("style"):
                size = _VML_HEIGHT.search(style)
                height, is_inline = points(size[1]) if size else None, "position:absolute" not in style
            shown = Illustration(found.data, found.path, cropped=_margins(holder.find("{*}srcRect")))
            yield from picture_runs(shown, description or holder.get("alt", ""), look, height, is_inline)
            count += 1
    if not count and drawing.find("{*}inline") is not None and drawing.find(f".//{W}txbxContent") is None:
        yield from picture_runs(None, description, look)


def _is_decorative(frame: _Element | None) -> bool:
    mark = None if frame is None else frame.find(".//{*}decorative")
    return mark is not None and is_true(mark.get("val"))


def _margins(rectangle: _Element | None) -> Margins:
    sides = (0 if rectangle is None else whole_number(rectangle.get(side), 0) for side in "ltrb")
    return Margins(*(min(side / _WHOLE_IMAGE, 1) for side in sides))


def drawn_texts(drawing: _Element) -> Iterator[str]:
    """WordArt, and the paragraphs of shapes or of a SmartArt diagram."""
    for element in outermost(drawing, "p", "textpath"):
        yield element.get("string") or "".join(text.text or "" for text in element.iter("{*}t"))
