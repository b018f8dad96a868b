"""Does a line of plain text continue the paragraph above it?"""

import re
from dataclasses import dataclass

from arbitre_ingest.french.hyphens import ends_with_hyphen
from arbitre_ingest.french.labels import in_capitals, is_title_like, opens_with_picture
from arbitre_ingest.french.markers import typed_answer, typed_bullet, typed_numbers, typed_question
from arbitre_ingest.french.sentences import dangles, ends_sentence, opens_sentence, starts_small
from arbitre_ingest.mend.layout import MAX_COLUMN_CHARACTERS, Layout, Line

_CONDITION = re.compile(r"(?:SI|SINON|SOIT)\b")
_REFERRING_WORD = re.compile(r"\b(?:étape|page|règle|section|article)s?$")
_MIN_FULLNESS_BEFORE_MARK = 0.8
_MIN_FULLNESS_BEFORE_SENTENCE = 0.9
_MAX_TITLE_FULLNESS = 0.7
_MIN_FULLNESS_BEFORE_SMALL_LETTER = 0.4
_MIN_FULLNESS_BEFORE_CAPITAL = 0.85
_MIN_WRAPPED_LINE_CHARACTERS = 25


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]
    open_brackets: int = 0
    rank: int = 0
    """Its level as a heading, if strokes set it off."""

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.open_brackets = max(self.open_brackets + line.text.count("(") - line.text.count(")"), 0)


def runs_on(paragraph: Paragraph, index: int, layout: Layout) -> bool:
    """The line at `index` continues the paragraph above it."""
    above, line = layout.lines[index - 1], layout.lines[index]
    if line.marked:
        return _is_false_mark(index, layout)
    if typed_question(paragraph.lines[0].text) and typed_answer(line.text) is not None:
        return False
    if opens_with_picture(line.text) and opens_with_picture(paragraph.lines[0].text):
        return False
    if paragraph.open_brackets > 0 and above.text.endswith(":") and _closes_bracket(line.text):
        return True
    if ends_sentence(above.text) or (above.text.endswith((":", ";")) and not starts_small(line.text)):
        if line.gap or not layout.is_wrapped or _is_whole_bullet(paragraph):
            return False
        return _is_next_sentence(line, layout.fullness(index))
    is_set_apart = line.gap > 2 or (
        line.gap and not layout.has_false_gaps and line.block.page == above.block.page
    )
    if dangles(above.text) and not above.text.endswith(","):
        return not line.gap or starts_small(line.text) or not (is_set_apart or in_capitals(line.text))
    if ends_with_hyphen(above.text):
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


def _is_false_mark(index: int, layout: Layout) -> bool:
    """A wrap can bring « 2. » or a dash to the start of a line."""
    above, line = layout.lines[index - 1], layout.lines[index]
    if (
        line.gap
        or layout.fullness(index) < _MIN_FULLNESS_BEFORE_MARK
        or above.text.endswith((",", " et", " ou", " and", " or"))
    ):
        return False
    if typed_numbers(line.text):
        is_stray = above.text[-1].isalpha() and layout.is_wrapped and not layout.is_in_sequence(line)
        return is_stray or dangles(above.text) or bool(_REFERRING_WORD.search(above.text[-12:]))
    return line.text[0] in "-–—*>" and not above.marked and dangles(above.text)


def _closes_bracket(text: str) -> bool:
    return text.count(")") > text.count("(")


def _is_whole_bullet(paragraph: Paragraph) -> bool:
    """A bullet of one line, or one that ends the sentence that introduced it."""
    bullet = typed_bullet(paragraph.lines[0].text)
    return bullet is not None and (len(paragraph.lines) == 1 or starts_small(bullet[1]))


def _is_next_sentence(line: Line, fullness: float) -> bool:
    if starts_small(line.text):
        return True
    stands_alone = (
        line.label or in_capitals(line.text) or _CONDITION.match(line.text) or typed_numbers(line.text)
    )
    return fullness > _MIN_FULLNESS_BEFORE_SENTENCE and not stands_alone


def _is_rest_of_sentence(paragraph: Paragraph, index: int, layout: Layout) -> bool:
    """Short lines in small letters are a list, unless the whole column is narrow."""
    above, line = layout.lines[index - 1], layout.lines[index]
    if line.text[0] == "(" or paragraph.open_brackets > 0:
        return True
    if above.text.endswith(":") and len(line.text) < 20 and not ends_sentence(line.text):
        return False
    if above.gap and layout.fullness(index) < _MAX_TITLE_FULLNESS and _is_clause_title(above.text):
        return False
    return layout.fullness(index) > _MIN_FULLNESS_BEFORE_SMALL_LETTER or (
        not line.gap and ends_sentence(line.text)
    )


def _is_clause_title(text: str) -> bool:
    numbers = (number for number in typed_numbers(text) if len(number.path) > 1)
    words = next((text[len(number.printed) :].strip() for number in numbers), "")
    return is_title_like(words) and words[0].isupper() and not opens_sentence(words)


def _is_wrap_before_capital(paragraph: Paragraph, index: int, layout: Layout) -> bool:
    """The line above has no final punctuation, and this one opens with a capital or a figure."""
    first, above, line = paragraph.lines[0], layout.lines[index - 1], layout.lines[index]
    if (
        len(above.text) > MAX_COLUMN_CHARACTERS
        or len(above.text) < _MIN_WRAPPED_LINE_CHARACTERS
        or _CONDITION.match(line.text)
    ):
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
    return fullness > _MIN_FULLNESS_BEFORE_CAPITAL or (
        fullness > 0.55 and len(above.text) >= 0.9 * len(line.text) and not line.label
    )
