"""What stands under what? Headings, numbers and bullets become a tree of rules."""

from arbitre_ingest.blocks import Outline, Reading
from arbitre_ingest.markup import NO_MARKUP
from arbitre_ingest.outline.anchors import anchors_of
from arbitre_ingest.outline.entries import entries_of
from arbitre_ingest.outline.nodes import nodes_of
from arbitre_ingest.outline.numbering import read_numbers
from arbitre_ingest.outline.questions import find_questions, mark_questions
from arbitre_ingest.outline.sequences import number_findings
from arbitre_ingest.outline.titles import find_titles
from arbitre_ingest.outline.tree import place_entries
from arbitre_kb.model import Document, Rule


def outline(reading: Reading, document: Document) -> Outline:
    """The findings are the reading's, then the outline's own."""
    entries = mark_questions(find_titles(read_numbers(find_questions(entries_of(reading.blocks)))))
    placed = place_entries(entries)
    nodes = nodes_of(entries, placed, document.language)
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
    return Outline(document, rules, markup, reading.findings + number_findings(entries, placed), sources)
