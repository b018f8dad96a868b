"""Where one paragraph ends and the next begins, within a stack of lines."""

from collections.abc import Iterator
from itertools import pairwise

from arbitre_ingest.read.pdf import cues
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.emphasis import is_callout, look_of, opens_in_bold
from arbitre_ingest.read.pdf.page import Line, alike

_AROUND = 3


def split(lines: list[Line], column_edge: float, body: Body) -> Iterator[list[Line]]:
    usual = _usual_leading(lines, body)
    start = 0
    for rank in range(1, len(lines)):
        above, line = lines[rank - 1], lines[rank]
        spaced = (line.baseline - above.baseline) / line.size > usual + 0.22
        room = _edge(lines, rank - 1, column_edge) - above.right
        if _is_break(lines[start], above, line, spaced, room, body):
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
        if cues.starts_small(line.text) and not cues.NUMBER.match(line.text)
    )
    if wrapped:
        return wrapped[len(wrapped) // 2]
    return max(body.leading, 1.4) if lines[0].size > 1.1 * body.size else body.leading


def _edge(lines: list[Line], rank: int, column_edge: float) -> float:
    """Where lines wrap at this height: a picture may narrow the column."""
    near = lines[max(0, rank - _AROUND) : rank + _AROUND + 2]
    wrapped = [
        above.right
        for above, line in pairwise(near)
        if cues.starts_small(line.text)
        and not cues.NUMBER.match(line.text)
        and not cues.ends_sentence(above.text)
    ]
    return max(wrapped, default=column_edge)


def _is_break(first: Line, above: Line, line: Line, spaced: bool, room: float, body: Body) -> bool:
    ended = cues.ends_sentence(above.text)
    fits = room > word_width(line)
    shift = (line.left - above.left) / line.size
    listed = bool(cues.BULLET.match(first.text) or cues.NUMBER.match(first.text))
    if cues.LEADER.search(above.text[-40:]):
        return True
    if bullet := cues.BULLET.match(line.text):
        certain = bullet[0][0] not in f"-–—−*>o{cues.ICON}"
        if certain or ended or fits or spaced or listed or shift > 0.5:
            return True
    if cues.QUESTION_MARKER.match(line.text) or cues.ANSWER_MARKER.match(line.text):
        return True
    closed = ended or above.text.endswith(";")
    if cues.NUMBER.match(line.text):
        aligned = (
            listed and line.left < first.left + 0.6 * line.size and (shift < -0.5 or fits or first is above)
        )
        if closed or spaced or aligned or ((fits or shift > 0.5) and not cues.breaks_off(above.text)):
            return True
    if above is first and is_callout(above.text):
        return False
    if cues.starts_small(line.text):
        return (ended and spaced) or (room > 12 * line.size and not cues.breaks_off(above.text))
    if spaced or not alike(above.size, line.size):
        return True
    if cues.breaks_off(above.text):
        return False
    look, next_look = look_of([above], body), look_of([line], body)
    if look and look == next_look and above.size > 1.1 * body.size:
        return ended and not above.text.endswith(":")
    if look and look != next_look and look == look_of([first], body) and (ended or fits or above is first):
        return ended or fits or line.runs[0].style != above.runs[-1].style
    if ended and (opens_in_bold(line) or next_look) and line.runs[0].style != above.runs[-1].style:
        return (
            fits
            or cues.is_lead_in(line.runs[0].text)
            or above.text.endswith(":")
            or _stops_short(line, above)
        )
    if shift < -0.5 and above is not first and line.left < first.left + 0.5 * line.size and listed:
        return True
    if ended:
        return fits or (0.6 < shift < 4 and not (listed and above is first))
    if 0.6 < shift < 4 and above is first:
        return False
    hanging = shift < -0.5 and above is not first and abs(line.left - first.left) < 0.3 * line.size
    return hanging or room > word_width(line) + 2 * line.size


def _stops_short(line: Line, above: Line) -> bool:
    return line.right < above.right - 5 * line.size
