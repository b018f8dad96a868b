"""Links that the file's format holds: Markdown, HTML, bookmarks, footnotes."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from urllib.parse import unquote

from arbitre_ingest.french.words import identity
from arbitre_ingest.link.spot import Reference, Spot, external, reference_to
from arbitre_ingest.link.targets import Targets, loose
from arbitre_ingest.markup import Link
from arbitre_kb.folding import plain
from arbitre_kb.model import Rule

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")
_NUMBERED_ANCHOR = re.compile(r"(?:rule|regle|article|section|chapitre|chapter)[-_]?(\d+(?:[._-]\d+)*)\.?")
_DOTTED_NUMBER = re.compile(r"\d+(?:\.\d+)+")


def hyperlinks(spot: Spot) -> Iterator[Reference]:
    for part, span in spot.own.outline.spans(spot.rule, "link"):
        if part == spot.part:
            yield _follow(spot, Link(spot.text[span.start : span.end], span.href), span.start, span.end)


def _follow(spot: Spot, link: Link, start: int, end: int) -> Reference:
    if _SCHEME.match(link.href):
        return external(start, end)
    file, _, anchor = ("", "", link.href) if link.href.startswith("^") else link.href.partition("#")
    targets = _document(spot, unquote(file)) if file else spot.own
    if not targets:
        # Card lists link to « /card/<code> ».
        code = PurePosixPath(file).name
        cards = (t.anchors.get(code) for t in (spot.own, *spot.others))
        card = next((rule for rule in cards if rule and rule.kind == "record"), None)
        return reference_to(start, end, card) if card else external(start, end)
    if not anchor:
        return reference_to(start, end, targets.tree.rules[0])
    for document in (targets, *([] if file else spot.others)):
        if target := _anchored(document, unquote(anchor)):
            return reference_to(start, end, _narrowed(document, target, link.label))
        if target := document.titles.nearest(identity(link.label), spot.source_in(document)):
            return reference_to(start, end, target)
    if number := _NUMBERED_ANCHOR.fullmatch(anchor):
        return reference_to(start, end, targets.numbers.nearest(plain(number[1]), None))
    is_elsewhere = anchor.partition("-")[0] in spot.own.absent_parts
    return external(start, end) if is_elsewhere else reference_to(start, end, None)


def _narrowed(targets: Targets, section: Rule, label: str) -> Rule:
    """A link called « 2.3 … » often has only the anchor of the section that holds rule 2.3."""
    number = _DOTTED_NUMBER.match(label)
    inside = targets.numbers.within(plain(number[0]), section) if number else []
    return inside[0] if len(inside) == 1 else section


def _anchored(targets: Targets, anchor: str) -> Rule | None:
    return targets.anchors.get(anchor) or (
        targets.loose_anchors.get(loose(anchor)) if loose(anchor) else None
    )


def _document(spot: Spot, file: str) -> Targets | None:
    stem = PurePosixPath(file).stem.lower()
    named = [t for t in (spot.own, *spot.others) if PurePosixPath(t.tree.document.path).stem.lower() == stem]
    return named[0] if len(named) == 1 else None
