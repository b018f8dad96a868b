"""A font's family, weight and slant, from what little a PDF says of them."""

import re
from collections import Counter, defaultdict
from statistics import median

from arbitre_ingest.read.pdf.page import Style, Word

NAMELESS = "#"
"""Opens the face of a bitmap font, which has neither name nor weight."""

_SUBSET_TAG = re.compile(r"^[A-Z]{6}\+")
_BOLD_NAME = re.compile(r"(?i:bold|black|heavy|demi|gras)|Bol|Bd|Blk|Hv|Sb\b|Medi\b|MediItal|BX|^CMB\d")
_LIGHT_NAME = re.compile(r"(?i:regu|light|ligh\b|thin)|[-,](?:Roman|Book)")
_ITALIC_NAME = re.compile(r"(?i:ital|obli|slant)|It\b|^(?:CM|SF)(?:BX)?(?:TI|SL)")
_SMALL_CAPITALS_NAME = re.compile(r"(?i:smallcaps|romancaps)|SC\b|^(?:CMCSC|SFCC|SFXC)")
_VARIANT = re.compile(r"[-,].*|(?:PS|MT|Bold?|Italic|Regular|\d)+$")
_ICON_NAME = re.compile(r"(?i)dings|dingbat|awesome|icon")
_ITALIC_FLAG = 1 << 6
_FORCE_BOLD_FLAG = 1 << 18
_BOLD_WEIGHT = 600
_BOLD_WIDENING = 1.09


def font_style(name: str, weight: int, flags: int, size: float, colour: int, stroked: bool) -> Style:
    name = _SUBSET_TAG.sub("", name)
    heavy = (weight >= _BOLD_WEIGHT or bool(flags & _FORCE_BOLD_FLAG)) and not _LIGHT_NAME.search(name)
    return Style(
        face=_VARIANT.sub("", name) or name,
        size=round(size, 1),
        bold=bool(_BOLD_NAME.search(name)) or heavy or stroked,
        italic=bool(_ITALIC_NAME.search(name) or flags & _ITALIC_FLAG),
        colour=colour,
        small_capitals=bool(_SMALL_CAPITALS_NAME.search(name)),
    )


def draws_icons(style: Style) -> bool:
    return bool(_ICON_NAME.search(style.face))


def weigh_nameless(words: list[Word]) -> list[Word]:
    """Tell a page's bold bitmap fonts by their letters, which are wider than the main font's."""
    widths: dict[str, dict[str, float]] = defaultdict(dict)
    uses: Counter[str] = Counter()
    for word in words:
        if word.style.face.startswith(NAMELESS):
            uses[word.style.face] += len(word.glyphs)
            for glyph, start, end in zip(word.glyphs[:-1], word.edges, word.edges[1:], strict=False):
                if glyph.isalpha() and end > start:
                    widths[word.style.face].setdefault(glyph, (end - start) / word.style.size)
    if not uses:
        return words
    usual = widths[uses.most_common(1)[0][0]]
    bold = set()
    for face, letters in widths.items():
        ratios = [width / usual[letter] for letter, width in letters.items() if letter in usual]
        if ratios and median(ratios) >= _BOLD_WIDENING:
            bold.add(face)
    return [
        word._replace(style=word.style._replace(face=NAMELESS, bold=word.style.face in bold))
        if word.style.face in uses
        else word
        for word in words
    ]


def even_out(words: list[Word]) -> list[Word]:
    """Give one size to an OCR layer's running text: the engine guesses a new one for each word or line."""
    usual = median(word.style.size for word in words)
    evened: list[Word] = []
    for row in _rows(words):
        size = median(word.style.size for word in row)
        size = usual if 0.7 * usual <= size <= 1.25 * usual else round(size / usual * 4) * usual / 4 or size
        style = Style("", round(size, 1))
        evened += [word._replace(style=style) for word in row]
    return evened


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
