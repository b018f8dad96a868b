"""A page's glyphs, gathered into words in the order of the file."""

import ctypes
import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from arbitre_ingest.illustration import Area, Illustration
from arbitre_ingest.read.pdf.characters import accented, letters
from arbitre_ingest.read.pdf.engine import Bounds
from arbitre_ingest.read.pdf.fonts import NAMELESS, draws_icons, font_style, weigh_nameless
from arbitre_ingest.read.pdf.hidden import intersection
from arbitre_ingest.read.pdf.icons import icon_key
from arbitre_ingest.read.pdf.page import Style, Word, turn
from arbitre_ingest.read.pdf.scans import even_out, has_guessed_sizes
from arbitre_kb.model import ICON

_letters = lru_cache(maxsize=4096)(letters)
_font_style = lru_cache(maxsize=1024)(font_style)
# pdfium's own binding makes a new pointer object for each glyph; a plain address can be a key.
_object_address = ctypes.cast(
    pdfium.FPDFText_GetTextObject,
    ctypes.CFUNCTYPE(ctypes.c_void_p, pdfium.FPDF_TEXTPAGE, ctypes.c_int),
)

_LIGATURE_ENDS = ("fi", "fl", "ff")
_MIN_SPACE_EMS = 0.14
_MAX_KERN_EMS = 0.6
_MAX_BEND_DEGREES = 20
_MIN_SHOWN_SHARE = 0.25
_ICON_MARGIN_EMS = 0.06


class _Pen(NamedTuple):
    style: Style
    angle: int
    hidden: bool
    bitmap: bool
    icons: bool


class _Glyph(NamedTuple):
    text: str
    start: float
    end: float
    baseline: float
    pen: _Pen
    space: str
    """What precedes it: `typed`, `guessed` by pdfium, or nothing."""
    icon: Illustration | None = None


def page_words(
    text_page: Any, windows: dict[int, Bounds], area_of: Callable[[Bounds], Area]
) -> tuple[list[Word], bool]:
    """The words that the page shows, and whether they are an OCR layer. See `hidden` for `windows`."""
    words: list[Word] = []
    untyped: list[int] = []
    hidden = 0
    for glyphs, spaced in _spelled(_straightened(_glyphs(text_page, windows, area_of))):
        first = glyphs[0]
        edges = (*(glyph.start for glyph in glyphs), max(glyphs[-1].end, first.start))
        texts = tuple(glyph.text for glyph in glyphs)
        words.append(
            Word(texts, edges, first.baseline, first.pen.style, spaced, first.pen.angle, icon=first.icon)
        )
        hidden += first.pen.hidden
        if spaced and first.space != "typed":
            untyped.append(len(words) - 1)
    if hidden > len(words) / 2 or has_guessed_sizes(words):
        return even_out(words), True
    if len(untyped) < len(words) / 2:
        for rank in untyped:
            words[rank] = words[rank]._replace(parted=words[rank].glyphs[0] not in ":;!?»")
    return weigh_nameless(words), False


def _straightened(glyphs: Iterator[_Glyph]) -> Iterator[_Glyph]:
    """On a curved banner each letter has its own angle: lay them along the baseline of the first."""
    drawn = laid = None
    for glyph in glyphs:
        placed = glyph
        if drawn and laid and (laid is not drawn or glyph.pen.angle != drawn.pen.angle):
            bend = abs((glyph.pen.angle - drawn.pen.angle + 180) % 360 - 180)
            step = math.dist(*(turn(each.start, each.baseline, each.pen.angle) for each in (drawn, glyph)))
            near = step < min(
                drawn.end - drawn.start + 0.6 * glyph.pen.style.size, 1.5 * glyph.pen.style.size
            )
            if near and bend <= _MAX_BEND_DEGREES and glyph.pen.style == drawn.pen.style:
                start = laid.start + step
                end = start + min(glyph.end - glyph.start, glyph.pen.style.size)
                placed = glyph._replace(start=start, end=end, baseline=laid.baseline, pen=laid.pen)
        yield placed
        drawn, laid = glyph, placed


def _spelled(glyphs: Iterator[_Glyph]) -> Iterator[tuple[list[_Glyph], bool]]:
    word: list[_Glyph] = []
    spaced = False
    for glyph in glyphs:
        if not word:
            word = [glyph]
            continue
        last = word[-1]
        size = glyph.pen.style.size
        gap = (glyph.start - last.end) / size
        rise = abs(glyph.baseline - last.baseline) / size
        if -1 < gap < -0.15 and rise < 0.5 and (letter := accented(last.text, glyph.text)):
            word[-1] = (last if last.text.isalpha() and last.text != "ˆ" else glyph)._replace(text=letter)
            continue
        space = _is_space(word, glyph, gap) if glyph.space else gap > _MAX_KERN_EMS
        if space or gap < -1.5 or rise > 0.15 or glyph.pen != last.pen or glyph.icon or last.icon:
            yield word, spaced
            word, spaced = [], space
        word.append(glyph)
    if word:
        yield word, spaced


def _is_space(word: list[_Glyph], glyph: _Glyph, gap: float) -> bool:
    if gap >= _MIN_SPACE_EMS or gap < -1 or glyph.pen.hidden:
        return True
    if glyph.space == "guessed":
        # A slanted letter leans over the space that follows it.
        return word[-1].pen.style.italic and gap >= _MIN_SPACE_EMS / 2
    # Some layout programs pad a ligature with a space that takes no room.
    return not "".join(part.text for part in word[-2:]).endswith(_LIGATURE_ENDS)


def _glyphs(
    text_page: Any, windows: dict[int, Bounds], area_of: Callable[[Bounds], Area]
) -> Iterator[_Glyph]:
    pens: dict[int, _Pen | None] = {}
    x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    space = ""
    for index, code in _codes(text_page):
        address = _object_address(text_page, index)
        if code in (0x0A, 0x0D, 0x20) and (not address or pdfium.FPDFText_IsGenerated(text_page, index)):
            space = space or "guessed"
            continue
        if address not in pens:
            pens[address] = _pen(text_page, index)
        pen = pens[address]
        if pen is None:
            continue
        text = _letters(code, pen.style.face, pen.bitmap, pen.icons)
        if text == " ":
            space = "typed"
        elif text:
            pdfium.FPDFText_GetCharOrigin(text_page, index, x, y)
            pdfium.FPDFText_GetLooseCharBox(text_page, index, box)
            start, baseline = turn(x.value, y.value, pen.angle)
            end = max(start, _far_end(box, pen)) if pen.angle else box.right
            if address in windows and not _shows(
                (box.left, box.bottom, box.right, box.top), windows[address]
            ):
                space = space or "guessed"
            elif math.isfinite(start + end + baseline):
                icon = _icon(code, pen, _ink_bounds(text_page, index), area_of) if text == ICON else None
                yield _Glyph(text, start, end, baseline, pen, space, icon)
                space = ""


def _ink_bounds(text_page: Any, index: int) -> Bounds:
    left, right, bottom, top = (ctypes.c_double() for _ in range(4))
    pdfium.FPDFText_GetCharBox(text_page, index, left, right, bottom, top)
    return left.value, bottom.value, right.value, top.value


def _shows(glyph: Bounds, window: Bounds) -> bool:
    """A cell often cuts a little off its text. With the font's box, a minus sign fares as its line."""
    left, bottom, right, top = intersection(glyph, window)
    width, height = glyph[2] - glyph[0], glyph[3] - glyph[1]
    return right - left >= _MIN_SHOWN_SHARE * width and top - bottom >= _MIN_SHOWN_SHARE * height


def _icon(code: int, pen: _Pen, bounds: Bounds, area_of: Callable[[Bounds], Area]) -> Illustration | None:
    left, bottom, right, top = bounds
    margin = _ICON_MARGIN_EMS * pen.style.size
    if not (left < right and bottom < top):
        return None
    # A nameless font's face holds an address, which changes from run to run.
    key = icon_key(
        code, pen.style.colour, round((right - left) / (top - bottom), 1) if pen.bitmap else pen.style.face
    )
    # A flat glyph keeps some room above and below, as it is shown at the height of the text.
    room = max(margin, (0.7 * pen.style.size - (top - bottom)) / 2)
    return Illustration(area=area_of((left - margin, bottom - room, right + margin, top + room)), key=key)


def _codes(text_page: Any) -> Iterator[tuple[int, int]]:
    """Each glyph's index and code point. pdfium gives a code point beyond 16 bits in two halves."""
    high = 0
    for index in range(pdfium.FPDFText_CountChars(text_page)):
        code = pdfium.FPDFText_GetUnicode(text_page, index)
        if 0xD800 <= code < 0xDC00:
            high = code
        elif high and 0xDC00 <= code < 0xE000:
            yield index, 0x10000 + ((high - 0xD800) << 10) + code - 0xDC00
        else:
            yield index, code


def _far_end(box: Any, pen: _Pen) -> float:
    """The upright box around a tilted glyph overshoots it, most at 45 degrees."""
    corner = max(turn(x, y, pen.angle)[0] for x in (box.left, box.right) for y in (box.bottom, box.top))
    return corner - 0.5 * pen.style.size * abs(math.sin(math.radians(2 * pen.angle)))


def _pen(text_page: Any, index: int) -> _Pen | None:
    """How the text object of this glyph is drawn; None if it has no extent."""
    text_object = pdfium.FPDFText_GetTextObject(text_page, index)
    matrix = pdfium.FS_MATRIX()
    pdfium.FPDFText_GetMatrix(text_page, index, matrix)
    stretch = math.hypot(matrix.a, matrix.b)
    if not text_object or not stretch:
        return None
    nominal = pdfium.FPDFText_GetFontSize(text_page, index)
    size = abs(nominal * (matrix.a * matrix.d - matrix.b * matrix.c)) / stretch
    name, flags = ctypes.create_string_buffer(256), ctypes.c_int()
    pdfium.FPDFText_GetFontInfo(text_page, index, name, len(name), flags)
    face = name.value.decode("utf-8", "replace")
    if not face and size < 2:
        size = _bitmap_size(text_object)
    if not 0.1 <= size < 10_000:
        return None
    mode = pdfium.FPDFTextObj_GetTextRenderMode(text_object)
    weight = pdfium.FPDFText_GetFontWeight(text_page, index)
    stroked = mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE
    style = _font_style(face, weight, flags.value, size, _colour(text_page, index), stroked)
    if not face:
        font = ctypes.cast(pdfium.FPDFTextObj_GetFont(text_object), ctypes.c_void_p).value
        style = style._replace(face=f"{NAMELESS}{font}")
    angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) + (180 if nominal < 0 else 0)) % 360
    return _Pen(style, angle, mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, not face, draws_icons(style))


def _bitmap_size(text_object: Any) -> float:
    """Some bitmap fonts carry their scale in themselves, out of pdfium's sight: measure the ink."""
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    pdfium.FPDFPageObj_GetBounds(text_object, left, bottom, right, top)
    return 10.0 if top.value - bottom.value < 13 else 2.0 * round((top.value - bottom.value) / 2)


def _colour(text_page: Any, index: int) -> int:
    """The ink, so coarsely that all near-blacks are one."""
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    pdfium.FPDFText_GetFillColor(text_page, index, red, green, blue, alpha)
    return red.value >> 6 << 4 | green.value >> 6 << 2 | blue.value >> 6
