"""Runs of formatted text to blocks: the step that HTML, Word and OpenDocument share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from arbitre_ingest.blocks import Block, BlockKind, with_figures
from arbitre_ingest.french.letters import has_letters
from arbitre_ingest.french.markers import is_marked, typed_bullet
from arbitre_ingest.french.sentences import runs_over
from arbitre_ingest.illustration import Illustration
from arbitre_ingest.look import Role
from arbitre_ingest.markup import Inline, Markup, marked_as_struck
from arbitre_ingest.provenance import Source
from arbitre_ingest.read.decoding import tidy
from arbitre_ingest.read.equations import subscript, superscript
from arbitre_ingest.read.styled.pictures import (
    MAX_ICON_NAME_CHARACTERS,
    MAX_ICON_POINTS,
    picture_name,
    stands_in_sentence,
)
from arbitre_kb.model import ICON

_MAX_CAPTION_CHARACTERS = 300


class RunStyle(NamedTuple):
    bold: bool = False
    underlined: bool = False
    size: float = 0
    """In points; 0 where the file gives none."""
    href: str = ""
    icon: bool = False
    struck: bool = False
    picture: Illustration | None = None
    """The icon that the run stands for. In a run with no text, a figure."""
    shift: int = 0
    """1 for raised text, and -1 for lowered."""
    font: str = ""
    """Only if it is a font of symbols."""


class Run(NamedTuple):
    text: str
    look: RunStyle


PLAIN = RunStyle()
LINE_BREAK = Run("\n", PLAIN)


@dataclass(frozen=True, slots=True)
class Styled:
    """A block, and the look that all of its words share."""

    block: Block
    look: RunStyle = PLAIN
    role: Role = "body"


def picture_runs(
    image: Illustration | None,
    description: str,
    look: RunStyle,
    points: float | None = None,
    is_inline: bool = True,
) -> list[Run]:
    """An icon is `[its name]`, or `◆` without one. A figure is a run with no text.

    `points` is its height, if the document gives it. Without an image, only a short name is kept.
    """
    name = picture_name(description)
    sign = f"[{name}]" if 0 < len(name) <= MAX_ICON_NAME_CHARACTERS else ""
    if image is None:
        return [Run(sign, look._replace(icon=True))] if sign else []
    is_small = points is None or points <= MAX_ICON_POINTS
    if is_small and points is not None and not is_inline:
        return []
    look = look._replace(icon=True, picture=replace(image, name=name, is_sized=points is not None))
    return [Run((sign or ICON) if is_small and is_inline else "", look)]


def shifted(text: str, look: RunStyle) -> Run:
    """A run that may be raised or lowered."""
    return Run(text if not look.shift else superscript(text) if look.shift > 0 else subscript(text), look)


def footnote_call(label: str) -> Run:
    return Run(f"[{label}]", RunStyle(href=f"#^{label}", icon=True))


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
        runs = list(with_struck_marked(runs))
    composed: list[Styled] = []
    for part in _parts(runs) if kind in ("paragraph", "item") and role != "title" else [runs]:
        above, words, below = _apart_from_figures(part, kind)
        text = tidy("".join(run.text for run in words))
        opens_with_icon = next((run.look.picture for run in words if run.text.strip()), None)
        if kind == "item" and not opens_with_icon and (bullet := typed_bullet(text)):
            text = bullet[1]
        composed += _figure(above)
        if text:
            block = Block(kind, text, level, number, source=Source(line=line), markup=_markup(words, anchors))
            composed.append(Styled(block, _shared_look(words), role))
            kind, number, anchors = "paragraph", None, ()
        composed += _figure(below)
    return composed


def with_figures_joined(found: Sequence[Styled]) -> list[Styled]:
    """Each figure joins the block above it, or else the first. Its caption stays a paragraph too."""
    joined: list[Styled] = []
    for index, styled in enumerate(found):
        if styled.block.kind == "figure":
            styled = _captioned(styled, found[index + 1 : index + 2])
        if joined and "figure" in (styled.block.kind, joined[-1].block.kind):
            host, figure = (joined[-1], styled) if styled.block.kind == "figure" else (styled, joined[-1])
            joined[-1] = replace(host, block=with_figures(host.block, figure.block.markup.figures))
        else:
            joined.append(styled)
    return joined


def _captioned(figure: Styled, below: Sequence[Styled]) -> Styled:
    if not below or below[0].role != "aside" or len(caption := below[0].block.text) > _MAX_CAPTION_CHARACTERS:
        return figure
    images = figure.block.markup.figures
    return _figure(
        [replace(each, words=caption, name=each.name * (each.name not in caption)) for each in images]
    )[0]


def _figure(images: Sequence[Illustration]) -> list[Styled]:
    return [Styled(Block("figure", markup=Markup(figures=tuple(images))))] if images else []


def _apart_from_figures(
    runs: Sequence[Run], kind: BlockKind
) -> tuple[list[Illustration], Sequence[Run], list[Illustration]]:
    """The figures that stand before the words, the words with their icons, and the other figures."""
    above: list[Illustration] = []
    below: list[Illustration] = []
    if not any(run.look.picture for run in runs):
        return above, runs, below
    words = []
    texts = ["" if run.text == ICON and run.look.picture else run.text for run in runs]
    whole, offset = "".join(texts), 0
    start = len(whole) - len(whole.lstrip())
    for run, text in zip(runs, texts, strict=True):
        is_first = offset <= start
        offset += len(text)
        image = run.look.picture
        if image is None or text:
            words.append(run)
        elif not run.text or not (image.is_sized or stands_in_sentence(whole, offset)):
            (above if kind == "paragraph" and is_first else below).append(image)
        elif not (is_first and (kind == "heading" or is_marked(whole.strip()))):
            words.append(run)
    return above, words, below


def anchored(block: Block, anchors: Sequence[str]) -> Block:
    if not anchors:
        return block
    return replace(block, markup=replace(block.markup, anchors=(*block.markup.anchors, *anchors)))


def with_struck_marked(runs: Sequence[Run]) -> Iterator[Run]:
    for struck, group in groupby(runs, lambda run: run.look.struck):
        inside = list(group)
        text = "".join(run.text for run in inside)
        if struck and text.strip():
            yield Run(text.replace(text.strip(), marked_as_struck(text.strip())), PLAIN)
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
            if before and (breaks > 1 or was_bold > bold or not runs_over(before, text)):
                yield part
                part = []
            part += [LINE_BREAK, *line]
            before, was_bold, breaks = text, bold, 0
        else:
            part += (run for run in line if run.look.picture)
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


def _shared_look(runs: Sequence[Run]) -> RunStyle:
    looks = {run.look for run in runs if not run.look.icon and has_letters(run.text)}
    if not looks:
        return PLAIN
    if len(looks) == 1:
        return looks.pop()
    return RunStyle(
        bold=all(look.bold for look in looks),
        underlined=all(look.underlined for look in looks),
        size=min(look.size for look in looks),
        href=min(look.href for look in looks),
    )
