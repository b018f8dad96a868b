"""Where a document shows a picture: its figures, its icons and its cards' images."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from arbitre_ingest.blocks import Outline
from arbitre_ingest.illustration import Illustration, PrintedSheet
from arbitre_ingest.markup import NO_MARKUP
from arbitre_ingest.pictures.folder import StoredPicture
from arbitre_ingest.pictures.placing import placed
from arbitre_kb.folding import plain
from arbitre_kb.model import Part, PictureKind, Rule

_DECORATION_NAME = re.compile(r"\b(?:logos?|banniere|banner|separateur|separator|divider|spacer|ornement)\b")
_MIN_FIGURE_SIDE_PIXELS = 12
_MAX_FIGURE_ASPECT = 14
_MAX_FIGURE_USES = 4


class Use(NamedTuple):
    kind: PictureKind
    illustration: Illustration
    rule: Rule | None = None
    card: str | None = None
    part: Part = "text"
    start: int = 0


def uses_in(tree: Outline, sheets: Sequence[PrintedSheet], cards: Mapping[str | None, str]) -> list[Use]:
    """In reading order. `cards` gives the id of the card that a rule is."""
    figures = [Use("figure", figure, rule) for rule, figure in placed(tree, sheets)]
    return sorted([*figures, *_marked(tree, cards)], key=lambda use: use.rule.position if use.rule else 0)


def _marked(tree: Outline, cards: Mapping[str | None, str]) -> Iterator[Use]:
    for rule in tree.rules:
        card = cards.get(rule.id) if rule.kind == "record" else None
        for figure in dict.fromkeys(tree.markup.get(rule.id, NO_MARKUP).figures):
            if card or not _DECORATION_NAME.search(plain(f"{figure.name} {figure.path.rpartition('/')[2]}")):
                yield Use("card" if card else "figure", figure, rule, card)
        for part, span in tree.spans(rule, "icon"):
            if span.icon:
                yield Use("icon", span.icon, rule, None, part, span.start)


def ornaments(figures: Sequence[StoredPicture]) -> set[StoredPicture]:
    """Among the figures of a document that is not a PDF: spacers, dividers, and what heads every chapter."""
    return {
        picture
        for picture, count in Counter(figures).items()
        if count > _MAX_FIGURE_USES
        or min(picture.width, picture.height)
        < max(_MIN_FIGURE_SIDE_PIXELS, picture.width / _MAX_FIGURE_ASPECT)
    }
