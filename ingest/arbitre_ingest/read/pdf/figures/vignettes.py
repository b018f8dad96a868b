"""Characters, plants and trims that fill a page's spare room.

Components and diagrams have straight or round outlines, or are made of many shapes, or a text speaks of them.
A vignette is cut out of one image, and has none of that.
"""

from dataclasses import dataclass

from PIL import Image

from arbitre_ingest.french.pointers import pointed_sides
from arbitre_ingest.read.pdf.figures.grouping import Figure
from arbitre_ingest.read.pdf.figures.mask import hull_contact
from arbitre_ingest.read.pdf.figures.pieces import has_edges
from arbitre_ingest.read.pdf.figures.texts import PageTexts
from arbitre_ingest.read.pdf.page import Box, Ink, Page, gaps, is_within

_MAX_SHAPES = 5
_MIN_HULL_CONTACT = 0.78
# Lengths are in ems: multiples of the running text's size.
_MIN_SIDE_EMS = 2
_MAX_CRUMB_EMS = 3.5
_MIN_LARGE_EMS = 7
_MAX_TRIM_EMS = 4.5
_TOUCH_EMS = 0.5
_LABEL_REACH_EMS = 1.3
_POINTER_REACH_EMS = 3


@dataclass(frozen=True, slots=True)
class Vignettes:
    page: Page
    ink: Ink
    mask: Image.Image
    texts: PageTexts
    em: float

    def removed_from(self, pieces: list[Box]) -> list[Box]:
        """The large ones, and the small pieces that touch them. A small one may be a diagram's pawn."""
        large = _MIN_LARGE_EMS * self.em
        found = [box for box in pieces if max(box.width, box.height) > large and self._is_one(box)]

        def is_part(box: Box, vignette: Box) -> bool:
            touches = max(gaps(box, vignette)) < _TOUCH_EMS * self.em and max(box.width, box.height) < large
            return is_within(box, vignette, 0.4) or (touches and not self._is_oblong(box))

        return [box for box in pieces if not any(is_part(box, vignette) for vignette in found)]

    def is_only_that(self, figure: Figure) -> bool:
        """Soft artwork, such as grass, has sharp edges only here and there: it falls into crumbs."""
        solid = [box for box in figure.pieces if min(box.width, box.height) > _MAX_CRUMB_EMS * self.em]
        return bool(figure.pieces) and not figure.labels and all(map(self._is_one, solid or [figure.box]))

    def _is_one(self, box: Box) -> bool:
        parts = [shape for shape in self.page.shapes if is_within(shape, box, 0.8)]
        is_drawn = len(parts) > _MAX_SHAPES or len(self.page.paths.intersection(parts)) > 1
        if is_drawn or min(box.width, box.height) < _MIN_SIDE_EMS * self.em or self._is_spoken_of(box):
            return False
        if box.width < _MAX_TRIM_EMS * self.em and box.height > 2 * box.width:
            return True
        is_ragged = hull_contact(self.mask.crop(self.ink.cells(box))) < _MIN_HULL_CONTACT
        return is_ragged and not self._is_oblong(box)

    def _is_oblong(self, box: Box) -> bool:
        """An image that fills its box, though its edge be faint."""
        return box in self.page.shapes and has_edges(box, self.ink, self.em)

    def _is_spoken_of(self, box: Box) -> bool:
        near = (text for text in self.texts.prose if max(gaps(box, text.box)) < _POINTER_REACH_EMS * self.em)
        is_labelled = any(
            max(gaps(box, label.box)) < _LABEL_REACH_EMS * self.em for label in self.texts.labels
        )
        return is_labelled or any(pointed_sides(" ".join(line.text for line in text.lines)) for text in near)
