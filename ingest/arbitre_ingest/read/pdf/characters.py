"""From the codes of a PDF's glyphs to the letters that they show."""

import re
import unicodedata

from arbitre_kb.model import ICON

UNKNOWN = "\ufffd"

# TeX's T1 encoding, which comes through as it is from fonts that have no Unicode table.
_TEX_TEXT = {
    0x10: "“", 0x11: "”", 0x13: "«", 0x14: "»", 0x15: "–", 0x16: "—", 0x17: "", 0x19: "i",
    0x1B: "ff", 0x1C: "fi", 0x1D: "fl", 0x1E: "ffi", 0x1F: "ffl", 0x88: "•",
}  # fmt: skip
_TEX_BITMAP = {0xF7: "œ", 0xD7: "Œ"}
_TEX_SYMBOLS = {0x00: "−", 0x01: "·", 0x02: "×", 0x06: "±", 0x0F: "•", 0x14: "≤", 0x15: "≥"}
_TEX_MATHS_FACE = re.compile(r"CM(?:SY|EX|MI)|MSAM|MSBM|LMMath")
# Office maps some ligatures of its default fonts to these letters, which neither French nor English has.
_OFFICE_LIGATURES = {0x19F: "ti", 0x1A9: "tt", 0x14C: "ft", 0x1AB: "tti"}
_LATIN_LIGATURES = range(0xFB00, 0xFB07)
_HYPHENS = {0x02, 0xAD, 0x2010, 0x2011, 0xFFFE}
_ACCENTS = {"´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "¨": "\u0308", "¸": "\u0327", "˜": "\u0303"}


def letters(code: int, face: str, bitmap: bool, icons: bool) -> str:
    """What a glyph reads as: a space, nothing, or some characters."""
    if code in _HYPHENS:
        return "-"
    if code > 0x10FFFF or 0xD800 <= code <= 0xDFFF:
        return UNKNOWN
    if code < 0x20 and _TEX_MATHS_FACE.match(face):
        return _TEX_SYMBOLS.get(code, "") if "SY" in face else ""
    if bitmap and code in _TEX_BITMAP:
        return _TEX_BITMAP[code]
    if code in _TEX_TEXT:
        return _TEX_TEXT[code]
    character = chr(code)
    category = unicodedata.category(character)
    if character.isspace() or code == 0xF020:
        return " "
    if category == "Co" or (icons and code < 0x100):
        return ICON
    if category == "Cc":
        return bytes([code]).decode("cp1252", "replace") if code >= 0x80 else UNKNOWN
    if category in ("Cf", "Cn"):
        return ""
    if code in _LATIN_LIGATURES:
        return unicodedata.normalize("NFKC", character)
    return _OFFICE_LIGATURES.get(code, character)


def accented(one: str, other: str) -> str | None:
    """The letter made by two glyphs printed over each other, if one of them is an accent."""
    accent, letter = (one, other) if one in _ACCENTS else (other, one)
    if accent not in _ACCENTS or not letter.isalpha():
        return None
    return unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
