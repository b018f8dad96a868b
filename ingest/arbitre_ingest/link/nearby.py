"""References by place: « ci-dessous », « ci-dessus », and the stars that call a footnote."""

import re
from collections.abc import Iterator

from arbitre_ingest.extract.tree import Tree, wording
from arbitre_ingest.french.words import content, key
from arbitre_ingest.link.spot import Reference, Spot, reference_to
from arbitre_kb.model import Rule

_ABOVE_OR_BELOW = re.compile(
    r"\bci-(?:(?P<below>dessous|après)|dessus)\b|\bvoir plus (?:(?P<lower>bas|loin)|haut)\b"
)
_TABLE = re.compile(r"\b[Tt]able(?:au)?x?(?: d[eu]s? \w+)? $")
_EXAMPLE = re.compile(r"\b[Ee]xemples? $")
_PICTURE = re.compile(
    r"\b(?:schéma|figure|illustr|image|dessin|photo|diagramme|montr|représent)", re.IGNORECASE
)
_CALL = re.compile(r"(?<=[\w)»])\s?(\*{1,3}|†|‡)(?![\w*])(?!\s?\d)|(?<=\d)(\*{1,3})(?= [^\W\d])")
_NOTE_IN_PLACE = re.compile(r"[.!?]\s+\*{1,3}\s?\w")
_MAX_DISTANCE_RULES = 30


def above_or_below(spot: Spot) -> Iterator[Reference]:
    """Only where something tells which rule is meant: its kind, or a word that both have."""
    tree = spot.own.tree
    for match in (
        _ABOVE_OR_BELOW.finditer(spot.text) if "ci-" in spot.text or "voir plus" in spot.text else ()
    ):
        before = spot.text[max(0, match.start() - 60) : match.start()]
        place = tree.place[spot.rule.id]
        is_below = bool(match["below"] or match["lower"])
        around = (
            tree.rules[place + 1 : place + _MAX_DISTANCE_RULES]
            if is_below
            else tree.rules[max(0, place - _MAX_DISTANCE_RULES) : place][::-1]
        )
        target = None
        if _TABLE.search(before):
            target = next((rule for rule in around if rule.kind == "table"), None)
        elif _EXAMPLE.search(before):
            target = next((rule for rule in around[:6] if key(wording(rule)[:12])[:1] == ("exemple",)), None)
        elif not _PICTURE.search(before):
            target = _just_named(tree, spot.rule, around, before)
        if target:
            yield reference_to(*match.span(), target)


def _just_named(tree: Tree, source: Rule, around: list[Rule], before: str) -> Rule | None:
    """The nearest heading whose title is the words before the reference."""
    words = content(key(before))[-5:]
    for rule in around:
        title = content(key(rule.title or ""))
        if title and set(title) <= set(words) and not tree.holds(rule, source):
            return rule
    return None


def stars(spot: Spot) -> Iterator[Reference]:
    if "*" not in spot.text and "†" not in spot.text and "‡" not in spot.text:
        return
    for match in _CALL.finditer(spot.text):
        group = 1 if match[1] else 2
        note = spot.own.footnotes.after(spot.rule, match[group])
        if note and not _NOTE_IN_PLACE.search(spot.text, match.end()):
            yield reference_to(*match.span(group), note)
