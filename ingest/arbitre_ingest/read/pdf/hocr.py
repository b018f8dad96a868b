"""From a page's picture to its lines of words, by Tesseract's hOCR output."""

import io
import re
from collections.abc import Iterator
from statistics import fmean

from lxml import etree
from PIL import Image

from arbitre_ingest.read.pdf.transcript import ReadLine, ReadPage, ReadWord
from arbitre_ingest.read.tesseract import LANGUAGE, RecognitionError, run

# Confidences are Tesseract's, from 0 to 100.
_SURE_CONFIDENCE = 80
_MIN_GROUP_CONFIDENCE = 55
_MIN_SURE_WORDS = 3
_MIN_WORDS_TO_TURN = 15
_MAX_SPACE_EMS = 0.9
_STROKES = re.compile(r"[|_\\~¦]+")
_BRACKETED = re.compile(r"[(\[{][^()\[\]{}]{1,200}[)\]}]")
_MISREAD_IL = re.compile(r"(?m)^(?:\[[|l]|[|!]l|I\|)(?=s?$)")
_NUMBER = r"(-?\d+(?:\.\d+)?(?:e-?\d+)?)"
_BOX = re.compile(rf"bbox {_NUMBER} {_NUMBER} {_NUMBER} {_NUMBER}")
_BASELINE = re.compile(rf"baseline {_NUMBER} {_NUMBER}")
_SIZE = re.compile(rf"x_size {_NUMBER}")
_CONFIDENCE = re.compile(rf"x_wconf {_NUMBER}")


def recognise(path: str, image: Image.Image) -> ReadPage:
    """A page that reads badly is tried the other ways up."""
    tries = []
    for slant in (0, 90, 270, 180):
        upright = image.rotate(-slant, expand=True)
        file = io.BytesIO()
        upright.save(file, "PPM")
        hocr = run(path, "-", "-", "-l", LANGUAGE, "-c", "tessedit_create_hocr=1", stdin=file.getvalue())
        found = list(_lines(hocr))
        lines = [kept for line, each in found if line and (kept := _without_noise(line, each)).words]
        sure = sum(each >= _SURE_CONFIDENCE for line, confidences in found if line for each in confidences)
        tries.append(
            (
                sure,
                ReadPage(
                    slant, *upright.size, _without_misreadings(lines) if sure >= _MIN_SURE_WORDS else []
                ),
            )
        )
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


def _without_misreadings(lines: list[ReadLine]) -> list[ReadLine]:
    """Two misreadings that are common, and that cannot be right: brackets that do not match, and « [| »."""

    def paired(found: re.Match[str]) -> str:
        return found[0] if found[0][0] + found[0][-1] in ("[]", "{}") else f"({found[0][1:-1]})"

    text = "\n".join(word.text for line in lines for word in line.words)
    texts = iter(_MISREAD_IL.sub("Il", _BRACKETED.sub(paired, text)).split("\n"))
    return [line._replace(words=[word._replace(text=next(texts)) for word in line.words]) for line in lines]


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
