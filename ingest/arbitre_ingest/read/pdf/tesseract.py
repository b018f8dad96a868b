"""Reading a page's picture with Tesseract, where it is installed."""

import io
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from statistics import fmean

from lxml import etree
from PIL import Image

from arbitre_ingest.read.pdf.transcript import ReadLine, ReadPage, ReadWord

INSTALL = (
    "install Tesseract with French: `sudo apt install tesseract-ocr-fra` on Debian, "
    "`brew install tesseract-lang` on macOS, `winget install UB-Mannheim.TesseractOCR -i` on Windows "
    "(tick French)"
)

_LANGUAGE = "fra"
_TIMEOUT_SECONDS = 300
# Confidences are Tesseract's, from 0 to 100.
_SURE_CONFIDENCE = 80
_MIN_GROUP_CONFIDENCE = 55
_MIN_SURE_WORDS = 3
_MIN_WORDS_TO_TURN = 15
_MAX_SPACE_EMS = 0.9
_STROKES = re.compile(r"[|_\\~¦]+")
_NUMBER = r"(-?\d+(?:\.\d+)?(?:e-?\d+)?)"
_BOX = re.compile(rf"bbox {_NUMBER} {_NUMBER} {_NUMBER} {_NUMBER}")
_BASELINE = re.compile(rf"baseline {_NUMBER} {_NUMBER}")
_SIZE = re.compile(rf"x_size {_NUMBER}")
_CONFIDENCE = re.compile(rf"x_wconf {_NUMBER}")


class RecognitionError(Exception):
    """Tesseract failed on a page."""


def program() -> str | None:
    """Its path, if it can read French. Its Windows installer does not add it to the PATH."""
    folders = [*os.get_exec_path(), os.path.expandvars(r"%ProgramFiles%\Tesseract-OCR")]
    path = shutil.which("tesseract", path=os.pathsep.join(folders))
    return path if path and _knows_french(path) else None


_FRENCH: set[str] = set()


def _knows_french(path: str) -> bool:
    """Only a yes is remembered: a running server must notice that the language was installed."""
    if path not in _FRENCH:
        try:
            if _LANGUAGE.encode() in _run(path, "--list-langs").split():
                _FRENCH.add(path)
        except RecognitionError:
            return False
    return path in _FRENCH


def recognise(path: str, image: Image.Image) -> ReadPage:
    """A page that reads badly is tried the other ways up."""
    tries = []
    for slant in (0, 90, 270, 180):
        upright = image.rotate(-slant, expand=True)
        file = io.BytesIO()
        upright.save(file, "PPM")
        hocr = _run(path, "-", "-", "-l", _LANGUAGE, "-c", "tessedit_create_hocr=1", stdin=file.getvalue())
        found = list(_lines(hocr))
        lines = [kept for line, each in found if line and (kept := _without_noise(line, each)).words]
        sure = sum(each >= _SURE_CONFIDENCE for line, confidences in found if line for each in confidences)
        tries.append((sure, ReadPage(slant, *upright.size, lines if sure >= _MIN_SURE_WORDS else [])))
        words = sum(len(confidences) for _, confidences in found)
        if sure > words / 2 or (not slant and words < _MIN_WORDS_TO_TURN):
            break
    return max(tries, key=lambda each: each[0])[1]


def _without_noise(line: ReadLine, confidences: list[float]) -> ReadLine:
    """Tesseract reads borders as bars, and pictures as letters, on the same line as real words.

    A doubtful word among sure ones is kept: better misread than missing.
    """
    groups: list[list[tuple[ReadWord, float]]] = []
    for word, confidence in zip(line.words, confidences, strict=True):
        if _STROKES.fullmatch(word.text):
            continue
        if not groups or word.left - groups[-1][-1][0].right > _MAX_SPACE_EMS * line.size:
            groups.append([])
        groups[-1].append((word, confidence))
    sure = (
        group
        for group in groups
        if fmean(confidence for _, confidence in group) >= _MIN_GROUP_CONFIDENCE
        or group[0][0].text.isdecimal()
    )
    return line._replace(words=[word for group in sure for word, _ in group])


def _run(*command: str, stdin: bytes = b"") -> bytes:
    # Pages are read side by side, and Tesseract's own threads then only get in each other's way.
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    try:
        return subprocess.run(
            command, input=stdin, capture_output=True, check=True, timeout=_TIMEOUT_SECONDS, env=environment
        ).stdout
    except (OSError, subprocess.SubprocessError) as error:
        raise RecognitionError(error) from error


def _lines(hocr: bytes) -> Iterator[tuple[ReadLine | None, list[float]]]:
    """Each with its words' confidences. A line that is not horizontal is None."""
    try:
        root = etree.fromstring(hocr, etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        raise RecognitionError(error) from error
    for line in root.iterfind(".//{*}p/{*}span"):
        words, confidences = [], []
        for word in line:
            if text := "".join(map(str, word.itertext())).strip():
                left, _, right, _ = _numbers(_BOX, word)
                words.append(ReadWord(text, round(left), round(right)))
                confidences += _numbers(_CONFIDENCE, word)
        if words and (tilt := _numbers(_BASELINE, line)):
            (left, _, right, bottom), (slope, offset) = _numbers(_BOX, line), tilt
            baseline = max(0, round(bottom + offset + slope * (right - left) / 2))
            yield ReadLine(baseline, max(1, round(sum(_numbers(_SIZE, line)))), words), confidences
        elif words:
            yield None, confidences


def _numbers(field: re.Pattern[str], element: etree._Element) -> list[float]:
    found = field.search(element.get("title", ""))
    return list(map(float, found.groups())) if found else []
