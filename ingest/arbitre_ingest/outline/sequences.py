"""Numbers that a document uses twice, or skips."""

from collections import defaultdict
from itertools import pairwise

from arbitre_ingest.blocks import Block
from arbitre_ingest.outline.tree import Placed
from arbitre_kb.model import Finding


def number_findings(blocks: list[Block], placed: list[Placed]) -> list[Finding]:
    """Errata cite numbers here and there, so only a list that mostly counts one by one is checked."""
    lists: defaultdict[object, list[tuple[int, Block]]] = defaultdict(list)
    for index, parent in placed:
        block = blocks[index]
        if number := block.counter:
            lists[parent, number.style, number.path[:-1]].append((number.path[-1], block))
    findings = []
    for siblings in lists.values():
        steps = [(after - before, after, one, other) for (before, one), (after, other) in pairwise(siblings)]
        if 2 * sum(step == 1 for step, *_ in steps) < len(steps):
            continue
        for step, value, one, other in steps:
            if step == 0 and (value > 1 or one.kind == "heading"):
                findings.append(_finding(f"number {other.number} is used twice", other, "number_twice"))
            elif step > 1:
                findings.append(
                    _finding(f"numbering skips from {one.number} to {other.number}", other, "number_gap")
                )
    return findings


def _finding(message: str, block: Block, topic: str) -> Finding:
    return Finding("number", message, block.line, block.page, topic=topic, subject=block.number or "")
