"""Runs of formatted text to blocks: the step that HTML, Word and OpenDocument share."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from arbitre_ingest.blocks import Block, BlockKind
from arbitre_ingest.french.markers import typed_bullet
from arbitre_ingest.french.sentences import runs_over
from arbitre_ingest.illustration import Illustration
from arbitre_ingest.markup import Inline, Markup
from arbitre_ingest.provenance import Source
from arbitre_ingest.read.decoding import tidy

Role = Literal["body", "title", "aside", "label"]
"""An `aside` is a caption, a subtitle or a quotation: however it looks, it is no heading.
A `label` names what follows it, as a defined term or the summary of a fold does."""

_FILE_NAME = re.compile(r"\.\w{3,4}$|^(?:image|img|picture|graphique|images?)\W*\d*$", re.I)
_LONGEST_ICON_NAME = 30


class Look(NamedTuple):
    bold: bool = False
    underlined: bool = False
    size: float = 0
    """In points; 0 where the file gives none."""
    href: str = ""
    icon: bool = False
    struck: bool = False
    picture: Illustration | None = None
    """The icon that the run stands for."""


class Run(NamedTuple):
    text: str
    look: Look


PLAIN = Look()
LINE_BREAK = Run("\n", PLAIN)


@dataclass(frozen=True, slots=True)
class Styled:
    """A block, and the look that all of its words share."""

    block: Block
    look: Look = PLAIN
    role: Role = "body"


def icon(description: str, look: Look) -> list[Run]:
    """A picture as `[its name]`, if it has a short one: rules print costs and symbols as pictures."""
    name = tidy(description).strip("[]")
    if not name or len(name) > _LONGEST_ICON_NAME or _FILE_NAME.search(name):
        return []
    return [Run(f"[{name}]", look._replace(icon=True))]


def footnote_call(label: str) -> Run:
    return Run(f"[{label}]", Look(href=f"#^{label}", icon=True))


def compose(
    runs: Sequence[Run],
    kind: BlockKind = "paragraph",
    level: int = 0,
    number: str | None = None,
    anchors: Sequence[str] = (),
    role: Role = "body",
    line: int | None = None,
) -> list[Styled]:
    """One paragraph of a file. A line break starts another block, unless a sentence runs over it."""
    if any(run.look.struck for run in runs):
        runs = list(_with_struck_marked(runs))
    composed: list[Styled] = []
    for part in _parts(runs) if kind in ("paragraph", "item") and role != "title" else [runs]:
        text = tidy("".join(run.text for run in part))
        if kind == "item" and (bullet := typed_bullet(text)):
            text = bullet[1]
        if not text:
            continue
        block = Block(kind, text, level, number, source=Source(line=line), markup=_markup(part, anchors))
        composed.append(Styled(block, _shared_look(part), role))
        kind, number, anchors = "paragraph", None, ()
    return composed


def anchored(block: Block, anchors: Sequence[str]) -> Block:
    if not anchors:
        return block
    return replace(block, markup=replace(block.markup, anchors=(*block.markup.anchors, *anchors)))


def _with_struck_marked(runs: Sequence[Run]) -> Iterator[Run]:
    """Errata strike the old wording out. Unmarked, it would read as a rule."""
    for struck, group in groupby(runs, lambda run: run.look.struck):
        inside = list(group)
        text = "".join(run.text for run in inside)
        if struck and text.strip():
            yield Run(text.replace(text.strip(), f"[barré : {text.strip()}]"), PLAIN)
        else:
            yield from inside


def _parts(runs: Sequence[Run]) -> Iterator[Sequence[Run]]:
    if LINE_BREAK not in runs:
        yield runs
        return
    part: list[Run] = []
    before, was_bold, breaks = "", False, 0
    for is_break, group in groupby(runs, LINE_BREAK.__eq__):
        line = list(group)
        if is_break:
            breaks += len(line)
        elif text := tidy("".join(run.text for run in line)):
            bold = _shared_look(line).bold
            if part and (breaks > 1 or was_bold > bold or not runs_over(before, text)):
                yield part
                part = []
            part += [LINE_BREAK, *line]
            before, was_bold, breaks = text, bold, 0
    yield part


def _markup(runs: Sequence[Run], anchors: Sequence[str]) -> Markup:
    pairs = zip(runs, _spaces_joined(runs), strict=True)
    inlines = [Inline(run.text, wide.look.bold, run.look.href, run.look.picture) for run, wide in pairs]
    return Markup.of(inlines, dict.fromkeys(anchors))


def _spaces_joined(runs: Sequence[Run]) -> Iterator[Run]:
    """A plain space between two bold words does not end the bold run."""
    look = PLAIN
    for run in runs:
        look = look if run.text.isspace() else run.look
        yield Run(run.text, look)


def _shared_look(runs: Sequence[Run]) -> Look:
    looks = {run.look for run in runs if not run.look.icon and any(map(str.isalpha, run.text))}
    if not looks:
        return PLAIN
    if len(looks) == 1:
        return looks.pop()
    return Look(
        bold=all(look.bold for look in looks),
        underlined=all(look.underlined for look in looks),
        size=min(look.size for look in looks),
        href=min(look.href for look in looks),
    )
