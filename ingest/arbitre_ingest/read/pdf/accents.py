"""Banner fonts often have no accented letters: the accents are drawn, and missing from the text."""

from dataclasses import replace

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.accents import Accents


def with_accented_headings(blocks: list[Block]) -> list[Block]:
    """The dictionary is trusted only for a font of titles that never shows an accent."""
    accents = Accents(" ".join(block.text for block in blocks if not _is_banner(block)))
    whole_faces = {"", *(block.setting.face for block in blocks if not block.text.isascii())}
    return [
        replace(block, text=accents.restore(block.text, block.setting.face not in whole_faces))
        if _is_banner(block) and block.text.isascii() and not block.markup.links
        else block
        for block in blocks
    ]


def _is_banner(block: Block) -> bool:
    return block.kind == "heading" or (block.look is not None and block.look.large)
