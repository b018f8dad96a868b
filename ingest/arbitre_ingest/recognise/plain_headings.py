"""Headings that nothing marks but their wording, or typed bold. They get level 0: the outline ranks them."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from arbitre_ingest.blocks import Block
from arbitre_ingest.french.labels import (
    COVER_LINE,
    MIN_FIELD_REPEATS,
    PICTURES,
    in_capitals,
    is_aside,
    is_title_like,
    label_of,
    opens_with_picture,
)
from arbitre_ingest.french.letters import has_letters, letter_count
from arbitre_ingest.french.markers import is_marked, typed_answer, typed_numbers
from arbitre_ingest.french.sentences import dangles, ends_sentence, opens_sentence, starts_small

_OPENING_PICTURE = re.compile(rf"^[{PICTURES}\ufe0f\u200d]+ ?")
_MAX_HEADING_CHARACTERS = 70
_MIN_BODY_CHARACTERS = 40
_MIN_SENTENCE_WORDS = 9
_MAX_HEADINGS_IN_A_ROW = 3


def by_wording(blocks: list[Block]) -> list[Block]:
    """Where the format marks its headings, only a line in bold makes another."""
    is_unmarked = sum(block.kind == "heading" and block.level > 0 for block in blocks) < 2
    headings = _colon_headings(blocks) if is_unmarked else set()
    listed = _bare_items(blocks) if is_unmarked else set()
    for index in range(len(blocks) - 2, -1, -1):
        block, below = blocks[index], blocks[index + 1]
        if not _may_be_heading(block, block.text):
            continue
        above = blocks[index - 1] if index else None
        if above and above.kind == "question":
            continue
        is_bold = " ".join(block.markup.strong) == block.text and not block.level and not block.look
        if opens_with_picture(block.text) and any(b and opens_with_picture(b.text) for b in (above, below)):
            continue
        looks_so = is_unmarked and _heads_fields(blocks, index)
        if is_unmarked and not looks_so and index not in listed:
            looks_so = _looks_like_heading(above, block, below, index + 1 in headings)
        if is_bold or looks_so:
            headings.add(index)
    headings -= _picture_labels(headings)
    return [
        replace(block, kind="heading", level=0) if index in headings else block
        for index, block in enumerate(blocks)
    ]


def _may_be_heading(block: Block, words: str) -> bool:
    if (
        block.kind != "paragraph"
        or block.setting.role != "body"
        or block.title
        or block.number
        or not is_title_like(words)
    ):
        return False
    initial = _OPENING_PICTURE.sub("", words)[:1]
    if not (initial.isupper() or initial in ("«", '"', "“")) or letter_count(words) < 3:
        return False
    return not (dangles(words) or is_marked(words) or typed_numbers(words) or typed_answer(words) is not None)


def _looks_like_heading(above: Block | None, block: Block, below: Block, heads_heading: bool) -> bool:
    text = block.text
    label = label_of(text)
    if COVER_LINE.match(text):
        return False
    if label and (is_aside(text) or not has_letters(text[len(label) :])):
        return False
    if in_capitals(text.partition(" – ")[0].partition(" - ")[0]):
        return in_capitals(text) or not label
    if len(text) > _MAX_HEADING_CHARACTERS or any(sign in text for sign in "→=,"):
        return False
    if opens_sentence(text) and text.count(" ") >= _MIN_SENTENCE_WORDS:
        return False
    if above is None:
        is_field = label and label_of(below.text)
        return not (is_field or starts_small(below.text) or below.kind == "record")
    opens_group = _line_gap(above, block) > 1 and _line_gap(block, below) == 1
    if above.text.endswith(":") or (not opens_group and (above.text.endswith("?") or _is_quantity(above))):
        return False
    if label and not any(map(str.isdigit, label)):
        return False
    is_listed = is_marked(below.text) or _is_quantity(below) or (opens_group and typed_numbers(below.text))
    if heads_heading or below.kind != "paragraph" or is_listed:
        return below.kind != "heading"
    return (len(below.text) >= _MIN_BODY_CHARACTERS or ends_sentence(below.text)) and not starts_small(
        below.text
    )


def _line_gap(above: Block, block: Block) -> int:
    """1 where a block starts on the line after another's start; 0 where the format has no lines."""
    return block.line - above.line if block.line and above.line else 0


def _bare_items(blocks: list[Block]) -> set[int]:
    """Unpunctuated lines, one right under the other, are a list that has lost its bullets.

    The first may head it, and the last may head a sentence that follows with no blank line.
    """
    runs: list[list[int]] = []
    for index, block in enumerate(blocks):
        if block.kind != "paragraph" or block.text.endswith(":") or ends_sentence(block.text):
            continue
        if runs and runs[-1][-1] == index - 1 and _line_gap(blocks[index - 1], block) == 1:
            runs[-1].append(index)
        else:
            runs.append([index])
    items: set[int] = set()
    for run in filter(lambda run: len(run) >= _MAX_HEADINGS_IN_A_ROW, runs):
        is_followed = run[-1] + 1 < len(blocks) and _line_gap(blocks[run[-1]], blocks[run[-1] + 1]) == 1
        items.update(run[1 : len(run) - is_followed])
    return {index for index in items if not in_capitals(blocks[index].text)}


def _heads_fields(blocks: list[Block], index: int) -> bool:
    """A name right above two lines such as « Coût : 2 »."""
    name, fields = blocks[index].text, blocks[index + 1 : index + 3]
    is_name = len(name) <= _MIN_BODY_CHARACTERS and not label_of(name)
    return is_name and sum(field.kind == "paragraph" and bool(label_of(field.text)) for field in fields) == 2


def _is_quantity(block: Block) -> bool:
    """A line of a list of components, which has no bullets."""
    count, _, rest = block.text[:_MAX_HEADING_CHARACTERS].partition(" ")
    return block.kind == "paragraph" and count.isdigit() and rest[:1].islower() and is_title_like(block.text)


def _colon_headings(blocks: list[Block]) -> set[int]:
    """« Mise en place : » on its own line, in a text that opens two sections or more so."""
    names = {
        index: words
        for index, block in enumerate(blocks[:-1])
        if block.text.endswith(":") and _may_be_heading(block, words := block.text.rstrip(" :"))
        if words.count(" ") < (3 if opens_sentence(words) else 7)
        and not (is_aside(words) and " " not in words)
    }
    repeats = Counter(names.values())
    once = {index for index, words in names.items() if repeats[words] < MIN_FIELD_REPEATS}
    above_prose = {index for index in once if _is_prose(blocks[index + 1])}
    if len(above_prose) < 2:
        return set()
    return above_prose | {index for index in once if not opens_sentence(names[index])}


def _is_prose(block: Block) -> bool:
    return block.kind == "paragraph" and block.text[:1].isupper() and not is_marked(block.text)


def _picture_labels(headings: set[int]) -> set[int]:
    """Many headings in a row are the words of a picture or of a table of contents, all but the last."""
    runs = (
        [index for _, index in run]
        for _, run in groupby(enumerate(sorted(headings)), lambda pair: pair[1] - pair[0])
    )
    return {index for run in runs if len(run) > _MAX_HEADINGS_IN_A_ROW for index in run[:-1]}
