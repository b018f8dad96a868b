"""Placed entries to nodes: tables get their own, answers join their question, and long text is split."""

from dataclasses import dataclass, replace

from arbitre_ingest.blocks import NO_MARKUP, Markup
from arbitre_ingest.outline.entries import Entry
from arbitre_ingest.outline.questions import with_answer
from arbitre_ingest.outline.sentences import split_text
from arbitre_ingest.outline.tree import Placed
from arbitre_kb.model import LONGEST_RULE, UNNAMED_TABLE, Language, RuleKind

_KINDS: dict[str, RuleKind] = {
    "heading": "section",
    "numbered": "item",
    "bullet": "item",
    "item": "item",
    "record": "record",
    "note": "note",
}
_CELL_GAP = " | "


@dataclass(frozen=True, slots=True)
class Node:
    """A rule that has no id yet."""

    kind: RuleKind
    parent: int | None
    number: str | None
    title: str | None
    text: str
    page: int | None
    line: int | None
    markup: Markup = NO_MARKUP
    cells: tuple[str, ...] = ()


def nodes_of(entries: list[Entry], placed: list[Placed], language: Language) -> list[Node]:
    nodes: list[Node] = []
    places: dict[int | None, int | None] = {None: None}
    table = 0
    parents = dict(placed)
    for index, above in placed:
        if index in places:
            continue
        entry = entries[index]
        parent, block = places[above], entry.block
        below = entries[index + 1] if parents.get(index + 1) == index else None
        if answered := with_answer(entry, below):
            entry, places[index + 1] = answered, len(nodes)
        if entry.role == "row":
            if block.kind == "header" or not index or entries[index - 1].role != "row":
                table = len(nodes)
                nodes.append(Node("table", parent, None, UNNAMED_TABLE[language], "", block.page, block.line))
            parent = table
        places[index] = len(nodes)
        nodes += _split(_node(entry, parent), len(nodes))
    return nodes


def _node(entry: Entry, parent: int | None) -> Node:
    block = entry.block
    if entry.role == "row":
        kind: RuleKind = "header" if block.kind == "header" else "row"
        text = _CELL_GAP.join(block.cells)
        return Node(kind, parent, block.number, None, text, block.page, block.line, block.markup, block.cells)
    kind = "question" if entry.asks else _KINDS.get(entry.role, "paragraph")
    text = _record_text(entry) if kind == "record" else entry.text
    return Node(kind, parent, entry.printed, entry.title, text, block.page, block.line, block.markup)


def _record_text(entry: Entry) -> str:
    """Its own text, then a line for each field that the text does not already show."""
    lines = (
        f"{name} : {value}" for name, value in entry.block.markup.fields if value and value != entry.text
    )
    return "\n".join(filter(None, [entry.text, *(line for line in lines if line not in entry.text)]))


def _split(node: Node, place: int) -> list[Node]:
    """The rest of a plain paragraph follows it. The rest of anything else stands under it."""
    if len(node.text) <= LONGEST_RULE:
        return [node]
    first, *rest = split_text(node.text)
    is_plain = node.kind == "paragraph" and not node.title and not node.number and not node.text.endswith(":")
    cells = tuple(first.removesuffix(" |").split(_CELL_GAP)) if node.cells else ()
    cells += ("",) * min(len(node.cells) - len(cells), (LONGEST_RULE - len(first)) // len(_CELL_GAP))
    text = _CELL_GAP.join(cells) if cells else first
    markups = _shared_out(node.markup, [first, *rest])
    parent = node.parent if is_plain else place
    return [
        replace(node, text=text, cells=cells, markup=markups[0]),
        *(
            Node("paragraph", parent, None, None, piece, node.page, node.line, markup)
            for piece, markup in zip(rest, markups[1:], strict=True)
            if piece
        ),
    ]


def _shared_out(markup: Markup, pieces: list[str]) -> list[Markup]:
    links = _places([link.label for link in markup.links], pieces)
    strong = _places(list(markup.strong), pieces)
    return [
        replace(
            markup if not place else NO_MARKUP,
            links=tuple(markup.links[index] for index in links.get(place, ())),
            strong=tuple(markup.strong[index] for index in strong.get(place, ())),
        )
        for place in range(len(pieces))
    ]


def _places(runs: list[str], pieces: list[str]) -> dict[int, list[int]]:
    """For each piece, the runs that stand in it. Both are in reading order."""
    places: dict[int, list[int]] = {}
    place = start = 0
    for index, run in enumerate(runs):
        for candidate in range(place, min(place + 20, len(pieces))):
            found = pieces[candidate].find(run, start if candidate == place else 0)
            if found >= 0:
                place, start = candidate, found + len(run)
                break
        places.setdefault(place, []).append(index)
    return places
