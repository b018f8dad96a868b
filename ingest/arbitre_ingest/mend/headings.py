"""Headings that nothing marks but their look. They get level 0: the outline ranks them."""

from dataclasses import replace

from arbitre_ingest.blocks import Block
from arbitre_ingest.mend.markers import is_marked, typed_answer, typed_numbers
from arbitre_ingest.mend.prose import dangles, ends_sentence, in_capitals, label_of, starts_small

_LONGEST = 100
_LONGEST_PLAIN = 70
_SHORTEST_BODY = 40


def find_headings(blocks: list[Block]) -> list[Block]:
    """Where the format marks its headings, only a line in bold makes another."""
    is_unmarked = sum(block.kind == "heading" and block.level > 0 for block in blocks) < 2
    found = list(blocks)
    for index in range(len(blocks) - 2, -1, -1):
        block, below = blocks[index], found[index + 1]
        if not _may_be_heading(block):
            continue
        above = blocks[index - 1] if index else None
        is_bold = " ".join(block.markup.strong) == block.text and not block.level
        if is_bold or (is_unmarked and _looks_like_heading(above, block, below)):
            found[index] = replace(block, kind="heading", level=0)
    return found


def is_title_like(text: str) -> bool:
    """Short, and with no final punctuation."""
    if not text or len(text) > _LONGEST or "\n" in text or text.endswith((":", ";", ",")):
        return False
    return not ends_sentence(text) and ". " not in text.partition("(")[0]


def _may_be_heading(block: Block) -> bool:
    text = block.text
    if block.kind != "paragraph" or block.title or block.number or not is_title_like(text) or dangles(text):
        return False
    return (
        (text[0].isupper() or text[0] in '«"“')
        and not is_marked(text)
        and not typed_numbers(text)
        and typed_answer(text) is None
    )


def _looks_like_heading(above: Block | None, block: Block, below: Block) -> bool:
    if in_capitals(block.text.partition(" – ")[0].partition(" - ")[0]):
        return not (label_of(block.text) and not in_capitals(block.text))
    if len(block.text) > _LONGEST_PLAIN or "→" in block.text or "=" in block.text or "," in block.text:
        return False
    if above is None:
        return not starts_small(below.text)
    if above.text.endswith(":") or (above.kind == "paragraph" and _is_bare_line(above) and above.line != 1):
        return False
    if label_of(block.text) and not any(map(str.isdigit, block.text.partition(":")[0])):
        return False
    if below.kind != "paragraph" or is_marked(below.text):
        return below.kind != "heading" or not block.level
    return (len(below.text) >= _SHORTEST_BODY or ends_sentence(below.text)) and not starts_small(below.text)


def _is_bare_line(block: Block) -> bool:
    """A line of a list that has no bullets."""
    return block.text[:1].isdigit() and is_title_like(block.text) and not is_marked(block.text)
