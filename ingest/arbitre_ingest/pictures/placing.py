"""Which rule does a PDF's figure illustrate? The one that points to it, else the one that it stands by."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arbitre_ingest.blocks import Outline, wording
from arbitre_ingest.illustration import Area, Illustration, PrintedSheet
from arbitre_ingest.read.pdf.figures.pointers import Side, pointed_sides
from arbitre_kb.folding import plain
from arbitre_kb.model import Rule

# What is added to the distance, in lines, of a text on that side of a figure.
_HANDICAP_LINES: dict[Side, float] = {"left": 0, "right": 0.5, "above": 1, "below": 4}
_HEADING_HANDICAP_LINES = 2.5
_FARTHEST_POINTED_LINES = 14
_SHARED_WORD_LINES = 4
"""How much nearer a figure counts for each of its words that the rule has too."""
_MIN_WORD_LETTERS = 5
_OPPOSITE: dict[Side, Side] = {"left": "right", "right": "left", "above": "below", "below": "above"}


class _Neighbour(NamedTuple):
    rule: Rule
    side: Side
    """Where the rule is, seen from the figure."""
    gap_lines: float
    facing: float
    """The share of the figure's side that the rule faces; 0 if it is off a corner."""


def placed(tree: Outline, sheets: Sequence[PrintedSheet]) -> Iterator[tuple[Rule, Illustration]]:
    regions: dict[int, list[tuple[Rule, Area]]] = defaultdict(list)
    for rule in tree.rules:
        if source := tree.sources.get(rule.id):
            for area in source.regions():
                regions[area.sheet].append((rule, area))
    last = None
    for sheet in sheets:
        if own := regions.get(sheet.sheet):
            yield from _on_sheet(sheet, own)
            last = own[-1][0]
        elif last and not sheet.has_prose:
            # A figure that fills its page goes on from the page before. A page that was dropped had prose.
            yield from ((last, figure) for figure in sheet.figures)


def _on_sheet(sheet: PrintedSheet, regions: list[tuple[Rule, Area]]) -> Iterator[tuple[Rule, Illustration]]:
    neighbours = {
        figure: [_neighbour(rule, area, figure.area, sheet) for rule, area in regions]
        for figure in sheet.figures
        if figure.area
    }
    pointing = defaultdict(list)
    for rule in dict.fromkeys(rule for rule, _ in regions):
        if pointed := _pointed_to(rule, neighbours):
            pointing[pointed].append(rule)
    for figure, around in neighbours.items():
        for rule in pointing.get(figure) or [min(around, key=_cost).rule]:
            yield rule, figure


def _neighbour(rule: Rule, text: Area, figure: Area, sheet: PrintedSheet) -> _Neighbour:
    across = max(text.x0 - figure.x1, figure.x0 - text.x1) * sheet.width / sheet.text_size
    down = max(text.y0 - figure.y1, figure.y0 - text.y1) * sheet.height / sheet.text_size
    side: Side
    if across > down:
        side = "left" if text.x0 + text.x1 < figure.x0 + figure.x1 else "right"
        facing = (min(text.y1, figure.y1) - max(text.y0, figure.y0)) / (figure.y1 - figure.y0)
    else:
        side = "above" if text.y0 + text.y1 < figure.y0 + figure.y1 else "below"
        facing = (min(text.x1, figure.x1) - max(text.x0, figure.x0)) / (figure.x1 - figure.x0)
    return _Neighbour(rule, side, max(across, 0) + max(down, 0), max(facing, 0))


def _cost(neighbour: _Neighbour) -> float:
    heading = _HEADING_HANDICAP_LINES * (not neighbour.rule.text)
    askew = 2 * (1 - neighbour.facing) + 4 * (not neighbour.facing)
    return neighbour.gap_lines + _HANDICAP_LINES[neighbour.side] + heading + askew


def _pointed_to(rule: Rule, neighbours: dict[Illustration, list[_Neighbour]]) -> Illustration | None:
    """The figure that « comme indiqué à droite » means."""
    text = plain(wording(rule.title, rule.text))
    sides = {_OPPOSITE[side] for side in pointed_sides(text)}
    words = {word for word in text.split() if len(word) >= _MIN_WORD_LETTERS}
    distances = [
        (each.gap_lines - _SHARED_WORD_LINES * len(words.intersection(plain(figure.words).split())), figure)
        for figure, around in neighbours.items()
        for each in around
        if each.rule is rule
        and each.side in sides
        and each.facing
        and each.gap_lines < _FARTHEST_POINTED_LINES
    ]
    return min(distances, key=lambda pair: pair[0])[1] if distances else None
