"""The glyphs of icon fonts: some are icons, and some mere bullets."""

import re
from collections import Counter
from dataclasses import replace

from arbitre_ingest.read.pdf.page import Line, Run, with_changes
from arbitre_kb.model import ICON

_BULLET_FACE = re.compile(r"(?i)symbol|dings|dingbat")
_LONE_ICON = re.compile(rf"{ICON}[ ,.;:)]*")
_MAX_LONE_ICONS = 100


def with_glyph_icons_settled(lines: list[Line]) -> list[Line]:
    return _without_bullet_pictures(_rejoined(lines))


def _rejoined(lines: list[Line]) -> list[Line]:
    """An icon may be drawn long after its line, and at another size."""
    changed: dict[Line, Line | None] = {}
    for icon in [line for line in lines if _LONE_ICON.fullmatch(line.text)][:_MAX_LONE_ICONS]:
        for line in lines:
            is_level = abs(line.baseline - icon.baseline) < line.size / 2
            if is_level and -0.3 < (icon.left - line.right) / line.size < 0.8 and line not in changed:
                runs = (
                    *line.runs,
                    Run(" ", line.style),
                    *(run._replace(style=line.style) for run in icon.runs),
                )
                changed |= {
                    icon: None,
                    line: replace(line, runs=runs, text=f"{line.text} {icon.text}", right=icon.right),
                }
                break
    return with_changes(lines, changed)


def _without_bullet_pictures(lines: list[Line]) -> list[Line]:
    """A glyph that only ever opens lines is a bullet, if it is repeated or from a word processor's font."""
    openers = Counter(icon.key for line in lines if (icon := line.runs[0].icon))
    in_sentences = {run.icon.key for line in lines for run in line.runs[1:] if run.icon}
    faces = {run.style.face for line in lines for run in line.runs[1:] if run.icon}

    def settled(line: Line) -> Line:
        first, *rest = line.runs
        if not first.icon or first.icon.key in in_sentences:
            return line
        is_stock = _BULLET_FACE.search(first.style.face) and first.style.face not in faces
        is_bullet = openers[first.icon.key] > 1 or is_stock
        return replace(line, runs=(first._replace(icon=None), *rest)) if is_bullet else line

    return list(map(settled, lines))
