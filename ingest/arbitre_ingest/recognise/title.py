"""The block that names a document."""

import re
from dataclasses import replace

from arbitre_ingest.blocks import COVER_BLOCKS, Block, Reading, with_figures_anchored
from arbitre_ingest.french.labels import in_capitals
from arbitre_ingest.french.markers import typed_numbers
from arbitre_ingest.markup import Markup
from arbitre_kb.folding import plain

_FIRST_SECTION = re.compile(
    r"(?:le |la )?(?:introduction|presentation|contenu|materiel|but|principe|mise en place|preparation)\b.*"
)
_SUBTITLE = re.compile(r"\d{4}|\b(?:version|[ée]dition|r[èe]gles?|rules|livret|traduction|par|by)\b", re.I)
_MAX_BLOCKS_ABOVE = 20
_MAX_TITLE_CHARACTERS = 200


def with_title(reading: Reading) -> Reading:
    """It heads its own text, if it has any, and not the sections that follow."""
    blocks, metadata = list(reading.blocks), dict(reading.metadata)
    default = metadata.pop("default title", None)
    place = _title_place(blocks)
    if place is not None:
        top = blocks[place]
        is_used = plain(metadata.setdefault("title", top.text)) == plain(top.text)
        below = blocks[place + 1 : place + 2]
        is_empty = top.setting.role == "title" or any(block.kind == "heading" for block in below)
        if top.level or top.kind != "heading":
            _demote_subtitles(blocks, place + 1)
            level = next((b.level for b in blocks[place + 1 :] if b.kind == "heading" and b.level), 1)
            spent = Block("figure", markup=Markup(figures=top.markup.figures))
            blocks[place] = spent if is_empty and is_used else replace(top, level=level)
    if default:
        metadata.setdefault("title", default)
    return replace(reading, blocks=with_figures_anchored(blocks), metadata=metadata)


def _title_place(blocks: list[Block]) -> int | None:
    """A paragraph in the Title style, else a first heading that outranks all the others."""
    styled = [index for index, block in enumerate(blocks) if block.setting.role == "title"]
    if styled and len(blocks) > 1 and len(blocks[styled[0]].text) <= _MAX_TITLE_CHARACTERS:
        return styled[0]
    places = [index for index, block in enumerate(blocks) if block.kind == "heading"]
    if not places or places[0] > _MAX_BLOCKS_ABOVE:
        return None
    place, (top, *others) = places[0], (blocks[index] for index in places)
    if top.number or len(top.text) > _MAX_TITLE_CHARACTERS:
        return None
    if not top.level:
        return place if place == 0 and _stands_alone(top, others, places[1:2] == [1]) else None
    return place if top.level == 1 and all(other.level != 1 for other in others) else None


def _stands_alone(top: Block, others: list[Block], is_empty: bool) -> bool:
    """Where only their wording ranks the headings, a title stands right above its like, or has none."""
    alike = (other for other in others if in_capitals(other.text) == in_capitals(top.text))
    if _FIRST_SECTION.fullmatch(plain(top.text)):
        return False
    is_above_peer = is_empty and in_capitals(others[0].text) >= in_capitals(top.text)
    return is_above_peer or not any(not typed_numbers(other.text) for other in alike)


def _demote_subtitles(blocks: list[Block], start: int) -> None:
    """A heading such as « Version 2 », alone of its rank and right above another, heads nothing."""
    for index in range(start, min(COVER_BLOCKS, len(blocks) - 1)):
        block = blocks[index]
        peers = sum(other.kind == "heading" and other.level == block.level for other in blocks)
        if not (
            block.kind == blocks[index + 1].kind == "heading" and peers == 1 and _SUBTITLE.search(block.text)
        ):
            return
        blocks[index] = replace(block, kind="paragraph", level=0, markup=block.markup.without("bold"))
