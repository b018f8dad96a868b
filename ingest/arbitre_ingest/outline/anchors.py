"""Rule addresses. They come from content alone, so inserting or renumbering a rule moves no other."""

import re
from collections import Counter
from hashlib import blake2s

from arbitre_ingest.outline.nodes import Node
from arbitre_kb.folding import plain, slug

_CITED_NUMBER = re.compile(r"\b\d{1,3}(?:\.\d{1,3})+")
_MAX_SLUG_CHARACTERS = 32


def anchors_of(nodes: list[Node]) -> list[str]:
    """A few words, and a hash of the rule's words with the title above it.

    Rules that this does not tell apart bring in their parents, and at last a counter.
    """
    words = [_words(nodes, index) for index in range(len(nodes))]
    slugs = [slug(its_words[: 2 * _MAX_SLUG_CHARACTERS], _MAX_SLUG_CHARACTERS) or "r" for its_words in words]
    titles: list[str] = []
    lineages: list[str] = []
    near: list[str] = []
    for node, own, its_slug in zip(nodes, words, slugs, strict=True):
        title, lineage = ("", "") if node.parent is None else (titles[node.parent], lineages[node.parent])
        titles.append(own if node.title and node.kind != "table" else title)
        lineages.append(_hash(lineage, own))
        near.append(f"{its_slug}-{_hash(title, own)}")
    twins = Counter(near)
    seen: Counter[str] = Counter()
    anchors = []
    for anchor, its_slug, lineage in zip(near, slugs, lineages, strict=True):
        if twins[anchor] > 1:
            anchor = f"{its_slug}-{lineage}"
        seen[anchor] += 1
        anchors.append(anchor if seen[anchor] == 1 else f"{anchor}_{seen[anchor]}")
    return anchors


def _words(nodes: list[Node], index: int) -> str:
    """A table, or a number with no text of its own, is known by its first line."""
    node = nodes[index]
    text = node.title or node.text
    if node.kind == "table" or not text:
        text = " ".join([text, *(below.text for below in nodes[index + 1 : index + 2])])
    return plain(_CITED_NUMBER.sub("", text)) or text


def _hash(above: str, own: str) -> str:
    return blake2s(f"{above}\n{own}".encode(errors="replace"), digest_size=3).hexdigest()
