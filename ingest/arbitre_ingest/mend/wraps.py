"""Lines of plain text to paragraphs."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

from arbitre_ingest.blocks import NO_MARKUP, Block, Markup
from arbitre_ingest.mend.hyphens import Vocabulary, is_split_word, keeps_hyphen
from arbitre_ingest.mend.markers import is_marked, typed_answer, typed_bullet, typed_numbers, typed_question
from arbitre_ingest.mend.prose import (
    dangles,
    ends_sentence,
    in_capitals,
    label_of,
    opens_sentence,
    starts_small,
)

_UNDERLINE = re.compile(r"(?:[-=_~*─═] ?){3,}")
_BOLD = re.compile(r"(?<![\w*])\*\*(?=[^\s*])([^*]{1,600})(?<=\S)\*\*(?![\w*])")
_CONDITION = re.compile(r"(?:SI|SINON|SOIT)\b")
_REFERRING_WORD = re.compile(r"\b(?:étape|page|règle|phase|point|section|article|tour|niveau|case)s?$")
_WIDEST_COLUMN = 160
_NEIGHBOURS = 5
_LONGEST_BOLD = 400


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    source: Block
    indent: int
    gap: int
    """Blank lines above it."""
    marked: bool
    label: str | None


@dataclass(slots=True)
class _Paragraph:
    lines: list[_Line]
    parts: list[str]
    open_brackets: int = 0
    underline: str = ""


@dataclass(slots=True)
class _Layout:
    """How a text was set."""

    lines: list[_Line]
    lengths: list[int] = field(init=False)
    is_wrapped: bool = field(init=False)
    has_false_gaps: bool = field(init=False)
    field_names: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.lengths = [len(line.text) for line in self.lines]
        wraps = [
            below.gap
            for above, below in pairwise(self.lines)
            if len(above.text) <= _WIDEST_COLUMN and not below.marked and starts_small(below.text)
        ]
        self.is_wrapped = len(wraps) * 25 >= len(self.lines)
        self.has_false_gaps = sum(map(bool, wraps)) >= 2
        labels = Counter(line.label for line in self.lines)
        self.field_names = {label for label, count in labels.items() if label and count >= 3}

    def fullness(self, index: int) -> float:
        """How much of the column the line above would fill, with the first word of this one."""
        width = max(self.lengths[max(index - 1 - _NEIGHBOURS, 0) : index + _NEIGHBOURS])
        word = self.lines[index].text[:30].partition(" ")[0]
        return (self.lengths[index - 1] + 1 + len(word)) / min(width, _WIDEST_COLUMN)


def unwrap(lines: list[Block], vocabulary: Vocabulary) -> list[Block]:
    """A paragraph set right under a numbered or bulleted one gets a `level`, as it may continue it."""
    layout = _Layout(_filled(lines))
    paragraphs: list[_Paragraph] = []
    is_closed = True
    for index, line in enumerate(layout.lines):
        if _UNDERLINE.fullmatch(line.text):
            if not is_closed and not line.gap and len(paragraphs[-1].lines) == 1:
                paragraphs[-1].underline = line.text[0]
            is_closed = True
            continue
        if is_closed or not _runs_on(paragraphs[-1], index, layout):
            paragraphs.append(_Paragraph([line], [line.text]))
        else:
            _extend(paragraphs[-1], line, vocabulary)
        paragraphs[-1].open_brackets += line.text.count("(") - line.text.count(")")
        paragraphs[-1].open_brackets = max(paragraphs[-1].open_brackets, 0)
        is_closed = False
    return _blocks(paragraphs)


def _filled(lines: list[Block]) -> list[_Line]:
    filled: list[_Line] = []
    gap = 0
    for block in lines:
        text = " ".join(block.text.split())
        if not text:
            gap += 1
            continue
        if filled and not gap and _is_in_bold(filled[-1].text):
            filled[-1] = replace(filled[-1], text=f"{filled[-1].text} {text}", marked=False)
            continue
        if filled and block.page != filled[-1].source.page:
            gap = 1
        margin = block.text[: len(block.text) - len(block.text.lstrip())]
        filled.append(_Line(text, block, len(margin.expandtabs(4)), gap, is_marked(text), label_of(text)))
        gap = 0
    return filled


def _is_in_bold(text: str) -> bool:
    """The line opens a bold run and does not close it."""
    return len(text) < _LONGEST_BOLD and text[:2] == "**" and text[2:3].isalnum() and "*" not in text[2:]


def _runs_on(paragraph: _Paragraph, index: int, layout: _Layout) -> bool:
    above, line = layout.lines[index - 1], layout.lines[index]
    if line.marked:
        return _is_false_mark(above, line, layout.fullness(index))
    if typed_question(paragraph.lines[0].text) and typed_answer(line.text) is not None:
        return False
    if ends_sentence(above.text) or (above.text.endswith((":", ";")) and not starts_small(line.text)):
        if line.gap or not layout.is_wrapped or _is_whole_bullet(paragraph):
            return False
        return _is_next_sentence(line, layout.fullness(index))
    is_set_apart = line.gap > 2 or (
        line.gap and not layout.has_false_gaps and line.source.page == above.source.page
    )
    if dangles(above.text) and not above.text.endswith(","):
        return not line.gap or starts_small(line.text) or not (is_set_apart or in_capitals(line.text))
    if above.text.endswith("-") and above.text[-2:-1].isalnum():
        return True
    if starts_small(line.text):
        return _is_rest_of_sentence(paragraph, index, layout)
    if is_set_apart or (line.gap and in_capitals(line.text) and not ends_sentence(line.text)):
        return False
    if opens_sentence(line.text) and not (in_capitals(above.text) and in_capitals(line.text)):
        return False
    if paragraph.open_brackets > 0 or above.text.endswith(","):
        return not line.gap or layout.is_wrapped
    return _is_wrap_before_capital(paragraph, index, layout)


def _is_false_mark(above: _Line, line: _Line, fullness: float) -> bool:
    """A wrap can bring « 2. » or a dash to the start of a line."""
    if line.gap or fullness < 0.8 or above.text.endswith((",", " et", " ou", " and", " or")):
        return False
    if typed_numbers(line.text):
        return dangles(above.text) or bool(_REFERRING_WORD.search(above.text[-12:]))
    return line.text[0] in "-–—*>" and not above.marked and dangles(above.text)


def _is_whole_bullet(paragraph: _Paragraph) -> bool:
    """A bullet of one line, or one that ends the sentence that introduced it."""
    bullet = typed_bullet(paragraph.lines[0].text)
    return bullet is not None and (len(paragraph.lines) == 1 or starts_small(bullet[1]))


def _is_next_sentence(line: _Line, fullness: float) -> bool:
    if starts_small(line.text):
        return True
    stands_alone = (
        line.label or in_capitals(line.text) or _CONDITION.match(line.text) or typed_numbers(line.text)
    )
    return fullness > 0.9 and not stands_alone


def _is_rest_of_sentence(paragraph: _Paragraph, index: int, layout: _Layout) -> bool:
    """Short lines in small letters are a list, unless the whole column is narrow."""
    above, line = layout.lines[index - 1], layout.lines[index]
    if line.text[0] == "(" or paragraph.open_brackets > 0:
        return True
    if above.text.endswith(":") and len(line.text) < 20 and not ends_sentence(line.text):
        return False
    return layout.fullness(index) > 0.4 or (not line.gap and ends_sentence(line.text))


def _is_wrap_before_capital(paragraph: _Paragraph, index: int, layout: _Layout) -> bool:
    """The line above has no final punctuation, and this one opens with a capital or a figure."""
    first, above, line = paragraph.lines[0], layout.lines[index - 1], layout.lines[index]
    if len(above.text) > _WIDEST_COLUMN or len(above.text) < 25 or _CONDITION.match(line.text):
        return False
    if in_capitals(above.text) and above is first:
        return not line.gap and line.text.isupper() and len(above.text) > 50
    if line.label and (line.label in layout.field_names or first.label):
        return False
    if not layout.is_wrapped or (line.gap and above.text.endswith(")")):
        return False
    if above is first and above.text[0].isdigit() and line.text[0].isdigit():
        return False
    fullness = layout.fullness(index)
    return fullness > 0.85 or (fullness > 0.55 and len(above.text) >= 0.9 * len(line.text) and not line.label)


def _extend(paragraph: _Paragraph, line: _Line, vocabulary: Vocabulary) -> None:
    above = paragraph.lines[-1].text
    if above.endswith("-") and above[-2:-1].isalnum():
        if not keeps_hyphen(above, line.text, vocabulary):
            paragraph.parts[-1] = above[:-1]
    elif not is_split_word(above, line.text, vocabulary):
        paragraph.parts.append(" ")
    paragraph.parts.append(line.text)
    paragraph.lines.append(line)


def _blocks(paragraphs: list[_Paragraph]) -> list[Block]:
    blocks = []
    in_list = False
    depths = _bullet_depths(paragraphs)
    for paragraph, depth in zip(paragraphs, depths, strict=True):
        first = paragraph.lines[0]
        text, markup = _without_bold("".join(paragraph.parts))
        place = first.source
        if paragraph.underline and not ends_sentence(text):
            level = 1 if paragraph.underline in "=═*" else 2
            blocks.append(Block("heading", text, level, page=place.page, line=place.line, markup=markup))
        elif depth:
            blocks.append(Block("item", text, depth, page=place.page, line=place.line, markup=markup))
        else:
            level = int(in_list and not first.gap and not first.marked)
            blocks.append(Block("paragraph", text, level, page=place.page, line=place.line, markup=markup))
        in_list = blocks[-1].kind != "heading" and (first.marked or bool(blocks[-1].level))
    return blocks


def _bullet_depths(paragraphs: list[_Paragraph]) -> list[int]:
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
    strong = tuple(_BOLD.findall(text)) if "**" in text else ()
    return (_BOLD.sub(r"\1", text), Markup(strong=strong)) if strong else (text, NO_MARKUP)
