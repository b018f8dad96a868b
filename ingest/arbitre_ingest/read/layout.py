"""From the formatted paragraphs of a page or of an office file to a reading."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from arbitre_ingest.blocks import Block, Reading
from arbitre_ingest.read.contents import without_contents
from arbitre_ingest.read.headings import with_headings
from arbitre_ingest.read.runs import Styled

_EDITION = re.compile(r"\b(?:(?:version|[ée]dition|r[ée]vision) |v\.? ?)(\d+(?:\.\d+)*[a-z]?)\b", re.I)
_COVER_BLOCKS = 5
_LONGEST_COVER_LINE = 150


def laid_out(found: list[Styled], properties: dict[str, str]) -> Reading:
    """A title that the document prints wins over the one in its `properties`, which templates leave stale."""
    found = _with_title_style_as_headings(found)
    found = with_headings(without_contents(found))
    blocks = [styled.block for styled in found]
    cover = _cover_length(found)
    blocks[:cover] = (replace(block, kind="paragraph", level=0) for block in blocks[:cover])
    titles = [styled.block.text for styled in found if styled.role == "title"]
    titles += [block.text for block in blocks[:cover]]
    printed = {"title": titles[0]} if titles and len(titles[0]) <= _LONGEST_COVER_LINE else {}
    return Reading(list(_with_notes_last(blocks)), _edition(blocks) | properties | printed)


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


def _cover_length(found: list[Styled]) -> int:
    """The first headings, alone of their rank and above all the others, name the document and no section."""
    levels = Counter(styled.block.level for styled in found if styled.block.kind == "heading")
    length = 0
    for index, styled in enumerate(found[:_COVER_BLOCKS]):
        block = styled.block
        if styled.role != "body" and block.kind == "paragraph":
            continue
        if block.kind != "heading" or block.number or levels.pop(block.level) > 1 or not levels:
            break
        is_followed = found[index + 1 : index + 2] and found[index + 1].block.kind == "heading"
        if block.level > min(levels) or (index and not (is_followed and levels[min(levels)] > 1)):
            break
        length = index + 1
    return length


def _edition(blocks: list[Block]) -> dict[str, str]:
    for block in blocks[:_COVER_BLOCKS]:
        if block.kind == "heading" or len(block.text) > _LONGEST_COVER_LINE:
            break
        if edition := _EDITION.search(block.text):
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
