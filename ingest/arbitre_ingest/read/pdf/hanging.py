"""Lines that belong at the start of another: a number in the margin, or the tab of an « Exemple » box."""

from dataclasses import replace
from itertools import islice

from arbitre_ingest.french.labels import is_callout
from arbitre_ingest.french.letters import letter_count
from arbitre_ingest.french.markers import is_lone_marker
from arbitre_ingest.read.pdf.page import Line, Run

_MAX_MARKER_GAP_EMS = 7
_MAX_TAB_GAP_EMS = 2.5
_MAX_HANGING_LINES = 300
# Far from any text, these are a table's cells.
_SIGNS = frozenset("+-–—−*>o→⇒")


def with_hanging_lines(lines: list[Line]) -> list[Line]:
    hanging = (
        line
        for line in lines
        if (is_lone_marker(line.text) and line.text not in _SIGNS) or is_callout(line.text)
    )
    # From the right, as in « 6.2  a.  Text ».
    for start in sorted(islice(hanging, _MAX_HANGING_LINES), key=lambda line: -line.left):
        if start in lines and (text := _opened_by(start, lines)):
            lines = [_joined(start, text) if line is text else line for line in lines if line is not start]
    return lines


def _opened_by(start: Line, lines: list[Line]) -> Line | None:
    """The words beside it, unless they are the second cell of a longer row."""
    is_tab = is_callout(start.text)
    reach = (0.8 if is_tab else 0.3) * start.size
    row = [line for line in lines if abs(line.baseline - start.baseline) < reach and not line.sideways]
    text = min((line for line in row if line.left >= start.right), key=lambda line: line.left, default=None)
    if not text or start.sideways or letter_count(text.text) < 3:
        return None
    if text.left - start.right > (_MAX_TAB_GAP_EMS if is_tab else _MAX_MARKER_GAP_EMS) * text.size:
        return None
    in_table = any(
        line.order in (start.order - 1, text.order + 1) for line in row if line not in (start, text)
    )
    is_word = is_tab and text.text.count(" ") < 2
    return None if in_table or is_word else text


def _joined(start: Line, text: Line) -> Line:
    if is_callout(start.text):
        words = start.text if start.text.endswith((":", "!")) else f"{start.text} :"
        opening, left = Run(f"{words} ", text.runs[0].style), text.left
    else:
        opening, left = Run(f"{start.text} ", start.style), start.left
    return replace(text, runs=(opening, *text.runs), text=opening.text + text.text, left=left)
