"""What is drawn only to please: borders, banners, the art of a cover, and logos."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageChops

from arbitre_ingest.french.labels import WEB_ADDRESS
from arbitre_ingest.read.pdf.figures.grouping import Figure
from arbitre_ingest.read.pdf.figures.mask import is_only_rules, painted
from arbitre_ingest.read.pdf.figures.texts import PageTexts
from arbitre_ingest.read.pdf.frames import TITLE_SIZE_RATIO, Frame
from arbitre_ingest.read.pdf.page import Box, Ink, Page, gaps, is_within, overlap, shared_area

_MARGIN_SHARE = 0.1
_MIN_BOXED_TEXT_SHARE = 0.03
_MIN_REPEATS = 3
_MIN_REPEAT_SHARE = 0.35
# Lengths are in ems: multiples of the running text's size.
_MIN_SIDE_EMS = 2
_MIN_AREA_EMS2 = 9
_MAX_BANNER_EMS = 4.5
_DIVIDER_ASPECT = 7
_BANNER_REACH_EMS = 2.5
_BADGE_REACH_EMS = 4
_TEXT_REACH_EMS = 4
_CLAIM_REACH_EMS = 2
_MAX_RUNNING_EMS = 1.15
_MAX_ROW_EMS = 6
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


def is_ornament(figure: Figure, page: Page, texts: PageTexts, pages: Sequence[Page], em: float) -> bool:
    is_outer_page = any(page is other for other in (*pages[:2], *pages[-2:]))
    return (
        _is_slight(figure, page, em)
        or any(_adorns(figure.picture, heading, em) for heading in texts.headings)
        or (
            is_outer_page
            and (_is_cover_art(figure, page, texts, pages, em) or _is_logo(figure, page, texts, em))
        )
    )


def is_banner(piece: Box, texts: PageTexts, em: float) -> bool:
    """Left among the pieces, it would join the figure above or below."""
    return piece.height < _MAX_BANNER_EMS * em and any(
        is_within(heading.box, piece, 0.5) for heading in texts.headings
    )


def is_boxed_text(figure: Figure, ink: Ink, mask: Image.Image, em: float) -> bool:
    """A small table, or a few words in a frame, are rules: only lines stand around them."""
    picture = figure.picture
    written = sum(shared_area(line.box, picture) for label in figure.labels for line in label.lines)
    is_written = written > _MIN_BOXED_TEXT_SHARE * picture.surface
    # A chessboard is only lines too, but it has a wide stretch with no label.
    rows = sorted(
        (picture.top, picture.bottom, *(line.baseline for label in figure.labels for line in label.lines))
    )
    is_filled = all(below - above < _MAX_ROW_EMS * em for above, below in pairwise(rows))
    return is_written and is_filled and is_only_rules(mask.crop(ink.cells(picture)))


def _is_slight(figure: Figure, page: Page, em: float) -> bool:
    """A speck, a divider, or the tag behind a word."""
    picture = figure.picture
    shorter, longer = sorted((picture.width / em, picture.height / em))
    if shorter < _MIN_SIDE_EMS or shorter * longer < _MIN_AREA_EMS2:
        return True
    symbols = [piece for piece in figure.pieces if piece.height > 0.6 * max(picture.height, piece.width)]
    is_divider = shorter < _MAX_BANNER_EMS and longer > _DIVIDER_ASPECT * shorter and len(symbols) < 3
    is_tag = shorter < _MAX_TAG_EMS and any(
        is_within(line.box, picture, 0.8)
        for line in page.lines
        if len(line.text) > 2 or longer < _MAX_TAG_EMS
    )
    return (is_divider or is_tag) and len(figure.labels) < 2 and not figure.caption


def _adorns(box: Box, heading: Frame, em: float) -> bool:
    """A banner behind a heading, or a badge before a large one."""
    across, down = (gap / em for gap in gaps(box, heading.box))
    is_level = heading.box.top - em / 2 < (box.top + box.bottom) / 2 < heading.box.bottom + em / 2
    is_banner = is_level and across < _BANNER_REACH_EMS and box.height < _MAX_BANNER_EMS * em
    is_before = down < 0 and across < _BADGE_REACH_EMS and box.left < heading.box.left
    is_badge = max(box.width, box.height) < _MAX_BADGE_EMS * em
    return is_banner or (is_before and is_badge and heading.size > TITLE_SIZE_RATIO * em)


def _is_cover_art(figure: Figure, page: Page, texts: PageTexts, pages: Sequence[Page], em: float) -> bool:
    if len(figure.labels) > 2 or figure.caption:
        return False
    running = [text for text in texts.prose if text.size < _MAX_RUNNING_EMS * em]
    length = sum(len(line.text) for text in running for line in text.lines)
    is_booklet = len(pages) >= _MIN_BOOKLET_PAGES
    if page is not pages[0]:
        return is_booklet and page is pages[-1] and length < _MAX_BACK_COVER_CHARACTERS
    is_masthead = all(figure.picture.bottom < text.box.top + em for text in texts.prose)
    return is_masthead or (
        is_booklet and length < _MAX_COVER_CHARACTERS and not _is_amid(figure.box, running, em)
    )


def _is_amid(box: Box, prose: list[Frame], em: float) -> bool:
    """It has text close above and below."""
    facing = (text.box for text in prose if overlap(text.box, box) > 0)
    near = [text for text in facing if gaps(text, box)[1] < _TEXT_REACH_EMS * em]
    return any(text.top < box.top for text in near) and any(text.bottom > box.bottom for text in near)


def _is_logo(figure: Figure, page: Page, texts: PageTexts, em: float) -> bool:
    """It stands near the credits, and no other text has a better claim."""
    credits = (max(gaps(figure.box, line.box)) / em for line in page.lines if _CREDIT.search(line.text))
    distance = min(credits, default=_CREDIT_REACH_EMS)
    others = (text for text in texts.prose if not any(_CREDIT.search(line.text) for line in text.lines))
    is_claimed = (
        len(figure.labels) > 2
        or bool(figure.caption)
        or any(max(gaps(figure.box, text.box)) < _CLAIM_REACH_EMS * em for text in others)
    )
    return distance < (_CLAIM_REACH_EMS if is_claimed else _CREDIT_REACH_EMS)
