"""The blocks that can still take children, from the top of the tree down."""

from collections.abc import Callable, Iterator

from arbitre_ingest.blocks import Block


class Branch:
    """A place in the tree is a depth: how many blocks stay open. The last of them is the parent."""

    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.open: list[int] = []
        self.successor = {block.previous: index for index, block in enumerate(blocks)}
        """By index, the block that has the next number."""

    def parent_at(self, depth: int) -> int | None:
        return self.open[depth - 1] if depth else None

    def grow(self, index: int, depth: int) -> None:
        self.open[depth:] = [index]

    def upwards(self) -> Iterator[tuple[int, int, Block]]:
        """Each open block from the deepest, with its depth and its index."""
        for depth in range(len(self.open), 0, -1):
            index = self.open[depth - 1]
            yield depth, index, self.blocks[index]

    def deepest(self, is_parent: Callable[[int, Block], bool]) -> int:
        return next((depth for depth, index, block in self.upwards() if is_parent(index, block)), 0)

    def is_last(self, index: int) -> bool:
        return self.open[-1] == index

    def below(self, index: int) -> Block | None:
        return self.blocks[index + 1] if index + 1 < len(self.blocks) else None

    def by_number(self, block: Block) -> int | None:
        """Beside the number before it, or under the number that it extends, if either is open."""
        subheading = 0
        for depth, index, other in self.upwards():
            if index == block.previous or block.is_clause_after(other):
                return depth - 1
            if other.contains(block):
                return subheading or depth
            if other.is_ranked_heading:
                break
            if other.kind == "heading" and not other.counter:
                subheading = subheading or depth
        return None
