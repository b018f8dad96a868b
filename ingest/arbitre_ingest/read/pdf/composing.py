"""Paragraphs to blocks, each with its look and its place: text, list items, rows and notes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from math import inf

from arbitre_ingest.blocks import Block, BlockKind
from arbitre_ingest.french.hyphens import Vocabulary
from arbitre_ingest.french.labels import DIVISION
from arbitre_ingest.french.letters import letter_count
from arbitre_ingest.french.markers import opening_number, typed_bullet
from arbitre_ingest.look import Setting
from arbitre_ingest.provenance import PrintedLine, Source
from arbitre_ingest.read.pdf.anchors import link_targets
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.document import Bookmark
from arbitre_ingest.read.pdf.emphasis import look_of, without_aside
from arbitre_ingest.read.pdf.metadata import byline, title_paragraph, without_advert
from arbitre_ingest.read.pdf.page import Run, around, main_style
from arbitre_ingest.read.pdf.paragraphs import Paragraph
from arbitre_ingest.read.pdf.tables import Table
from arbitre_ingest.read.pdf.wording import (
    joined,
    markup_of,
    note_anchor,
    text_of,
    with_calls,
    without_start,
)
from arbitre_kb.folding import plain
from arbitre_kb.model import CELL_GAP

_MAX_LIST_DEPTH = 6


@dataclass(frozen=True, slots=True)
class _Composer:
    body: Body
    vocabulary: Vocabulary
    anchors: dict[Paragraph, list[str]]
    notes: dict[int, set[str]]
    """The marks of each page's footnotes."""

    def source(self, paragraph: Paragraph) -> Source:
        pages = paragraph.pages
        printed = tuple(
            PrintedLine(page.area(line.box), page.number_at(line.left), len(line.text) + 1)
            for line, page in zip(paragraph.lines, pages, strict=True)
        )
        return Source(printed[0].page, printed=printed)

    def runs(self, paragraph: Paragraph) -> list[Run]:
        runs = joined(paragraph.lines, self.vocabulary)
        index = paragraph.page.index
        return with_calls(runs, self.notes[index], index) if index in self.notes else runs

    def block(self, kind: BlockKind, paragraph: Paragraph, runs: list[Run], level: int = 0) -> Block:
        markup = markup_of(runs, self.anchors.get(paragraph, ()))
        return Block(kind, text_of(runs), level, source=self.source(paragraph), markup=markup)

    def note(self, paragraph: Paragraph) -> Block:
        mark = paragraph.lines[0].runs[0].text.strip()
        block = self.block("note", paragraph, joined(paragraph.lines, self.vocabulary)[1:])
        markup = replace(block.markup, anchors=(note_anchor(paragraph.page.index, mark),))
        return replace(block, number=mark, markup=markup)

    def table(self, paragraph: Paragraph, table: Table) -> Iterator[Block]:
        for rank, row in enumerate(table.rows):
            cells = [joined(cell, self.vocabulary) if cell else [] for cell in row]
            texts = tuple(text_of(runs) for runs in cells)
            separator = Run(CELL_GAP, self.body.style._replace(bold=False))
            runs = [run for cell in cells for run in (*cell, separator)]
            markup = markup_of(runs, () if rank else self.anchors.get(paragraph, ()))
            kind: BlockKind = "header" if not rank and table.has_header else "row"
            area = paragraph.page.area(around(line.box for cell in row for line in cell))
            page = paragraph.page.number_at(paragraph.lines[0].left)
            yield Block(
                kind, cells=texts, source=Source(page, printed=(PrintedLine(area, page),)), markup=markup
            )

    def text(self, paragraph: Paragraph, level: int) -> Block:
        """A bullet is taken off, and a coloured lead-in counts as bold."""
        runs, first = self.runs(paragraph), paragraph.lines[0].text
        bullet = typed_bullet(first) if level else None
        runs = without_start(runs, len(first) - len(bullet[1])) if bullet else runs
        if runs and runs[0].style.colour != self.body.style.colour and not runs[0].href:
            lead = list(takewhile(lambda run: run.style == runs[0].style, runs))
            runs[: len(lead)] = [run._replace(style=run.style._replace(bold=True)) for run in lead]
        return self.block("item" if bullet else "paragraph", paragraph, runs, min(level, _MAX_LIST_DEPTH))

    def setting(self, paragraph: Paragraph, before: Paragraph | None, depth: int | None) -> Setting:
        page, lines, size = paragraph.page, paragraph.lines, self.body.size
        face = main_style(run for line in lines for run in line.runs).face
        return Setting(
            size=paragraph.size / size,
            face="" if face == self.body.style.face else face,
            lines=len(lines),
            gap=(lines[0].baseline - before.lines[-1].baseline) / size
            if before and before.page is page
            else -inf,
            panel=_panel(paragraph),
            depth=depth,
            scanned=page.scanned,
            tail=without_aside(lines)[1],
        )


def compose(paragraphs: list[Paragraph], bookmarks: list[Bookmark], body: Body) -> list[Block]:
    """The title on the cover comes as a heading. What else is one is left to the recognisers."""
    vocabulary = Vocabulary(line.text for paragraph in paragraphs for line in paragraph.lines)
    notes = defaultdict(set)
    for paragraph in paragraphs:
        if paragraph.role == "note":
            notes[paragraph.page.index].add(paragraph.lines[0].runs[0].text.strip())
    composer = _Composer(body, vocabulary, link_targets(paragraphs), dict(notes))
    own = without_advert(paragraphs, body)
    title = title_paragraph(own, body)
    asides = {*paragraphs[: len(paragraphs) - len(own)], *(byline(title, own, body) if title else ())}
    levels, depths = _list_levels(paragraphs, body), _bookmark_depths(paragraphs, bookmarks)
    # Once a page each. Lone letters and figures mean nothing without their picture.
    worded = (p for p in reversed(paragraphs) if p.role == "label" and letter_count(p.text) > 1)
    labels = set({(label.page.index, label.text): label for label in worded}.values())
    blocks: list[Block] = []
    before = None
    for paragraph in paragraphs:
        if paragraph.role == "note":
            blocks.append(composer.note(paragraph))
        elif paragraph.table:
            blocks += composer.table(paragraph, paragraph.table)
            before = paragraph
        elif paragraph is title:
            setting = Setting("aside", tail=without_aside(title.lines)[1])
            blocks.append(replace(composer.text(title, 0), kind="heading", level=1, setting=setting))
        elif paragraph.role == "text" and paragraph not in asides:
            block = composer.text(paragraph, levels[paragraph])
            setting = composer.setting(paragraph, before, depths.get(paragraph))
            blocks.append(replace(block, look=look_of(paragraph.lines, body), setting=setting))
            before = paragraph
        elif paragraph.role == "text" or paragraph in labels:
            blocks.append(replace(composer.text(paragraph, 0), setting=Setting("aside")))
    return [block for block in _without_repeated_headers(blocks) if any(map(str.isalnum, block.wording))]


def _list_levels(paragraphs: list[Paragraph], body: Body) -> dict[Paragraph, int]:
    """How deep each bullet is indented, and each paragraph that is more of its item."""
    levels = {}
    indents: list[float] = []
    for paragraph in paragraphs:
        if paragraph.role in ("label", "note"):
            continue
        first = paragraph.lines[0]
        indent = first.left - paragraph.margin
        look = look_of(paragraph.lines, body) if len(paragraph.lines) <= 2 else None
        if typed_bullet(first.text) and not paragraph.table and not (look and look.large):
            indents = [*(left for left in indents if left < indent - 0.6 * first.size), indent]
        elif indents and (paragraph.table or not _is_inset(paragraph, indents[-1])):
            indents = []
        levels[paragraph] = len(indents)
    return levels


def _bookmark_depths(paragraphs: list[Paragraph], bookmarks: list[Bookmark]) -> dict[Paragraph, int | None]:
    def bare(title: str) -> str:
        return plain(DIVISION.sub("", title, 1)).lstrip("0123456789 ") or title

    depths = {(bookmark.page, bare(bookmark.title)): bookmark.depth for bookmark in bookmarks}
    return {p: depths.get((p.page.index, bare(p.text))) for p in paragraphs if depths and len(p.lines) <= 3}


def _panel(paragraph: Paragraph) -> int | None:
    """The tallest shape behind it that is a box, and not the page's background."""
    page, held = paragraph.page, around(line.box for line in paragraph.lines)
    boxes = (box for box in page.panels if box.height < page.box.height / 3 and around([box, held]) == box)
    box = max(boxes, key=lambda panel: panel.height, default=None)
    return hash((page.index, box)) if box else None


def _is_inset(paragraph: Paragraph, indent: float) -> bool:
    """All its lines stand to the right of the bullet above, so it is more of that item."""
    lefts = [line.left - paragraph.margin - indent for line in paragraph.lines[:2]]
    inset = all(0.5 < left / paragraph.size < 4 for left in lefts)
    return inset and len(lefts) > 1 and not opening_number(paragraph.lines[0].text)


def _without_repeated_headers(blocks: list[Block]) -> Iterator[Block]:
    """A table that runs over a page repeats its header there."""
    header = None
    for block in blocks:
        if block.kind not in ("header", "row"):
            header = None
        elif block.cells == header:
            continue
        elif block.kind == "header":
            header = block.cells
        yield block
