"""A Markdown file's headings: their anchors, and the one that is the document's title."""

import re
from collections import Counter
from dataclasses import replace

from arbitre_ingest.blocks import Block, Reading
from arbitre_kb.folding import plain

_OWN_ANCHOR = re.compile(r" ?\{#([\w:.-]{1,200})[^{}]{0,200}\}$")
_NOT_IN_SLUG = re.compile(r"[^\w -]")
_LATEST_TITLE = 5
_LONGEST_TITLE = 200


def with_anchors(blocks: list[Block]) -> list[Block]:
    """Each heading gets the anchor that GitHub gives it, after its own `{#anchor}` if it has one."""
    seen: Counter[str] = Counter()
    anchored = []
    for block in blocks:
        if block.kind == "heading":
            own = _OWN_ANCHOR.search(block.text, max(len(block.text) - 410, 0))
            text = block.text[: own.start()] if own else block.text
            slug = _NOT_IN_SLUG.sub("", text[:_LONGEST_TITLE].lower()).replace(" ", "-")
            names = [own[1] if own else "", f"{slug}-{seen[slug]}" if seen[slug] else slug]
            seen[slug] += 1
            anchors = (*block.markup.anchors, *filter(None, names))
            block = replace(block, text=text, markup=replace(block.markup, anchors=anchors))
        anchored.append(block)
    return anchored


def with_title(blocks: list[Block], metadata: dict[str, str]) -> Reading:
    """A lone top heading names the document. It heads its own text, and not the sections that follow."""
    places = [index for index, block in enumerate(blocks) if block.kind == "heading"]
    levels = [blocks[index].level for index in places]
    if levels[:1] != [1] or levels.count(1) > 1 or places[0] > _LATEST_TITLE:
        return Reading(blocks, metadata)
    place, top = places[0], blocks[places[0]]
    if len(top.text) > _LONGEST_TITLE:
        return Reading(blocks, metadata)
    metadata = {"title": top.text} | metadata
    is_spent = places[1:2] == [place + 1] and plain(metadata["title"]) == plain(top.text)
    kept = [] if is_spent else [replace(top, level=max(levels[1:2], default=1))]
    return Reading([*blocks[:place], *kept, *blocks[place + 1 :]], metadata)
