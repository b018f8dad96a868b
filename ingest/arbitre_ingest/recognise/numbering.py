"""Which typed numbers are numbers, how each is read, and which one it follows."""

from collections import Counter
from dataclasses import dataclass, replace

from arbitre_ingest.blocks import Block, joined
from arbitre_ingest.french.labels import in_capitals, is_title_like
from arbitre_ingest.french.markers import Number, opening_number, typed_numbers
from arbitre_ingest.french.sentences import ends_sentence

_Series = tuple[str, int, str, str, tuple[int, ...], bool]
_MAX_NUMBER_STEP = 3


@dataclass(frozen=True, slots=True)
class _Count:
    """A number, as one step of a sequence."""

    index: int
    number: Number
    previous: int | None
    sequence: int
    """The index of the sequence's first block."""


def with_one_number_each(blocks: list[Block]) -> list[Block]:
    """A number alone on its line takes the text below it, and « 4.2 a) … » is an item of rule 4.2."""
    result: list[Block] = []
    for block in blocks:
        above = result[-1] if result else None
        is_plain = (
            block.kind == "paragraph" and not (block.title or block.number) and block.setting.role == "body"
        )
        outer = opening_number(block.text) if is_plain else ""
        if above and is_plain and not outer and _is_lone_number(above):
            result[-1] = joined([above, block], f"{above.text} {block.text}")
        elif outer and _opens_list(block.text[len(outer) :].lstrip()):
            result += [block.part(0, len(outer)), block.part(len(outer), len(block.text))]
        else:
            result.append(block)
    return result


def _is_lone_number(block: Block) -> bool:
    return block.kind == "paragraph" and not block.title and opening_number(block.text) == block.text


def _opens_list(text: str) -> bool:
    return any(
        n.is_first and not n.doubtful and n.printed != text and len(n.path) == 1 for n in typed_numbers(text)
    )


def with_numbers(blocks: list[Block]) -> list[Block]:
    readings = [_readings(block) for block in blocks]
    last: dict[_Series, _Count] = {}
    counts: list[_Count] = []
    for index, numbers in enumerate(readings):
        if not numbers:
            continue
        block = blocks[index]
        heads = _heads_something(blocks, readings, index)
        count = _counted(block, index, numbers, heads, last)
        for flag in (heads, not heads):
            series = _series(block, count.number, flag)
            if series in last and last[series].index == count.previous:
                del last[series]
        last[_series(block, count.number, heads)] = count
        counts.append(count)
    lengths = Counter(count.sequence for count in counts)
    numbered = list(blocks)
    for count in counts:
        if _is_believable(blocks, readings, count, lengths[count.sequence]):
            numbered[count.index] = _numbered(blocks[count.index], count)
    return numbered


def short_title(text: str) -> bool:
    """The text could be a numbered heading's, a long aside in parentheses apart."""
    head = text.partition(" (")[0] if text.endswith(")") else text
    if in_capitals(head):
        head = head.removesuffix(".")
    return is_title_like(head) and len(head) <= 80 and not head[0].islower()


def _readings(block: Block) -> list[Number]:
    if block.kind not in ("heading", "question", "item", "paragraph", "bullet"):
        return []
    if block.number:
        return [replace(number, doubtful=False) for number in typed_numbers(f"{block.number} X")]
    numbers = typed_numbers(block.title or block.text)
    if block.kind in ("heading", "question") or block.title:
        numbers = [number for number in numbers if number.printed != (block.title or block.text)]
    if block.kind == "heading":
        return [replace(number, doubtful=False) if len(number.path) > 1 else number for number in numbers]
    if block.kind in ("item", "bullet"):
        return [number for number in numbers if number.punctuation or len(number.path) > 1]
    return numbers


def _heads_something(blocks: list[Block], readings: list[list[Number]], index: int) -> bool:
    """A title with something under it, rather than one line of a list."""
    block, number = blocks[index], readings[index][0]
    if block.kind != "paragraph" or index + 1 == len(blocks):
        return False
    if any(_step(number, following) == 1 for following in readings[index + 1]):
        return False
    if index and any(_step(before, number) == 1 for before in readings[index - 1]):
        return False
    return short_title(block.text[len(number.printed) :].strip())


def _step(before: Number, after: Number) -> int | None:
    same = (before.style, before.path[:-1]) == (after.style, after.path[:-1])
    return after.path[-1] - before.path[-1] if same else None


def _series(block: Block, number: Number, heads: bool) -> _Series:
    """People are careless with the dot after a heading's number, and after a dotted one."""
    is_loose = block.kind == "heading" or len(number.path) > 1
    punctuation = "" if is_loose else number.punctuation
    level = block.level if block.kind == "item" else 0
    kind = "paragraph" if block.kind == "question" and not block.number else block.kind
    return kind, level, number.style, punctuation, number.path[:-1], heads


def _counted(
    block: Block, index: int, numbers: list[Number], heads: bool, last: dict[_Series, _Count]
) -> _Count:
    options = [
        (step != 1, flag != heads, -before.index, position, before)
        for position, number in enumerate(numbers)
        for flag in (heads, not heads)
        if (before := last.get(_series(block, number, flag)))
        if (step := number.path[-1] - before.number.path[-1]) == 1
        or (
            flag == heads and 0 <= step <= _MAX_NUMBER_STEP and not any(number.is_first for number in numbers)
        )
    ]
    if not options:
        return _Count(index, min(numbers, key=lambda number: number.path), None, index)
    *_, position, before = min(options, key=lambda option: option[:4])
    return _Count(index, numbers[position], before.index, before.sequence)


def _is_believable(blocks: list[Block], readings: list[list[Number]], count: _Count, length: int) -> bool:
    """« 3 Cartes Action » is a quantity, unless it heads something, or ends a sentence, in a sequence."""
    number, block = count.number, blocks[count.index]
    if not number.doubtful:
        return True
    if number.punctuation or len(number.path) > 1 or block.kind == "heading":
        return length >= 2
    if _heads_something(blocks, readings, count.index):
        return length >= 3 or (length == 2 and readings[count.sequence][0].is_first)
    return length >= 3 and (ends_sentence(block.text) or _has_body(blocks, readings, count.index))


def _has_body(blocks: list[Block], readings: list[list[Number]], index: int) -> bool:
    below = index + 1
    if below == len(blocks) or readings[below] or (index and readings[index - 1]):
        return False
    return ends_sentence(blocks[below].text)


def _numbered(block: Block, count: _Count) -> Block:
    number = count.number
    kind = "numbered" if block.kind in ("paragraph", "bullet") else block.kind
    block = replace(block, kind=kind, counter=number, previous=count.previous)
    if block.number:
        return block
    printed = number.printed.rstrip(" -–—:·•●")
    if block.title:
        return replace(block, number=printed, title=block.title[len(number.printed) :].strip())
    return replace(block, number=printed, text=block.text[len(number.printed) :].strip())
