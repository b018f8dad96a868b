"""What stands under what? Headings, numbers and bullets become a tree of rules."""

from arbitre_ingest.blocks import Outline, Reading
from arbitre_ingest.markup import NO_MARKUP
from arbitre_ingest.outline.anchors import anchors_of
from arbitre_ingest.outline.nodes import nodes_of
from arbitre_ingest.outline.sequences import number_findings
from arbitre_ingest.outline.tree import place_blocks
from arbitre_kb.model import Document, Rule


def outline(reading: Reading, document: Document) -> Outline:
    """The findings are the reading's, then the outline's own."""
    blocks = reading.blocks
    placed = place_blocks(blocks)
    nodes = nodes_of(blocks, placed, document.language)
    ids = [f"{document.id}/{anchor}" for anchor in anchors_of(nodes)]
    rules = [
        Rule(
            id=ids[position],
            game=document.game,
            document=document.id,
            parent=None if node.parent is None else ids[node.parent],
            position=position,
            number=node.number,
            title=node.title,
            text=node.text,
            page=node.source.page,
            line=node.source.line,
            kind=node.kind,
            cells=node.cells,
        )
        for position, node in enumerate(nodes)
    ]
    markup = {id: node.markup for id, node in zip(ids, nodes, strict=True) if node.markup != NO_MARKUP}
    sources = {id: node.source for id, node in zip(ids, nodes, strict=True) if node.source.printed}
    return Outline(document, rules, markup, reading.findings + number_findings(blocks, placed), sources)
