"""Is the text whole? Wraps, hyphens, page furniture and odd characters are mended here, for every format."""

from dataclasses import replace
from itertools import groupby

from arbitre_ingest.blocks import Block, Reading
from arbitre_ingest.french.hyphens import Vocabulary, close_hyphens
from arbitre_ingest.mend.characters import clean_characters, clean_text, rewritten, with_plain_number
from arbitre_ingest.mend.furniture import without_furniture
from arbitre_ingest.mend.ligatures import close_ligatures
from arbitre_ingest.mend.paragraphs import paragraphs_of
from arbitre_ingest.mend.tables import find_tables


def mend(reading: Reading) -> Reading:
    """Afterwards no `line` block is left."""
    vocabulary = Vocabulary(block.text for block in reading.blocks)

    def mended(text: str) -> str:
        return close_hyphens(close_ligatures(clean_text(text)), vocabulary)

    blocks = [
        with_plain_number(rewritten(block, mended)) for block in _without_lines(reading.blocks, vocabulary)
    ]
    metadata = {key: clean_text(value) for key, value in reading.metadata.items()}
    return replace(reading, blocks=blocks, metadata=metadata)


def _without_lines(blocks: list[Block], vocabulary: Vocabulary) -> list[Block]:
    if not any(block.kind == "line" for block in blocks):
        return blocks
    mended: list[Block] = []
    for are_lines, same in groupby(blocks, key=_is_line):
        run = list(same)
        if not are_lines:
            mended += run
            continue
        is_clean = (whole := "\n".join(line.text for line in run)) == clean_characters(whole)
        lines = without_furniture(run if is_clean else [rewritten(line, _clean_line) for line in run])
        for is_prose, group in groupby(find_tables(lines), key=_is_line):
            part = list(group)
            mended += paragraphs_of(part, vocabulary) if is_prose else part
    return mended


def _is_line(block: Block) -> bool:
    return block.kind == "line"


def _clean_line(text: str) -> str:
    if text.rstrip().endswith("\xad"):
        text = text.rstrip()[:-1] + "-"
    return clean_characters(text)
