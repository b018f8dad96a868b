"""From pieces of pictures, and the labels among them, to whole figures."""

import re
from dataclasses import dataclass, field
from itertools import combinations, pairwise

from arbitre_ingest.french.labels import is_callout
from arbitre_ingest.french.letters import letter_count
from arbitre_ingest.french.markers import is_lone_marker
from arbitre_ingest.read.pdf.figures.texts import PageTexts
from arbitre_ingest.read.pdf.frames import Frame
from arbitre_ingest.read.pdf.page import Box, Ink, around, gaps, grown, is_within, overlap, shared_area

# Lengths are in ems: multiples of the running text's size.
_MAX_GAP_ACROSS_EMS = 8
_MAX_GAP_DOWN_EMS = 3
_MAX_LABEL_GAP_EMS = 1.3
_MAX_COVERED_TEXT_EMS2 = 3
_MAX_THUMBNAIL_EMS = 10
_MIN_COLUMN_EMS = 10
_COLUMN_REACH_EMS = 12
_THUMBNAIL_CONTRAST = 40
_MAX_CUT_INK_SHARE = 0.5
_MAX_COVERED_TEXT_SHARE = 0.02
_TOUCH_EMS = 0.6
_MIN_OVERLAP_SHARE = 0.2
_MIN_SHARED_EDGE_EMS = 4
_MAX_PIECES = 150
_CAPTION = re.compile(r"(?i)(?:fig(?:ure|\.)|sch[ée]ma|diagramme|illustration)\s*(?:n°\s*)?\d")


@dataclass(slots=True, eq=False)
class Figure:
    picture: Box
    box: Box
    """With its labels."""
    labels: list[Frame] = field(default_factory=list)
    caption: Frame | None = None
    pieces: list[Box] = field(default_factory=list)


def figures_of(pieces: list[Box], texts: PageTexts, ink: Ink, em: float) -> list[Figure]:
    largest = sorted(pieces, key=lambda box: -box.surface)[:_MAX_PIECES]
    layout = _Layout(texts, em)
    figures = layout.merged([Figure(box, box, pieces=[box]) for box in largest])
    free = list(texts.labels)
    # A second round takes the labels that stand between two pieces which the first has joined.
    for _ in range(2):
        free = [label for label in free if not layout.attach(label, figures)]
        figures = layout.merged(figures)
    figures = [part for figure in figures for part in _thumbnails(figure, texts.prose, ink, em)]
    for figure in figures:
        _set_caption_apart(figure, texts.prose, em)
    return sorted(figures, key=lambda figure: (_row_top(figure, figures), figure.box.left))


def _row_top(figure: Figure, figures: list[Figure]) -> float:
    middle = (figure.box.top + figure.box.bottom) / 2
    return min(other.box.top for other in figures if other.box.top <= middle <= other.box.bottom)


def _leads_on(label: Frame) -> bool:
    """A rule's number, or words that announce what follows."""
    text = " ".join(line.text for line in label.lines)
    return is_lone_marker(text) or is_callout(text) or text.endswith(":")


class _Layout:
    def __init__(self, texts: PageTexts, em: float) -> None:
        self._em = em
        self._flow = [line.box for line in texts.flow]
        self._headings = [frame.box for frame in texts.headings]
        self._columns = [frame.box for frame in texts.prose if frame.box.width > _MIN_COLUMN_EMS * em]

    def merged(self, figures: list[Figure]) -> list[Figure]:
        """The nearest first, until no two belong together."""
        while True:
            changed: set[Figure] = set()
            for one, other in sorted(
                combinations(figures, 2), key=lambda pair: max(gaps(pair[0].box, pair[1].box))
            ):
                if changed.isdisjoint((one, other)) and self._belong_together(one.box, other.box):
                    one.picture, one.box = around((one.picture, other.picture)), around((one.box, other.box))
                    one.labels += other.labels
                    one.pieces += other.pieces
                    figures.remove(other)
                    changed |= {one, other}
            if not changed:
                return figures

    def attach(self, label: Frame, figures: list[Figure]) -> bool:
        figure = min(figures, key=lambda figure: max(gaps(figure.picture, label.box)), default=None)
        if not figure or max(gaps(figure.picture, label.box)) > _MAX_LABEL_GAP_EMS * self._em:
            return False
        is_inside = is_within(label.box, figure.picture, 0.7)
        if not is_inside and (_leads_on(label) or self._covers_text(figure.box, label.box, self._flow)):
            return False
        figure.box = around((figure.box, label.box))
        figure.labels.append(label)
        return True

    def _belong_together(self, one: Box, other: Box) -> bool:
        across, down = (gap / self._em for gap in gaps(one, other))
        if across > _MAX_GAP_ACROSS_EMS or down > _MAX_GAP_DOWN_EMS or min(across, down) > 1.5:
            return False
        if shared_area(one, other) > _MIN_OVERLAP_SHARE * min(one.surface, other.surface):
            return True
        if across > _MAX_GAP_DOWN_EMS and -down * self._em < 0.5 * max(one.height, other.height):
            return False  # only the members of a row stand far apart
        if across > down and self._are_in_two_columns(*sorted((one, other))):
            return False
        if down > across and (self._are_thumbnails(one, other) or self._has_text_between(one, other)):
            return False
        # Text may fill the notch of an L-shaped figure.
        adjoin = max(across, down) < _TOUCH_EMS and min(across, down) < -_MIN_SHARED_EDGE_EMS
        return not self._covers_text(one, other, self._headings if adjoin else self._flow)

    def _covers_text(self, one: Box, other: Box, lines: list[Box]) -> bool:
        """The box around both would show text that neither shows."""
        both = around((one, other))
        added = (
            max(0, shared_area(both, line) - shared_area(one, line) - shared_area(other, line))
            for line in lines
        )
        return sum(added) > _MAX_COVERED_TEXT_EMS2 * self._em**2 + _MAX_COVERED_TEXT_SHARE * both.surface

    def _has_text_between(self, one: Box, other: Box) -> bool:
        """Of two pictures under one another."""
        left, right = max(one.left, other.left), min(one.right, other.right)
        top, bottom = min(one.bottom, other.bottom), max(one.top, other.top)
        return any(
            top < (line.top + line.bottom) / 2 < bottom and line.left < right and left < line.right
            for line in self._flow
        )

    def _are_in_two_columns(self, left: Box, right: Box) -> bool:
        """Each has its own text above or below, and the nearest text does not span both."""
        reach = _COLUMN_REACH_EMS * self._em
        nearest = [
            min(facing, key=lambda text: gaps(box, text)[1])
            for box in (left, right)
            if (
                facing := [
                    text for text in self._columns if overlap(box, text) > 0 and gaps(box, text)[1] < reach
                ]
            )
        ]
        return len(nearest) == 2 and overlap(nearest[0], right) < 0 and overlap(nearest[1], left) < 0

    def _are_thumbnails(self, one: Box, other: Box) -> bool:
        """Small pictures under one another, each beside its own paragraph."""
        return all(
            self._em * 3 < box.width < _MAX_THUMBNAIL_EMS * self._em
            and box.height > 3 * self._em
            and any(
                shared_area(grown(box, 2.5 * self._em)._replace(top=box.top, bottom=box.bottom), line)
                for line in self._flow
            )
            for box in (one, other)
        )


def _thumbnails(figure: Figure, prose: list[Frame], ink: Ink, em: float) -> list[Figure]:
    """A column of small pictures, each beside its own paragraph, is cut where it has least ink."""
    box = figure.picture
    beside = sorted(
        (
            text.box
            for text in prose
            if gaps(box, text.box)[0] < _MAX_GAP_ACROSS_EMS * em and box.top < text.box.top < box.bottom
        ),
        key=lambda text: text.top,
    )
    if box.width > _MAX_THUMBNAIL_EMS * em or box.height < 2 * box.width or len(beside) < 3:
        return [figure]
    cuts = [box.top]
    for above, below in pairwise(beside):
        middle = (above.bottom + below.top) / 2
        heights = (middle + step * em / 4 for step in sorted(range(-10, 11), key=abs))
        inks = {y: ink.share_over(_THUMBNAIL_CONTRAST, box._replace(top=y, bottom=y + 0.1)) for y in heights}
        if inks[cut := min(inks, key=inks.__getitem__)] < _MAX_CUT_INK_SHARE and cut > cuts[-1] + 2 * em:
            cuts.append(cut)
    parts = [box._replace(top=top, bottom=bottom) for top, bottom in pairwise([*cuts, box.bottom])]
    return [
        Figure(
            part,
            part,
            [
                label
                for label in figure.labels
                if part.top <= max(box.top, min(label.box.top, box.bottom - 1)) < part.bottom
            ],
        )
        for part in parts
    ]


def _set_caption_apart(figure: Figure, prose: list[Frame], em: float) -> None:
    """A caption is the only text under its picture. It is printed as text, and not cropped with it."""
    picture = figure.picture
    numbered = [text for text in prose if _CAPTION.match(text.lines[0].text) and len(text.lines) <= 3]
    under = [
        text
        for text in (*figure.labels, *numbered)
        if -0.3 * em < text.box.top - picture.bottom < 2 * em and overlap(text.box, picture) > 0
    ]
    if len(under) == 1 and any(letter_count(line.text) > 2 for line in under[0].lines):
        [caption] = under
        is_centred = (
            abs(caption.box.left + caption.box.right - picture.left - picture.right) < picture.width / 3
        )
        if is_centred or _CAPTION.match(caption.lines[0].text):
            figure.caption = caption
            figure.labels = [label for label in figure.labels if label is not caption]
            picture = picture._replace(bottom=min(picture.bottom, caption.box.top - 0.3 * em))
            figure.box = around([picture, *(label.box for label in figure.labels)])
