"""How a text stands out from the running text."""

import re

from arbitre_ingest.french.labels import in_capitals
from arbitre_ingest.french.letters import letter_count
from arbitre_ingest.french.markers import is_lone_marker
from arbitre_ingest.look import Look
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.page import Line, Run, main_style

_PARENTHESIS = re.compile(r"\([^()]*\) ?[.:]?")


def look_of(lines: list[Line], body: Body) -> Look | None:
    """The look that all the words have, if it is not that of the running text."""
    runs = [run for run in without_aside(lines)[0] if _has_words(run)]
    # A lone letter in another font is an icon, or an ornate initial.
    faces = {run.style.face for run in runs if len(run.text.strip()) > 1}
    runs = [run for run in runs if run.style.face in faces] or runs
    if not runs:
        return None
    style, usual = main_style(runs), body.style
    bold = all(run.style.bold for run in runs) and not usual.bold
    italic = all(run.style.italic for run in runs) and not usual.italic
    coloured = all(run.style.colour != usual.colour and not run.href for run in runs)
    capitals = not body.capitals and in_capitals("".join(run.text for run in runs))
    small_capitals = all(run.style.small_capitals for run in runs)
    underlined = all(run.underlined and not run.href for run in runs)
    large = body.is_large(min(run.style.size for run in runs)) and style not in body.running
    foreign = all(run.style.face != usual.face for run in runs)
    if not (large or bold or italic or coloured or underlined or capitals or small_capitals or foreign):
        return None
    size = max(run.style.size for run in runs) if large else min(style.size, body.size)
    face = style.face if style.face != usual.face else ""
    capitals = capitals and not small_capitals
    return Look(
        size / body.size, capitals, bold, coloured, underlined, not italic, face, small_capitals, large
    )


def without_aside(lines: list[Line]) -> tuple[list[Run], str]:
    """The runs of a title, and what follows it in a lesser type: a parenthesis, or the end of a long line."""
    runs = [run for line in lines for run in line.runs]
    first = next((run for run in runs if _has_words(run)), runs[0])
    for rank, run in enumerate(runs):
        lesser = run.style.size < 0.95 * first.style.size or (first.style.bold and not run.style.bold)
        if rank and lesser and not run.raised and run.text.startswith(("(", "–", "—")) and len(lines) == 1:
            aside = "".join(run.text for run in runs[rank:])
            if _PARENTHESIS.fullmatch(aside) or first.style.size > 1.3 * run.style.size:
                return runs[:rank], aside.strip()
    return runs, ""


def opens_with_lead_in(line: Line) -> bool:
    """It starts with a few words in bold, closed by a colon or a full stop."""
    lead = line.runs[0].text.rstrip()
    after = line.text[len(lead) :].lstrip()
    closed = lead.endswith(":") or after.startswith(":") or (lead.endswith(".") and bool(after))
    return line.runs[0].style.bold and lead[:1].isupper() and lead.count(" ") <= 6 and closed


def _has_words(run: Run) -> bool:
    letters = letter_count(run.text)
    return not run.raised and (letters > 4 or (letters > 0 and not is_lone_marker(run.text.strip())))
