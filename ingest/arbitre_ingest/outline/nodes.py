"""Placed blocks to nodes: tables get their own, answers join their question, and long text is split."""

from collections import Counter
from dataclasses import dataclass, replace

from arbitre_ingest.blocks import Block, joined, wording
from arbitre_ingest.french.labels import is_aside, is_lead_in, is_title_like
from arbitre_ingest.french.sentences import split_text, starts_small
from arbitre_ingest.markup import NO_MARKUP, Markup
from arbitre_ingest.outline.tree import Placed
from arbitre_ingest.provenance import Source, combined
from arbitre_kb.model import CELL_GAP, MAX_RULE_CHARACTERS, UNNAMED_TABLE, Language, RuleKind

_KINDS: dict[str, RuleKind] = {
    "heading": "section",
    "numbered": "item",
    "bullet": "item",
    "item": "item",
    "record": "record",
    "note": "note",
}
_MIN_SECTION_RULES = 8


@dataclass(frozen=True, slots=True)
class Node:
    """A rule that has no id yet."""

    kind: RuleKind
    parent: int | None
    number: str | None
    title: str | None
    text: str
    source: Source
    markup: Markup = NO_MARKUP
    cells: tuple[str, ...] = ()


def nodes_of(blocks: list[Block], placed: list[Placed], language: Language) -> list[Node]:
    nodes: list[Node] = []
    places: dict[int | None, int | None] = {None: None}
    table = 0
    parents = dict(placed)
    descendants: Counter[int | None] = Counter()
    for index, above in reversed(placed):
        descendants[above] += 1 + descendants[index]
    for index, above in placed:
        if index in places:
            continue
        parent, block = places[above], blocks[index]
        below = blocks[index + 1] if parents.get(index + 1) == index else None
        if answered := _with_answer(block, below):
            block, places[index + 1] = answered, len(nodes)
        if block.cells:
            if block.kind == "header" or not index or not blocks[index - 1].cells:
                table = len(nodes)
                nodes.append(Node("table", parent, None, UNNAMED_TABLE[language], "", block.source))
            else:
                nodes[table] = replace(nodes[table], source=combined([nodes[table].source, block.source]))
            parent = table
        if descendants[index] >= _MIN_SECTION_RULES and _is_bold_line(block):
            block = replace(block, kind="heading", title=block.text.rstrip(" :"), text="")
        places[index] = len(nodes)
        nodes += _split(_node(block, parent), len(nodes))
    return nodes


def _is_bold_line(block: Block) -> bool:
    """Above a long list of its own, it names a section."""
    is_bold = block.markup.strong == (block.text,) or bool(block.look and block.look.bold)
    words = block.text.rstrip(" :")
    is_name = is_title_like(words) and not (is_aside(words) or is_lead_in(block.text) or starts_small(words))
    return is_bold and is_name and not block.title and not block.cells and not block.asks


def _with_answer(block: Block, below: Block | None) -> Block | None:
    """A question with the paragraph below it as its text, if it has none yet."""
    if not below or block.text or below.kind != "paragraph" or below.title or below.number or not block.asks:
        return None
    return joined([block, below], below.text)


def _node(block: Block, parent: int | None) -> Node:
    if block.cells:
        kind: RuleKind = "header" if block.kind == "header" else "row"
        text = CELL_GAP.join(block.cells)
        return Node(kind, parent, block.number, None, text, block.source, block.markup, block.cells)
    kind = "question" if block.asks else _KINDS.get(block.kind, "paragraph")
    text = _record_text(block) if kind == "record" else block.text
    markup = block.markup.over(wording(block.title, text))
    return Node(kind, parent, block.number, block.title, text, block.source, markup)


def _record_text(block: Block) -> str:
    """Its own text, then a line for each field that the text does not already show."""
    lines = (f"{name} : {value}" for name, value in block.markup.fields if value and value != block.text)
    return "\n".join(filter(None, [block.text, *(line for line in lines if line not in block.text)]))


def _split(node: Node, place: int) -> list[Node]:
    """The rest of a plain paragraph follows it. The rest of anything else stands under it."""
    if len(node.text) <= MAX_RULE_CHARACTERS:
        return [node]
    first, *rest = split_text(node.text)
    is_plain = node.kind == "paragraph" and not node.title and not node.number and not node.text.endswith(":")
    cells = tuple(first.removesuffix(" |").split(CELL_GAP)) if node.cells else ()
    cells += ("",) * min(len(node.cells) - len(cells), (MAX_RULE_CHARACTERS - len(first)) // len(CELL_GAP))
    text = CELL_GAP.join(cells) if cells else first
    whole = wording(node.title, node.text)
    end = len(wording(node.title, first))
    markup = node.markup.part(0, end).over(wording(node.title, text))
    nodes = [
        replace(node, text=text, cells=cells, source=node.source.part(0, end, len(whole)), markup=markup)
    ]
    for piece in filter(None, rest):
        start = whole.index(piece, end)
        end = start + len(piece)
        source, markup = node.source.part(start, end, len(whole)), node.markup.part(start, end)
        nodes.append(Node("paragraph", node.parent if is_plain else place, None, None, piece, source, markup))
    return nodes
