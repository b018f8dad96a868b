"""Sentences that a page, a column or a picture cut into two paragraphs."""

from itertools import pairwise

from arbitre_ingest.blocks import Block, joined
from arbitre_ingest.french.hyphens import Vocabulary, ends_with_hyphen, line_end
from arbitre_ingest.french.labels import is_aside
from arbitre_ingest.french.markers import is_lone_marker, is_marked
from arbitre_ingest.french.sentences import dangles, ends_sentence, opens_sentence, starts_small

_SHORTEST_CUT = 50
_LONGEST_TITLE = 80


def join_cut_sentences(blocks: list[Block]) -> list[Block]:
    vocabulary = Vocabulary(block.text for block in blocks)
    groups: list[list[Block]] = []
    for block in blocks:
        if not groups or not _is_cut(groups[-1][-1], block):
            groups.append([])
        groups[-1].append(block)
    return [_joined(group, vocabulary) if len(group) > 1 else group[0] for group in groups]


def _is_cut(before: Block, block: Block) -> bool:
    if block.kind != "paragraph" or before.kind not in ("paragraph", "item") or block.title or block.number:
        return False
    if _is_lone_aside(before):
        return bool(block.text) and not is_marked(block.text)
    if not before.text or not block.text or before.text.endswith((":", ";")) or block.markup.anchors:
        return False
    if ends_sentence(before.text) or is_marked(block.text) or is_lone_marker(block.text):
        return False
    if not starts_small(block.text):
        may_be_title = len(before.text) < _LONGEST_TITLE and before.page == block.page
        return (
            dangles(before.text)
            and before.text[-1].islower()
            and not may_be_title
            and not opens_sentence(block.text)
        )
    return len(before.text) >= _SHORTEST_CUT or dangles(before.text) or ends_with_hyphen(before.text)


def _is_lone_aside(block: Block) -> bool:
    """« Attention : », on a line of its own."""
    return block.text.endswith(":") and is_aside(block.text) and block.text[:-1].rstrip().isalpha()


def _joined(group: list[Block], vocabulary: Vocabulary) -> Block:
    parts = [line_end(above.text, below.text, vocabulary) for above, below in pairwise(group)]
    return joined(group, "".join(parts) + group[-1].text)
