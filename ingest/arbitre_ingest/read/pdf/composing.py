"""Paragraphs to blocks: headings, questions, list items, rows and notes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, takewhile

from arbitre_ingest.blocks import Block, BlockKind
from arbitre_ingest.mend.hyphens import Vocabulary
from arbitre_ingest.read.pdf import cues
from arbitre_ingest.read.pdf.anchors import link_targets
from arbitre_ingest.read.pdf.body import Body
from arbitre_ingest.read.pdf.emphasis import is_callout, look_of, without_aside
from arbitre_ingest.read.pdf.page import Run
from arbitre_ingest.read.pdf.paragraphs import Paragraph
from arbitre_ingest.read.pdf.tables import Row, Table
from arbitre_ingest.read.pdf.wording import joined, markup_of, note_anchor, text_of, with_calls, without_start

_LONGEST_QUESTION = 600
_DEEPEST_LIST = 6


@dataclass(frozen=True, slots=True)
class _Composer:
    body: Body
    vocabulary: Vocabulary
    anchors: dict[Paragraph, list[str]]
    notes: dict[int, set[str]]
    """The marks of each page's footnotes."""
    struck_label: str

    def runs(self, paragraph: Paragraph) -> list[Run]:
        runs = joined(paragraph.lines, self.vocabulary)
        index = paragraph.page.index
        return with_calls(runs, self.notes[index], index) if index in self.notes else runs

    def block(self, kind: BlockKind, paragraph: Paragraph, runs: list[Run], level: int = 0) -> Block:
        text = text_of(runs, self.struck_label)
        markup = markup_of(runs, text, self.anchors.get(paragraph, ()))
        return Block(kind, text, level, page=paragraph.page.number, markup=markup)

    def heading(self, paragraph: Paragraph, level: int) -> Iterator[Block]:
        runs, aside = without_aside(paragraph.lines)
        block = self.block("heading", paragraph, runs if aside else self.runs(paragraph), level)
        text = block.text.rstrip(" :") if block.text.endswith(":") else block.text.removesuffix(".")
        if (number := cues.NUMBER.match(text)) and not number[0].endswith(" "):
            text = f"{number[0]} {text[number.end() :]}"
        links = tuple(link for link in block.markup.links if link.label in text)
        yield replace(block, text=text, markup=replace(block.markup, strong=(), links=links))
        if aside:
            yield Block("paragraph", aside, page=block.page)

    def question(self, paragraph: Paragraph) -> Block:
        runs = self.runs(paragraph)
        marker = cues.QUESTION_MARKER.match(paragraph.lines[0].text)
        block = self.block("question", paragraph, without_start(runs, marker.end()) if marker else runs)
        figures = "".join(filter(str.isdecimal, marker[0])) if marker else ""
        return replace(block, number=f"Q{figures}") if figures else block

    def note(self, paragraph: Paragraph) -> Block:
        mark = paragraph.lines[0].runs[0].text.strip()
        block = self.block("note", paragraph, joined(paragraph.lines, self.vocabulary)[1:])
        markup = replace(block.markup, anchors=(note_anchor(paragraph.page.index, mark),))
        return replace(block, number=mark, markup=markup)

    def labels(self, labels: list[Paragraph]) -> Iterator[Block]:
        """The labels of a picture make one paragraph. Lone letters and figures mean nothing without it."""
        texts = (text_of(self.runs(label), self.struck_label) for label in labels)
        if worded := dict.fromkeys(text for text in texts if sum(map(str.isalpha, text)) > 1):
            yield Block("paragraph", f"[{' · '.join(worded)}]", page=labels[0].page.number)

    def table(self, paragraph: Paragraph, table: Table) -> Iterator[Block]:
        for rank, row in enumerate(table.rows):
            cells = [joined(cell, self.vocabulary) if cell else [] for cell in row]
            texts = tuple(text_of(runs, self.struck_label) for runs in cells)
            separator = Run(" | ", self.body.style._replace(bold=False))
            runs = [run for cell in cells for run in (*cell, separator)]
            markup = markup_of(runs, " | ".join(texts), () if rank else self.anchors.get(paragraph, ()))
            kind: BlockKind = "header" if not rank and _is_header(row, table.rows[1:]) else "row"
            yield Block(kind, cells=texts, page=paragraph.page.number, markup=markup)

    def text(self, paragraph: Paragraph, kind: BlockKind, level: int, skipped: int = 0) -> Block:
        runs = without_start(self.runs(paragraph), skipped)
        lead = list(takewhile(lambda run: run.style.bold and not self.body.style.bold, runs))
        title, rest = text_of(lead, self.struck_label), runs[len(lead) :]
        if rest and rest[0].text.lstrip().startswith(":"):
            title, rest = title + ":", without_start(rest, rest[0].text.index(":") + 1)
        block = self.block(kind, paragraph, rest, level)
        if _is_run_in(title, block.text):
            return replace(block, title=title[:-1].rstrip())
        return self.block(kind, paragraph, runs, level)


def compose(paragraphs: list[Paragraph], levels: dict[Paragraph, int], body: Body) -> list[Block]:
    vocabulary = Vocabulary(line.text for paragraph in paragraphs for line in paragraph.lines)
    notes = defaultdict(set)
    for paragraph in paragraphs:
        if paragraph.role == "note":
            notes[paragraph.page.index].add(paragraph.lines[0].runs[0].text.strip())
    composer = _Composer(body, vocabulary, link_targets(paragraphs), dict(notes), _struck_label(paragraphs))
    questions = _questions(paragraphs, levels, body)
    blocks: list[Block] = []
    indents: list[float] = []
    for are_labels, group in groupby(paragraphs, lambda paragraph: paragraph.role == "label"):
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
            elif paragraph in questions:
                blocks.append(composer.question(paragraph))
            elif paragraph in levels:
                blocks += composer.heading(paragraph, levels[paragraph])
            elif bullet := cues.BULLET.match(first.text):
                indents = [*(left for left in indents if left < indent - 0.6 * first.size), indent]
                blocks.append(
                    composer.text(paragraph, "item", min(len(indents), _DEEPEST_LIST), bullet.end())
                )
                continue
            else:
                blocks.append(composer.text(paragraph, "paragraph", 0))
            indents = []
    return [block for block in blocks if any(block.cells) or any(map(str.isalnum, block.text))]


def _struck_label(paragraphs: list[Paragraph]) -> str:
    words = Counter(word for paragraph in paragraphs[:200] for word in paragraph.text[:500].split())
    return "struck: " if words["the"] > words["de"] else "barré : "


def _questions(paragraphs: list[Paragraph], levels: dict[Paragraph, int], body: Body) -> set[Paragraph]:
    """Those marked « Q : », and those that stand out. A heading is one only among others of its rank."""
    found = set()
    asking = Counter(level for heading, level in levels.items() if heading.lines[-1].text.endswith("?"))
    ranks = Counter(levels.values())
    for paragraph in paragraphs:
        if paragraph.role != "text":
            continue
        if cues.QUESTION_MARKER.match(paragraph.lines[0].text):
            found.add(paragraph)
        elif paragraph.lines[-1].text.endswith("?") and len(paragraph.text) <= _LONGEST_QUESTION:
            level = levels.get(paragraph, 0)
            look = look_of(paragraph.lines, body)
            if asking[level] >= max(2, ranks[level] / 2) if level else look and (look.bold or look.coloured):
                found.add(paragraph)
    return found


def _is_header(row: Row, rest: list[Row]) -> bool:
    """It is in a type of its own, or has words over figures."""
    styles = {line.style for cell in row for line in cell}
    below = [line for other in rest for cell in other[1:] for line in cell]
    if not below or len(styles) > 1:
        return False
    figures = sum(any(map(str.isdecimal, line.text)) for line in below)
    worded = not any(
        any(map(str.isdecimal, line.text)) or len(line.text) > 25 for cell in row for line in cell
    )
    return sum(line.style in styles for line in below) < len(below) / 2 or (
        worded and figures >= len(below) / 3
    )


def _is_run_in(title: str, text: str) -> bool:
    if not text or not title[:1].isupper() or is_callout(title) or cues.ANSWER_MARKER.match(title + " x"):
        return False
    if cues.NUMBER.match(title + " x") or "[" in title:
        return False
    return cues.is_lead_in(title) or (
        title.endswith(".") and title.count(" ") <= 4 and not cues.starts_small(text)
    )
