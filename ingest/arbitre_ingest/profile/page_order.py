"""Put a leaflet's pages, or the panels of its sheets, in the order that a game.toml gives."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from arbitre_ingest.blocks import Block, Reading
from arbitre_ingest.illustration import Area
from arbitre_ingest.profile import DocumentProfile, Panel

_WORD_START = re.compile(r"(?<=\s)\S")

Rank = tuple[int, Panel]


def in_page_order(reading: Reading, entry: DocumentProfile) -> Reading:
    """Pages that are not listed follow, as the file has them."""
    if not entry.pages:
        return reading
    if absent := [sheet for sheet, _ in entry.pages if not 0 < sheet <= len(reading.sheets)]:
        cause = f"the file has no page {absent[0]}" if reading.sheets else "only a PDF has pages"
        finding = entry.finding(entry.line, f"pages is not applied: {cause}")
        finding = replace(finding, topic="no_such_page", subject=str(absent[0]))
        return replace(reading, findings=[*reading.findings, finding])
    folds = {sheet: max(panel, 1) + 1 for sheet, panel in sorted(filter(_is_part, entry.pages))}
    listed = {panel: rank for rank, panel in enumerate(entry.pages)}

    def rank_of(area: Area) -> Rank:
        middle = min(max((area.x0 + area.x1) / 2, 0), 0.999)
        panel = (
            Panel(area.sheet, int(middle * folds[area.sheet])) if area.sheet in folds else Panel(area.sheet)
        )
        return listed.get(panel, len(listed)), panel

    ranked: list[tuple[Rank, Block]] = []
    for block in reading.blocks:
        if block.source.printed:
            ranked += _parts(block, rank_of)
        else:
            ranked.append((ranked[-1][0] if ranked else (0, entry.pages[0]), block))
    return replace(reading, blocks=[block for _, block in sorted(ranked, key=lambda pair: pair[0])])


def _is_part(panel: Panel) -> bool:
    return panel != Panel(panel.sheet)


def _parts(block: Block, rank_of: Callable[[Area], Rank]) -> Iterator[tuple[Rank, Block]]:
    """A paragraph that was read on into the wrong page is cut again, at the nearest word."""
    runs = [
        (rank, sum(line.characters for line in lines))
        for rank, lines in groupby(block.source.printed, lambda line: rank_of(line.area))
    ]
    starts = [found.start() for found in _WORD_START.finditer(block.text)]
    if len(runs) == 1 or not starts or block.kind == "heading":
        yield runs[0][0], block
        return
    scale = len(block.wording) / max(sum(length for _, length in runs), 1)
    cuts, offset = [0], float(len(block.text) - len(block.wording))
    for _, length in runs[:-1]:
        offset += length * scale
        cuts.append(min((abs(start - offset), start) for start in starts)[1])
    for (rank, _), (start, end) in zip(runs, pairwise([*cuts, len(block.text)]), strict=True):
        if (part := block.part(start, end)).text:
            yield rank, replace(part, kind="paragraph", level=0, number=None) if start else part
