"""A table of contents is not content."""

import re
from itertools import groupby

from arbitre_ingest.french.labels import DIVISION
from arbitre_ingest.read.pdf.paragraphs import Paragraph
from arbitre_kb.folding import plain

_ENTRY = re.compile(r"(.+?)(?: (?:p|page))? \d{1,4}")
_HEADING = re.compile(r"sommaire|table des matieres|table of contents|contents|contenu")
_LONGEST_ENTRY = 160
_FEWEST_ENTRIES = 3


def without_contents(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Drop each run of lines that are links or end with a page number, and mostly repeat titles."""
    entries_of = {paragraph: _entries(paragraph) for paragraph in paragraphs}
    short = [p.text for p in paragraphs if len(p.lines) <= 3 and not _is_link(p)]
    titles = {_unnumbered(plain(title)) for text in short for title in (text, DIVISION.sub("", text))}
    kept: list[Paragraph] = []
    for _, group in groupby(paragraphs, lambda paragraph: bool(entries_of[paragraph])):
        run = list(group)
        entries = [entry for paragraph in run for entry in entries_of[paragraph]]
        if len(entries) < _FEWEST_ENTRIES or sum(entry in titles for entry in entries) < 0.6 * len(entries):
            kept += run
        elif kept and _HEADING.fullmatch(plain(kept[-1].text)):
            kept.pop()
    return kept


def _entries(paragraph: Paragraph) -> list[str]:
    """The titles that a paragraph lists; none if it is no list of titles and numbers."""
    if _is_link(paragraph) and not (paragraph.table and paragraph.lines[-1].text.isdecimal()):
        return [_unnumbered(plain(line.text)) for line in paragraph.lines]
    if not paragraph.lines[-1].text[-1].isdecimal():
        return []
    if paragraph.table:
        rows = [" ".join(line.text for cell in row for line in cell) for row in paragraph.table.rows]
    else:
        rows = [line.text for line in paragraph.lines] if len(paragraph.lines) > 2 else [paragraph.text]
    found = [_ENTRY.fullmatch(plain(row)[:_LONGEST_ENTRY]) for row in rows]
    entries = [_unnumbered(entry[1]) for entry in found if entry]
    return entries if len(entries) >= 0.7 * len(rows) else []


def _unnumbered(title: str) -> str:
    return title.lstrip("0123456789 ") or title


def _is_link(paragraph: Paragraph) -> bool:
    runs = [run for line in paragraph.lines[:60] for run in line.runs]
    linked = sum(len(run.text) for run in runs if run.href and run.href[0] == "#")
    return bool(runs[0].href) and linked > 0.4 * sum(len(run.text) for run in runs)
