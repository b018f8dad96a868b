"""Which typed numbers are numbers, how each is read, and which one it follows."""

from collections import Counter
from dataclasses import dataclass, replace

from arbitre_ingest.french.labels import in_capitals, is_title_like
from arbitre_ingest.french.markers import Number, typed_numbers
from arbitre_ingest.french.sentences import ends_sentence
from arbitre_ingest.outline.entries import Entry

_Series = tuple[str, int, str, str, tuple[int, ...], bool]
_LONGEST_SKIP = 3


@dataclass(frozen=True, slots=True)
class _Count:
    """A number, as one step of a sequence."""

    index: int
    number: Number
    previous: int | None
    sequence: int
    """The index of the sequence's first entry."""


def read_numbers(entries: list[Entry]) -> list[Entry]:
    readings = [_readings(entry) for entry in entries]
    last: dict[_Series, _Count] = {}
    counts: list[_Count] = []
    for index, numbers in enumerate(readings):
        if not numbers:
            continue
        entry = entries[index]
        heads = _heads_something(entries, readings, index)
        count = _counted(entry, index, numbers, heads, last)
        for flag in (heads, not heads):
            series = _series(entry, count.number, flag)
            if series in last and last[series].index == count.previous:
                del last[series]
        last[_series(entry, count.number, heads)] = count
        counts.append(count)
    lengths = Counter(count.sequence for count in counts)
    numbered = list(entries)
    for count in counts:
        if _is_believable(entries, readings, count, lengths[count.sequence]):
            numbered[count.index] = _numbered(entries[count.index], count)
    return numbered


def short_title(text: str) -> bool:
    """The text could be a numbered heading's, a long aside in parentheses apart."""
    head = text.partition(" (")[0] if text.endswith(")") else text
    if in_capitals(head):
        head = head.removesuffix(".")
    return is_title_like(head) and len(head) <= 80 and not head[0].islower()


def _readings(entry: Entry) -> list[Number]:
    if entry.role not in ("heading", "question", "item", "paragraph", "bullet"):
        return []
    if entry.printed:
        return [replace(number, doubtful=False) for number in typed_numbers(f"{entry.printed} X")]
    numbers = typed_numbers(entry.title or entry.text)
    if entry.role == "heading":
        return [replace(number, doubtful=False) if len(number.path) > 1 else number for number in numbers]
    if entry.role in ("item", "bullet"):
        return [number for number in numbers if number.punctuation or len(number.path) > 1]
    return numbers


def _heads_something(entries: list[Entry], readings: list[list[Number]], index: int) -> bool:
    """A title with something under it, rather than one line of a list."""
    entry, number = entries[index], readings[index][0]
    if entry.role != "paragraph" or index + 1 == len(entries):
        return False
    if any(_step(number, following) == 1 for following in readings[index + 1]):
        return False
    if index and any(_step(before, number) == 1 for before in readings[index - 1]):
        return False
    return short_title(entry.text[len(number.printed) :].strip())


def _step(before: Number, after: Number) -> int | None:
    same = (before.style, before.path[:-1]) == (after.style, after.path[:-1])
    return after.path[-1] - before.path[-1] if same else None


def _series(entry: Entry, number: Number, heads: bool) -> _Series:
    """People are careless with the dot after a heading's number, and after a dotted one."""
    is_loose = entry.role == "heading" or len(number.path) > 1
    punctuation = "" if is_loose else number.punctuation
    level = entry.level if entry.role == "item" else 0
    role = "paragraph" if entry.role == "question" and not entry.printed else entry.role
    return role, level, number.style, punctuation, number.path[:-1], heads


def _counted(
    entry: Entry, index: int, numbers: list[Number], heads: bool, last: dict[_Series, _Count]
) -> _Count:
    options = [
        (step != 1, flag != heads, -before.index, position, before)
        for position, number in enumerate(numbers)
        for flag in (heads, not heads)
        if (before := last.get(_series(entry, number, flag)))
        if (step := number.path[-1] - before.number.path[-1]) == 1
        or (flag == heads and 0 <= step <= _LONGEST_SKIP and not any(number.is_first for number in numbers))
    ]
    if not options:
        return _Count(index, min(numbers, key=lambda number: number.path), None, index)
    *_, position, before = min(options, key=lambda option: option[:4])
    return _Count(index, numbers[position], before.index, before.sequence)


def _is_believable(entries: list[Entry], readings: list[list[Number]], count: _Count, length: int) -> bool:
    """« 3 Cartes Action » is a quantity, unless it heads something, or ends a sentence, in a sequence."""
    number, entry = count.number, entries[count.index]
    if not number.doubtful:
        return True
    if number.punctuation or len(number.path) > 1 or entry.role == "heading":
        return length >= 2
    if _heads_something(entries, readings, count.index):
        return length >= 3 or (length == 2 and readings[count.sequence][0].is_first)
    return length >= 3 and (ends_sentence(entry.text) or _has_body(entries, readings, count.index))


def _has_body(entries: list[Entry], readings: list[list[Number]], index: int) -> bool:
    below = index + 1
    if below == len(entries) or readings[below] or (index and readings[index - 1]):
        return False
    return ends_sentence(entries[below].text)


def _numbered(entry: Entry, count: _Count) -> Entry:
    number = count.number
    role = "numbered" if entry.role in ("paragraph", "bullet") else entry.role
    entry = replace(entry, role=role, number=number, previous=count.previous)
    if entry.printed:
        return entry
    printed = number.printed.rstrip(" -–—:·")
    if entry.title:
        return replace(entry, printed=printed, title=entry.title[len(number.printed) :].strip())
    return replace(entry, printed=printed, text=entry.text[len(number.printed) :].strip())
