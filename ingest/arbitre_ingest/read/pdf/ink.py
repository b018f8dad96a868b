"""Where a page has sharp detail that is not text.

A background is smooth, so that text can be read on it, and a picture is not. Pixels tell them apart however
the file is made: of one scan, of slices, or of hundreds of shapes that overlap.
"""

from typing import Any

from PIL import Image, ImageChops, ImageFilter

from arbitre_ingest.read.pdf import engine
from arbitre_ingest.read.pdf.page import Box, Ink

_TEXT_PIXELS = 9
_CELL_PIXELS = 3
_MAX_SIDE_PIXELS = 1200


def page_ink(page: Any, box: Box, slant: int, text_size: float) -> Ink:
    """Of what the page draws now, turned so that its text is upright, as `box` is."""
    scale = min(_TEXT_PIXELS / text_size, _MAX_SIDE_PIXELS / max(box.width, box.height))
    across, down = (max(1, round(side * scale / _CELL_PIXELS)) for side in page.get_size())
    image = engine.rendered(page, (across * _CELL_PIXELS, down * _CELL_PIXELS)).rotate(-slant, expand=True)
    # The blur takes off the grain of paper, and the screen of print.
    image = image.filter(ImageFilter.BoxBlur(0.5))
    steps = [ImageChops.difference(image, _shifted(image, *step)) for step in ((2, 0), (0, 2))]
    red, green, blue = ImageChops.lighter(*steps).split()
    sharpest = _widened(ImageChops.lighter(red, ImageChops.lighter(green, blue)))
    size = image.width // _CELL_PIXELS, image.height // _CELL_PIXELS
    return Ink(box, size, sharpest.resize(size, Image.Resampling.NEAREST).tobytes())


def _shifted(image: Image.Image, right: int, down: int) -> Image.Image:
    moved = image.copy()
    moved.paste(image, (right, down))
    return moved


def _widened(steps: Image.Image) -> Image.Image:
    """Each pixel takes the highest value of a cell's worth of pixels: `MaxFilter`, but ten times as fast."""
    for right, down in ((-1, 0), (-1, 0), (0, -1), (0, -1)):
        steps = ImageChops.lighter(steps, _shifted(steps, right, down))
    return steps
