"""A card's own words, and the tokens in them."""

import re

from arbitre_kb.folding import plain

TOKEN = re.compile(r"\[([^\W\d][\w-]{0,29})\]|\{([\w/]{1,12})\}")
"""`[elder_sign]` or `{T}`: how card lists write a symbol."""


def token_key(written: str) -> str:
    return plain(written).replace(" ", "_")


def own_text(text: str, fields: dict[str, str]) -> str:
    """A card's text without the lines that repeat its fields."""
    for name, value in fields.items():
        # A long record is cut into several rules, so any space of a value may have become a line break.
        line = f"{name} : {value}".replace("\n", " ")
        start = f" {text} ".replace("\n", " ").rfind(f" {line} ")
        end = start + len(line)
        if start >= 0 and text[start - 1 : start] in ("", "\n") and text[end : end + 1] in ("", "\n"):
            text = text[:start] + text[end + 1 :]
    return "\n".join(line for line in text.splitlines() if " : " not in line or not _repeats(line, fields))


def _repeats(line: str, fields: dict[str, str]) -> bool:
    """A line of several fields, or of one that is empty: « Voile : Foc / Coque : Pin », « Atout : - »."""
    whole = rest = f" {plain(line)} "
    for value in sorted(filter(None, map(plain, fields.values())), key=len, reverse=True):
        rest = rest.replace(f" {value} ", " ")
    is_empty = not plain(line.partition(" : ")[2]) and line.endswith(("-", "–", "—"))
    return is_empty or (rest != whole and set(plain(" ".join(fields)).split()).issuperset(rest.split()))
