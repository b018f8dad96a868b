"""Plain text to lines, each with its page where the file shows one."""

import re
from bisect import bisect_right
from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from arbitre_ingest.blocks import Block, Reading
from arbitre_ingest.french.labels import labelled_page, printed_page
from arbitre_ingest.french.sentences import starts_small
from arbitre_ingest.provenance import Source

_LINE_END = re.compile("\r\n|[\n\r\x85\u2028\u2029]")
_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n[\w-]+ ?:")
_HEADING = re.compile(r"^#{1,6} ++[^\s=:](?!.*  #$)", re.MULTILINE)
_TABLE_RULE = re.compile(r"^\| ?:?-{2,}:? ?\|", re.MULTILINE)
_LINK = re.compile(r"\]\((?:#|https?:)[^ )\n]{1,200}\)")
_BOLD_WORDS = re.compile(r"\*\*[^\s*][^*\n]{0,80}\*\*")
_MARKDOWN_SIGN = re.compile(r"^ {0,3}(?:[#>]|[-=+:!]{3})|[*_`<|\\&$~\[{]|  $", re.MULTILINE)
_LINES_PER_BOLD = 15
_MIN_PAGE_LINES = 15


def looks_like_markdown(text: str) -> bool:
    """A few bold words in a long text do not count: people type them in plain text too."""
    head = text[:200_000]
    if _FRONT_MATTER.match(head) or _HEADING.match(head.lstrip()) or _TABLE_RULE.search(head):
        return True
    if len(_BOLD_WORDS.findall(head)) >= max(3, head.count("\n") / _LINES_PER_BOLD):
        return True
    return len(_HEADING.findall(head)) >= 2 or len(_LINK.findall(head)) >= 3


def has_markdown_signs(text: str) -> bool:
    """Without any, a `.md` file is plain text, whose line ends and capitals count."""
    return bool(_MARKDOWN_SIGN.search(text))


def read_text(text: str) -> Reading:
    lines = _LINE_END.split(text)
    if "\f" in text.rstrip():
        return Reading(_cut_at_form_feeds(lines))
    first, starts = _labelled_pages(lines) or (1, _indented_pages(lines))
    return Reading(
        [
            Block(
                "line",
                line,
                source=Source(first + bisect_right(starts, index) if starts else None, index + 1),
            )
            for index, line in enumerate(lines)
        ]
    )


def _cut_at_form_feeds(lines: list[str]) -> list[Block]:
    pieces: list[tuple[int, int, str]] = []
    sheet = 1
    for number, line in enumerate(lines, 1):
        parts = line.split("\f")
        pieces += [(sheet + n, number, part) for n, part in enumerate(parts) if part or len(parts) == 1]
        sheet += len(parts) - 1
    offset = _printed_offset(pieces)
    return [
        Block("line", part, source=Source(sheet + offset if sheet + offset > 0 else None, number))
        for sheet, number, part in pieces
    ]


def _printed_offset(pieces: list[tuple[int, int, str]]) -> int:
    """How far the printed numbers run ahead of the sheets, if two pages or more agree on it."""
    votes: Counter[int] = Counter()
    for sheet, page in groupby(pieces, key=lambda piece: piece[0]):
        filled = [part for _, _, part in page if part.strip()]
        printed = (printed_page(part) for part in (*filled[:2], *filled[-2:]))
        votes.update({number - sheet for number in printed if number is not None})
    return next((offset for offset, count in votes.most_common(1) if count >= 2), 0)


def _labelled_pages(lines: list[str]) -> tuple[int, list[int]] | None:
    """The first page's number and where the others start, from labels that count up one by one."""
    labels = [(index, number) for index, line in enumerate(lines) if (number := labelled_page(line))]
    if len(labels) < 2 or any(b - a != 1 or j - i < 3 for (i, a), (j, b) in pairwise(labels)):
        return None
    are_headers = sum(bool(line.strip()) for line in lines[: labels[0][0]]) < 2
    return labels[0][1], [index for index, _ in labels[1:]] if are_headers else [i + 1 for i, _ in labels]


def _indented_pages(lines: list[str]) -> list[int]:
    """Some extractors leave one space where a form feed was. Such lines are few, and evenly spread."""
    marks = [index for index, line in enumerate(lines) if index and line[:1] == " " and line[1:2].strip()]
    if len(marks) < 2:
        return []
    usual = median(end - start for start, end in pairwise([0, *marks]))
    if usual < _MIN_PAGE_LINES:
        return []
    starts = [0]
    for mark in marks:
        is_stray = starts_small(lines[mark].lstrip()) and mark - starts[-1] < usual / 2
        if not is_stray:
            starts.append(mark)
    if sum(bool(line.strip()) for line in lines[starts[-1] :]) < 3:
        starts.pop()
    if any(not usual / 4 <= end - start <= usual * 3 for start, end in pairwise(starts)):
        return []
    return (
        _with_labelled_page(starts[1:], lines)
        if len(starts) > 2 and len(lines) - starts[-1] <= usual * 3
        else []
    )


def _with_labelled_page(starts: list[int], lines: list[str]) -> list[int]:
    """A label one ahead of the count opens a page that had no mark. Any other refutes the count."""
    for index, line in enumerate(lines):
        if (number := labelled_page(line)) is not None:
            place = bisect_right(starts, index)
            if number == place + 2:
                starts.insert(place, index)
            elif number != place + 1:
                return []
    return starts
