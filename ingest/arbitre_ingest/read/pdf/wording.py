"""From the lines of a paragraph to its text, with what was bold, linked or struck out."""

import re
from collections.abc import Container, Sequence
from itertools import groupby, pairwise

from arbitre_ingest.french.hyphens import Vocabulary, ends_with_hyphen, keeps_hyphen
from arbitre_ingest.markup import Inline, Markup, marked_as_struck
from arbitre_ingest.read.equations import superscript
from arbitre_ingest.read.pdf.page import Line, Run

_TIED_END = re.compile(r"(?:\w/|\w[’']|\w—|\()$")
_CUT_ADDRESS = re.compile(r"(?:https?://|www\.)\S*[-/_=?&]$")
_LONG_LEADER = re.compile(r" ?(?:[.·_] ?){5,}")


def joined(lines: Sequence[Line], vocabulary: Vocabulary) -> list[Run]:
    runs = list(lines[0].runs)
    for above, line in pairwise(lines):
        last, tail = runs[-1], above.text[-200:]
        if _CUT_ADDRESS.search(tail):
            ending = last.text + " " * (tail.endswith("/") and line.text[0].isupper())
        elif ends_with_hyphen(tail):
            ending = last.text if keeps_hyphen(tail, line.text, vocabulary) else last.text[:-1]
        else:
            ending = last.text if _TIED_END.search(tail[-2:]) else last.text + " "
        runs[-1:] = [last._replace(text=ending), *line.runs]
    return runs


def text_of(runs: Sequence[Run]) -> str:
    parts = []
    for struck, group in groupby(runs, lambda run: run.struck):
        text = "".join(map(_spelled, group))
        parts.append(f" {marked_as_struck(text.strip())}{' ' * text.endswith(' ')}" if struck else text)
    return _LONG_LEADER.sub(" … ", " ".join("".join(parts).split())).strip()


def with_calls(runs: Sequence[Run], notes: Container[str], page: int) -> list[Run]:
    """Raised numbers that match a footnote become links to it."""
    return [
        run._replace(
            text=run.text.replace(mark, f"[{mark}]"), href=f"#{note_anchor(page, mark)}", raised=False
        )
        if run.raised and (mark := run.text.strip()) in notes
        else run
        for run in runs
    ]


def note_anchor(page: int, mark: str) -> str:
    return f"^{page + 1}-{mark}"


def without_start(runs: Sequence[Run], length: int) -> list[Run]:
    rest = []
    for run in runs:
        if length < len(run.text):
            rest.append(run._replace(text=run.text[max(length, 0) :]))
        length -= len(run.text)
    return rest


def markup_of(runs: Sequence[Run], anchors: Sequence[str] = ()) -> Markup:
    """A text that is all bold stresses no word of it."""
    is_all_bold = all(run.style.bold or run.text.isspace() for run in runs)
    inlines = [Inline(_spelled(run), run.style.bold > is_all_bold, run.href or "", run.icon) for run in runs]
    return Markup.of(inlines, anchors)


def _spelled(run: Run) -> str:
    return superscript(run.text) if run.raised and run.text.strip().isdecimal() else run.text
