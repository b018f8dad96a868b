"""The pictures in a page's ink, cut loose from the borders and panels that they touch."""

from collections.abc import Iterator

from PIL import Image, ImageChops

from arbitre_ingest.read.pdf.figures.mask import Blob, blobs, painted, share, trimmed, without_lines
from arbitre_ingest.read.pdf.figures.texts import PageTexts
from arbitre_ingest.read.pdf.page import Box, Cells, Ink, Page, grown, is_within, shared_area

# Lengths are in ems: multiples of the running text's size.
_BORDER_LENGTHS_EMS = (40, 20, 11, 7)
"""A blob that holds text loses its longest lines first, so that a picture keeps its own frame."""
_MIN_PIECE_EMS = 0.9
_MIN_PEELED_EMS = 1.9
_MIN_FRAMED_EMS = 3
_MAX_PLAIN_SHAPE_EMS = 7
_BLEED_EMS = 0.5
_MIN_ARTWORK_EMS = 8
_FAINT_CONTRAST = 12
_OUTLINE_CELLS = 3
# Shares are of a box's cells.
_MAX_STRAY_TEXT_SHARE = 0.015
_MAX_WRAPPED_TEXT_SHARE = 0.15
_MAX_INSET_TEXT_SHARE = 0.4
_MIN_DENSE_SHARE = 0.4
_MIN_INSIDE_SHARE = 0.04
_MIN_BOUNDED_SHARE = 0.08
_MIN_EDGE_SHARE = 0.4
_MIN_PEELED_INSIDE_SHARE = 0.16
_MIN_PLAIN_SHAPE_SHARE = 0.3


def pieces(page: Page, ink: Ink, mask: Image.Image, texts: PageTexts, em: float) -> list[Box]:
    """Without the artwork that runs off the page: a figure stays clear of the guillotine."""
    finder = _Finder(ink, mask, texts, em)
    inner = grown(page.box, -_BLEED_EMS * em)

    def bleeds(box: Box) -> bool:
        return shared_area(box, inner) < 0.9999 * box.surface

    framed = finder.framed([box for box in page.shapes if not bleeds(box)])
    found = [*framed, *finder.loose(framed)]
    drawn_off = (box for box in page.shapes if bleeds(box) and finder.is_artwork(box))
    artwork = [*filter(bleeds, found), *drawn_off]
    return [box for box in found if not any(is_within(box, art, 0.7) for art in artwork)]


class _Finder:
    def __init__(self, ink: Ink, mask: Image.Image, texts: PageTexts, em: float) -> None:
        self._ink = ink
        self._em = em
        self._cells_per_em = em * ink.size[0] / ink.box.width
        self._texts = texts
        self._text = painted(ink.size, (ink.cells(grown(line.box, 0.1 * line.size)) for line in texts.flow))
        self._tables = painted(ink.size, (ink.cells(frame.box) for frame in texts.prose if frame.table))
        self._mask = ImageChops.subtract(mask, self._text)

    def framed(self, shapes: list[Box]) -> list[Box]:
        """The images and panels that are full of detail. Their edges are exact, and a blob's are not."""
        found: list[Box] = []
        for box in sorted(shapes, key=lambda box: -box.surface):
            is_new = not any(is_within(box, other, 0.8) for other in found)
            if is_new and min(box.width, box.height) > _MIN_FRAMED_EMS * self._em and self._is_full(box):
                found.append(box)
        return found

    def is_artwork(self, box: Box) -> bool:
        """A large image with no text on it, or among its parts."""
        labels = (frame.box for frame in self._texts.labels)
        return (
            min(box.width, box.height) > _MIN_ARTWORK_EMS * self._em
            and share(self._text, self._ink.cells(box)) < _MAX_STRAY_TEXT_SHARE
            and sum(shared_area(box, label) > 0 for label in labels) < 2
            and box.surface < 0.9 * self._ink.box.surface
        )

    def loose(self, framed: list[Box]) -> Iterator[Box]:
        taken = painted(self._ink.size, (self._ink.cells(grown(box, 0.4 * self._em)) for box in framed))
        for blob in blobs(ImageChops.subtract(self._mask, taken)):
            yield from map(self._ink.box_of, self._loosened(blob, 0))

    def _loosened(self, blob: Blob, step: int) -> Iterator[Cells]:
        cells = trimmed(blob) if step else blob.cells
        left, top, right, bottom = cells
        shorter, longer = sorted(side / self._cells_per_em for side in (right - left, bottom - top))
        is_stroke = shorter < _MIN_PEELED_EMS and (step or longer > _MAX_PLAIN_SHAPE_EMS)
        if shorter < _MIN_PIECE_EMS or is_stroke:
            return
        is_last = step == len(_BORDER_LENGTHS_EMS)
        written, inside = share(self._text, cells), self._inside_share(cells)
        is_clear = written < _MAX_STRAY_TEXT_SHARE
        is_drawing = inside > (_MIN_INSIDE_SHARE if not step or is_last else _MIN_PEELED_INSIDE_SHARE)
        is_plain_shape = longer < _MAX_PLAIN_SHAPE_EMS and share(self._mask, cells) > _MIN_PLAIN_SHAPE_SHARE
        is_wrapped = (
            step > 1 and written < _MAX_WRAPPED_TEXT_SHARE and inside > _MIN_DENSE_SHARE / (1 + is_last)
        )
        if (is_clear and (is_drawing or is_plain_shape)) or is_wrapped:
            yield cells
        elif not is_last:
            rest = without_lines(blob.mask, round(_BORDER_LENGTHS_EMS[step] * self._cells_per_em))
            for part in blobs(rest, blob.cells[:2]):
                yield from self._loosened(part, step + 1)

    def _inside_share(self, cells: Cells) -> float:
        """An empty box has ink only on its outline."""
        left, top, right, bottom = cells
        inset = min(_OUTLINE_CELLS, (min(right - left, bottom - top) - 1) // 2)
        return share(self._mask, (left + inset, top + inset, right - inset, bottom - inset))

    def _is_full(self, box: Box) -> bool:
        """It may hold a bubble of text, but no text crosses its edge."""
        cells = self._ink.cells(box)
        written = share(self._text, cells)
        if written > _MAX_INSET_TEXT_SHARE or share(self._tables, cells) > _MAX_STRAY_TEXT_SHARE:
            return False
        is_clear = written < _MAX_STRAY_TEXT_SHARE
        is_bounded = is_clear and has_edges(box, self._ink, self._em)
        if self._inside_share(cells) < (
            _MIN_BOUNDED_SHARE if is_bounded else _MIN_DENSE_SHARE * (1 - written)
        ):
            return False
        met = [line.box for line in self._texts.flow if is_within(line.box, box, 0.1)]
        inset = (text.box for text in self._texts.prose if is_within(text.box, box, 0.9))
        return all(is_within(line, box, 0.9) for line in met) and all(
            self._is_in_bubble(text, box) for text in inset
        )

    def _is_in_bubble(self, text: Box, panel: Box) -> bool:
        """Text that lies straight on a panel, over or under the picture, has no ink around it."""
        inner, around = grown(panel, -0.8 * self._em), grown(text, 0.6 * self._em)
        band = inner._replace(top=max(inner.top, around.top), bottom=min(inner.bottom, around.bottom))
        return share(self._mask, self._ink.cells(band)) > _MIN_BOUNDED_SHARE


def has_edges(box: Box, ink: Ink, em: float) -> bool:
    """A picture that fills its box has four. A slice of the background has none."""
    left, top, right, bottom = box
    sides = (
        box._replace(right=left),
        box._replace(left=right),
        box._replace(bottom=top),
        box._replace(top=bottom),
    )
    return all(ink.share_over(_FAINT_CONTRAST, grown(side, 0.3 * em)) > _MIN_EDGE_SHARE for side in sides)
