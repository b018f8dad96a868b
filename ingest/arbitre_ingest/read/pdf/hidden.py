"""What a file holds and does not show. PDFium's text includes clipped text, and layers that are off."""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

from arbitre_ingest.read.pdf import engine
from arbitre_ingest.read.pdf.engine import Bounds, PageObject

EVERYWHERE: Bounds = (-math.inf, -math.inf, math.inf, math.inf)
NOWHERE: Bounds = (math.inf, math.inf, -math.inf, -math.inf)

_MAX_CLIP_SEGMENTS = 200
_MAX_LAYERS = 400
_PROBE_SIDE_PIXELS = 400
_LAYER_MARK = "OC\0".encode("utf-16-le")
_UNPAINTED_MODES = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)


def text_windows(page: Any, objects: list[PageObject]) -> dict[int, Bounds]:
    """The part of the page in which a text object shows, by its address, unless it shows whole."""
    texts = [each for each in objects if each.kind == pdfium.FPDF_PAGEOBJ_TEXT]
    off = {engine.address(text.handle) for text in _switched_off(page, objects, texts)}
    edges = page.get_bbox()
    clips = {engine.address(text.handle): _within_page(clip_of(text), edges) for text in texts}
    windows = dict.fromkeys(off, NOWHERE)
    if any(clip != EVERYWHERE for clip in clips.values()):
        # Flattening draws a line once for each slice of the page that it crosses, clipped to that slice.
        copies = defaultdict(list)
        for text in texts:
            if (address := engine.address(text.handle)) not in off:
                copies[tuple(round(side, 1) for side in text.bounds() or ())].append(address)
        for addresses in copies.values():
            lefts, bottoms, rights, tops = zip(*map(clips.__getitem__, addresses), strict=True)
            windows |= dict.fromkeys(addresses, (min(lefts), min(bottoms), max(rights), max(tops)))
    return {address: window for address, window in windows.items() if window != EVERYWHERE}


def _within_page(clip: Bounds, page: Bounds) -> Bounds:
    """The page's own edge cuts no line: a title may run over both pages of a spread."""
    left, bottom = (-math.inf if clip[side] < page[side] + 1 else clip[side] for side in (0, 1))
    right, top = (math.inf if clip[side] > page[side] - 1 else clip[side] for side in (2, 3))
    return left, bottom, right, top


def intersection(one: Bounds, other: Bounds) -> Bounds:
    return max(one[0], other[0]), max(one[1], other[1]), min(one[2], other[2]), min(one[3], other[3])


def clip_of(shape: PageObject) -> Bounds:
    """The box around the clipping paths that apply to it."""
    bounds = clip_of(shape.form) if shape.form else EVERYWHERE
    clip = pdfium.FPDFPageObj_GetClipPath(shape.handle)
    for path in range(pdfium.FPDFClipPath_CountPaths(clip)):
        count = pdfium.FPDFClipPath_CountPathSegments(clip, path)
        if 0 < count <= _MAX_CLIP_SEGMENTS:
            segments = (pdfium.FPDFClipPath_GetPathSegment(clip, path, index) for index in range(count))
            xs, ys = zip(*engine.segment_points(segments), strict=True)
            bounds = intersection(bounds, shape.on_page((min(xs), min(ys), max(xs), max(ys))))
    return bounds


def _switched_off(page: Any, objects: list[PageObject], texts: list[PageObject]) -> list[PageObject]:
    """PDFium does not tell whether a layer is on. So each is drawn alone, to see if it leaves any ink.

    A form may be a layer too, without a mark that says so.
    """
    layers = defaultdict(list)
    for text in texts:
        layer = (text.form and engine.address(text.form.handle), *_layer_marks(text))
        if any(layer) and pdfium.FPDFTextObj_GetTextRenderMode(text.handle) not in _UNPAINTED_MODES:
            layers[layer].append(text)
    if not layers:
        return []
    width, height = page.get_size()
    scale = _PROBE_SIDE_PIXELS / max(width, height, 1)
    size = math.ceil(width * scale), math.ceil(height * scale)
    off = []
    engine.set_drawn(objects, False)
    for members in sorted(layers.values(), key=len, reverse=True)[:_MAX_LAYERS]:
        engine.set_drawn(members, True)
        if not engine.rendered(page, size, clear=True).getbbox():
            off += members
        engine.set_drawn(members, False)
    engine.set_drawn(objects, True)
    return off


def _layer_marks(text: PageObject) -> Iterator[int]:
    for index in range(pdfium.FPDFPageObj_CountMarks(text.handle)):
        mark = pdfium.FPDFPageObj_GetMark(text.handle, index)
        name, length = (ctypes.c_ushort * 3)(), ctypes.c_ulong()
        pdfium.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
        if bytes(name) == _LAYER_MARK:
            yield engine.address(mark)
