"""Banner fonts often have no accented letters: the accents are drawn, and missing from the text."""

import re
from collections import Counter
from dataclasses import replace

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.hyphens import is_word
from arbitre_kb.folding import fold

_WORD = re.compile(r"[^\W\d_]{4,}")


def with_accented_headings(blocks: list[Block]) -> list[Block]:
    """A heading's word takes the accents that the text gives it, unless it is a French word without them."""
    uses = Counter(_WORD.findall(" ".join(block.text for block in blocks if not _is_banner(block)).lower()))
    accented = {fold(word): word for word, _ in reversed(uses.most_common()) if not word.isascii()}

    def with_accents(found: re.Match[str]) -> str:
        written: str = found[0]
        bare = written.lower()
        word: str = accented.get(bare, "")
        # Capitals are often printed without their accents on purpose.
        if len(word) != len(bare) or written.isupper() or uses[bare] >= uses[word] or is_word(bare):
            return written
        return word.capitalize() if written[0].isupper() else word

    return [
        replace(block, text=_WORD.sub(with_accents, block.text))
        if _is_banner(block) and block.text.isascii() and not block.markup.links
        else block
        for block in blocks
    ]


def _is_banner(block: Block) -> bool:
    return block.kind == "heading" or (block.look is not None and block.look.large)
