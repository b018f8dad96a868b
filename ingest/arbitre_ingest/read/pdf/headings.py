"""Which paragraphs are headings, and how they rank."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from arbitre_ingest.french.labels import DIVISION, LEADER, WEB_ADDRESS, is_callout
from arbitre_ingest.french.markers import opening_number, typed_answer, typed_bullet, typed_question
from arbitre_ingest.french.sentences import breaks_off, is_closed, starts_small
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.document import Bookmark
from arbitre_ingest.read.pdf.emphasis import Look, look_of
from arbitre_ingest.read.pdf.page import alike
from arbitre_ingest.read.pdf.paragraphs import Paragraph
from arbitre_ingest.read.pdf.scans import SCANNED_FACE
from arbitre_kb.folding import plain

_LONGEST = 140
_MOST_LINES = 3
_FEWEST_PEERS = 3
_DOTTED_NUMBER = re.compile(r"\d+((?:\.\d+)*)")
_QUANTITY = re.compile(r"\d+ [a-zà-ÿ]")
_TYPEWRITER = re.compile(r"Mono|Courier|CMTT|SFTT|Consolas")
_PAGE_REFERENCE = re.compile(r"(?i)(?:pages?|pp?\.) ?\d+")


@dataclass(frozen=True, slots=True)
class _Heading:
    paragraph: Paragraph
    look: Look
    depth: int
    """Among the headings of one look: from the bookmarks, else from its number."""
    stated: bool
    """A bookmark or a number such as 4.2 gives its depth, which then counts more than its look."""


def heading_levels(
    paragraphs: list[Paragraph], bookmarks: list[Bookmark], body: Body
) -> dict[Paragraph, int]:
    depths = {(bookmark.page, _bare(bookmark.title)): bookmark.depth for bookmark in bookmarks}
    flow = [paragraph for paragraph in paragraphs if paragraph.role in ("text", "table")]
    certain: dict[Paragraph, _Heading] = {}
    doubtful: dict[Paragraph, _Heading] = {}
    for before, paragraph, after in zip([None, *flow], flow, [*flow[1:], None], strict=False):
        if paragraph.table or len(paragraph.lines) > _MOST_LINES or len(text := paragraph.text) > _LONGEST:
            continue
        look = look_of(paragraph.lines, body)
        depth = depths.get((paragraph.page.index, _bare(text))) if depths else None
        rank = depth or _number_depth(text)
        heading = _Heading(paragraph, look or _plain_look(paragraph, body), rank, depth == 0 or rank > 0)
        if look and after:
            is_heading = _is_heading(paragraph, look, before, after, body)
        else:
            is_heading = bool(after and _is_scanned_heading(paragraph, before, after))
        if is_heading or depth is not None:
            certain[paragraph] = heading
        elif look and after and _stands_as_heading(paragraph, look, before, after, body):
            doubtful[paragraph] = heading
    uses = Counter(heading.look for heading in certain.values())
    vouched = {p: heading for p, heading in doubtful.items() if uses[heading.look] >= _FEWEST_PEERS}
    found = certain | vouched
    return _under_page_references(_with_appendices(_levels([found[p] for p in flow if p in found], body)))


def _bare(title: str) -> str:
    return plain(DIVISION.sub("", title, 1)).lstrip("0123456789 ") or title


def _number_depth(text: str) -> int:
    if number := _DOTTED_NUMBER.match(text):
        return number[1].count(".")
    return 0


def _is_heading(
    paragraph: Paragraph, look: Look, before: Paragraph | None, after: Paragraph, body: Body
) -> bool:
    text = paragraph.text
    number = opening_number(text)
    wording = text[len(number) :].lstrip()
    words = sum(any(map(str.isalpha, word)) for word in wording.split())
    if not _may_be_title(text, wording) or look.size < 0.93 * min(after.size, body.size):
        return False
    if body.is_below(look.size):
        sentence = text.endswith(".") and words > 7
        if before is None and words > 4 and not (look.upright or look.bold):
            return False
        return words <= 16 and not sentence and not _is_running_text(after, look, body)
    if starts_small(wording) or _QUANTITY.match(wording) or typed_bullet(text) or is_callout(text):
        return False
    if _TYPEWRITER.search(look.face) and look.face != body.style.face:
        return False
    curt = words <= (8 if number else 4) and (look.capitals or look.bold) and _is_apart(paragraph, before)
    if len(paragraph.lines) > 2 or (text.endswith((".", "!", "»")) and not curt):
        return False
    if _is_one_of_a_list(paragraph, look, before, after, body):
        return False
    if look.bold or look.capitals or paragraph.lines[0].style.small_capitals:
        return words <= (7 if text.endswith(":") else 14 if after.table else 10)
    subtitle = before is not None and body.is_below(before.size) and not text.endswith(":")
    if words > 8 or ":" in text[:-1] or subtitle:
        return False
    return _is_apart(paragraph, before) and not _is_caption(paragraph, after)


def _stands_as_heading(
    paragraph: Paragraph, look: Look, before: Paragraph | None, after: Paragraph, body: Body
) -> bool:
    """It is too long, or starts with a small letter. It is a heading only if others have its look."""
    text = paragraph.text
    if text.endswith((".", "!", ":")) or is_callout(text.partition(":")[0]) or not _may_be_title(text, text):
        return False
    opens = bool(opening_number(text)) or text[0].isupper()
    prominent = look.bold or look.capitals or body.is_below(look.size)
    return opens and prominent and _is_apart(paragraph, before) and look != look_of(after.lines[:2], body)


def _is_scanned_heading(paragraph: Paragraph, before: Paragraph | None, after: Paragraph) -> bool:
    """OCR keeps no bold, so a short line between a gap and prose is all that is left of a heading."""
    text = paragraph.text
    number = opening_number(text)
    wording = text[len(number) :].lstrip()
    if not paragraph.page.scanned or len(paragraph.lines) > 1 or not _may_be_title(text, wording):
        return False
    if not wording[0].isupper() or wording.count(" ") > 7 or is_callout(text) or breaks_off(text):
        return False
    first = after.lines[0].text
    opens = first[0].isupper() and (len(after.lines) > 1 or not is_closed(first.rstrip(" :")))
    if not number and after.text.count(" ") < 2:
        return False
    unpunctuated = bool(number) or not text.endswith((".", "!"))
    return opens and unpunctuated and ":" not in text[:-1] and _is_apart(paragraph, before)


def _plain_look(paragraph: Paragraph, body: Body) -> Look:
    return Look(paragraph.size, False, False, False, False, True, body.style.face)


def _may_be_title(text: str, wording: str) -> bool:
    if sum(map(str.isalpha, wording)) < 2 or WEB_ADDRESS.search(text) or LEADER.search(text):
        return False
    if typed_question(text) or (typed_answer(text) and text == wording):
        return False
    flag, _, rest = text.partition(":")
    if is_callout(flag) and rest.count(" ") > 4:
        return False
    quotation = text.startswith(("«", "“")) and text.count(" ") > 4
    return not (quotation or text.startswith(("(", "©")) or text.endswith((",", ";", "…", "...")))


def _is_one_of_a_list(
    paragraph: Paragraph, look: Look, before: Paragraph | None, after: Paragraph, body: Body
) -> bool:
    """The line before or after it has the same look."""
    alone = len(after.text) >= 60 and _is_apart(after, paragraph) and _is_apart(paragraph, before)
    if not alone and not after.table and look == look_of(after.lines[:2], body):
        return True
    if before is None or before.table:
        return False
    return look == look_of(before.lines[-1:], body) and not _is_apart(paragraph, before)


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
    stated = {(families[heading.look], heading.depth) for heading in headings if heading.stated}
    by_depth = iter(sorted((rank for rank in ranks if rank in stated), key=lambda rank: rank[1]))
    levels = {next(by_depth) if rank in stated else rank: level for level, rank in enumerate(ranks, 1)}
    return {heading.paragraph: levels[families[heading.look], heading.depth] for heading in headings}


def _families(uses: Counter[Look], body: Body) -> dict[Look, Look]:
    """Each look, and the commoner one that it varies: a title shrunk to fit, or an acronym among titles."""
    families: dict[Look, Look] = {}
    heads: list[Look] = []
    for look, count in uses.most_common():
        rare = count == 1 and body.is_below(look.size)
        for head in heads[:30]:
            same_type = (look.bold, look.upright, look.face) == (head.bold, head.upright, head.face)
            shrunk = rare and look.face != body.style.face and 0.86 * head.size < look.size < head.size
            cased = look.capitals == head.capitals or (rare and uses[head] > 2)
            tolerance = 0.2 if look.face == SCANNED_FACE else 0.035
            if same_type and cased and (alike(look.size, head.size, tolerance) or shrunk):
                families[look] = head
                break
        else:
            families[look] = look
            heads.append(look)
    return families


def _with_appendices(levels: dict[Paragraph, int]) -> dict[Paragraph, int]:
    """A lone centred title that opens a page starts a new part, however small it is."""
    centred = [heading for heading in levels if heading.is_centred]
    if len(centred) > len(levels) / 5:
        return levels
    top = min(levels.values(), default=1)
    return levels | {
        heading: top
        for heading in centred
        if all(line.baseline >= heading.lines[0].baseline for line in heading.page.lines)
    }


def _under_page_references(levels: dict[Paragraph, int]) -> dict[Paragraph, int]:
    """An erratum headed by a page reference may quote that page's headings, in any size: they go under it."""
    headings = list(levels)
    entries = [rank for rank, heading in enumerate(headings) if _PAGE_REFERENCE.match(heading.text)]
    if len(entries) < 3:
        return levels
    level = Counter(levels[headings[rank]] for rank in entries).most_common(1)[0][0]
    opening = {after for entry, after in pairwise(headings) if _opens_entry(after, entry)}
    quoted_levels = {levels[heading] for heading in opening}
    nested = dict(levels)
    for rank in range(entries[0], len(headings)):
        heading = headings[rank]
        if _PAGE_REFERENCE.match(heading.text):
            nested[heading] = level
        elif levels[heading] > level:
            nested[heading] = levels[heading] + 1
        elif heading in opening or (levels[heading] in quoted_levels and rank < entries[-1]):
            nested[heading] = level + 1
    return nested


def _opens_entry(heading: Paragraph, entry: Paragraph) -> bool:
    return heading.lines[0].order == entry.lines[-1].order + 1 and bool(_PAGE_REFERENCE.match(entry.text))
