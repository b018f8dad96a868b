"""Paragraphs that look like headings and are something else: questions, and the titles of boxes."""

from collections import Counter
from itertools import pairwise, takewhile

from arbitre_ingest.french.markers import typed_question
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.emphasis import look_of
from arbitre_ingest.read.pdf.page import around
from arbitre_ingest.read.pdf.paragraphs import Paragraph

_LONGEST_QUESTION = 600


def find_questions(paragraphs: list[Paragraph], levels: dict[Paragraph, int], body: Body) -> set[Paragraph]:
    """Those marked « Q : », and those that stand out as others do. A lone one among headings is a heading."""
    texts = [paragraph for paragraph in paragraphs if paragraph.role == "text"]
    asking = {
        paragraph: look
        for paragraph in texts
        if paragraph.lines[-1].text.endswith("?") and len(paragraph.text) <= _LONGEST_QUESTION
        if (look := look_of(paragraph.lines, body))
    }
    alike, ranks = Counter(asking.values()), Counter(levels.values())
    found = {paragraph for paragraph in texts if typed_question(paragraph.lines[0].text)}
    for paragraph, look in asking.items():
        headings = ranks[levels[paragraph]] if paragraph in levels and body.is_below(look.size) else 0
        if alike[look] >= max(2, headings / 2):
            found.add(paragraph)
    return found


def box_titles(
    paragraphs: list[Paragraph], levels: dict[Paragraph, int], body: Body
) -> dict[Paragraph, Paragraph]:
    """A box's first paragraph, and its title. As a heading, that would also take the text after the box."""
    titles = {}
    for rank, (heading, first) in enumerate(pairwise(paragraphs)):
        if (
            heading not in levels
            or first in levels
            or first.role != "text"
            or heading.size > 1.25 * body.size
        ):
            continue
        style = first.lines[-1].style
        foreign = style.face != body.style.face and heading.lines[0].style.face == style.face
        beside = heading.page is first.page and abs(first.lines[0].baseline - heading.lines[0].baseline) < 1
        section = list(takewhile(lambda paragraph: paragraph not in levels, paragraphs[rank + 2 : rank + 12]))
        modest = heading.size <= body.size
        set_apart = foreign or (modest and style.size < 0.93 * body.size)
        resumed = any(other.role == "text" and other.lines[0].style == body.style for other in section)
        if (set_apart and resumed) or (modest and (beside or _is_boxed(heading, first, section))):
            titles[first] = heading
    return titles


def _is_boxed(title: Paragraph, first: Paragraph, rest: list[Paragraph]) -> bool:
    """A panel holds the title and its text, and more text follows under it."""
    held = around(line.box for line in (*title.lines, *first.lines))
    return any(
        -1 < held.top - panel.top < 2 * title.size
        and panel.left - 1 < held.left
        and held.right < panel.right + 1
        and held.bottom < panel.bottom + 1
        and panel.height < title.page.box.height / 3
        and (other.page is not title.page or other.lines[0].baseline > panel.bottom)
        for panel in title.page.panels
        for other in rest
        if other.role == "text"
    )
