"""The anchors that links reach a Markdown file's headings by."""

import re
from collections import Counter
from dataclasses import replace

from arbitre_ingest.blocks import Block

_OWN_ANCHOR = re.compile(r" ?\{#([\w:.-]{1,200})[^{}]{0,200}\}$")
_NOT_IN_SLUG = re.compile(r"[^\w -]")
_LONGEST_SLUG = 200


def with_anchors(blocks: list[Block]) -> list[Block]:
    """Each heading gets the anchor that GitHub gives it, after its own `{#anchor}` if it has one."""
    seen: Counter[str] = Counter()
    anchored = []
    for block in blocks:
        if block.kind == "heading":
            own = _OWN_ANCHOR.search(block.text, max(len(block.text) - 410, 0))
            text = block.text[: own.start()] if own else block.text
            slug = _NOT_IN_SLUG.sub("", text[:_LONGEST_SLUG].lower()).replace(" ", "-")
            names = [own[1] if own else "", f"{slug}-{seen[slug]}" if seen[slug] else slug]
            seen[slug] += 1
            anchors = (*block.markup.anchors, *filter(None, names))
            block = replace(block, text=text, markup=replace(block.markup, anchors=anchors))
        anchored.append(block)
    return anchored
