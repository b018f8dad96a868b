"""Named icons take the place of their names, once ids are made, and only where they can be shown."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from arbitre_ingest.blocks import Outline, wording
from arbitre_ingest.illustration import Illustration
from arbitre_ingest.markup import Markup, Span
from arbitre_ingest.pictures.images import converted
from arbitre_ingest.read.image_files import load_first, named_files
from arbitre_ingest.read.styled.pictures import stands_in_sentence
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import CELL_GAP, ICON, Rule

_MAX_ICON_SIDE_PIXELS = 200


def with_icon_signs(tree: Outline, beside: Path, root: Path) -> Outline:
    """`[or]` becomes `◆`. A large image at the edge of a sentence turns out to be a figure."""

    @cache
    def longer_side(image: Illustration) -> int:
        try:
            data = load_first(named_files(image.path, beside, root)) if image.path else image.data
            picture = converted(data, _MAX_ICON_SIDE_PIXELS + 1)
        except (ArbitreError, OSError):
            return 0
        return 1 if picture.suffix == ".svg" else max(picture.width, picture.height)

    rules, markup = [], dict(tree.markup)
    for rule in tree.rules:
        if rule.id in markup:
            rule, markup[rule.id] = _with_signs(rule, markup[rule.id], longer_side)
        rules.append(rule)
    return replace(tree, rules=rules, markup=markup)


def _with_signs(
    rule: Rule, markup: Markup, longer_side: Callable[[Illustration], int]
) -> tuple[Rule, Markup]:
    for span in sorted(markup.spans, key=lambda span: span.start, reverse=True):
        if not (image := span.icon) or image.area or not (side := longer_side(image)):
            continue
        whole = wording(rule.title, rule.text)
        shift = len(whole) - len(rule.text)
        before, after = whole[shift : span.start], whole[span.end :]
        if rule.cells:
            before, after = before.rpartition(CELL_GAP)[2], after.partition(CELL_GAP)[0]
        is_large = side > _MAX_ICON_SIDE_PIXELS and not image.is_sized and span.start >= shift
        if not is_large or stands_in_sentence(before + after, len(before)):
            rule, markup = _rewritten(rule, markup, span.start, span.end, ICON)
            continue
        others = tuple(each for each in markup.spans if each[:3] != span[:3])
        markup = replace(markup, spans=others, figures=(image, *markup.figures))
        if before.strip():
            rule, markup = _rewritten(rule, markup, span.start - before.endswith(" "), span.end, "")
        elif after.strip():
            rule, markup = _rewritten(rule, markup, span.start, span.end + after.startswith(" "), "")
    return rule, markup


def _rewritten(rule: Rule, markup: Markup, start: int, end: int, sign: str) -> tuple[Rule, Markup]:
    def moved(offset: int) -> int:
        return offset if offset <= start else max(offset, end) + len(sign) - (end - start)

    old = wording(rule.title, rule.text)
    new = old[:start] + sign + old[end:]
    shift = moved(len(old) - len(rule.text))
    cells, offset = [], len(old) - len(rule.text)
    for cell in rule.cells:
        cells.append(new[moved(offset) : moved(offset + len(cell))])
        offset += len(cell) + len(CELL_GAP)
    spans: list[Span] = [each._replace(start=moved(each.start), end=moved(each.end)) for each in markup.spans]
    return (
        replace(rule, title=new[: shift - 1] if rule.title else None, text=new[shift:], cells=tuple(cells)),
        replace(markup, text=new, spans=tuple(each for each in spans if each.start < each.end)),
    )
