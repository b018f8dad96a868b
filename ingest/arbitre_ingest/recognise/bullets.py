"""Typed bullets, and footnotes."""

from dataclasses import replace

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.markers import typed_bullet, typed_stars
from arbitre_ingest.recognise.questions import MAX_CHARACTERS


def with_notes_last(blocks: list[Block]) -> list[Block]:
    """Footnotes close the section that calls them, so that they cut no sentence, list or table."""
    result: list[Block] = []
    notes: list[Block] = []
    for block in blocks:
        if block.kind in ("heading", "question"):
            result += notes
            notes = []
        (notes if block.kind == "note" else result).append(block)
    return result + notes


def with_bullets(blocks: list[Block]) -> list[Block]:
    """Each block with its bullet or its stars taken off. An empty one goes, and a long one heads nothing."""
    filled = [b for b in blocks if b.text or b.title or any(b.cells) or b.markup.fields]
    result = []
    has_star = False
    for index, block in enumerate(filled):
        if block.kind in MAX_CHARACTERS and len(block.text) > MAX_CHARACTERS[block.kind]:
            block = replace(block, kind="paragraph", level=0)
        if block.kind in ("paragraph", "note") and not block.title and not block.number:
            block = _as_note(block, filled[max(index - 1, 0) : index + 2], has_star)
        has_icon = any(span.kind == "icon" and not span.start for span in block.markup.spans)
        if (
            block.kind in ("paragraph", "item")
            and not (block.title or has_icon)
            and (bullet := typed_bullet(block.text))
        ):
            kind = block.kind if block.kind == "item" else "bullet"
            block = replace(block, kind=kind, bullet=bullet[0], text=bullet[1])
        has_star = has_star or "*" in filled[index].text[2:] or any("*" in cell for cell in block.cells)
        result.append(block)
    return result


def _as_note(block: Block, around: list[Block], has_star: bool) -> Block:
    """One star opens a footnote if the text has called one, and if it is not one of a list."""
    stars = typed_stars(block.text)
    if not stars:
        return block
    in_list = sum(other.text.startswith("* ") for other in around) > 1
    if block.kind != "note" and stars[0] == "*" and (in_list or not has_star):
        return block
    return replace(block, kind="note", number=stars[0], text=stars[1])
