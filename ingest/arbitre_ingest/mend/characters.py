"""One spelling for each character: composed accents, no ligatures, no invisible marks, single spaces."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.labels import PICTURES
from arbitre_ingest.markup import NO_MARKUP

_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
_REPLACEMENTS = _LIGATURES | {"\u2010": "-", "\u2011": "-", "\u2028": "\n", "\u2029": "\n"}
_ODD_CHARACTER = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\xa0\xad\u2000-\u200c\u200e-\u2011\u2028-\u202f\u205f\u2060\u3000\ufb00-\ufb06\ufeff\ufffe]"
)
_SOFT_HYPHEN_IN_GAP = re.compile("\xad[ \n](?=[a-zà-ÿ])")
_OPENING_KEYCAP = re.compile("(\\d)\ufe0f?\u20e3 ?(?=[^\\W\\d])")
_PICTURE_BEFORE_NUMBER = re.compile(rf"[{PICTURES}][{PICTURES}\ufe0f\u200d]* ?(?=\d{{1,2}}[.)](?:\d|\s))")
_LOOSE_ELISION = re.compile(r"(?<=[cdjlmnstuCDJLMNST]['’]) (?=(?i:[aeiouyhàâéèêîôœ]))")
_ELIDED = re.compile(r"(?:^|[ (\n])(?:[cdjlmnst]|\w*qu)['’]$", re.IGNORECASE)


def clean_characters(text: str) -> str:
    """Spaces stay as they are."""
    if "\xad" in text:
        text = _SOFT_HYPHEN_IN_GAP.sub("", text)
    return unicodedata.normalize("NFC", _ODD_CHARACTER.sub(_replacement, text))


def clean_text(text: str) -> str:
    lines = (" ".join(line.split()) for line in clean_characters(text).split("\n"))
    text = "\n".join(filter(None, lines))
    if "' " not in text and "’ " not in text:
        return text
    return _LOOSE_ELISION.sub(
        lambda space: "" if _ELIDED.search(text[max(space.start() - 12, 0) : space.start()]) else " ", text
    )


def with_plain_number(block: Block) -> Block:
    """An emoji may stand for a number, or hide that of a heading."""
    if block.kind == "heading" and (picture := _PICTURE_BEFORE_NUMBER.match(block.text)):
        return replace(block, text=block.text[picture.end() :])
    if keycap := _OPENING_KEYCAP.match(block.text):
        return replace(block, text=f"{keycap[1]}. {block.text[keycap.end() :]}")
    return block


def rewritten(block: Block, rewrite: Callable[[str], str]) -> Block:
    """The block, with the same change made to each of its texts."""
    markup = block.markup
    if markup is NO_MARKUP and not block.title and not block.cells:
        text = rewrite(block.text)
        return block if text == block.text else replace(block, text=text)
    return replace(
        block,
        text=rewrite(block.text),
        title=block.title and (rewrite(block.title) or None),
        cells=tuple(map(rewrite, block.cells)),
        markup=replace(
            markup, fields=tuple((rewrite(name), rewrite(value)) for name, value in markup.fields)
        ),
    )


def _replacement(found: re.Match[str]) -> str:
    return _REPLACEMENTS.get(found[0], " " if found[0].isspace() else "")
