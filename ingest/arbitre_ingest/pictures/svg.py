"""An SVG that cannot run a script or load anything, even when it is opened on its own."""

import base64
import re

from lxml import etree

from arbitre_ingest.pictures.folder import Encoded
from arbitre_ingest.read.limits import MAX_SVG_BYTES, MEGABYTE
from arbitre_kb.errors import ArbitreError

_NAMESPACE = "http://www.w3.org/2000/svg"
_OPENING_TAG = re.compile(r"<(?:\w+:)?svg[\s>]")
_LENGTH = re.compile(r"\s*(\d{0,9}\.?\d{1,20})\s*(px|pt|pc|mm|cm|in|em|)\s*")
_PIXELS_PER_UNIT = {
    "": 1,
    "px": 1,
    "pt": 4 / 3,
    "pc": 16,
    "mm": 96 / 25.4,
    "cm": 96 / 2.54,
    "in": 96,
    "em": 16,
}
_BROWSER_DEFAULT_SIZE = (300.0, 150.0)
_MAX_SIDE_PIXELS = 1600


def is_svg(data: bytes) -> bool:
    start = data[:8192].replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    return start.startswith("<") and bool(_OPENING_TAG.search(start))


def inert_svg(data: bytes) -> Encoded:
    """The drawing becomes the one image of a new SVG.

    Browsers run no script in an image, and fetch nothing for it. That holds whatever the drawing contains,
    which no list of forbidden elements could promise.
    """
    if len(data) > MAX_SVG_BYTES:
        raise ArbitreError(
            f"it is over the limit of {MAX_SVG_BYTES // MEGABYTE} MB for an SVG: save it as PNG"
        )
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities="internal", remove_comments=True))
    except etree.XMLSyntaxError as error:
        raise ArbitreError(f"it is a damaged SVG: {error.msg}") from error
    if root.tag == "svg":
        root.set("xmlns", _NAMESPACE)  # optional inside a web page, but not in a file
    elif root.tag != f"{{{_NAMESPACE}}}svg":
        raise ArbitreError("it is not an SVG")
    etree.strip_elements(root, "{*}script", "{*}metadata", with_tail=False)
    width, height = _size(root)
    if not root.get("viewBox"):
        root.set("viewBox", f"0 0 {width:g} {height:g}")
    scale = min(1, _MAX_SIDE_PIXELS / max(width, height))
    across, down = max(1, round(width * scale)), max(1, round(height * scale))
    drawing = base64.b64encode(etree.tostring(root, encoding="utf-8")).decode()
    size = f'width="{across}" height="{down}"'
    wrapper = (
        f'<svg xmlns="{_NAMESPACE}" {size} viewBox="0 0 {across} {down}">'
        f'<image {size} href="data:image/svg+xml;base64,{drawing}"/></svg>'
    )
    return Encoded(wrapper.encode(), ".svg", across, down)


def _size(root: etree._Element) -> tuple[float, float]:
    width, height = _pixels(root.get("width", "")), _pixels(root.get("height", ""))
    if width and height:
        return width, height
    view = [_pixels(number) for number in re.split(r"[\s,]+", root.get("viewBox", "").strip())[2:]]
    across, down = view if len(view) == 2 and all(view) else _BROWSER_DEFAULT_SIZE
    scale = width / across or height / down or 1
    return across * scale, down * scale


def _pixels(length: str) -> float:
    """0 for a length that is missing or relative."""
    found = _LENGTH.fullmatch(length)
    return float(found[1]) * _PIXELS_PER_UNIT[found[2]] if found else 0
