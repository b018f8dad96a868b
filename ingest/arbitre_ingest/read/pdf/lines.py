"""From words to lines of text."""

import unicodedata
from itertools import pairwise

from arbitre_ingest.read.pdf.capitals import SmallCapitals, with_drop_capitals, with_step_numbers
from arbitre_ingest.read.pdf.drawings import Drawings
from arbitre_ingest.read.pdf.page import Line, Run, Word, main_style, turn
from arbitre_ingest.read.pdf.stretches import Stretch, is_spaced_out, whole_stretches

_MAX_TILT_DEGREES = 20


def page_lines(words: list[Word], drawings: Drawings, angle: int) -> list[Line]:
    """The lines in the order of the file, placed as on a page whose main text is upright."""
    stretches = whole_stretches(words, drawings, angle)
    small_capitals = SmallCapitals([stretch.words for stretch in stretches])
    lines = [_line(stretch, small_capitals.respelt(stretch.words), angle) for stretch in stretches]
    return with_step_numbers(with_drop_capitals(lines))


def _line(stretch: Stretch, words: list[Word], angle: int) -> Line:
    runs = _runs(_unspaced(words), stretch)
    tilt = words[0].angle
    left, baseline = stretch.left, stretch.baseline
    if tilt != angle:
        left, baseline = turn(*turn(left, baseline, tilt), angle)
    sideways = _MAX_TILT_DEGREES < (tilt - angle) % 360 < 360 - _MAX_TILT_DEGREES
    width = stretch.size if sideways else max(stretch.right - stretch.left, 0.1)
    text = "".join(run.text for run in runs)
    return Line(runs, text, main_style(runs), left, left + width, baseline, stretch.order, sideways)


def _unspaced(words: list[Word]) -> list[Word]:
    """Close up a title whose letters are set apart."""
    if not is_spaced_out(words):
        return words
    gaps = [word.left - last.right for last, word in pairwise(words)]
    widest = sorted(gaps)[len(gaps) // 2] + 0.15 * words[0].style.size
    return [
        words[0],
        *(word._replace(spaced=gap > widest) for word, gap in zip(words[1:], gaps, strict=True)),
    ]


def _runs(words: list[Word], stretch: Stretch) -> tuple[Run, ...]:
    groups: list[tuple[Run, list[str]]] = []
    for word in words:
        raised = (
            word.style.size < 0.9 * stretch.size and word.baseline < stretch.baseline - 0.2 * stretch.size
        )
        look = Run("", word.style, word.href, word.struck, raised, word.underlined, word.icon)
        if word.spaced and groups:
            groups[-1][1].append(" ")
        if not groups or groups[-1][0] != look:
            groups.append((look, []))
        groups[-1][1].append(word.text)
    return tuple(look._replace(text=unicodedata.normalize("NFC", "".join(parts))) for look, parts in groups)
