"""A tree of rules to passages: what a search ranks, and what a player reads.

A passage is a rule with its children, or a run of short siblings. It never crosses a heading. Where
a list is too long for one passage, each later piece opens with the lines that introduce it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from arbitre_kb.analysis.tokens import sentences
from arbitre_kb.model import UNNAMED_TABLE, Rule

MAX_PASSAGE_CHARACTERS = 600
_MIN_PROSE_CHARACTERS = 150
_SHORT_ITEM_CHARACTERS = 120
_MAX_LEAD_CHARACTERS = 220
_MAX_INDENT_DEPTH = 4
"""Deeper indentation does not count towards a passage's length."""
_STATES_A_QUANTITY = re.compile(r"[^\W\d] ?[:(=] ?\d+ [^\W\d]")
"""« Tour : 2 bois » is a rule as much as a heading, so its passage opens with it."""


@dataclass(frozen=True, slots=True)
class Line:
    rule: Rule
    text: str
    depth: int = 0


@dataclass(frozen=True, slots=True)
class Cut:
    """A passage, as lines of rules."""

    heading: Rule | None
    lead: tuple[Line, ...]
    """Lines that an earlier passage holds too, and without which this one makes no sense."""
    body: tuple[Line, ...]

    def printed(self) -> list[str]:
        lines = (*self.lead, *self.body)
        if len(lines) == 1:
            return [lines[0].text.removeprefix("• ").lstrip(" ")]
        depths = sorted({line.depth for line in lines})
        return ["  " * depths.index(line.depth) + line.text for line in lines]


def _size(lines: Sequence[Line]) -> int:
    return sum(len(line.text) + 2 * min(line.depth, _MAX_INDENT_DEPTH) + 1 for line in lines)


def own_title(rule: Rule) -> str | None:
    """A table without a caption is given a title, which says nothing."""
    return None if rule.kind == "table" and rule.title in UNNAMED_TABLE.values() else rule.title


def _is_heading(rule: Rule) -> bool:
    return rule.kind in ("section", "record", "question") or (bool(own_title(rule)) and rule.kind != "item")


def _printed(rule: Rule) -> str:
    title = own_title(rule)
    words = f"{title} : {rule.text}" if title and rule.text else title or rule.text
    mark = rule.number or ("•" if rule.kind == "item" else "")
    return f"{mark} {words}".strip() if words else ""


def _pieces(text: str) -> list[str]:
    """A long paragraph, in pieces of about the same size that end with a sentence."""
    if len(text) <= MAX_PASSAGE_CHARACTERS:
        return [text] if text else []
    aim = len(text) / -(-len(text) // (MAX_PASSAGE_CHARACTERS * 0.8))
    pieces = []
    start = reached = 0
    for first, last in sentences(text):
        if reached > start and (first + last) / 2 - start > aim:
            pieces.append(text[start:reached])
            start = first
        reached = last
    return [*pieces, text[start:]]


class _Cutter:
    def __init__(self, rules: Sequence[Rule], defining: Set[str], amending: Set[str]) -> None:
        self.entries = {*defining, *amending}
        self.children: dict[str | None, list[Rule]] = defaultdict(list)
        for rule in rules:
            self.children[rule.parent].append(rule)
        # What a rule and its descendants take to print; a heading or two amendments make it too much.
        self.sizes: dict[str, int] = {}
        for rule in reversed(rules):
            children = self.children[rule.id]
            below = sum(self.sizes[child.id] + 2 for child in children)
            split = _is_heading(rule) or (below and sum(child.id in amending for child in children) > 1)
            self.sizes[rule.id] = below + (2 * MAX_PASSAGE_CHARACTERS if split else len(_printed(rule)))

    def whole(self, rule: Rule, depth: int) -> list[Line]:
        text = _printed(rule)
        lines = [Line(rule, text, depth)] if text else []
        for child in self.children[rule.id]:
            lines += self.whole(child, depth + bool(text))
        return lines

    def section(self, heading: Rule) -> Iterator[Cut]:
        if not heading.text and not self.children[heading.id]:
            yield Cut(heading, (), (Line(heading, heading.title or ""),))
        else:
            stated = (
                [Line(heading, heading.title or "")] if _STATES_A_QUANTITY.search(heading.title or "") else []
            )
            yield from self.opened(heading, heading.text, heading, (), stated, 0)

    def opened(
        self, rule: Rule, text: str, heading: Rule | None, lead: tuple[Line, ...], run: list[Line], depth: int
    ) -> Iterator[Cut]:
        """The passages of a rule that cannot be printed whole. `run` holds lines still to be printed."""
        own = [Line(rule, piece, depth) for piece in _pieces(text)]
        for line in own[:-1]:
            yield Cut(heading, lead, (*run, line))
            run = []
        children = self.children[rule.id]
        introduces = bool(own) and (rule is not heading or text.endswith(":"))
        inner = lead
        if introduces:
            start, end = (
                sentences(own[-1].text)[-1] if len(own[-1].text) > _MAX_LEAD_CHARACTERS else (0, None)
            )
            inner += (Line(rule, own[-1].text[start:end], depth),)
        if children and children[0].kind == "header":
            inner += (Line(children[0], children[0].text, depth + introduces),)
        while inner and _size(inner) > _MAX_LEAD_CHARACTERS + 20:
            inner = inner[1:]
        yield from self.siblings(children, heading, lead, inner, run + own[-1:], depth + introduces)

    def siblings(
        self,
        rules: Sequence[Rule],
        heading: Rule | None,
        lead: tuple[Line, ...],
        inner: tuple[Line, ...],
        run: list[Line],
        depth: int,
    ) -> Iterator[Cut]:
        """`lead` introduces the passage that `run` begins, and `inner` the later ones."""
        introducing = bool(run) and _size(run) <= _MAX_LEAD_CHARACTERS
        previous = ""
        for rule in rules:
            fits = self.sizes[rule.id] <= MAX_PASSAGE_CHARACTERS
            lines = self.whole(rule, depth) if fits else []
            apart = _is_heading(rule) or (not introducing and {rule.id, previous} <= self.entries)
            joins = not apart and (introducing or (fits and _belong_together(run, lead, lines)))
            previous = rule.id
            if run and not joins:
                yield Cut(heading, lead, tuple(run))
                run = []
            if not run:
                lead = inner
            if fits:
                run = run + lines
            elif _is_heading(rule):
                yield from self.section(rule)
            else:
                yield from self._long(rule, heading, lead, inner, run, depth)
                run = []
            introducing = bool(run) and _size(run) <= _MAX_LEAD_CHARACTERS and _introduces(run[-1])
        if run:
            yield Cut(heading, lead, tuple(run))

    def _long(
        self,
        rule: Rule,
        heading: Rule | None,
        lead: tuple[Line, ...],
        inner: tuple[Line, ...],
        run: list[Line],
        depth: int,
    ) -> Iterator[Cut]:
        cuts = self.opened(rule, _printed(rule), heading, inner, run, depth)
        for place, cut in enumerate(cuts):
            yield Cut(heading, lead, cut.body) if run and not place else cut


def _introduces(line: Line) -> bool:
    return line.rule.kind == "header" or line.text.endswith(":")


def _belong_together(run: Sequence[Line], lead: Sequence[Line], lines: Sequence[Line]) -> bool:
    """A list or a table stays whole while it fits. Prose stands alone once it says enough."""
    size = _size(run)
    if size + _size(lead) + _size(lines) > MAX_PASSAGE_CHARACTERS:
        return False
    if not lines or not run or _introduces(run[-1]):
        return True
    first = lines[0].rule
    listed = first.kind in ("item", "row") and not first.number and _size(lines) <= _SHORT_ITEM_CHARACTERS
    return size < _MIN_PROSE_CHARACTERS or listed


def cut(rules: Sequence[Rule], defining: Set[str], amending: Set[str]) -> list[Cut]:
    """The passages of one document, in reading order. Each rule's text is in the body of one.

    Two rules in a row that define a term or amend a rule are a glossary or errata, and stay apart.
    """
    cutter = _Cutter(rules, defining, amending)
    return [
        Cut(piece.heading, tuple(line for line in piece.lead if line not in piece.body), piece.body)
        for piece in cutter.siblings(cutter.children[None], None, (), (), [], 0)
    ]
