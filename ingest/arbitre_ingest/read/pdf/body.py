"""The look of a document's running text, against which all else stands out."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from arbitre_ingest.french.labels import in_capitals
from arbitre_ingest.french.sentences import starts_small
from arbitre_ingest.read.pdf.page import Page, Style, alike, overlap

_MIN_PROSE_CHARACTERS = 30
_LARGE_SIZE_RATIO = 1.07
MIN_LEGIBLE_SIZE_RATIO = 0.55
_MIN_LEADING_EMS = 0.8
_MAX_LEADING_EMS = 2.6
_MIN_RUNNING_LINES = 6


@dataclass(frozen=True, slots=True)
class Body:
    style: Style
    leading: float
    """From one baseline to the next, as a multiple of the size."""
    capitals: bool
    running: frozenset[Style]
    """Every style in which long passages are set, such as that of an introduction."""

    @property
    def size(self) -> float:
        return self.style.size

    def is_large(self, size: float) -> bool:
        """Text of this size is visibly larger than the running text."""
        return size > _LARGE_SIZE_RATIO * self.size


def find_body(pages: list[Page]) -> Body:
    styles: Counter[Style] = Counter()
    leadings: Counter[float] = Counter()
    wraps: Counter[Style] = Counter()
    capitals = 0
    for page in pages:
        for line in page.lines:
            styles[line.style] += len(line.text)
            capitals += len(line.text) * in_capitals(line.text[:40])
        for above, line in pairwise(page.lines):
            leading = (line.baseline - above.baseline) / line.size
            wrapped = starts_small(line.text) and alike(line.size, above.size) and overlap(line, above) > 0
            if wrapped and _MIN_LEADING_EMS < leading < _MAX_LEADING_EMS:
                leadings[round(leading * 20) / 20] += 1
                wraps[line.style] += len(line.text) > _MIN_PROSE_CHARACTERS and line.style == above.style
    return Body(
        style=max(styles, key=styles.__getitem__, default=Style("", 10)),
        leading=max(leadings, key=leadings.__getitem__, default=1.2),
        capitals=capitals > styles.total() / 2,
        running=frozenset(
            style for style, count in wraps.items() if count >= _MIN_RUNNING_LINES and not style.bold
        ),
    )
