"""Lines of plain text to paragraphs."""

import re
from dataclasses import replace
from itertools import pairwise

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.hyphens import Vocabulary, is_split_word, line_end
from arbitre_ingest.french.markers import typed_bullet
from arbitre_ingest.markup import Inline, Markup
from arbitre_ingest.mend.layout import Layout, Line
from arbitre_ingest.mend.ornaments import flourished_title, is_ruled_line, level_of
from arbitre_ingest.mend.wraps import Paragraph, runs_on

_BOLD = re.compile(r"(?<![\w*])\*\*(?=[^\s*])([^*]{1,600})(?<=\S)\*\*(?![\w*])")


def paragraphs_of(lines: list[Block], vocabulary: Vocabulary) -> list[Block]:
    """A paragraph set right under a numbered or bulleted one gets a `level`, as it may continue it."""
    paragraphs = _grouped(Layout(lines))
    blocks = []
    is_under_mark = False
    for paragraph, depth in zip(paragraphs, _bullet_depths(paragraphs), strict=True):
        first = paragraph.lines[0]
        text, markup = _without_bold(_joined(paragraph.lines, vocabulary))
        level = int(is_under_mark and not first.gap and not first.marked)
        block = Block("paragraph", text, level, source=first.block.source, markup=markup)
        if paragraph.rank and not text.endswith("."):
            block = replace(block, kind="heading", level=paragraph.rank)
        elif depth:
            block = replace(block, kind="item", level=depth)
        blocks.append(block)
        is_under_mark = first.marked and block.kind != "heading"
    return blocks


def _grouped(layout: Layout) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    is_closed = True
    for index, line in enumerate(layout.lines):
        if is_ruled_line(line.text):
            if not is_closed and not line.gap and _is_underlined(paragraphs[-1], index, layout):
                paragraphs[-1].rank = level_of(line.text.replace(" ", ""))
            is_closed = True
            continue
        if title := flourished_title(line.text):
            paragraphs.append(Paragraph([replace(line, text=title[0], marked=False)], rank=title[1]))
            is_closed = True
            continue
        if is_closed or not runs_on(paragraphs[-1], index, layout):
            paragraphs.append(Paragraph([]))
        paragraphs[-1].add(line)
        is_closed = False
    return paragraphs


def _is_underlined(paragraph: Paragraph, rule: int, layout: Layout) -> bool:
    """The rule at this index underlines a title, and does not merely close a list or the text."""
    first = paragraph.lines[0]
    return len(paragraph.lines) == 1 and not typed_bullet(first.text) and rule + 1 < len(layout.lines)


def _joined(lines: list[Line], vocabulary: Vocabulary) -> str:
    parts = (
        above if is_split_word(above, below, vocabulary) else line_end(above, below, vocabulary)
        for above, below in pairwise(line.text for line in lines)
    )
    return "".join(parts) + lines[-1].text


def _bullet_depths(paragraphs: list[Paragraph]) -> list[int]:
    """Depths from indentation, in the lists that use one bullet at several margins; 0 elsewhere."""
    depths: list[int] = []
    margins: list[int] = []
    run: list[tuple[str, int]] = []
    for paragraph in [*paragraphs, None]:
        if paragraph and (bullet := typed_bullet(paragraph.lines[0].text)):
            indent = paragraph.lines[0].indent
            while margins and margins[-1] > indent + 1:
                margins.pop()
            if not margins or indent > margins[-1] + 1:
                margins.append(indent)
            run.append((bullet[0], len(margins)))
            continue
        needs_margins = len(set(run)) > len({glyph for glyph, _ in run})
        depths += [depth * needs_margins for _, depth in run] + [0]
        margins, run = [], []
    return depths[:-1]


def _without_bold(text: str) -> tuple[str, Markup]:
    """Converters leave a few `**` in text that is otherwise plain."""
    runs = [Inline(part, bold=bool(rank % 2)) for rank, part in enumerate(_BOLD.split(text))]
    return "".join(run.text for run in runs), Markup.of(runs)
