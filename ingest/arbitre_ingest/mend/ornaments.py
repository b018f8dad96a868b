"""The ruled lines, boxes and flourishes that people draw around the titles of a plain text."""

import re

from arbitre_ingest.french.labels import is_title_like
from arbitre_ingest.french.letters import has_letters

_STROKE = r"[-=_~*#+─═━]"
_RULED_LINE = re.compile(rf"[┌└╔╚├╠]?(?:{_STROKE} ?){{3,}}+[┐┘╗╝┤╣]?")
_FLOURISHED = re.compile(rf"({_STROKE}{{2,}}+) ?(.+?) ?({_STROKE}{{2,}})")
_BOXED = re.compile(r"([|#*=│║]) (.+) \1")
_HEAVY_STROKES = "=═*#"
_WIKI_LEVELS = range(2, 5)
_MAX_LINE_CHARACTERS = 200


def is_ruled_line(line: str) -> bool:
    return bool(_RULED_LINE.fullmatch(line))


def level_of(strokes: str) -> int:
    """Heavy strokes outrank light ones."""
    return 1 if strokes[1] in _HEAVY_STROKES else 2


def flourished_title(line: str) -> tuple[str, int] | None:
    """The words and the level of « --- Titre --- ». Two stars on each side are bold, and no more."""
    found = _FLOURISHED.fullmatch(line) if len(line) < _MAX_LINE_CHARACTERS else None
    if not found or found[1] == "**" or set(found[1]) != set(found[3]) or not _is_title(found[2]):
        return None
    is_wiki = found[1] == found[3] and set(found[1]) == {"="} and len(found[1]) in _WIKI_LEVELS
    return found[2].rstrip(" :"), len(found[1]) if is_wiki else level_of(found[1])


def unboxed(line: str) -> str:
    """A title without the sides of its box."""
    found = _BOXED.fullmatch(line) if len(line) < _MAX_LINE_CHARACTERS else None
    return found[2] if found and found[1] not in found[2] else line


def _is_title(words: str) -> bool:
    return has_letters(words) and (words.endswith(("?", "!")) or is_title_like(words.rstrip(" :")))
