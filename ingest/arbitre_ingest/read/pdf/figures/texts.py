"""Which of a page's texts may belong to a figure, and which never do."""

from dataclasses import dataclass, replace

from arbitre_ingest.french.markers import is_marked
from arbitre_ingest.french.sentences import is_closed
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.frames import (
    MAX_FRAMES,
    MAX_LABEL_LINE_CHARACTERS,
    SMALL_PRINT_SIZE_RATIO,
    TITLE_SIZE_RATIO,
    Frame,
    heads,
    page_frames,
)
from arbitre_ingest.read.pdf.page import Box, Line, Page, alike, overlap
from arbitre_kb.model import ICON

_MAX_LABEL_WORDS = 11
_MIN_SENTENCE_WORDS = 5
_MAX_LABEL_ROWS = 2
_MAX_CELL_WORDS = 5
_MAX_STRAY_SHARE = 0.4


@dataclass(frozen=True, slots=True)
class PageTexts:
    prose: list[Frame]
    """Paragraphs and tables."""
    headings: list[Frame]
    labels: list[Frame]
    """Short texts. Those that touch a figure are a part of it."""
    small_print: list[Line]
    """On the thumbnail of a card: too small to be read as a part of the page."""

    @property
    def flow(self) -> list[Line]:
        return [line for frame in (*self.prose, *self.headings) for line in frame.lines]

    def around(self, pictures: list[Box], em: float) -> "PageTexts":
        """A modest heading that is centred right under a picture is its label."""
        captions = [
            frame
            for frame in self.headings
            if frame.size <= TITLE_SIZE_RATIO * em and any(_is_under(frame.box, box, em) for box in pictures)
        ]
        headings = [frame for frame in self.headings if frame not in captions]
        return PageTexts(self.prose, headings, [*self.labels, *captions], self.small_print)


def _is_under(text: Box, picture: Box, em: float) -> bool:
    off_centre = abs(text.left + text.right - picture.left - picture.right) / 2
    return -0.5 * em < text.top - picture.bottom < em and off_centre < 1.5 * em


def page_texts(page: Page, body: Body) -> PageTexts:
    frames = [part for frame in page_frames(page, body) for part in _without_strays(frame, page)]
    short = [frame.lines[0] for frame in frames if len(frame.lines) == 1]
    frames = [part for frame in frames for part in _without_label(frame, short)]
    texts = PageTexts([frame for frame in frames if _is_prose(frame, body)], [], [], [])
    for frame in frames:
        if frame in texts.prose:
            continue
        if frame.table:
            texts.labels.extend(Frame.of(cell) for row in frame.table.rows for cell in row if cell)
        elif len(frames) <= MAX_FRAMES and _is_heading(frame, texts.prose, body):
            texts.headings.append(frame)
        elif (page.scanned and frame.label) or not any(
            _is_on_line(frame, line) for text in texts.prose for line in text.lines
        ):
            texts.labels.append(frame)
    framed = {line for frame in frames for line in frame.lines}
    texts.small_print.extend(line for line in page.lines if line not in framed)
    return texts


def _without_strays(frame: Frame, page: Page) -> list[Frame]:
    """OCR reads a figure's labels on the lines of the paragraph beside it, which then looks like a table."""
    if not (frame.table and page.scanned):
        return [frame]
    columns = [[line for cell in column for line in cell] for column in zip(*frame.table.rows, strict=True)]
    fullest = max(map(len, columns))
    sparse = (line for column in columns if len(column) < _MAX_STRAY_SHARE * fullest for line in column)
    strays = [line for line in sparse if _words([line]) <= _MAX_CELL_WORDS]
    rest = [line for line in frame.lines if line not in strays]
    if not strays:
        return [frame]
    return [Frame.of(rest, frame.table), *(replace(Frame.of([line]), label=True) for line in strays)]


def _without_label(frame: Frame, short: list[Line]) -> list[Frame]:
    """One of a row of labels may be stacked on the paragraph under it."""
    first, *rest = frame.lines
    if frame.table or not rest or first.style == rest[0].style or _words([first]) > _MAX_CELL_WORDS:
        return [frame]
    row = [line for line in short if line.style == first.style and abs(line.baseline - first.baseline) < 1]
    return [replace(Frame.of([first]), label=True), Frame.of(rest)] if len(row) > 1 else [frame]


def _is_on_line(frame: Frame, line: Line) -> bool:
    """The end of a sentence, or the number of a rule, that was read apart from it."""
    own = frame.lines[0]
    is_level = abs(own.baseline - line.baseline) < 0.2 * line.size and alike(own.size, line.size, 0.15)
    return is_level and overlap(own, line) > -1.5 * line.size


def _words(lines: list[Line]) -> int:
    return sum(any(map(str.isalnum, word)) for line in lines for word in line.text.split())


def _is_prose(frame: Frame, body: Body) -> bool:
    if frame.table:
        cells = (cell for row in frame.table.rows for cell in row)
        return len(frame.table.rows) > _MAX_LABEL_ROWS or any(
            _words(cell) > _MAX_CELL_WORDS for cell in cells
        )
    words = _words(frame.lines)
    is_long = any(len(line.text) > MAX_LABEL_LINE_CHARACTERS for line in frame.lines)
    if frame.size < SMALL_PRINT_SIZE_RATIO * body.size:
        return is_long or words > 2 * _MAX_LABEL_WORDS
    if frame.size > TITLE_SIZE_RATIO * body.size:
        return words > _MAX_LABEL_WORDS
    is_statement = words > 2 and frame.lines[-1].text.endswith(".") and alike(frame.size, body.size, 0.15)
    is_sentence = words >= _MIN_SENTENCE_WORDS and is_closed(frame.lines[-1].text)
    opening = frame.lines[0].text
    is_item = words > 2 and is_marked(opening) and ICON not in opening[:3] and not frame.label
    return is_long or words > _MAX_LABEL_WORDS or is_statement or is_sentence or is_item


def _is_heading(frame: Frame, prose: list[Frame], body: Body) -> bool:
    if frame.label:
        return False
    # Or it is the caption of the picture above.
    close = [text for text in prose if text.box.top - frame.box.bottom < 1.2 * frame.size]
    is_plain = frame.lines[0].style == body.style
    return frame.size > TITLE_SIZE_RATIO * body.size or (
        not is_plain and any(heads(frame, text) for text in close)
    )
