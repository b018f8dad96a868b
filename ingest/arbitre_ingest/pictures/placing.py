"""Which rule does a PDF's figure illustrate? The one that points to it, else the one that it stands by."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arbitre_ingest.blocks import Outline, wording
from arbitre_ingest.french.pointers import Side, pointed_sides
from arbitre_ingest.illustration import Area, Illustration, PrintedSheet
from arbitre_kb.folding import plain
from arbitre_kb.model import Rule

# What is added to the distance, in lines, of a text on that side of a figure.
_SIDE_PENALTY_LINES: dict[Side, float] = {"left": 0, "right": 0.5, "above": 2, "below": 5}
_HEADING_PENALTY_LINES = 2.5
_OTHER_COLUMN_LINES = 4
_MARGIN_LINES = 2
_SHORT_LINE_DISCOUNT = 0.9
_ASKEW_LINES = 2
_MIN_WRAP_LINES = 1.5
_MAX_POINTED_LINES = 14
_SHARED_WORD_LINES = 8
"""How much nearer a figure counts for each of its words that the rule has too."""
_MIN_WORD_LETTERS = 5
_OPPOSITE: dict[Side, Side] = {"left": "right", "right": "left", "above": "below", "below": "above"}


class _Neighbour(NamedTuple):
    rule: Rule
    area: Area
    side: Side
    """Where the rule is, seen from the figure."""
    across_lines: float
    down_lines: float
    facing: float
    """The share of the figure's side that the rule faces; 0 if it is off a corner."""
    is_inset: bool
    """The rule is printed in the figure, as an example's bubble is."""

    @property
    def gap_lines(self) -> float:
        return self.across_lines + self.down_lines


def placed(tree: Outline, sheets: Sequence[PrintedSheet]) -> Iterator[tuple[Rule, Illustration]]:
    regions: dict[int, list[tuple[Rule, Area]]] = defaultdict(list)
    for rule in tree.rules:
        if source := tree.sources.get(rule.id):
            for area in source.regions():
                regions[area.sheet].append((rule, area))
    last = None
    for sheet in sheets:
        if own := regions.get(sheet.sheet):
            yield from _on_sheet(sheet, _with_headings_joined(own, sheet), last)
            last = own[-1][0]
        elif last and not sheet.has_prose:
            # A figure that fills its page goes on from the page before. A page that was dropped had prose.
            yield from ((last, figure) for figure in sheet.figures)


def _with_headings_joined(regions: list[tuple[Rule, Area]], sheet: PrintedSheet) -> list[tuple[Rule, Area]]:
    """A figure beside a heading illustrates the text right under it."""
    joined: list[tuple[Rule, Area]] = []
    for rule, area in regions:
        if joined and not joined[-1][0].text and rule.parent == joined[-1][0].id:
            above = joined[-1][1]
            gap_lines = (area.y0 - above.y1) * sheet.height / sheet.text_size
            if abs(gap_lines) < _MARGIN_LINES and above.x0 < area.x1 and area.x0 < above.x1:
                joined.pop()
                area = area._replace(y0=above.y0)
        joined.append((rule, area))
    return joined


def _on_sheet(
    sheet: PrintedSheet, regions: list[tuple[Rule, Area]], before: Rule | None
) -> Iterator[tuple[Rule, Illustration]]:
    neighbours = {
        figure: [_neighbour(rule, area, figure.area, sheet) for rule, area in regions]
        for figure in sheet.figures
        if figure.area
    }
    holders = {
        figure: [each.rule for each in around if each.is_inset] for figure, around in neighbours.items()
    }
    free = {figure: around for figure, around in neighbours.items() if not holders[figure]}
    for rule in dict.fromkeys(rule for rule, _ in regions):
        if pointed := _pointed_to(rule, free):
            holders[pointed].append(rule)
    for figure, around in neighbours.items():
        rules = holders[figure] if figure in free else holders[figure][:1]
        yield from ((rule, figure) for rule in rules or [_nearest(around, before)])


def _neighbour(rule: Rule, text: Area, figure: Area, sheet: PrintedSheet) -> _Neighbour:
    shared_x = min(text.x1, figure.x1) - max(text.x0, figure.x0)
    shared_y = min(text.y1, figure.y1) - max(text.y0, figure.y0)
    across, down = -shared_x * sheet.width / sheet.text_size, -shared_y * sheet.height / sheet.text_size
    side: Side
    # Text that flows around a figure has a box that overlaps it.
    if across > down or down < -_MIN_WRAP_LINES:
        side = "left" if text.x0 + text.x1 < figure.x0 + figure.x1 else "right"
        facing = shared_y / (figure.y1 - figure.y0)
    else:
        side = "above" if text.y0 + text.y1 < figure.y0 + figure.y1 else "below"
        facing = shared_x / (figure.x1 - figure.x0)
    is_inset = shared_x > 0.9 * (text.x1 - text.x0) and shared_y > 0.9 * (text.y1 - text.y0)
    return _Neighbour(rule, text, side, max(across, 0), max(down, 0), max(facing, 0), is_inset)


def _nearest(neighbours: list[_Neighbour], before: Rule | None) -> Rule:
    """Text beside a figure comes first, if it is in its column: that of the text over or under it."""
    stacked = [each for each in neighbours if each.facing > 0.5 and each.side in ("above", "below")]
    column = min(stacked, key=lambda each: each.down_lines).area if stacked else None

    def cost(each: _Neighbour) -> float:
        is_in_column = not column or min(each.area.x1, column.x1) > max(each.area.x0, column.x0)
        # In its own column, a short line stops well before the figure.
        far = max(0, each.across_lines - _MARGIN_LINES) if column else 0
        across = each.across_lines + (-_SHORT_LINE_DISCOUNT * far if is_in_column else _OTHER_COLUMN_LINES)
        askew = _ASKEW_LINES * (1 - each.facing + 2 * (not each.facing))
        heading = _HEADING_PENALTY_LINES * (not each.rule.text)
        return across + each.down_lines + _SIDE_PENALTY_LINES[each.side] + askew + heading

    nearest = min(neighbours, key=cost).rule
    # A figure that had no room on its page opens the next one, over the start of another rule.
    is_carried_over = all(each.side == "below" for each in neighbours)
    opens_rule = before and (nearest.number or nearest.kind == "item" or nearest.parent != before.parent)
    return before if before and is_carried_over and (opens_rule or before.text.endswith(":")) else nearest


def _pointed_to(rule: Rule, neighbours: dict[Illustration, list[_Neighbour]]) -> Illustration | None:
    """The figure that « comme indiqué à droite » means."""
    text = plain(wording(rule.title, rule.text))
    sides = {_OPPOSITE[side] for side in pointed_sides(text)}
    words = {word for word in text.split() if len(word) >= _MIN_WORD_LETTERS}
    distances = [
        (each.gap_lines - _SHARED_WORD_LINES * len(words.intersection(plain(figure.words).split())), figure)
        for figure, around in neighbours.items()
        for each in around
        if each.rule is rule and each.side in sides and each.facing and each.gap_lines < _MAX_POINTED_LINES
    ]
    return min(distances, key=lambda pair: pair[0])[1] if distances else None
