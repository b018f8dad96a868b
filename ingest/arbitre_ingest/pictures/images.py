"""From any image file to a picture that can be published: upright, of bounded size, without metadata."""

import io
import struct
import warnings

from PIL import Image, ImageOps

from arbitre_ingest.illustration import UNCROPPED, Margins
from arbitre_ingest.pictures.folder import Encoded
from arbitre_ingest.pictures.svg import inert_svg, is_svg
from arbitre_ingest.read.limits import MAX_PIXELS
from arbitre_kb.errors import ArbitreError

MAX_SIDE_PIXELS = 1600
QUALITY = 75

# Pillow knows other formats, some of which it opens by running a program.
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
_METAFILE_SIGNATURES = (b"\xd7\xcd\xc6\x9a", b"\x01\x00\x09\x00", b"\x01\x00\x00\x00", b"VCLMTF")
_DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError, struct.error)
# WebP's method 4, the default, takes twice as long for files 3% smaller.
_WEBP_METHOD = 2


def webp(image: Image.Image, quality: int = QUALITY) -> Encoded:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=quality, method=_WEBP_METHOD)
    return Encoded(file.getvalue(), ".webp", *image.size)


def converted(data: bytes, side: int = MAX_SIDE_PIXELS, cropped: Margins = UNCROPPED) -> Encoded:
    if is_svg(data):
        return inert_svg(data)
    if data.startswith(_METAFILE_SIGNATURES):
        raise ArbitreError("it is a metafile (EMF, WMF or SVM), which browsers cannot show: save it as PNG")
    too_large = ArbitreError(f"it is over the limit of {MAX_PIXELS // 1_000_000} million pixels: shrink it")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            return webp(_normalised(image if cropped == UNCROPPED else _crop(image, cropped), side))
    except Image.DecompressionBombError as error:
        raise too_large from error
    except MemoryError as error:
        raise ArbitreError("there is not enough memory to open it: shrink it") from error
    except _DECODING_ERRORS as error:
        raise ArbitreError(f"it is damaged, or none of {', '.join(_FORMATS)} and SVG") from error


def _crop(image: Image.Image, margins: Margins) -> Image.Image:
    left, top = int(margins.left * image.width), int(margins.top * image.height)
    right, bottom = round((1 - margins.right) * image.width), round((1 - margins.bottom) * image.height)
    return image.crop((left, top, max(right, left + 1), max(bottom, top + 1)))


def _normalised(image: Image.Image, side: int) -> Image.Image:
    image.draft(None, (side, side))
    if image.mode.startswith("I"):
        # Converting would clip 16-bit greys to white.
        image = image.point(lambda value: value / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    image.thumbnail((side, side))
    return ImageOps.exif_transpose(image)
