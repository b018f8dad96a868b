"""What the drawings do to the words: strike them out, underline or link them, or put a bullet before them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from arbitre_ingest.read.pdf.drawings import Drawings
from arbitre_ingest.read.pdf.page import Box, Word

_MAX_DOTS = 300
# Heights over the baseline, in parts of the text's size.
_STRIKE_HEIGHTS_EMS = (0.15, 0.48)
_UNDERLINE_HEIGHTS_EMS = (-0.25, -0.02)


def marked(words: list[Word], drawings: Drawings, angle: int) -> list[Word]:
    index = _Index(words, angle)
    strikes: dict[int, list[Box]] = defaultdict(list)
    underlined: set[int] = set()
    for rule in drawings.across:
        for rank in index.spanned_by(rule, _STRIKE_HEIGHTS_EMS):
            strikes[rank].append(rule)
        underlined.update(index.spanned_by(rule, _UNDERLINE_HEIGHTS_EMS))
    links: dict[int, list[tuple[Box, str]]] = defaultdict(list)
    for box, href in drawings.links:
        for rank in index.between(box.top + 0.3 * box.height, box.bottom + 1):
            if words[rank].left < box.right and words[rank].right > box.left:
                links[rank].append((box, href))
    dots = drawings.dots if len(drawings.dots) <= _MAX_DOTS else []
    bullets = {first: dot for dot in dots if (first := index.bulleted_by(dot)) is not None}
    result: list[Word] = []
    for rank, word in enumerate(words):
        if rank in underlined:
            word = word._replace(underlined=True)
        if dot := bullets.get(rank):
            result.append(word._replace(glyphs=("•",), edges=(dot.left, dot.right), spaced=True, icon=None))
            word = word._replace(spaced=True)
        result += _split(word, strikes[rank], links[rank]) if rank in strikes or rank in links else [word]
    return result


class _Index:
    """The upright words, by baseline."""

    def __init__(self, words: list[Word], angle: int) -> None:
        self.words = words
        upright = (rank for rank, word in enumerate(words) if word.angle == angle)
        self.ranks = sorted(upright, key=lambda rank: words[rank].baseline)
        self.baselines = [words[rank].baseline for rank in self.ranks]

    def between(self, top: float, bottom: float) -> list[int]:
        return self.ranks[bisect_left(self.baselines, top) : bisect_right(self.baselines, bottom)][:200]

    def level_with(self, box: Box, heights: tuple[float, float]) -> Iterator[tuple[int, Word]]:
        middle = (box.top + box.bottom) / 2
        low, high = heights
        for rank in self.between(middle + 20 * min(low, 0), middle + 20 * max(high, 0)):
            word = self.words[rank]
            if low <= (word.baseline - middle) / word.style.size <= high:
                yield rank, word

    def spanned_by(self, rule: Box, heights: tuple[float, float]) -> list[int]:
        """A stroke starts and ends with its text; a border or a line of the background does not."""
        level = self.level_with(rule, heights)
        crossed = {rank: word for rank, word in level if word.left < rule.right and word.right > rule.left}
        if not crossed:
            return []
        slack = 0.6 * max(word.style.size for word in crossed.values())
        left, right = min(w.left for w in crossed.values()), max(w.right for w in crossed.values())
        return list(crossed) if rule.left > left - slack and rule.right < right + slack else []

    def bulleted_by(self, dot: Box) -> int | None:
        near = [
            (word.left, rank)
            for rank, word in self.level_with(dot, _STRIKE_HEIGHTS_EMS)
            if word.right > dot.left - word.style.size and word.left < dot.right + 1.6 * word.style.size
        ]
        if not near:
            return None
        left, rank = min(near)
        return rank if left > dot.right and dot.width < 0.6 * self.words[rank].style.size else None


def _split(word: Word, strikes: list[Box], links: list[tuple[Box, str]]) -> Iterator[Word]:
    def marks(glyph: int) -> tuple[bool, str | None]:
        middle = (word.edges[glyph] + word.edges[glyph + 1]) / 2
        href = next((href for box, href in links if box.left <= middle <= box.right), None)
        return any(rule.left <= middle <= rule.right for rule in strikes), href

    for (struck, href), group in groupby(range(len(word.glyphs)), marks):
        glyphs = list(group)
        start, end = glyphs[0], glyphs[-1] + 1
        yield word._replace(
            glyphs=word.glyphs[start:end],
            edges=word.edges[start : end + 1],
            spaced=word.spaced and not start,
            struck=struck,
            href=href,
        )
