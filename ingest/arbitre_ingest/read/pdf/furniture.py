"""Running headers, footers and page numbers: read for the page's number, then removed."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf
from typing import NamedTuple

from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.page import Line, Page
from arbitre_ingest.read.pdf.tables import find_tables
from arbitre_kb.folding import plain

_FIGURES = re.compile(r"(?<![\d.,])\d{1,4}(?![.,]?\d)")
_LONE_PAGE_NUMBER = re.compile(r"(?i)\W*(?:(?:page|p\.?) ?)?(\d{1,4})(?: ?(?:/|sur|de|of) ?\d{1,4})?[^\w.)]*")
_ROMAN_PAGE_NUMBER = re.compile(r"[ivx]{1,5}")
_MARGIN_SHARE = 0.14
_WIDE_MARGIN_SHARE = 0.25
_MAX_MARGIN_LINES = 12
_MAX_HEADER_CHARACTERS = 200
_MIN_TABLE_ROWS = 3
_MAX_BAND_STEP_POINTS = 2.5
_MAX_BAND_HEIGHT_POINTS = 10
_SIDE_MARGIN_SHARE = 0.08
_MAX_HEADER_SIZE_RATIO = 1.15
_MIN_HEADER_PAGE_SHARE = 0.8
_MIN_SPREAD_WIDTH_SHARE = 0.75


class _Edge(NamedTuple):
    """A line near an edge of its page, or set sideways like a tab or a watermark."""

    page: int
    line: Line
    depth: float
    """From the top, or, if negative, from the bottom."""
    apart: bool
    """More than a line's space lies between it and the rest."""
    inner: bool = False
    """It opens or closes a page whose margins are wide. Only page numbers at its height make it furniture."""


def without_furniture(pages: list[Page], body: Body) -> list[Page]:
    edges = [edge for page in pages for edge in _edges(page, body)]
    filled = sum(bool(page.lines) for page in pages)
    furniture = {line for pair in pairwise(pages) for line in _drawn_again(*pair)}
    page_numbers: dict[int, tuple[int, Line]] = {}
    bands = _bands(edges)
    series = [_page_numbers(band, filled, body) for band in bands]
    if filled <= 2 and not any(series):
        series = [_lone_page_numbers(band) for band in bands]
    for band, numbered in zip(bands, series, strict=True):
        if not numbered:
            band = [edge for edge in band if not edge.inner]
        running = {edge.line for edge in _repeated(band, filled, body)} | {edge.line for edge in numbered}
        if len(running) < len(band) / 2:
            running = {
                edge.line for edge in numbered if edge.apart and _LONE_PAGE_NUMBER.fullmatch(edge.line.text)
            }
        elif len({edge.page for edge in band}) > 2:
            styles = {line.style for line in running}
            running |= {
                edge.line for edge in band if _is_lone_header(edge, body) and edge.line.style in styles
            }
        furniture |= running | _beside_page_numbers(band, numbered, body)
        for edge, number in numbered.items():
            if edge.line in running and number <= page_numbers.get(edge.page, (number,))[0]:
                page_numbers[edge.page] = number, edge.line
    numbered_pages = _numbered(pages, page_numbers)
    if page_numbers:
        furniture |= {line for page in numbered_pages for line in _stray_page_number(page)}
    return [
        replace(page, lines=[line for line in page.lines if line not in furniture]) for page in numbered_pages
    ]


def _drawn_again(left: Page, right: Page) -> list[Line]:
    """A banner across two facing pages is whole in each of them, half off the sheet."""
    running_over = {line.text for line in left.lines if line.right > left.box.right}
    return [line for line in right.lines if line.left < right.box.left and line.text in running_over]


def _edges(page: Page, body: Body) -> Iterator[_Edge]:
    margin = _MARGIN_SHARE * page.box.height
    tables = (table for table in find_tables(page.lines, body) if len(table.rows) >= _MIN_TABLE_ROWS)
    cells = {line for table in tables for line in table.lines}
    upright = sorted((line for line in page.lines if not line.sideways), key=lambda line: line.baseline)
    for lines, border in ((upright, page.box.top), (upright[::-1], page.box.bottom)):
        for rank, line in enumerate(lines[:_MAX_MARGIN_LINES]):
            depth = line.baseline - border
            if (
                abs(depth) < _WIDE_MARGIN_SHARE * page.box.height
                and len(line.text) <= _MAX_HEADER_CHARACTERS
                and line not in cells
            ):
                steps = (abs(other.baseline - line.baseline) for other in lines[rank : rank + 20])
                step = next((step for step in steps if step > 0.5 * line.size), margin)
                apart = step > max(1.7 * line.size, 1.2 * body.leading * min(line.size, body.size))
                outermost = abs(line.baseline - lines[0].baseline) < 0.5 * line.size
                if abs(depth) < margin or (apart and outermost):
                    yield _Edge(page.index, line, depth, apart, inner=abs(depth) >= margin)
    for line in page.lines:
        outer = (
            min(line.left - page.box.left, page.box.right - line.right) < _SIDE_MARGIN_SHARE * page.box.width
        )
        midway = page.box.top + margin <= line.baseline <= page.box.bottom - margin
        if (line.sideways and len(line.text) <= _MAX_HEADER_CHARACTERS) or (
            outer and midway and line.text.isdecimal() and line not in cells
        ):
            yield _Edge(page.index, line, line.baseline - page.box.top, True)


def _bands(edges: list[_Edge]) -> list[list[_Edge]]:
    """The lines that stand at one height, across the pages."""
    bands: list[list[_Edge]] = []
    for edge in sorted(edges, key=lambda edge: edge.depth):
        if (
            bands
            and edge.depth - bands[-1][-1].depth < _MAX_BAND_STEP_POINTS
            and edge.depth - bands[-1][0].depth < _MAX_BAND_HEIGHT_POINTS
        ):
            bands[-1].append(edge)
        else:
            bands.append([edge])
    return bands


def _repeated(band: list[_Edge], pages: int, body: Body) -> Iterator[_Edge]:
    by_text: dict[str, list[_Edge]] = defaultdict(list)
    for edge in band:
        by_text[plain(edge.line.text)].append(edge)
    for edges in by_text.values():
        count = len({edge.page for edge in edges})
        modest = edges[0].line.size <= _MAX_HEADER_SIZE_RATIO * body.size
        if count >= 2 and (
            count >= _MIN_HEADER_PAGE_SHARE * pages or (modest and (count >= 3 or edges[0].apart))
        ):
            yield from edges


def _page_numbers(band: list[_Edge], pages: int, body: Body) -> dict[_Edge, int]:
    """The lines with a number that keeps step with the pages: by one, or by two on spreads."""
    series: dict[tuple[str, int, int], dict[_Edge, int]] = defaultdict(dict)
    for edge in band:
        text = edge.line.text
        lone = _LONE_PAGE_NUMBER.fullmatch(text)
        if not lone and (edge.line.size > 1.1 * body.size or not edge.apart):
            continue
        for figures in list(_FIGURES.finditer(text))[:6]:
            rest = "" if lone else plain(text[: figures.start()] + " " + text[figures.end() :])
            for step in (1, 2):
                series[rest, step, int(figures[0]) - step * edge.page][edge] = int(figures[0])
    found: dict[_Edge, int] = {}
    votes = Counter[tuple[int, int]]()
    for (_, step, offset), edges in series.items():
        votes[step, offset] += len(edges) * (len(edges) > 1)
    for (rest, step, offset), edges in sorted(series.items(), key=lambda entry: len(entry[1])):
        # Two figures may keep step by chance, and likelier so within a sentence.
        if votes[step, offset] >= max(2, min(5 if rest else 3, pages // 3)):
            found |= edges
    return found


def _beside_page_numbers(band: list[_Edge], numbered: dict[_Edge, int], body: Body) -> set[Line]:
    """Running heads that name the section change on every page, but share their line with its number."""
    pages = {edge.page for edge in numbered if edge.apart and _LONE_PAGE_NUMBER.fullmatch(edge.line.text)}
    beside = [e for e in band if e.page in pages and e not in numbered and _is_lone_header(e, body)]
    regular = len({edge.page for edge in beside}) >= max(3, len(pages) / 2)
    return {edge.line for edge in beside} if regular else set()


def _stray_page_number(page: Page) -> list[Line]:
    """A page that opens a chapter may have its number alone at the foot, when the others have it on top."""
    lowest = sorted(page.lines, key=lambda line: -line.baseline)[:2]
    alone = len(lowest) == 2 and lowest[0].baseline - lowest[1].baseline > 2 * lowest[0].size
    return lowest[:1] if alone and lowest[0].text == str(page.number) else []


def _lone_page_numbers(band: list[_Edge]) -> dict[_Edge, int]:
    """A leaflet may number one page only."""
    lone = {edge: int(found[1]) for edge in band if (found := _LONE_PAGE_NUMBER.fullmatch(edge.line.text))}
    return {edge: number for edge, number in lone.items() if edge.apart and number == edge.page + 1}


def _is_lone_header(edge: _Edge, body: Body) -> bool:
    """A header that only one page has, such as the name of a short chapter."""
    modest = edge.line.size <= body.size and edge.line.style != body.style
    return edge.apart and (modest or bool(_ROMAN_PAGE_NUMBER.fullmatch(edge.line.text)))


def _numbered(pages: list[Page], page_numbers: dict[int, tuple[int, Line]]) -> list[Page]:
    """Each page counts from the nearest that prints its number. A spread counts for two."""
    if not page_numbers:
        return [
            replace(p, number=int(p.label) if _FIGURES.fullmatch(p.label) else p.index + 1) for p in pages
        ]
    known = sorted(page_numbers)
    by_two = sum(
        page_numbers[after][0] - page_numbers[index][0] == 2 * (after - index)
        for index, after in pairwise(known)
    )
    widest = max(page.box.width for page in pages) if 2 * by_two >= len(known) else inf
    spreads = [page.index for page in pages if page.box.width > _MIN_SPREAD_WIDTH_SHARE * widest]
    boxes = {page.index: page.box for page in pages}
    numbered = []
    for page in pages:
        place = bisect_left(known, page.index)
        nearest = min(known[max(0, place - 1) : place + 1], key=lambda index: abs(index - page.index))
        number, line = page_numbers[nearest]
        number -= nearest in spreads and 2 * line.left > boxes[nearest].left + boxes[nearest].right
        number += page.index - nearest + bisect_left(spreads, page.index) - bisect_left(spreads, nearest)
        numbered.append(replace(page, number=number if number > 0 else None, spread=page.index in spreads))
    return numbered
