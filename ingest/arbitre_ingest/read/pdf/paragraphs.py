"""The document as paragraphs in reading order, each made whole across columns and pages."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from arbitre_ingest.french.labels import DIVISION, has_leader, is_callout
from arbitre_ingest.french.letters import letter_count
from arbitre_ingest.french.markers import opening_number, typed_bullet
from arbitre_ingest.french.sentences import breaks_off, is_closed, starts_small
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.breaks import split, word_width
from arbitre_ingest.read.pdf.cells import line_part
from arbitre_ingest.read.pdf.emphasis import look_of
from arbitre_ingest.read.pdf.frames import MAX_FRAMES, Frame, page_frames
from arbitre_ingest.read.pdf.order import in_reading_order
from arbitre_ingest.read.pdf.page import Line, Page, alike, overlap
from arbitre_ingest.read.pdf.tables import Table

_MAX_SKIPPED_PARAGRAPHS = 6
_MIN_OPEN_LINE_CHARACTERS = 22
_MAX_OFF_CENTRE_SHARE = 0.05
_MAX_CENTRED_WIDTH_SHARE = 0.6
_SAME_COLUMN_EMS = 4
_FOOTNOTE_ZONE_TOP_SHARE = 0.6
_MAX_FOOTNOTE_SIZE_RATIO = 0.95


@dataclass(frozen=True, slots=True, eq=False)
class Paragraph:
    lines: list[Line]
    page: Page
    role: Literal["text", "label", "table", "note"] = "text"
    table: Table | None = None
    margin: float = 0
    """The left edge of its column."""
    room: float = 0
    """What its last line leaves free in the column."""
    later_pages: tuple[Page, ...] = ()
    """The page of each of its last lines, from the first that carries it on from another place."""

    @property
    def pages(self) -> list[Page]:
        return [self.page] * (len(self.lines) - len(self.later_pages)) + list(self.later_pages)

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def size(self) -> float:
        first = self.lines[0]
        opening = first.runs[0]
        return max(first.size, self.lines[-1].size, opening.style.size if len(opening.text) > 3 else 0)

    @property
    def is_centred(self) -> bool:
        line, page = self.lines[0], self.page.box
        middle = abs(line.left + line.right - page.left - page.right) < _MAX_OFF_CENTRE_SHARE * page.width
        return middle and line.right - line.left < _MAX_CENTRED_WIDTH_SHARE * page.width


def find_paragraphs(pages: list[Page], body: Body) -> list[Paragraph]:
    whole: list[Paragraph] = []
    for page in pages:
        for paragraph, opens_frame in _page_paragraphs(page, body):
            rank = _interrupted(whole, paragraph, body) if opens_frame and paragraph.role == "text" else None
            if whole and _announces(whole[-1], paragraph, body):
                whole[-1] = replace(paragraph, lines=whole[-1].lines + paragraph.lines)
            elif rank is None:
                whole.append(paragraph)
            else:
                whole[rank].lines.extend(paragraph.lines)
                later = (*whole[rank].later_pages, *paragraph.pages)
                whole[rank] = replace(whole[rank], room=paragraph.room, later_pages=later)
    return whole


def _announces(above: Paragraph, title: Paragraph, body: Body) -> bool:
    """« Chapitre 2 » stands on a line of its own, over a title that is larger still."""
    larger = title.size > 1.05 * above.size and body.is_large(title.size)
    return (
        larger and title.role == "text" and above.page is title.page and bool(DIVISION.fullmatch(above.text))
    )


def _page_paragraphs(page: Page, body: Body) -> Iterator[tuple[Paragraph, bool]]:
    frames = in_reading_order(page_frames(page, body), page.box, body)
    if all(page.number_at(f.box.left + f.size) == page.number_at(f.box.right - f.size) for f in frames):
        frames.sort(key=lambda frame: page.number_at(frame.box.left + frame.size) or 0)
    for frame in frames:
        if frame.table or frame.label:
            yield Paragraph(frame.lines, page, "table" if frame.table else "label", frame.table), True
            continue
        margin, edge = _column(frame, frames if len(frames) <= MAX_FRAMES else [])
        paragraphs = (
            part for lines in split(frame.lines, edge, body) for part in _heading_apart(lines, body)
        )
        for rank, lines in enumerate(paragraphs):
            role: Literal["note", "text"] = "note" if _is_footnote(lines[0], page, body) else "text"
            yield (
                Paragraph(lines, page, role, None, margin, edge - lines[-1].right),
                not rank,
            )


def _heading_apart(lines: list[Line], body: Body) -> list[list[Line]]:
    """A numbered title in large type may have its text start on the same line."""
    first = lines[0]
    title = "".join(run.text for run in takewhile(lambda run: body.is_large(run.style.size), first.runs))
    is_title = opening_number(title) and title.rstrip().endswith((":", ".")) and letter_count(title) > 4
    if not is_title or not first.text[len(title) :][:1].isupper():
        return [lines]
    middle = first.left + (first.right - first.left) * len(title) / len(first.text)
    rest = line_part(first, len(title), len(first.text), middle, first.right)
    return [[line_part(first, 0, len(title.rstrip()), first.left, middle)], [rest, *lines[1:]]]


def _column(frame: Frame, frames: list[Frame]) -> tuple[float, float]:
    """The left and right edges of the frames that share this one's margin, short of any frame beside it."""
    box = frame.box
    beside = [
        other.box.left
        for other in frames
        if other.box.left > box.right and other.box.top < box.bottom and other.box.bottom > box.top
    ]
    wall = min(beside, default=float("inf"))
    column = [
        other.box
        for other in frames
        if abs(other.box.left - box.left) < _SAME_COLUMN_EMS * frame.size
        and not other.label
        and other.box.right < wall
    ]
    return min(other.left for other in (box, *column)), max(other.right for other in (box, *column))


def _is_footnote(line: Line, page: Page, body: Body) -> bool:
    mark = line.runs[0]
    low = line.baseline > page.box.top + _FOOTNOTE_ZONE_TOP_SHARE * page.box.height
    return (
        low
        and line.size < _MAX_FOOTNOTE_SIZE_RATIO * body.size
        and mark.raised
        and mark.text.strip().isdecimal()
        and len(line.runs) > 1
    )


def _interrupted(before: list[Paragraph], paragraph: Paragraph, body: Body) -> int | None:
    """The paragraph that this one carries on, maybe from before a picture, a box or a footnote."""
    line = paragraph.lines[0]
    if typed_bullet(line.text) or (opening_number(line.text) and not line.text[0].isdecimal()):
        return None
    recent = range(len(before) - 1, max(-1, len(before) - 40), -1)
    ranks = [rank for rank in recent if before[rank].role in ("text", "table")][: _MAX_SKIPPED_PARAGRAPHS + 1]
    for skipped, rank in enumerate(ranks):
        earlier, last = before[rank], before[rank].lines[-1]
        if earlier.page.index < paragraph.page.index - 2:
            break
        moved = earlier.page is not paragraph.page or line.baseline < last.baseline or overlap(last, line) < 0
        same = earlier.role == "text" and alike(last.size, line.size)
        if same and (_resumes(earlier, line) if skipped else _carries_on(earlier, line, moved, body)):
            return rank
        if not line.text[0].islower() or (same and last.style == line.style and not moved):
            break
    return None


def _resumes(earlier: Paragraph, line: Line) -> bool:
    last = earlier.lines[-1]
    return (
        last.style == line.style
        and len(last.text) > _MIN_OPEN_LINE_CHARACTERS
        and _is_left_open(earlier, line)
    )


def _is_left_open(earlier: Paragraph, line: Line) -> bool:
    text = earlier.lines[-1].text
    return not is_closed(text) and (breaks_off(text) or earlier.room < word_width(line))


def _carries_on(earlier: Paragraph, line: Line, moved: bool, body: Body) -> bool:
    last = earlier.lines[-1]
    if len(earlier.lines) == 1 and is_callout(last.text) and not moved:
        return last.text.endswith((":", "!")) and not body.is_large(last.size)
    same_type = last.runs[-1].style == line.runs[0].style
    if starts_small(line.text):
        if last.text.endswith((".", "!", "?", "…")):
            return False
        titled = len(earlier.lines) == 1 and not same_type and look_of([last], body)
        return not titled and (moved or len(earlier.lines) > 1 or _is_left_open(earlier, line))
    if not same_type or is_closed(last.text) or has_leader(last.text):
        return False
    if breaks_off(last.text):
        return True
    return (
        moved
        and len(last.text) > _MIN_OPEN_LINE_CHARACTERS
        and not opening_number(line.text)
        and _is_left_open(earlier, line)
    )
