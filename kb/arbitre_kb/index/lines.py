"""Lines of text, kept in blocks. A search reads a few lines of thousands, and splits only their blocks."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

_BLOCK = 32
_BETWEEN_BLOCKS = "\r"
_PAST_ANY_LETTER = "\U0010ffff"


class Lines:
    """Lines have no line end in them. Looking one up by its text needs them sorted."""

    __slots__ = ("_blocks", "_split")

    def __init__(self, stored: str) -> None:
        self._blocks = stored.split(_BETWEEN_BLOCKS)
        self._split: list[list[str] | None] = [None] * len(self._blocks)

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Lines":
        blocks = ("\n".join([*lines[start : start + _BLOCK], ""]) for start in range(0, len(lines), _BLOCK))
        return cls(_BETWEEN_BLOCKS.join(blocks))

    def encode(self) -> str:
        return _BETWEEN_BLOCKS.join(self._blocks)

    def __iter__(self) -> Iterator[str]:
        return iter("".join(self._blocks).split("\n")[:-1])

    def _open(self, block: int) -> list[str]:
        lines = self._split[block] = self._blocks[block].split("\n")[:-1]
        return lines

    def __getitem__(self, place: int) -> str:
        block = place // _BLOCK
        return (self._split[block] or self._open(block))[place % _BLOCK]

    def _between(self, low: str, high: str) -> range:
        """From `low`, and short of `high`. A block sorts as its first line does."""
        block = (bisect_left(self._blocks, low) or 1) - 1
        lines = self._split[block] or self._open(block)
        start, end = block * _BLOCK + bisect_left(lines, low), bisect_left(lines, high)
        if end == _BLOCK:
            block = bisect_left(self._blocks, high) - 1
            end = bisect_left(self._split[block] or self._open(block), high)
        return range(start, block * _BLOCK + end)

    def equal_to(self, text: str) -> range:
        return self._between(text, text + " ")

    def starting_with(self, prefix: str) -> range:
        return self._between(prefix, prefix + _PAST_ANY_LETTER)

    def rows(self, first: str) -> list[list[str]]:
        """Where lines are tab-separated fields: the other fields of those that begin with `first`."""
        return [self[place].split("\t")[1:] for place in self.starting_with(first + "\t")]
