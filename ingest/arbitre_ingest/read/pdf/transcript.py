"""The text that OCR found in a PDF, as it is kept beside the file: docs/scans.md gives the format."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from arbitre_ingest.illustration import Illustration
from arbitre_ingest.read.pdf.icons import icon_key
from arbitre_ingest.read.pdf.page import Box, Page, Style, Word, grown
from arbitre_ingest.read.pdf.scans import SCANNED_FACE
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import ICON

FORMAT = 1

_MISREAD_ICON = re.compile(r"[@®][.,;]?")
"""What Tesseract makes of a round picture between two words."""


class ReadWord(NamedTuple):
    text: str
    left: float
    right: float


class ReadLine(NamedTuple):
    baseline: float
    size: float
    words: list[ReadWord]


class ReadPage(NamedTuple):
    """Lengths are in the pixels of the page's picture, turned so that its text is upright."""

    slant: int
    """The angle of the text on the sheet as shown, anticlockwise."""
    width: float
    height: float
    lines: list[ReadLine]

    @property
    def text(self) -> str:
        return " ".join(word.text for line in self.lines for word in line.words)

    def words(self, page: Page, angle: int) -> Iterator[Word]:
        box = page.box
        scale = box.width / self.width
        for line in self.lines:
            style = Style(SCANNED_FACE, size := line.size * scale)
            baseline = box.top + line.baseline * box.height / self.height
            for place, (text, left, right) in enumerate(line.words):
                left, right = box.left + left * scale, box.left + right * scale
                edges = tuple(left + rank * (right - left) / len(text) for rank in range(len(text) + 1))
                word = Word(tuple(text), edges, baseline, style, True, angle)
                if not (place and _MISREAD_ICON.fullmatch(text)):
                    yield word
                    continue
                end = min(right, left + 1.15 * size) if text[1:] else right
                area = page.area(grown(Box(left, baseline - size, end, baseline + 0.3 * size), 0.05 * size))
                icon = Illustration(area=area, key=icon_key(page.index, line.baseline, place))
                yield word._replace(glyphs=(ICON,), edges=(left, end), icon=icon)
                if text[1:]:
                    yield word._replace(glyphs=(text[1],), edges=(end, right), spaced=False)


@dataclass(frozen=True, slots=True)
class Transcript:
    sha256: str
    """Of the PDF."""
    pages: dict[int, ReadPage]
    """By sheet. A page in which nothing was found has no lines, and is not tried again."""

    def dump(self) -> bytes:
        """One printed line a line, so that a change is easy to see."""
        rows: list[object] = [{"format": FORMAT, "sha256": self.sha256}]
        for sheet, page in sorted(self.pages.items()):
            rows += [{"sheet": sheet, "slant": page.slant, "width": page.width, "height": page.height}]
            rows += page.lines
        return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows).encode()


def load_transcript(data: bytes, sha256: str, name: str) -> Transcript:
    """The transcript of another version of the PDF is as good as none."""
    pages: dict[int, ReadPage] = {}
    page = None
    rows = [(number, row) for number, row in enumerate(data.splitlines(), 1) if row.strip()]
    for number, row in rows:
        try:
            values = json.loads(row)
            if number == rows[0][0]:
                if values["format"] != FORMAT:
                    raise ArbitreError(
                        f"{name} is in format {values['format']}, not {FORMAT}: upgrade Arbitre"
                    )
                if values["sha256"] != sha256:
                    break
            elif page and isinstance(values, list):
                page.lines.append(_line(*values))
            else:
                slant = (0, 90, 180, 270).index(values["slant"]) * 90
                page = ReadPage(slant, _length(values["width"], 1), _length(values["height"], 1), [])
                pages[int(values["sheet"])] = page
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
            raise ArbitreError(
                f"{name} is damaged at line {number}: delete it to read the scan again"
            ) from error
    return Transcript(sha256, pages)


def _line(baseline: Any, size: Any, words: Any) -> ReadLine:
    read = [ReadWord(str.strip(text), _length(left), _length(right)) for text, left, right in words]
    return ReadLine(_length(baseline), _length(size, 1), [word for word in read if word.text])


def _length(value: Any, least: float = 0) -> float:
    if not least <= value < 1e6:
        raise ValueError(value)
    return round(float(value))
