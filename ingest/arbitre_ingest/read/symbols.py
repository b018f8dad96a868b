"""Symbol fonts draw signs at the codes of letters: in them, `£` is ≤ and `à` an arrow."""

import re

from arbitre_kb.model import ICON

_PRIVATE_USE = range(0xF020, 0xF100)
"""Where Windows moves the codes of these fonts."""
_SYMBOL = {
    **dict(enumerate(" !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾", 0x20)),
    **dict(enumerate("αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼", 0x61)),
    **dict(enumerate("€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑", 0xA0)),
}
_WINGDINGS = {
    0x20: " ", 0x36: "⌛", 0x43: "👍", 0x44: "👎", 0x46: "☞", 0x4A: "☺", 0x4C: "☹", 0x4D: "💣", 0x4E: "☠",
    0x52: "☼", 0x54: "❄", 0x6C: "●", 0x6D: "○", 0x6E: "■", 0x6F: "□", 0x71: "□", 0x76: "❖", 0x9F: "•",
    0xA1: "○", 0xA7: "▪", 0xA8: "☐", 0xAB: "★", 0xD8: "➢", 0xDF: "←", 0xE0: "→", 0xE1: "↑", 0xE2: "↓",
    0xE7: "←", 0xE8: "→", 0xE9: "↑", 0xEA: "↓", 0xEF: "⇦", 0xF0: "⇨", 0xF3: "⇔", 0xFB: "✗", 0xFC: "✓",
    0xFD: "☒", 0xFE: "☑",
    **dict(enumerate("⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x80)),
}  # fmt: skip
_WINGDINGS_2 = {
    0x20: " ", 0x4F: "✗", 0x50: "✓", 0x52: "☑", 0x54: "☒", 0x97: "•", 0xA3: "☐",
    **dict(enumerate("⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿", 0x69)),
}  # fmt: skip
_FONTS = {"symbol": _SYMBOL, "wingdings": _WINGDINGS, "wingdings2": _WINGDINGS_2}
_PICTURE_FONT = re.compile(r"symbol|wingdings[23]?|webdings|(?:itc)?zapfdingbats")
_NOT_IN_NAME = re.compile(r"[\s'\"]|,.*|mt$")


def is_symbol_font(font: str) -> bool:
    return bool(font and _PICTURE_FONT.fullmatch(_name(font)))


def in_font(text: str, font: str) -> str:
    """What a text shows in this font. A sign that has no character of its own is `◆`."""
    if not is_symbol_font(font):
        return text
    signs = _FONTS.get(_name(font), {0x20: " "})

    def shown(character: str) -> str:
        code = ord(character)
        is_coded = (code < 0x100 and not character.isspace()) or code in _PRIVATE_USE
        return signs.get(code & 0xFF, ICON) if is_coded else character

    return "".join(map(shown, text))


def symbol(code: int, font: str) -> str:
    """One sign, given by its code. Without a font, it is Symbol's."""
    if not (0x20 <= code < 0xD800 or 0xE000 <= code < 0x110000):
        return ICON
    shown = in_font(chr(code), font or "symbol")
    return ICON if ord(shown) in _PRIVATE_USE else shown


def _name(font: str) -> str:
    return _NOT_IN_NAME.sub("", font.lower())
