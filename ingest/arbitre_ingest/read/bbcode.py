"""The tags of a text copied from a forum. Icons such as `[action]` look alike, but are never closed."""

import re

_NAMES = "b|i|u|size|color|font|center|quote|url|list"
_CLOSING = re.compile(rf"\[/({_NAMES})\]", re.IGNORECASE)
_TAG = re.compile(rf"\[/?({_NAMES}|\*)(?:=[^\[\]\n]{{1,300}})?\]", re.IGNORECASE)


def without_bbcode(text: str) -> str:
    """Bold and bullets become what people type for them."""
    closed = {name.lower() for name in _CLOSING.findall(text)}
    if not closed:
        return text
    typed = dict.fromkeys(closed, "")
    if "b" in closed:
        typed["b"] = "**"
    if "list" in closed:
        typed["*"] = "- "
    return _TAG.sub(lambda tag: typed.get(tag[1].lower(), tag[0]), text)
