"""Which paragraphs are headings, and how they rank."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from arbitre_ingest.read.pdf import cues
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.document import Bookmark
from arbitre_ingest.read.pdf.emphasis import Look, is_callout, look_of
from arbitre_ingest.read.pdf.page import alike
from arbitre_ingest.read.pdf.paragraphs import Paragraph
from arbitre_kb.folding import plain

_LONGEST = 140
_MOST_LINES = 3
_DOTTED_NUMBER = re.compile(r"\d+((?:\.\d+)*)")
_PAGE_REFERENCE = re.compile(r"(?i)(?:pages?|pp?\.) ?\d+")


@dataclass(frozen=True, slots=True)
class _Heading:
    paragraph: Paragraph
    look: Look
    depth: int
    """Among the headings of one look: from the bookmarks, else from its number."""


def heading_levels(
    paragraphs: list[Paragraph], bookmarks: list[Bookmark], body: Body
) -> dict[Paragraph, int]:
    depths = {(bookmark.page, _bare(bookmark.title)): bookmark.depth for bookmark in bookmarks}
    flow = [paragraph for paragraph in paragraphs if paragraph.role in ("text", "table")]
    headings = []
    for rank, paragraph in enumerate(flow):
        if paragraph.table or len(paragraph.lines) > _MOST_LINES or len(text := paragraph.text) > _LONGEST:
            continue
        look = look_of(paragraph.lines, body)
        depth = depths.get((paragraph.page.index, _bare(text))) if depths else None
        before, after = flow[rank - 1] if rank else None, flow[rank + 1] if rank + 1 < len(flow) else None
        if depth is not None or (look and after and _is_heading(paragraph, look, before, after, body)):
            look = look or Look(paragraph.size, False, False, False, True, body.style.face)
            headings.append(_Heading(paragraph, look, _number_depth(text) if depth is None else depth))
    return _under_page_references(_levels(headings, body))


def _bare(title: str) -> str:
    return plain(title).lstrip("0123456789 ") or title


def _number_depth(text: str) -> int:
    if number := _DOTTED_NUMBER.match(text):
        return number[1].count(".")
    return 0


def _is_heading(
    paragraph: Paragraph, look: Look, before: Paragraph | None, after: Paragraph, body: Body
) -> bool:
    text = paragraph.text
    number = cues.NUMBER.match(text)
    wording = text[number.end() :] if number else text
    words = sum(any(map(str.isalnum, word)) for word in wording.split())
    if sum(map(str.isalpha, wording)) < 2 or cues.ADDRESS.search(text) or cues.LEADER.search(text):
        return False
    if cues.QUESTION_MARKER.match(text) or cues.ANSWER_MARKER.match(text) or text.startswith(("(", "©")):
        return False
    if text.endswith((",", ";", "…", "...")) or look.size < 0.93 * min(after.size, body.size):
        return False
    if look.size > 1.1 * body.size and not (
        after.size > 1.1 * body.size and _is_running_text(after, look, body)
    ):
        return words <= (7 if text.endswith(".") else 16) and not text.startswith(("«", "“"))
    if cues.starts_small(wording) or cues.BULLET.match(text) or is_callout(text) or len(paragraph.lines) > 2:
        return False
    if text.endswith((".", "!", "»")) and not (look.capitals and words <= 4):
        return False
    if look == look_of(after.lines[:2], body) and not after.table:
        return False
    if (
        before
        and not before.table
        and look == look_of(before.lines[-1:], body)
        and not _is_apart(paragraph, before)
    ):
        return False
    if look.bold or look.capitals or paragraph.lines[0].style.small_capitals:
        return words <= (7 if text.endswith(":") else 10) and ":" not in wording[:-1].partition(" ")[0]
    return (
        words <= 8
        and ":" not in text[:-1]
        and _is_apart(paragraph, before)
        and not _is_caption(paragraph, after)
    )


def _is_running_text(paragraph: Paragraph, look: Look, body: Body) -> bool:
    """An introduction set large is followed by more of the same."""
    return len(paragraph.text) > _LONGEST and look == look_of(paragraph.lines[:2], body)


def _is_apart(paragraph: Paragraph, before: Paragraph | None) -> bool:
    if before is None or before.page is not paragraph.page:
        return True
    return not 0 < paragraph.lines[0].baseline - before.lines[-1].baseline < 1.55 * paragraph.size


def _is_caption(paragraph: Paragraph, after: Paragraph) -> bool:
    """It is far from what follows, or what follows is a title in its own right."""
    gap = after.lines[0].baseline - paragraph.lines[-1].baseline
    return gap > 2.8 * paragraph.size or after.size > 1.1 * paragraph.size


def _levels(headings: list[_Heading], body: Body) -> dict[Paragraph, int]:
    families = _families(Counter(heading.look for heading in headings), body)
    depths: dict[Look, set[int]] = defaultdict(set)
    for heading in headings:
        depths[families[heading.look]].add(heading.depth)
    ranks = [(look, depth) for look in sorted(depths, reverse=True) for depth in sorted(depths[look])]
    levels = {rank: level for level, rank in enumerate(ranks, 1)}
    return {heading.paragraph: levels[families[heading.look], heading.depth] for heading in headings}


def _families(uses: Counter[Look], body: Body) -> dict[Look, Look]:
    """Each look, and the commoner one that it varies: a title shrunk to fit, or an acronym among titles."""
    families: dict[Look, Look] = {}
    heads: list[Look] = []
    for look, count in uses.most_common():
        rare = count == 1 and look.size > 1.1 * body.size
        for head in heads[:30]:
            same_type = (look.bold, look.upright, look.face) == (head.bold, head.upright, head.face)
            shrunk = rare and look.face != body.style.face and 0.86 * head.size < look.size < head.size
            cased = look.capitals == head.capitals or (rare and uses[head] > 2)
            if same_type and cased and (alike(look.size, head.size, 0.035) or shrunk):
                families[look] = head
                break
        else:
            families[look] = look
            heads.append(look)
    return families


def _under_page_references(levels: dict[Paragraph, int]) -> dict[Paragraph, int]:
    """An erratum headed by a page reference may quote that page's headings, in any size: they go under it."""
    headings = list(levels)
    entries = [rank for rank, heading in enumerate(headings) if _PAGE_REFERENCE.match(heading.text)]
    if len(entries) < 3:
        return levels
    level = Counter(levels[headings[rank]] for rank in entries).most_common(1)[0][0]
    nested = dict(levels)
    for rank in range(entries[0], len(headings)):
        heading = headings[rank]
        if _PAGE_REFERENCE.match(heading.text):
            nested[heading] = level
        elif levels[heading] > level:
            nested[heading] = levels[heading] + 1
        elif _is_quoted(heading, headings[rank - 1], levels[heading] == level and rank < entries[-1]):
            nested[heading] = level + 1
    return nested


def _is_quoted(heading: Paragraph, before: Paragraph, among_entries: bool) -> bool:
    adjacent = heading.lines[0].order == before.lines[-1].order + 1
    return among_entries or (adjacent and bool(_PAGE_REFERENCE.match(before.text)))
