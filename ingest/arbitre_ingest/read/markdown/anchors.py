"""The anchors that links reach a Markdown file's headings by."""

import re
from dataclasses import replace

from arbitre_ingest.blocks import Block
from arbitre_ingest.markup import HeadingAnchors

_OWN_ANCHOR = re.compile(r" ?\{#([\w:.-]{1,200})[^{}]{0,200}\}$")
_MAX_SLUG_CHARACTERS = 200


def with_anchors(blocks: list[Block]) -> list[Block]:
    """Each heading gets the anchor that GitHub gives it, after its own `{#anchor}` if it has one."""
    automatic = HeadingAnchors()
    anchored = []
    for block in blocks:
        if block.kind == "heading":
            own = _OWN_ANCHOR.search(block.text, max(len(block.text) - 410, 0))
            text = block.text[: own.start()] if own else block.text
            names = [own[1] if own else "", automatic.next(text[:_MAX_SLUG_CHARACTERS])]
            anchors = (*block.markup.anchors, *filter(None, names))
            block = replace(block, text=text, markup=replace(block.markup, anchors=anchors))
        anchored.append(block)
    return anchored
