"""Paragraphs to blocks: headings, questions, list items, rows and notes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from arbitre_ingest.blocks import Block, BlockKind
from arbitre_ingest.french.hyphens import Vocabulary
from arbitre_ingest.french.labels import is_callout
from arbitre_ingest.french.markers import opening_number, typed_answer, typed_bullet, typed_question
from arbitre_ingest.french.sentences import breaks_off, opens_sentence, starts_small
from arbitre_ingest.provenance import PrintedLine, Source, combined
from arbitre_ingest.read.pdf.anchors import link_targets
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.emphasis import without_aside
from arbitre_ingest.read.pdf.page import Line, Page, Run, around
from arbitre_ingest.read.pdf.paragraphs import Paragraph
from arbitre_ingest.read.pdf.roles import box_titles, find_questions
from arbitre_ingest.read.pdf.tables import Table
from arbitre_ingest.read.pdf.wording import (
    STRUCK,
    joined,
    markup_of,
    note_anchor,
    text_of,
    with_calls,
    without_start,
)

_DEEPEST_LIST = 6


@dataclass(frozen=True, slots=True)
class _Composer:
    body: Body
    vocabulary: Vocabulary
    anchors: dict[Paragraph, list[str]]
    notes: dict[int, set[str]]
    """The marks of each page's footnotes."""
    pages: dict[Line, Page]

    def source(self, paragraph: Paragraph) -> Source:
        pages = [self.pages.get(line, paragraph.page) for line in paragraph.lines]
        printed = tuple(
            PrintedLine(page.area(line.box), page.number, len(line.text) + 1)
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

    def heading(self, paragraph: Paragraph, level: int) -> Iterator[Block]:
        runs, aside = without_aside(paragraph.lines)
        block = self.block("heading", paragraph, runs if aside else self.runs(paragraph), level)
        text = block.text.rstrip(" :") if block.text.endswith(":") else block.text.removesuffix(".")
        if number := opening_number(text):
            text = f"{number} {text[len(number) :].lstrip()}"
        yield replace(block, text=text, markup=block.markup.without("bold"))
        if aside:
            yield Block("paragraph", aside, source=block.source)

    def boxed(self, paragraph: Paragraph, title: Paragraph) -> Block:
        name = text_of(self.runs(title)).rstrip(" :")
        block = self.block("paragraph", paragraph, self.runs(paragraph))
        return replace(block, title=name, source=combined([self.source(title), block.source]))

    def question(self, paragraph: Paragraph) -> Block:
        runs = self.runs(paragraph)
        marker = typed_question(paragraph.lines[0].text)
        block = self.block(
            "question",
            paragraph,
            without_start(runs, len(paragraph.lines[0].text) - len(marker[1])) if marker else runs,
        )
        return replace(block, number=marker and marker[0])

    def note(self, paragraph: Paragraph) -> Block:
        mark = paragraph.lines[0].runs[0].text.strip()
        block = self.block("note", paragraph, joined(paragraph.lines, self.vocabulary)[1:])
        markup = replace(block.markup, anchors=(note_anchor(paragraph.page.index, mark),))
        return replace(block, number=mark, markup=markup)

    def labels(self, labels: list[Paragraph]) -> Iterator[Block]:
        """The labels of a picture make one paragraph. Lone letters and figures mean nothing without it."""
        texts = (text_of(self.runs(label)) for label in labels if sum(map(str.isalpha, label.text)) > 1)
        if worded := dict.fromkeys(texts):
            yield Block("paragraph", f"[{' · '.join(worded)}]", source=combined(map(self.source, labels)))

    def table(self, paragraph: Paragraph, table: Table) -> Iterator[Block]:
        for rank, row in enumerate(table.rows):
            cells = [joined(cell, self.vocabulary) if cell else [] for cell in row]
            texts = tuple(text_of(runs) for runs in cells)
            separator = Run(" | ", self.body.style._replace(bold=False))
            runs = [run for cell in cells for run in (*cell, separator)]
            markup = markup_of(runs, () if rank else self.anchors.get(paragraph, ()))
            kind: BlockKind = "header" if not rank and table.has_header else "row"
            area = paragraph.page.area(around(line.box for cell in row for line in cell))
            page = paragraph.page.number
            yield Block(
                kind, cells=texts, source=Source(page, printed=(PrintedLine(area, page),)), markup=markup
            )

    def stands_out(self, run: Run) -> bool:
        usual = self.body.style
        return run.style.bold > usual.bold or (run.style.colour != usual.colour and not run.href)

    def text(self, paragraph: Paragraph, kind: BlockKind, level: int, skipped: int = 0) -> Block:
        runs = without_start(self.runs(paragraph), skipped)
        lead = list(takewhile(lambda run: run.style == runs[0].style and self.stands_out(run), runs))
        title, rest = text_of(lead), runs[len(lead) :]
        if rest and rest[0].text.lstrip().startswith(":"):
            title, rest = title + ":", without_start(rest, rest[0].text.index(":") + 1)
        block = self.block(kind, paragraph, rest, level)
        if _is_run_in(title, block.text.removeprefix(STRUCK)):
            return replace(block, title=title.removesuffix(".").rstrip(" :"))
        return self.block(kind, paragraph, runs, level)


def compose(
    paragraphs: list[Paragraph], levels: dict[Paragraph, int], body: Body, pages: list[Page]
) -> list[Block]:
    vocabulary = Vocabulary(line.text for paragraph in paragraphs for line in paragraph.lines)
    notes = defaultdict(set)
    for paragraph in paragraphs:
        if paragraph.role == "note":
            notes[paragraph.page.index].add(paragraph.lines[0].runs[0].text.strip())
    page_of = {line: page for page in pages for line in page.lines}
    composer = _Composer(body, vocabulary, link_targets(paragraphs), dict(notes), page_of)
    questions = find_questions(paragraphs, levels, body)
    boxes = box_titles(paragraphs, levels, body)
    merged = set(boxes.values())
    blocks: list[Block] = []
    indents: list[float] = []
    for are_labels, group in groupby((p for p in paragraphs if p not in merged), lambda p: p.role == "label"):
        if are_labels:
            blocks += composer.labels(list(group))
            continue
        for paragraph in group:
            first = paragraph.lines[0]
            indent = first.left - paragraph.margin
            if paragraph.role == "note":
                blocks.append(composer.note(paragraph))
                continue
            if paragraph.table:
                blocks += composer.table(paragraph, paragraph.table)
            elif paragraph in boxes:
                blocks.append(composer.boxed(paragraph, boxes[paragraph]))
            elif paragraph in questions:
                blocks.append(composer.question(paragraph))
            elif paragraph in levels:
                blocks += composer.heading(paragraph, levels[paragraph])
            elif bullet := typed_bullet(first.text):
                indents = [*(left for left in indents if left < indent - 0.6 * first.size), indent]
                blocks.append(
                    composer.text(
                        paragraph, "item", min(len(indents), _DEEPEST_LIST), len(first.text) - len(bullet[1])
                    )
                )
                continue
            elif indents and _is_inset(paragraph, indents[-1]):
                blocks.append(composer.text(paragraph, "paragraph", min(len(indents), _DEEPEST_LIST)))
                continue
            else:
                blocks.append(composer.text(paragraph, "paragraph", 0))
            indents = []
    return [
        block
        for block in _without_repeated_headers(blocks)
        if any(map(str.isalnum, block.text + "".join(block.cells)))
    ]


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


def _is_run_in(title: str, text: str) -> bool:
    if not text or not title[:1].isupper() or is_callout(title) or typed_answer(title + " x"):
        return False
    if opening_number(title + " x") or "[" in title:
        return False
    if title[-1].isalpha():
        return title.count(" ") <= 4 and text[0].isupper() and opens_sentence(text) and not breaks_off(title)
    return (title.endswith(":") and title.count(" ") <= 8) or (
        title.endswith(".") and title.count(" ") <= 4 and not starts_small(text)
    )
