"""Where a heading goes."""

from arbitre_ingest.french.labels import in_capitals, label_of
from arbitre_ingest.outline.branch import Branch
from arbitre_ingest.outline.entries import Entry


class Sections:
    def __init__(self, branch: Branch) -> None:
        self._branch = branch
        entries = branch.entries
        self._next_numbered: list[Entry | None] = [None] * len(entries)
        for index in range(len(entries) - 2, -1, -1):
            below = entries[index + 1]
            self._next_numbered[index] = below if below.number else self._next_numbered[index + 1]
        ranked = [bool(entry.level) for entry in entries if entry.role == "heading"]
        self._mostly_unranked = sum(ranked) * 2 < len(ranked)
        self._subheadings: dict[int | None, bool] = {}
        """By numbered heading: whether its subheadings, or those of an earlier number, are in capitals."""

    def remember(self, index: int, parent: int | None) -> None:
        entry = self._branch.entries[index]
        if entry.previous is not None and entry.previous in self._subheadings:
            self._subheadings[index] = self._subheadings[entry.previous]
        if not entry.number:
            self._subheadings[parent] = _in_capitals(entry)

    def ranked(self, entry: Entry) -> int:
        """Levels decide, except that they yield to dotted numbers."""
        by_level = self._by_level(entry)
        if not entry.number:
            return by_level
        passed: list[tuple[int, Entry]] = []
        for depth, index, other in self._branch.upwards():
            if other.role == "heading" and other.contains(entry):
                is_in_other_number = any(inner.number and place <= by_level for place, inner in passed)
                return depth if is_in_other_number else max(depth, by_level)
            has_parts = any(other.contains(inner) for _, inner in passed)
            if index == entry.previous and (has_parts or entry.is_dotted):
                return depth - 1
            passed.append((depth, other))
        return by_level

    def unranked(self, index: int, entry: Entry) -> int:
        """Capitals outrank small letters. A numbered section holds what stands before its end."""
        following = self._next_numbered[index]
        for depth, place, other in self._branch.upwards():
            if following and other.contains(following):
                return depth
            if other.role != "heading":
                continue
            if other.level:
                if not (self._mostly_unranked and _in_capitals(entry)):
                    return depth
            elif other.number:
                if self._is_unfinished(place, index):
                    return depth
            elif place == index - 1:
                if self._is_in_series(depth):
                    return depth - 1
                if place and (_in_capitals(other) or not _in_capitals(entry)):
                    return depth
            elif _in_capitals(other) == _in_capitals(entry):
                if not self._ends_series(index, depth):
                    return depth - 1
            elif _in_capitals(other):
                return depth
        return 0

    def _by_level(self, entry: Entry) -> int:
        for depth, _, other in self._branch.upwards():
            level = other.level or (depth if self._mostly_unranked else entry.level)
            if other.role == "heading" and level < entry.level:
                return depth
        return 0

    def _is_unfinished(self, section: int, index: int) -> bool:
        """A heading right above the next number heads that number, and those after it."""
        if section == index - 1:
            return True
        if section in self._branch.successor:
            return self._branch.successor[section] != index + 1
        return self._subheadings.get(section) == _in_capitals(self._branch.entries[index])

    def _is_in_series(self, depth: int) -> bool:
        """The open heading at this depth stands under one of the same look."""
        if depth < 2:
            return False
        above, entry = (self._branch.entries[index] for index in self._branch.open[depth - 2 : depth])
        is_alike = above.role == "heading" and _in_capitals(above) == _in_capitals(entry)
        return is_alike and not above.level and not above.number

    def _ends_series(self, index: int, depth: int) -> bool:
        """Headings right under one of the same look are its parts, for as long as they open alike."""
        if not self._is_in_series(depth):
            return False
        below = self._branch.below(index)
        if not below or (below.role == "heading" and not below.number):
            return True
        opening = label_of(self._branch.entries[self._branch.open[depth - 1] + 1].block.text)
        return opening is not None and opening != label_of(below.block.text)


def _in_capitals(entry: Entry) -> bool:
    return in_capitals(entry.title or "")
