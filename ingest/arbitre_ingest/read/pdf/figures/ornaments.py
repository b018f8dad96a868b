"""What is drawn only to please: borders, banners, bleeding artwork, and logos."""

import re
from collections import defaultdict
from collections.abc import Sequence

from PIL import Image, ImageChops

from arbitre_ingest.french.labels import WEB_ADDRESS
from arbitre_ingest.read.pdf.figures.grouping import Figure, gaps
from arbitre_ingest.read.pdf.figures.mask import hull_contact, painted
from arbitre_ingest.read.pdf.figures.pointers import pointed_sides
from arbitre_ingest.read.pdf.figures.texts import PageTexts
from arbitre_ingest.read.pdf.page import Box, Ink, Page, grown, is_within, shared_area

_MARGIN_SHARE = 0.1
_MAX_VIGNETTE_SHAPES = 5
_MIN_HULL_CONTACT = 0.78
_MIN_REPEATS = 3
_MIN_REPEAT_SHARE = 0.35
# Lengths are in ems: multiples of the running text's size.
_MIN_SIDE_EMS = 2
_MIN_AREA_EMS2 = 9
_MAX_BANNER_EMS = 4.5
_BANNER_ASPECT = 7
_MAX_TRIM_EMS = 4.5
_MAX_TAG_EMS = 3.6
_MAX_BADGE_EMS = 7.5
_CREDIT_REACH_EMS = 7
_MIN_BOOKLET_PAGES = 4
_MAX_COVER_CHARACTERS = 1300
_MAX_BACK_COVER_CHARACTERS = 100
_CREDIT = re.compile(
    rf"(?i){WEB_ADDRESS.pattern}|[©®]|\b(?:licen[cs]ed?|copyright|droits réservés"
    r"|remerciements|traduction|(?:édité|distribué|illustré) par|un jeu de|auteurs? ?:|illustrations? ?:)"
)


def page_borders(masks: dict[int, Image.Image]) -> dict[int, Image.Image]:
    """For each page, the cells of its margins that many pages of its size have inked."""
    by_size = defaultdict(list)
    for index, mask in masks.items():
        by_size[mask.size].append(index)
    borders: dict[int, Image.Image] = {}
    for (width, height), indexes in by_size.items():
        counts = Image.new("L", (width, height))
        sample = indexes[:255]
        for index in sample:
            counts = ImageChops.add(counts, masks[index].point(bool))
        least = max(_MIN_REPEATS, _MIN_REPEAT_SHARE * len(sample))
        x, y = round(_MARGIN_SHARE * width), round(_MARGIN_SHARE * height)
        middle = painted((width, height), [(x, y, width - x, height - y)])
        repeated = counts.point([255 * (count >= least) for count in range(256)])
        borders |= dict.fromkeys(indexes, ImageChops.subtract(repeated, middle))
    return borders


def is_vignette(piece: Box, page: Page, ink: Ink, mask: Image.Image, texts: PageTexts, em: float) -> bool:
    """A character or a plant, cut out of one image, that no label or sentence speaks of.

    Components and diagrams have straight or round outlines, or are made of many shapes.
    """
    parts = sum(is_within(shape, piece, 0.8) for shape in page.shapes)
    if parts > _MAX_VIGNETTE_SHAPES or min(piece.width, piece.height) < _MIN_SIDE_EMS * em:
        return False
    if any(max(gaps(piece, label.box)) < 1.3 * em for label in texts.labels):
        return False
    near = (text for text in texts.prose if max(gaps(piece, text.box)) < 3 * em)
    if any(pointed_sides(" ".join(line.text for line in text.lines)) for text in near):
        return False
    is_trim = piece.width < _MAX_TRIM_EMS * em and piece.height > 2 * piece.width
    return is_trim or hull_contact(mask.crop(ink.cells(piece))) < _MIN_HULL_CONTACT


def is_ornament(figure: Figure, page: Page, texts: PageTexts, pages: Sequence[Page], em: float) -> bool:
    width, height = figure.picture.width / em, figure.picture.height / em
    if min(width, height) < _MIN_SIDE_EMS or width * height < _MIN_AREA_EMS2:
        return True
    is_strip = min(width, height) < _MAX_BANNER_EMS and max(width / height, height / width) > _BANNER_ASPECT
    is_row = (
        sum(0.6 * figure.picture.height < piece.height > 0.6 * piece.width for piece in figure.pieces) > 2
    )
    is_tag = min(width, height) < _MAX_TAG_EMS and any(
        is_within(tag.box, figure.picture, 0.8) for tag in figure.labels
    )
    if ((is_strip and not is_row) or is_tag) and len(figure.labels) < 2 and not figure.caption:
        return True
    return _adorns_heading(figure.picture, texts, em) or _is_on_cover_or_credits(
        figure, page, texts, pages, em
    )


def _adorns_heading(box: Box, texts: PageTexts, em: float) -> bool:
    """A banner behind a heading, or a badge before it."""
    middle = (box.top + box.bottom) / 2
    is_badge = box.height < _MAX_BADGE_EMS * em and 0.75 < box.width / box.height < 1.33
    for heading in texts.headings:
        across, down = gaps(box, heading.box)
        is_level = heading.box.top - 0.5 * em < middle < heading.box.bottom + 0.5 * em
        if across < 2.5 * em and is_level and box.height < _MAX_BANNER_EMS * em:
            return True
        if (
            across < 4 * em
            and down < 0
            and is_badge
            and box.left < heading.box.left
            and heading.size > 1.25 * em
        ):
            return True
    return False


def _is_on_cover_or_credits(
    figure: Figure, page: Page, texts: PageTexts, pages: Sequence[Page], em: float
) -> bool:
    if not any(page is other for other in (*pages[:2], *pages[-2:])):
        return False
    if len(figure.labels) > 2 or figure.caption:
        return _has_credit(figure.box, page, 2 * em)
    running = sum(len(line.text) for text in texts.prose for line in text.lines if line.size < 1.15 * em)
    if len(pages) >= _MIN_BOOKLET_PAGES:
        is_cover = (
            page is pages[0] and running < _MAX_COVER_CHARACTERS and not _is_explained(figure, texts, em)
        )
        if is_cover or (page is pages[-1] and running < _MAX_BACK_COVER_CHARACTERS):
            return True
    is_masthead = page is pages[0] and all(figure.picture.bottom < text.box.top + em for text in texts.prose)
    return is_masthead or _has_credit(figure.box, page, _CREDIT_REACH_EMS * em)


def _is_explained(figure: Figure, texts: PageTexts, em: float) -> bool:
    """It has running text close above and below, as a picture on a cover does not."""
    near = [
        text.box
        for text in texts.prose
        if text.size < 1.15 * em
        and gaps(text.box, figure.box)[0] < 0
        and gaps(text.box, figure.box)[1] < 4 * em
    ]
    return any(box.top < figure.box.top for box in near) and any(
        box.bottom > figure.box.bottom for box in near
    )


def _has_credit(box: Box, page: Page, reach: float) -> bool:
    return any(shared_area(grown(box, reach), line.box) and _CREDIT.search(line.text) for line in page.lines)
