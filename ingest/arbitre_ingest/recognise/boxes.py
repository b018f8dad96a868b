"""The title of a box. As a heading, it would also take the text after the box."""

from dataclasses import replace
from itertools import takewhile

from arbitre_ingest.blocks import Block, joined
from arbitre_ingest.french.labels import is_aside, is_callout

_MAX_TITLE_SIZE = 1.25
_MAX_BLOCKS_AHEAD = 10


def with_box_titles(blocks: list[Block]) -> list[Block]:
    """It becomes the title of the box's first paragraph."""
    result: list[Block] = []
    for index, block in enumerate(blocks):
        if index and _is_box_title(blocks, index - 1):
            title = result.pop()
            whole = joined([title, block], f"{title.text} : {block.text}")
            block = replace(block, text=whole.text, source=whole.source, markup=whole.markup)
            if not is_callout(title.text):
                block = replace(block, title=title.text, text=whole.text[len(title.text) + len(" : ") :])
        result.append(block)
    return result


def _is_box_title(blocks: list[Block], index: int) -> bool:
    heading, first = blocks[index : index + 2]
    title, text = heading.setting, first.setting
    if heading.kind != "heading" or first.kind not in ("paragraph", "item") or text.role != "body":
        return False
    if not heading.look or first.title:
        return False
    if is_callout(heading.text) and not heading.text.lower().endswith("s"):
        return True
    if text.gap is None or (title.size > _MAX_TITLE_SIZE and not is_aside(heading.text)):
        return False
    ahead = blocks[index + 2 : index + 2 + _MAX_BLOCKS_AHEAD]
    section = [block for block in takewhile(lambda block: block.kind != "heading", ahead) if _is_text(block)]
    is_modest = title.size <= 1 or is_aside(heading.text)
    is_set_apart = (text.face and text.face == title.face) or (
        is_modest and (text.size < 0.93 or (first.look and is_aside(heading.text)))
    )
    if is_set_apart and any(not block.look and block.setting.size == 1 for block in section):
        return True
    opens_panel = title.panel is not None and (not index or blocks[index - 1].setting.panel != title.panel)
    is_boxed = (
        opens_panel and title.panel == text.panel and any(b.setting.panel != text.panel for b in section)
    )
    return is_modest and (is_boxed or abs(text.gap) < 0.1)


def _is_text(block: Block) -> bool:
    return block.kind in ("paragraph", "item") and block.setting.role == "body"
