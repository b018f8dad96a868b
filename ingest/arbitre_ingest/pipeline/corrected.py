"""Rules that game.toml rewords are marked, and keep the id that their printed words give."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from rapidfuzz import fuzz

from arbitre_ingest.blocks import Outline
from arbitre_kb.model import Rule

_MIN_SIMILARITY_PERCENT = 50


def with_printed_ids(corrected: Outline, printed: Outline) -> Outline:
    """`printed` is the same document without its `text` entries."""
    ids = dict(_pairs(corrected.rules, printed.rules))
    taken = set(ids.values())
    for rule in corrected.rules:
        if rule.id not in ids:
            ids[rule.id] = rule.id + "_c" * (rule.id in taken)
    unchanged = {(ids.get(rule.id), _words(rule)) for rule in corrected.rules} & {
        (rule.id, _words(rule)) for rule in printed.rules
    }
    rules = [
        replace(
            rule,
            id=ids[rule.id],
            parent=rule.parent and ids[rule.parent],
            corrected=(ids[rule.id], _words(rule)) not in unchanged,
        )
        for rule in corrected.rules
    ]
    return replace(
        corrected,
        rules=rules,
        markup={ids[id]: markup for id, markup in corrected.markup.items()},
        sources={ids[id]: source for id, source in corrected.sources.items()},
        findings=[replace(each, rule=ids.get(each.rule or "")) for each in corrected.findings],
    )


def _words(rule: Rule) -> str:
    return " ".join(filter(None, (rule.number, rule.title, rule.text)))


def _pairs(new: Sequence[Rule], old: Sequence[Rule]) -> Iterator[tuple[str, str]]:
    steps = SequenceMatcher(None, list(map(_words, new)), list(map(_words, old)), autojunk=False)
    for tag, new_start, new_end, old_start, old_end in steps.get_opcodes():
        changed, candidates = new[new_start:new_end], list(old[old_start:old_end])
        if tag == "equal" or len(changed) == len(candidates):
            yield from ((rule.id, other.id) for rule, other in zip(changed, candidates, strict=True))
            continue
        for rule in changed:
            scores = [fuzz.token_set_ratio(_words(rule), _words(other)) for other in candidates]
            if max(scores, default=0) >= _MIN_SIMILARITY_PERCENT:
                yield rule.id, candidates.pop(scores.index(max(scores))).id
