"""The paragraphs that links inside the file lead to."""

from collections import defaultdict

from arbitre_ingest.read.pdf.paragraphs import Paragraph
from arbitre_kb.folding import plain

_PREFIX = "#page-"


def link_targets(paragraphs: list[Paragraph]) -> dict[Paragraph, list[str]]:
    """A link names a page, and maybe a point of it: `#page-4-72-510`. It leads to the text under that."""
    labels = {
        run.href: plain(run.text)
        for paragraph in paragraphs
        for line in paragraph.lines
        for run in line.runs
        if run.href and run.href.startswith(_PREFIX)
    }
    by_page: dict[int, list[Paragraph]] = defaultdict(list)
    for paragraph in paragraphs:
        if paragraph.role in ("text", "table"):
            by_page[paragraph.page.index + 1].append(paragraph)
    targets: dict[Paragraph, list[str]] = defaultdict(list)
    for href, label in labels.items():
        page, *point = (
            int(part) if part.isdecimal() else 0 for part in href.removeprefix(_PREFIX).split("-")
        )
        if on_page := by_page.get(page):
            # Programs often misplace the point, so a paragraph that opens with the link's words comes first.
            on_page = [
                p for p in on_page if label and f"{plain(p.lines[0].text)} ".startswith(f"{label} ")
            ] or on_page
            target = min(on_page, key=lambda p: _distance(p, *point)) if len(point) == 2 else on_page[0]
            targets[target].append(href[1:])
    return targets


def _distance(paragraph: Paragraph, x: int, y: int) -> float:
    line = paragraph.lines[0]
    drop = line.baseline + y
    return (drop if drop > -2 else 100 - drop) + 0.3 * max(0, abs(line.left - x) - 80)
