"""The figures of a PDF: diagrams, examples and picture tables, with the words that belong to them.

The ink that is left between the `texts` falls into `pieces`. `grouping` makes figures of them, and
`ornaments` and `vignettes` tell which are none. All of it is done whether pictures are published or not, as
it decides which words are rules.
"""

from collections.abc import Iterator
from dataclasses import replace

from PIL import Image, ImageChops

from arbitre_ingest.illustration import Illustration
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.figures.grouping import Figure, figures_of
from arbitre_ingest.read.pdf.figures.mask import painted
from arbitre_ingest.read.pdf.figures.ornaments import is_banner, is_boxed_text, is_ornament, page_borders
from arbitre_ingest.read.pdf.figures.pieces import pieces
from arbitre_ingest.read.pdf.figures.texts import PageTexts, page_texts
from arbitre_ingest.read.pdf.figures.vignettes import Vignettes
from arbitre_ingest.read.pdf.frames import Frame
from arbitre_ingest.read.pdf.page import Box, Ink, Line, Page, around, grown, is_within, shared_area
from arbitre_ingest.read.pdf.sheets import is_inserted
from arbitre_kb.model import ICON

_MIN_CONTRAST = 26
_MIN_SCAN_CONTRAST = 48
_TABLE_HEADING_EMS = 2
_MAX_ICON_EMS = 2.8
_MARGIN_EMS = 0.25


def with_figures(pages: list[Page], body: Body) -> list[Page]:
    """Each page has its figures, and no longer their lines."""
    masks = {page.index: _mask(page, page.ink) for page in pages if page.ink}
    borders = page_borders(masks)
    return [
        _illustrated(page, page.ink, ImageChops.subtract(masks[page.index], borders[page.index]), pages, body)
        if page.ink
        else page
        for page in pages
    ]


def _mask(page: Page, ink: Ink) -> Image.Image:
    least = _MIN_SCAN_CONTRAST if page.scanned else _MIN_CONTRAST
    mask = ink.image().point(lambda contrast: 255 * (contrast >= least))
    if not page.scanned:
        return mask
    # A scan's text is in its picture.
    printed = (ink.cells(grown(line.box, 0.3 * line.size)) for line in page.lines)
    return ImageChops.subtract(mask, painted(ink.size, printed))


def _illustrated(page: Page, ink: Ink, mask: Image.Image, pages: list[Page], body: Body) -> Page:
    if not mask.getbbox() or is_inserted(page, pages[:2][-1], body):
        return page
    em, texts = body.size, page_texts(page, body)
    parts = pieces(page, ink, mask, texts, em)
    parts = [box for box in parts if not _is_icon(box, page, em) and not is_banner(box, texts, em)]
    texts = texts.around(parts, em)
    vignettes = Vignettes(page, ink, _mask(page, ink), texts, em)
    figures = [
        figure
        for figure in figures_of(vignettes.removed_from(parts), texts, ink, em)
        if not is_ornament(figure, page, texts, pages, em)
        and not vignettes.is_only_that(figure)
        and not is_boxed_text(figure, ink, mask, em)
    ]
    if page.scanned:
        figures += _scanned_tables(texts, em)
    frames = (frame for figure in figures for frame in (*figure.labels, figure.caption) if frame)
    taken = {line for frame in frames for line in frame.lines}
    return replace(
        page,
        lines=[line for line in page.lines if line not in taken],
        figures=tuple(_illustration(figure, page, texts.small_print, em) for figure in figures),
    )


def _is_icon(piece: Box, page: Page, em: float) -> bool:
    """It is shown in its line already. The icons of a list may touch, and make one narrow piece."""
    _, x0, y0, x1, y1 = page.area(piece)
    icons = (run.icon.area for line in page.lines if line.text != ICON for run in line.runs if run.icon)
    return min(piece.width, piece.height) < _MAX_ICON_EMS * em and any(
        x0 < (icon.x0 + icon.x1) / 2 < x1 and y0 < (icon.y0 + icon.y1) / 2 < y1 for icon in icons if icon
    )


def _scanned_tables(texts: PageTexts, em: float) -> Iterator[Figure]:
    """OCR often misses a lone digit, so a table is also shown as it was printed, with its heading."""
    for text in texts.prose:
        if text.table and len(text.table.rows) > 2:
            reach = text.box._replace(top=text.box.top - _TABLE_HEADING_EMS * em)
            box = grown(
                around([text.box, *(line.box for line in texts.flow if shared_area(line.box, reach))]), em / 2
            )
            yield Figure(box, box)


def _illustration(figure: Figure, page: Page, small_print: list[Line], em: float) -> Illustration:
    inside = [line for line in small_print if is_within(line.box, figure.box, 0.5)]
    frames = sorted(figure.labels, key=lambda label: label.order) + ([Frame.of(inside)] if inside else [])
    labels = map(_text, frames)
    return Illustration(
        area=page.area(grown(figure.box, _MARGIN_EMS * em)),
        name=_text(figure.caption).strip("-–— ") if figure.caption else "",
        words=" · ".join(dict.fromkeys(label for label in labels if any(map(str.isalnum, label)))),
    )


def _text(frame: Frame) -> str:
    return " ".join(" ".join(line.text for line in frame.lines).replace(ICON, "").split())
