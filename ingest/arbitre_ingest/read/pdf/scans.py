"""An OCR layer: its sizes are guesses, and it reads letters into pictures."""

import re
from collections import Counter
from statistics import median

from arbitre_ingest.read.pdf.page import Line, Style, Word

_WORD = re.compile(r"[^\W\d_]{3,}")
_VOWEL = re.compile(r"(?i)[aeiouyàâéèêëîïôùûœ]")
_FIGURES = re.compile(r"[\d\s.,:;()+–-]+")
_MOST_SIZES = 20


def has_guessed_sizes(words: list[Word]) -> bool:
    """Some engines write visible text under the picture of the page. No size then prevails."""
    sizes = Counter(word.style.size for word in words)
    return len(sizes) > _MOST_SIZES and max(sizes.values()) < len(words) / 5


def even_out(words: list[Word]) -> list[Word]:
    """Give one size to the running text: the engine guesses a new one for each word or line."""
    usual = median(word.style.size for word in words)
    evened: list[Word] = []
    for row in _rows(words):
        ratio = median(word.style.size for word in row) / usual
        size = usual if 0.7 <= ratio <= 1.25 else max(1, round(ratio * 4)) * usual / 4
        style = Style("", max(0.1, round(size, 1)))
        evened += [word._replace(style=style) for word in row]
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


def _rows(words: list[Word]) -> list[list[Word]]:
    rows = [[words[0]]]
    for word in words[1:]:
        last = rows[-1][-1]
        size = max(last.style.size, word.style.size)
        if abs(word.baseline - last.baseline) < 0.5 * size and -size < word.left - last.right < 1.5 * size:
            rows[-1].append(word)
        else:
            rows.append([word])
    return rows
