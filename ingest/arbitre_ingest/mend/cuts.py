"""Sentences that a page, a column or a picture cut into two paragraphs."""

from itertools import pairwise

from arbitre_ingest.blocks import Block, joined
from arbitre_ingest.french.hyphens import Vocabulary, ends_with_hyphen, line_end
from arbitre_ingest.french.labels import is_callout
from arbitre_ingest.french.markers import is_lone_marker, is_marked
from arbitre_ingest.french.sentences import dangles, ends_sentence, opens_sentence, starts_small

_MIN_CUT_CHARACTERS = 50
_MAX_TITLE_CHARACTERS = 80
_FOLD_SHARE = 0.02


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
    if block.setting.role == "aside" and block.source.printed:
        return False
    if is_callout(before.text) and not before.markup.figures:
        return bool(block.text) and not is_marked(block.text)
    if before.setting.role == "aside" and before.source.printed:
        return False
    if not before.text or not block.text or before.text.endswith((":", ";")) or block.markup.anchors:
        return False
    if ends_sentence(before.text) or is_marked(block.text) or is_lone_marker(block.text):
        return False
    if not starts_small(block.text):
        may_be_title = len(before.text) < _MAX_TITLE_CHARACTERS and before.page == block.page
        return (
            dangles(before.text)
            and before.text[-1].islower()
            and not may_be_title
            and not opens_sentence(block.text)
        )
    return len(before.text) >= _MIN_CUT_CHARACTERS or dangles(before.text) or ends_with_hyphen(before.text)


def _joined(group: list[Block], vocabulary: Vocabulary) -> Block:
    texts = [
        f"{block.text} :" if is_callout(block.text) and block.text[-1].isalpha() else block.text
        for block in group
    ]
    parts = [line_end(above, below, vocabulary) for above, below in pairwise(texts)]
    return joined(group, "".join(parts) + group[-1].text)


def join_cut_banners(blocks: list[Block]) -> list[Block]:
    """A title that runs across two facing pages is cut at the fold, in mid-word."""
    result: list[Block] = []
    last: dict[int, int] = {}
    for block in blocks:
        if block.kind == "heading" and block.source.printed:
            left = result[last[block.level]] if block.level in last else None
            if left and _meet_at_the_fold(left, block):
                result[last[block.level]] = joined([left, block], left.text + block.text)
                continue
            last[block.level] = len(result)
        result.append(block)
    return result


def _meet_at_the_fold(left: Block, right: Block) -> bool:
    end, start = left.source.printed[-1].area, right.source.printed[0].area
    is_level = start.sheet == end.sheet + 1 and abs(start.y0 - end.y0) < _FOLD_SHARE
    return is_level and end.x1 > 1 - _FOLD_SHARE and start.x0 < _FOLD_SHARE
