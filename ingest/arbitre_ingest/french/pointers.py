"""Words that send the reader to a picture: « comme indiqué à droite », « ci-contre »."""

import re
from typing import Literal

from arbitre_kb.folding import plain

Side = Literal["left", "right", "above", "below"]

_SHOWN = r"(?:(?:indique|montre|illustre|represente)e?s?|voir|schema|figure|image|illustration|exemple|shown)"
_POINTERS: dict[Side, re.Pattern[str]] = {
    "left": re.compile(rf"\bci contre\b|\b{_SHOWN} (?:(?:a|de|sur la) gauche|(?:on|to) the left)\b"),
    "right": re.compile(rf"\bci contre\b|\b{_SHOWN} (?:(?:a|de|sur la) droite|(?:on|to) the right)\b"),
    "above": re.compile(rf"\b{_SHOWN} (?:ci dessus|above)\b"),
    "below": re.compile(rf"\bci contre\b|\b{_SHOWN} (?:ci dessous|ci apres|suivante?|below)\b"),
}


def pointed_sides(text: str) -> set[Side]:
    """Where a text says that its picture stands."""
    words = plain(text)
    return {side for side, pointer in _POINTERS.items() if pointer.search(words)}
