"""From the formatted paragraphs of a page or of an office file to a reading."""

import re
from collections import Counter
from dataclasses import replace

from arbitre_ingest.blocks import COVER_BLOCKS, Block, Reading
from arbitre_ingest.look import Look, Setting
from arbitre_ingest.markup import Markup
from arbitre_ingest.read.styled.runs import RunStyle, Styled, with_figures_joined
from arbitre_ingest.read.web.css import DEFAULT_SIZE
from arbitre_kb.model import ICON

_EDITION = re.compile(r"\b(?:(?:version|[ée]dition|r[ée]vision) |v\.? ?)(\d+(?:\.\d+)*[a-z]?)\b", re.I)
_MAX_COVER_LINE_CHARACTERS = 150
# Pasted text is often a point larger than the rest.
_MIN_LARGE_SIZE = 1.12


def laid_out(found: list[Styled], properties: dict[str, str]) -> Reading:
    """The title in its `properties`, which templates leave stale, serves only if the document prints none."""
    found = with_figures_joined([_as_figure(styled) for styled in found])
    body = _body_look(found)
    blocks = [_seen(styled, body) for styled in found]
    metadata = {"default title" if key == "title" else key: value for key, value in properties.items()}
    return Reading(blocks, _edition(blocks[:COVER_BLOCKS]) | metadata)


def _as_figure(styled: Styled) -> Styled:
    """Small pictures that have a line to themselves are no icons."""
    icons = tuple(span.icon for span in styled.block.markup.spans if span.icon)
    if not icons or styled.block.kind not in ("paragraph", "heading") or styled.block.text.strip(f"{ICON} "):
        return styled
    return Styled(Block("figure", markup=Markup(figures=icons)))


def _body_look(found: list[Styled]) -> RunStyle:
    """The look of most of the text."""
    lengths: Counter[RunStyle] = Counter()
    for styled in found:
        if styled.block.kind in ("paragraph", "item"):
            size = styled.look.size or DEFAULT_SIZE
            lengths[RunStyle(styled.look.bold, styled.look.underlined, size)] += len(styled.block.text) ** 2
    return max(lengths, key=lengths.__getitem__, default=RunStyle(size=DEFAULT_SIZE))


def _seen(styled: Styled, body: RunStyle) -> Block:
    block, own = styled.block, styled.look
    size = (own.size or DEFAULT_SIZE) / body.size
    seen = Look(
        size,
        capitals=block.text.isupper(),
        bold=own.bold > body.bold,
        underlined=own.underlined > body.underlined,
        large=size >= _MIN_LARGE_SIZE,
    )
    stands_out = styled.role == "label" or (styled.role == "body" and not own.href and seen != Look(size))
    setting = Setting(styled.role, size if own.size or block.kind != "heading" else 1)
    return replace(block, look=seen if stands_out else None, setting=setting)


def _edition(cover: list[Block]) -> dict[str, str]:
    for index, block in enumerate(cover):
        if len(block.text) > _MAX_COVER_LINE_CHARACTERS or block.text.endswith("."):
            break
        if (edition := _EDITION.search(block.text)) and (block.kind != "heading" or not index):
            return {"edition": edition[1]}
    return {}
