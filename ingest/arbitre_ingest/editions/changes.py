"""What differs between two editions: rules added, removed, moved and reworded."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz.distance import Indel

from arbitre_ingest.blocks import Outline
from arbitre_ingest.editions.recut import recut
from arbitre_kb.model import Change, Ref, Rule, Span

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|\w+|[^\w\s]")
_TYPOGRAPHY = str.maketrans(
    {"’": "'", "‘": "'", "«": '"', "»": '"', "“": '"', "”": '"', "–": "-", "‑": "-", "−": "-"}
)
_NUMBER = re.compile(r"\d[\d.]*[a-z]?|[A-Z]|[IVX]+|[a-z]")


def wording(rule: Rule) -> str:
    return "\n".join(filter(None, (rule.title, rule.text)))


def changes(old: Outline, new: Outline, pairs: Mapping[str, str], refs: Sequence[Ref]) -> list[Change]:
    """In the new edition's order, then the removed rules. A rule may be both moved and changed."""
    game, document = new.document.game, new.document.id
    old_rules = {rule.id: rule for rule in old.rules}
    origins = {new_id: old_rules[old_id] for old_id, new_id in pairs.items()}
    cited = defaultdict(list)
    for ref in refs:
        if ref.kind == "explicit" and ref.target:
            cited[ref.source].append(ref)
    moved = _moved(new.rules, origins, pairs)
    only_recut = recut(old.rules, new.rules, pairs)
    found = []
    for rule in new.rules:
        if rule.id in only_recut:
            continue
        if not (origin := origins.get(rule.id)):
            found.append(Change(game, document, "added", None, rule.id, "", wording(rule)))
            continue
        both = origin.id, rule.id, wording(origin), wording(rule)
        if rule.id in moved:
            found.append(Change(game, document, "moved", *both))
        old_marks, new_marks = _marks(origin, rule, cited, pairs)
        if old_marks or new_marks:
            found.append(Change(game, document, "changed", *both, old_marks, new_marks))
    gone = (rule for rule in old.rules if rule.id not in pairs and rule.id not in only_recut)
    return found + [Change(game, document, "removed", rule.id, None, wording(rule)) for rule in gone]


def _moved(rules: Sequence[Rule], origins: Mapping[str, Rule], pairs: Mapping[str, str]) -> set[str]:
    """Rules with another parent, and the fewest siblings whose moving explains their new order."""
    moved = set()
    stayed = defaultdict(list)
    for rule in rules:
        if origin := origins.get(rule.id):
            if (origin.parent and pairs.get(origin.parent, origin.parent)) == rule.parent:
                stayed[rule.parent].append(rule.id)
            else:
                moved.add(rule.id)
    for siblings in stayed.values():
        in_order = _longest_increasing_subsequence([origins[sibling].position for sibling in siblings])
        moved.update(sibling for place, sibling in enumerate(siblings) if place not in in_order)
    return moved


def _longest_increasing_subsequence(values: Sequence[int]) -> set[int]:
    ends: list[int] = []
    before: list[int] = []
    for place, value in enumerate(values):
        length = bisect_left(ends, value, key=values.__getitem__)
        before.append(ends[length - 1] if length else -1)
        ends[length : length + 1] = [place]
    places = set()
    place = ends[-1]
    while place >= 0:
        places.add(place)
        place = before[place]
    return places


def _tokens(rule: Rule, refs: Sequence[Ref]) -> Iterator[tuple[str, Span, str | None]]:
    """Each token, its span in the rule's wording and, for the number in a reference, the rule cited."""
    text_start = len(rule.title) + 1 if rule.title else 0
    spans = [
        (ref.start + shift, ref.end + shift, ref.target)
        for ref in refs
        for shift in [text_start if ref.part == "text" else 0]
    ]
    for token in _TOKEN.finditer(wording(rule).translate(_TYPOGRAPHY)):
        targets = (target for start, end, target in spans if start <= token.start() < end)
        yield token[0].casefold(), token.span(), next(targets, None) if _NUMBER.fullmatch(token[0]) else None


def _marks(
    old: Rule, new: Rule, cited: Mapping[str, list[Ref]], pairs: Mapping[str, str]
) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    if wording(old) == wording(new):
        return (), ()
    before, after = (list(_tokens(rule, cited.get(rule.id, ()))) for rule in (old, new))
    if [token[0] for token in before] == [token[0] for token in after]:
        return (), ()
    edits = Indel.opcodes(
        [pairs.get(target, target) if target else word for word, _, target in before],
        [target or word for word, _, target in after],
    )
    old_marks, new_marks = [], []
    for edit in edits:
        if edit.tag == "delete":
            old_marks.append((before[edit.src_start][1][0], before[edit.src_end - 1][1][1]))
        elif edit.tag == "insert":
            new_marks.append((after[edit.dest_start][1][0], after[edit.dest_end - 1][1][1]))
    return tuple(old_marks), tuple(new_marks)
