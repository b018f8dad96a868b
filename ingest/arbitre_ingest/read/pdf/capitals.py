"""Small capitals, drop capitals and ornate step numbers, back to ordinary spelling."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from arbitre_ingest.read.pdf.page import Line, Run, Style, Word, with_changes

_WORDS_OF_ONE_LETTER = "ÀY"
_MAX_INITIALS = 50
_MIN_SMALL_CAPITAL_RATIO = 0.6
_MAX_SMALL_CAPITAL_RATIO = 0.88
_MIN_DROP_CAPITAL_RATIO = 1.7


class SmallCapitals:
    """The small capitals of a page that are merely capitals of a smaller size."""

    def __init__(self, lines: list[list[Word]]) -> None:
        self.full_size: dict[Style, Style] = {}
        self.spelt_small: set[Style] = set()
        """Browsers draw small capitals, yet give the text in small letters."""
        uses = Counter(word.style for words in lines for word in words)
        for words in lines:
            for capital, rest in pairwise(words):
                if (
                    not rest.spaced
                    and _MIN_SMALL_CAPITAL_RATIO
                    <= rest.style.size / capital.style.size
                    <= _MAX_SMALL_CAPITAL_RATIO
                    and rest.style.face == capital.style.face
                    and abs(rest.baseline - capital.baseline) < 0.1 * rest.style.size
                    and capital.text.isupper()
                ):
                    if rest.text.isupper():
                        self.full_size[rest.style] = capital.style
                    elif rest.text.islower() and uses[rest.style] < uses.total() / 8:
                        self.full_size[rest.style] = capital.style
                        self.spelt_small.add(rest.style)

    def respelt(self, words: list[Word]) -> list[Word]:
        small = [word for word in words if word.style in self.full_size]
        if not small or any(w.text != w.text.upper() and w.style not in self.spelt_small for w in small):
            return words
        full = {self.full_size[word.style] for word in small}
        return [
            self._respelt_word(word) if word.style in self.full_size or word.style in full else word
            for word in words
        ]

    def _respelt_word(self, word: Word) -> Word:
        if word.style not in self.full_size:
            return word._replace(style=word.style._replace(small_capitals=True))
        style = self.full_size[word.style]._replace(small_capitals=True)
        return word._replace(glyphs=tuple(glyph.lower() for glyph in word.glyphs), style=style)


def with_drop_capitals(lines: list[Line]) -> list[Line]:
    """Put each large initial back at the start of the first line that stands beside it."""
    changed: dict[Line, Line | None] = {}
    for initial in [line for line in lines if _is_initial(line.text)][:_MAX_INITIALS]:
        beside = [
            line
            for line in lines
            if initial.size > _MIN_DROP_CAPITAL_RATIO * line.size
            and initial.left < line.left < initial.right + 1.5 * line.size
            and line.left > initial.right - 0.4 * initial.size
            and -0.6 * line.size < initial.baseline - line.baseline < 0.85 * initial.size
            and line not in changed
        ]
        if beside:
            first = min(beside, key=lambda line: line.baseline)
            changed[initial] = None
            changed |= {line: replace(line, left=initial.left) for line in beside}
            changed[first] = _opened_by(initial, first)
    return with_changes(lines, changed)


def _is_initial(text: str) -> bool:
    return len(text) <= 3 and len(letter := text.strip("«“\"'’ ")) == 1 and letter.isupper()


def _opened_by(initial: Line, line: Line) -> Line:
    start = initial.text + (" " if initial.text in _WORDS_OF_ONE_LETTER else "")
    runs = (Run(start, line.runs[0].style), *line.runs)
    return replace(line, runs=runs, text=start + line.text, left=initial.left)


def with_step_numbers(lines: list[Line]) -> list[Line]:
    """Put each number that stands in a badge back at the start of its step."""
    changed: dict[Line, Line | None] = {}
    for badge in [line for line in lines if len(line.text) <= 2 and line.text.isdecimal()][:_MAX_INITIALS]:
        beside = [
            line
            for line in lines
            if (badge.size > 1.15 * line.size or badge.style.colour != line.style.colour)
            and badge.size > 0.8 * line.size
            and 0 < line.left - badge.right < 2 * line.size
            and -0.5 * line.size < badge.baseline - line.baseline < 1.1 * badge.size
            and line not in changed
        ]
        first = min(beside, key=lambda line: line.baseline, default=None)
        if first and first.text[0].isupper() and " " in first.text:
            runs = (Run(f"{badge.text}. ", first.runs[0].style), *first.runs)
            changed |= {badge: None, first: replace(first, runs=runs, text=runs[0].text + first.text)}
    return with_changes(lines, changed)
