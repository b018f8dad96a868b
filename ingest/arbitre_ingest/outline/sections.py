"""Where a heading goes."""

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.labels import in_capitals, label_of
from arbitre_ingest.outline.branch import Branch


class Sections:
    def __init__(self, branch: Branch) -> None:
        self._branch = branch
        blocks = branch.blocks
        self._next_numbered: list[Block | None] = [None] * len(blocks)
        for index in range(len(blocks) - 2, -1, -1):
            below = blocks[index + 1]
            self._next_numbered[index] = below if below.counter else self._next_numbered[index + 1]
        ranked = [bool(block.level) for block in blocks if block.kind == "heading"]
        self._mostly_unranked = sum(ranked) * 2 < len(ranked)
        self._subheadings: dict[int | None, bool] = {}
        """By numbered heading: whether its subheadings, or those of an earlier number, are in capitals."""

    def remember(self, index: int, parent: int | None) -> None:
        block = self._branch.blocks[index]
        if block.previous is not None and block.previous in self._subheadings:
            self._subheadings[index] = self._subheadings[block.previous]
        if not block.counter:
            self._subheadings[parent] = _in_capitals(block)

    def ranked(self, block: Block) -> int:
        """Levels decide, except that they yield to dotted numbers."""
        by_level = self._by_level(block)
        if not block.counter:
            return by_level
        passed: list[tuple[int, Block]] = []
        for depth, index, other in self._branch.upwards():
            if other.kind == "heading" and other.contains(block):
                is_in_other_number = any(inner.counter and place <= by_level for place, inner in passed)
                return depth if is_in_other_number else max(depth, by_level)
            has_parts = any(other.contains(inner) for _, inner in passed)
            if index == block.previous and (has_parts or block.is_dotted):
                return depth - 1
            passed.append((depth, other))
        return by_level

    def unranked(self, index: int, block: Block) -> int:
        """Capitals outrank small letters. A numbered section holds what stands before its end."""
        following = self._next_numbered[index]
        for depth, place, other in self._branch.upwards():
            if following and other.contains(following):
                return depth
            if other.kind != "heading":
                continue
            if other.level:
                if not (self._mostly_unranked and _in_capitals(block)):
                    return depth
            elif other.counter:
                if self._is_unfinished(place, index):
                    return depth
            elif place == index - 1:
                if self._is_in_series(depth):
                    return depth - 1
                if place and (_in_capitals(other) or not _in_capitals(block)):
                    return depth
            elif _in_capitals(other) == _in_capitals(block):
                if not self._ends_series(index, depth):
                    return depth - 1
            elif _in_capitals(other):
                return depth
        return 0

    def _by_level(self, block: Block) -> int:
        for depth, _, other in self._branch.upwards():
            level = other.level or (depth if self._mostly_unranked else block.level)
            if other.kind == "heading" and level < block.level:
                return depth
        return 0

    def _is_unfinished(self, section: int, index: int) -> bool:
        """A heading right above the next number heads that number, and those after it."""
        if section == index - 1:
            return True
        if section in self._branch.successor:
            return self._branch.successor[section] != index + 1
        return self._subheadings.get(section) == _in_capitals(self._branch.blocks[index])

    def _is_in_series(self, depth: int) -> bool:
        """The open heading at this depth stands under one of the same look."""
        if depth < 2:
            return False
        above, block = (self._branch.blocks[index] for index in self._branch.open[depth - 2 : depth])
        is_alike = above.kind == "heading" and _in_capitals(above) == _in_capitals(block)
        return is_alike and not above.level and not above.counter

    def _ends_series(self, index: int, depth: int) -> bool:
        """Headings right under one of the same look are its parts, for as long as they open alike."""
        if not self._is_in_series(depth):
            return False
        below = self._branch.below(index)
        if not below or (below.kind == "heading" and not below.counter):
            return True
        opening = _label(self._branch.blocks[self._branch.open[depth - 1] + 1])
        return opening is not None and opening != _label(below)


def _label(block: Block) -> str | None:
    return block.title if block.kind == "paragraph" and block.title else label_of(block.text)


def _in_capitals(block: Block) -> bool:
    return in_capitals(block.title or "")
