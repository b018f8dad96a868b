"""An OCR layer: its sizes are guesses, and it reads letters into pictures."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median, median_low

from arbitre_ingest.read.pdf.page import Line, Style, Word

SCANNED_FACE = "(OCR)"

_WORD = re.compile(r"[^\W\d_]{3,}")
_VOWEL = re.compile(r"(?i)[aeiouyàâéèêëîïôùûœ]")
_FIGURES = re.compile(r"[\d\s.,:;()+–-]+")
_MISREAD_BULLET = re.compile(r"[+e°®¢»=.]_?")
_MAX_SIZES = 20
_MAX_SPACE_EMS = 1.5


def has_guessed_sizes(words: list[Word]) -> bool:
    """Some engines write visible text under the picture of the page. No size then prevails."""
    sizes = Counter(word.style.size for word in words)
    return len(sizes) > _MAX_SIZES and max(sizes.values()) < len(words) / 5


def even_out(words: list[Word]) -> list[Word]:
    """Give one size to the running text and one width to its spaces: the engine guesses each anew."""
    usual = median(word.style.size for word in words)
    pitch = median(_pitch([word]) for word in words)
    evened: list[Word] = []
    for line in (line for row in _rows(words) for line in _lines(_with_bullet(row))):
        ratio = median(word.style.size for word in line) / usual
        if ratio > 1.15 and _pitch(line) > 1.2 * pitch:
            ratio = max(ratio, 1.3)
        size = usual if 0.7 <= ratio <= 1.25 else max(1, round(ratio * 4)) * usual / 4
        style = Style(SCANNED_FACE, max(0.1, round(size, 1)))
        ends = [*(word.left - 0.3 * size for word in line[1:]), line[-1].right]
        evened += [
            word._replace(style=style, edges=(*(min(edge, end) for edge in word.edges[:-1]), end))
            for word, end in zip(line, ends, strict=True)
        ]
    return evened


def without_specks(lines: list[Line]) -> list[Line]:
    """Drop the lines that hold nothing like a word, unless they may be a short cell or a sentence's end."""
    usual = median(line.size for line in lines) if lines else 0
    return [
        line
        for line in lines
        if _FIGURES.fullmatch(line.text)
        or any(map(_is_wordlike, _WORD.findall(line.text)))
        or (line.size == usual and line.text.count(" ") < 3 and line.text[0].isalnum())
    ]


def _is_wordlike(letters: str) -> bool:
    return bool(_VOWEL.search(letters)) and (letters.isupper() or letters[1:].islower())


def _pitch(words: list[Word]) -> float:
    """The width of a letter, which confirms a size that is only a little larger than the usual one."""
    return sum(word.right - word.left for word in words) / sum(len(word.glyphs) for word in words)


def _with_bullet(row: list[Word]) -> list[Word]:
    first, *rest = row
    if (
        rest
        and _MISREAD_BULLET.fullmatch(first.text)
        and (rest[0].text[0].isupper() or rest[0].text.isdecimal())
    ):
        return [first._replace(glyphs=("•",), edges=(first.left, first.right)), *rest]
    return row


def _lines(row: list[Word]) -> Iterator[list[Word]]:
    """Cut a row at its gutters and between its cells, but not at the even spaces of justified prose."""
    gaps = [(word.left - last.right) / word.style.size for last, word in pairwise(row)]
    is_prose = len(gaps) > 1 and 2 * sum(word.glyphs[0].islower() for word in row[1:]) >= len(gaps)
    widest = max(_MAX_SPACE_EMS, 1.5 * median_low(gaps)) if is_prose else _MAX_SPACE_EMS
    start = 0
    for end, gap in enumerate(gaps, 1):
        if gap > widest:
            yield row[start:end]
            start = end
    yield row[start:]


def _rows(words: list[Word]) -> list[list[Word]]:
    rows = [[words[0]]]
    for word in words[1:]:
        last = rows[-1][-1]
        size = max(last.style.size, word.style.size)
        if abs(word.baseline - last.baseline) < 0.5 * size and last.left < word.left < last.right + 4 * size:
            rows[-1].append(word)
        else:
            rows.append([word])
    return rows
