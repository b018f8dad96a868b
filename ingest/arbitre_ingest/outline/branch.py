"""The entries that can still take children, from the top of the tree down."""

from collections.abc import Callable, Iterator

from arbitre_ingest.outline.entries import Entry


class Branch:
    """A place in the tree is a depth: how many entries stay open. The last of them is the parent."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self.open: list[int] = []
        self.successor = {entry.previous: index for index, entry in enumerate(entries)}
        """By index, the entry that has the next number."""

    def parent_at(self, depth: int) -> int | None:
        return self.open[depth - 1] if depth else None

    def grow(self, index: int, depth: int) -> None:
        self.open[depth:] = [index]

    def upwards(self) -> Iterator[tuple[int, int, Entry]]:
        """Each open entry from the deepest, with its depth and its index."""
        for depth in range(len(self.open), 0, -1):
            index = self.open[depth - 1]
            yield depth, index, self.entries[index]

    def deepest(self, is_parent: Callable[[int, Entry], bool]) -> int:
        return next((depth for depth, index, entry in self.upwards() if is_parent(index, entry)), 0)

    def is_last(self, index: int) -> bool:
        return self.open[-1] == index

    def below(self, index: int) -> Entry | None:
        return self.entries[index + 1] if index + 1 < len(self.entries) else None

    def by_number(self, entry: Entry) -> int | None:
        """Beside the number before it, or under the number that it extends, if either is open."""
        subheading = 0
        for depth, index, other in self.upwards():
            if index == entry.previous or entry.is_clause_after(other):
                return depth - 1
            if other.contains(entry):
                return subheading or depth
            if other.is_ranked_heading:
                break
            if other.role == "heading" and not other.number:
                subheading = subheading or depth
        return None
