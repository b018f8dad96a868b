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
# TeX's font of symbols has these signs at the codes where its text fonts have punctuation.
_TEX_SIGNS = {"»": "≤", "–": "≥"}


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
    symbolic = uses.keys() - {word.style.face for word in words if word.text.strip("»–")}

    def named(word: Word) -> Word:
        face = word.style.face
        glyphs = tuple(_TEX_SIGNS[glyph] for glyph in word.glyphs) if face in symbolic else word.glyphs
        return word._replace(glyphs=glyphs, style=word.style._replace(face=NAMELESS, bold=face in bold))

    return [named(word) if word.style.face in uses else word for word in words]
