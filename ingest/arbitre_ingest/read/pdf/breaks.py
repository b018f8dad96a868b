"""Where one paragraph ends and the next begins, within a stack of lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from arbitre_ingest.french.labels import has_leader, is_callout
from arbitre_ingest.french.markers import opening_number, typed_answer, typed_bullet, typed_question
from arbitre_ingest.french.sentences import breaks_off, is_closed, opens_sentence, starts_small
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.emphasis import look_of, opens_with_lead_in
from arbitre_ingest.read.pdf.page import Line, alike
from arbitre_kb.model import ICON

_NEIGHBOUR_LINES = 3
_QUANTITY = re.compile(r"\d+ ?x? [^\W\d]")
_ITEM_END = re.compile(r";$|[;,] (?:et|ou|and|or),?$")
_COMPARISON = re.compile(r" [=<>≤≥] ")
_MAX_COMPONENT_CHARACTERS = 45
_MIN_INDENT_EMS = 0.6
_MAX_INDENT_EMS = 4
_MIN_OUTDENT_EMS = 0.5
_MIN_EXTRA_LEADING_EMS = 0.22
_MIN_TITLE_LEADING_EMS = 1.4
_MIN_NARROWED_LINE_CHARACTERS = 25
_SHORT_LINE_ROOM_EMS = 12


@dataclass(frozen=True, slots=True)
class _Step:
    """From the line `above` to `line`, in a paragraph that began with `first`."""

    first: Line
    above: Line
    line: Line
    spaced: bool
    room: float
    """What `above` leaves free."""

    @property
    def ended(self) -> bool:
        return is_closed(self.above.text)

    @property
    def fits(self) -> bool:
        return self.room > word_width(self.line)

    @property
    def indented(self) -> bool:
        return _MIN_INDENT_EMS < (self.line.left - self.above.left) / self.line.size < _MAX_INDENT_EMS

    @property
    def outdented(self) -> bool:
        return self.line.left < self.above.left - _MIN_OUTDENT_EMS * self.line.size

    @property
    def listed(self) -> bool:
        return bool(typed_bullet(self.first.text) or opening_number(self.first.text))


def split(lines: list[Line], column_edge: float, body: Body) -> Iterator[list[Line]]:
    usual = _usual_leading(lines, body)
    start = 0
    for rank in range(1, len(lines)):
        above, line = lines[rank - 1], lines[rank]
        spaced = (line.baseline - above.baseline) / line.size > usual + _MIN_EXTRA_LEADING_EMS
        room = _edge(lines, rank - 1, column_edge) - above.right
        if _is_break(_Step(lines[start], above, line, spaced, room), body):
            yield lines[start:rank]
            start = rank
    yield lines[start:]


def word_width(line: Line) -> float:
    """The room that a line's first word would have needed on the line above."""
    words = line.text.split(" ", 3)
    # French sets a space before some punctuation and after an opening quote, but never breaks there.
    tied = len(words) > 1 and (len(words[0]) <= 2 or not words[1][:1].isalnum())
    letters = len(words[0]) + (len(words[1]) + 1 if tied else 0)
    return (letters + 1) * (line.right - line.left) / len(line.text) + 0.7 * line.size


def _usual_leading(lines: list[Line], body: Body) -> float:
    wrapped = sorted(
        (line.baseline - above.baseline) / line.size
        for above, line in pairwise(lines)
        if starts_small(line.text) and not opening_number(line.text)
    )
    if wrapped:
        return wrapped[len(wrapped) // 2]
    return max(body.leading, _MIN_TITLE_LEADING_EMS) if body.is_large(lines[0].size) else body.leading


def _edge(lines: list[Line], rank: int, column_edge: float) -> float:
    """Where lines wrap at this height: a picture may narrow the column, above this line or below."""
    sides = (lines[max(0, rank - _NEIGHBOUR_LINES) : rank + 1], lines[rank + 1 : rank + _NEIGHBOUR_LINES + 2])
    edges = [
        max(wrapped)
        for side in sides
        if (wrapped := [above.right for above, line in pairwise(side) if _is_wrapped(above, line)])
    ]
    return min(edges, default=column_edge)


def _is_wrapped(above: Line, line: Line) -> bool:
    small = starts_small(line.text) and not opening_number(line.text)
    return small and not is_closed(above.text) and above.text.count(" ") > 1


def _is_break(step: _Step, body: Body) -> bool:
    first, above, line = step.first, step.above, step.line
    if has_leader(above.text) or _opens_item(step):
        return True
    if above is first and is_callout(above.text):
        return False
    if starts_small(line.text):
        return _breaks_before_small(step)
    if (
        step.spaced
        or not (alike(above.size, line.size) or above.runs[-1].style == line.style)
        or (step.ended and is_callout(line.text))
    ):
        return True
    if breaks_off(above.text):
        return False
    if (verdict := _by_look(step, body)) is not None:
        return verdict
    if _COMPARISON.search(above.text) and _COMPARISON.search(line.text) and not line.text[0].isalpha():
        return True
    if (
        _QUANTITY.match(first.text)
        and _QUANTITY.match(line.text)
        and len(above.text) < _MAX_COMPONENT_CHARACTERS
    ):
        return True
    return _by_shape(step)


def _opens_item(step: _Step) -> bool:
    """A dash or a number may also start a line by chance, in the middle of a sentence."""
    first, above, line = step.first, step.above, step.line
    if bullet := typed_bullet(line.text):
        certain = bullet[0] not in f"-–—−*>o+{ICON}"
        listed = first.text[0] == line.text[0]
        return certain or listed or step.ended or step.fits or step.spaced or step.indented
    if typed_question(line.text) or typed_answer(line.text):
        return True
    if not opening_number(line.text):
        return False
    if line.style.bold and above.style.bold and line.text[:3].isalpha() and not breaks_off(above.text):
        return True
    if step.ended or step.spaced or _ITEM_END.search(above.text[-8:]):
        return True
    if (
        step.listed
        and line.left < first.left + _MIN_INDENT_EMS * line.size
        and (step.outdented or above is first)
    ):
        return not breaks_off(above.text.removesuffix(","))
    return (step.fits or step.indented) and not breaks_off(above.text)


def _breaks_before_small(step: _Step) -> bool:
    above, line = step.above, step.line
    if step.ended and step.spaced:
        return True
    narrowed = len(above.text) > _MIN_NARROWED_LINE_CHARACTERS and not step.ended
    return step.room > _SHORT_LINE_ROOM_EMS * line.size and not (
        narrowed or line.text[0] == "(" or breaks_off(above.text)
    )


def _by_look(step: _Step, body: Body) -> bool | None:
    above, line = step.above, step.line
    look, next_look = look_of([above], body), look_of([line], body)
    end, start = above.runs[-1], line.runs[0]
    changed = (end.style, end.underlined) != (start.style, start.underlined)
    if look and look == next_look and look.large:
        return step.ended and not above.text.endswith(":")
    if changed and opens_with_lead_in(line):
        return True
    heads = look and look != next_look and look == look_of([step.first], body)
    return True if heads and changed and (step.ended or step.fits or above is step.first) else None


def _by_shape(step: _Step) -> bool:
    first, above, line = step.first, step.above, step.line
    back = step.outdented and above is not first and line.left < first.left + 0.5 * line.size
    if back and step.listed:
        return True
    if step.ended:
        return step.fits or (step.indented and not (step.listed and above is first))
    if step.indented and above is first and above.text.count(" ") > 1:
        return step.room > 8 * line.size and not step.listed and opens_sentence(line.text)
    if len(above.text) > _MAX_COMPONENT_CHARACTERS and ". " in above.text and not opens_sentence(line.text):
        return False
    return (back and line.left > first.left - 0.3 * line.size) or step.room > word_width(line) + 2 * line.size
