"""From the formatted paragraphs of a page or of an office file to a reading."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from arbitre_ingest.blocks import Block, Reading, with_figures_anchored
from arbitre_ingest.read.styled.contents import without_contents
from arbitre_ingest.read.styled.headings import with_headings
from arbitre_ingest.read.styled.runs import Styled

_EDITION = re.compile(r"\b(?:(?:version|[ée]dition|r[ée]vision) |v\.? ?)(\d+(?:\.\d+)*[a-z]?)\b", re.I)
_SUBTITLE = re.compile(r"\d{4}|\b(?:version|[ée]dition|r[èe]gles?|rules|livret|traduction|par|by)\b", re.I)
_COVER_BLOCKS = 5
_LONGEST_COVER_LINE = 150


def laid_out(found: list[Styled], properties: dict[str, str]) -> Reading:
    """A title that the document prints wins over the one in its `properties`, which templates leave stale."""
    texts = [styled for styled in found if styled.block.kind != "figure"]
    anchored = with_figures_anchored(styled.block for styled in found)
    found = [replace(styled, block=block) for styled, block in zip(texts, anchored, strict=False)]
    found = _with_title_style_as_headings(found)
    found = with_headings(without_contents(found))
    title, blocks = _with_title_apart(found)
    printed = {"title": title} if title else {}
    edition = _edition([styled.block for styled in found[:_COVER_BLOCKS]])
    return Reading(list(_with_notes_last(blocks)), edition | properties | printed)


def _with_title_style_as_headings(found: list[Styled]) -> list[Styled]:
    """Some people head every chapter with the Title style."""
    if not any(styled.role == "title" for styled in found[_COVER_BLOCKS:]):
        return found
    if sum(styled.role == "title" for styled in found) < 2:
        return found

    def ranked(styled: Styled) -> Styled:
        block = styled.block
        if styled.role == "title":
            return Styled(replace(block, kind="heading", level=1), styled.look)
        if block.kind == "heading":
            return replace(styled, block=replace(block, level=block.level + 1))
        return styled

    return list(map(ranked, found))


def _with_title_apart(found: list[Styled]) -> tuple[str, list[Block]]:
    """The title heads no section, unless text stands right below it. Nor does a subtitle."""
    blocks = [styled.block for styled in found]
    cover = _cover(found)
    styled_title = [index for index, styled in enumerate(found) if styled.role == "title"][:1]
    place = next(iter(styled_title or cover), None)
    if place is None or len(blocks) == 1 or len(blocks[place].text) > _LONGEST_COVER_LINE:
        return "", blocks
    title = blocks[place].text
    below = found[place + 1 : place + 2]
    if not styled_title and all(s.block.kind != "heading" and s.role == "body" for s in below):
        return title, blocks
    for index in cover[1:]:
        markup = blocks[index].markup.without("bold")
        blocks[index] = replace(blocks[index], kind="paragraph", level=0, markup=markup)
    del blocks[place]
    return title, blocks


def _cover(found: list[Styled]) -> list[int]:
    """The first headings, alone of their rank and above all the others, name the document."""
    levels = Counter(styled.block.level for styled in found if styled.block.kind == "heading")
    places: list[int] = []
    for index, styled in enumerate(found[:_COVER_BLOCKS]):
        block = styled.block
        if styled.role != "body" and block.kind == "paragraph":
            continue
        if block.kind != "heading" or block.number or block.text[0].isdigit() or levels.pop(block.level) > 1:
            break
        if not levels:
            return places or [index] * (index == 0 and block.level == 1)
        is_followed = found[index + 1 : index + 2] and found[index + 1].block.kind == "heading"
        if not (is_followed and _SUBTITLE.search(block.text) if places else block.level < min(levels)):
            break
        places.append(index)
    return places


def _edition(cover: list[Block]) -> dict[str, str]:
    for index, block in enumerate(cover):
        if len(block.text) > _LONGEST_COVER_LINE or block.text.endswith("."):
            break
        if (edition := _EDITION.search(block.text)) and (block.kind != "heading" or not index):
            return {"edition": edition[1]}
    return {}


def _with_notes_last(blocks: list[Block]) -> Iterator[Block]:
    """Footnotes close the section that calls them, so that they cut neither a list nor a table."""
    notes: list[Block] = []
    for block in blocks:
        if block.kind in ("heading", "question"):
            yield from notes
            notes = []
        if block.kind == "note":
            notes.append(block)
        else:
            yield block
    yield from notes
