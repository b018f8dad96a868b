"""Python's constants as JavaScript, so that a weight, a word list or a pattern is written once."""

import json
import re

_WORD_LETTERS = r"\p{L}\p{N}_"
_WORD = f"[{_WORD_LETTERS}]"
# JavaScript's own classes know ASCII only, and its Unicode mode refuses a needless backslash.
_ESCAPES = {
    r"\w": _WORD,
    r"\W": f"[^{_WORD_LETTERS}]",
    r"\d": r"\p{Nd}",
    r"\b": f"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    r"\"": '"',
    "/": r"\/",
    "\n": r"\n",
}
_ESCAPES_IN_A_CLASS = _ESCAPES | {r"\w": _WORD_LETTERS}
_CHARACTER = re.compile(r"\\.|.", re.DOTALL)
_PIECE = re.compile(
    r"\(\?i:(?P<any_case>(?:[a-z|?]|\(\?:[a-z|]+\))+)\)|\[(?P<members>(?:\\.|[^]])+)\]|\\.|.", re.DOTALL
)


def _translated(piece: re.Match[str]) -> str:
    if piece["any_case"]:
        either = (f"[{each}{each.upper()}]" if each.isalpha() else each for each in piece["any_case"])
        return f"(?:{''.join(either)})"
    if not piece["members"]:
        return _ESCAPES.get(piece[0], piece[0])
    members = piece["members"].removeprefix(r"^\W")
    listed = "".join(_ESCAPES_IN_A_CLASS.get(each, each) for each in _CHARACTER.findall(members))
    return f"[{listed}]" if members == piece["members"] else f"(?:(?![{listed}]){_WORD})"


def data(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return text.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")


def literal(value: object) -> str:
    """A pattern is global. A dictionary has no prototype, since what people type is looked up in it."""
    if isinstance(value, re.Pattern):
        flags = "giu" if value.flags & re.IGNORECASE else "gu"
        return f"/{_PIECE.sub(_translated, value.pattern).replace('(?P<', '(?<')}/{flags}"
    if isinstance(value, set | frozenset):
        return f"new Set({data(sorted(value))})"
    if isinstance(value, dict):
        entries = (f"{data(name)}:{literal(each)}" for name, each in value.items())
        return f"{{__proto__:null,{','.join(entries)}}}"
    if isinstance(value, list | tuple):
        return f"[{','.join(map(literal, value))}]"
    return data(value)
