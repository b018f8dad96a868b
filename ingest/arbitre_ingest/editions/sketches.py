"""Knowing a deleted text again, a little changed, without keeping it: SimHash over its letter trigrams."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import shake_128

from arbitre_kb.folding import plain
from arbitre_kb.model import Rule

_BITS = 128
_MAX_DIFFERENT_BITS = 30
"""One word changed in ten changes about 18. Between two unrelated sentences, about 58 differ."""
_MIN_CHARACTERS = 25
_COUNTER_BITS = 16
_ONES = sum(1 << _COUNTER_BITS * bit for bit in range(_BITS))


@lru_cache(maxsize=1 << 14)
def _votes(trigram: str) -> int:
    """One random bit in each of the counters that a long integer holds, so that one sum adds them all."""
    return int.from_bytes(shake_128(trigram.encode()).digest(_BITS * _COUNTER_BITS // 8)) & _ONES


def sketch(rule: Rule) -> str:
    """Empty for a text too short to be known by."""
    text = plain(f"{rule.title or ''} {rule.text}")
    if len(text) < _MIN_CHARACTERS:
        return ""
    trigrams = {text[start : start + 3] for start in range(len(text) - 2)}
    counters, mask = sum(map(_votes, trigrams)), (1 << _COUNTER_BITS) - 1
    majorities = (2 * (counters >> _COUNTER_BITS * bit & mask) > len(trigrams) for bit in range(_BITS))
    return f"{sum(majority << bit for bit, majority in enumerate(majorities)):0{_BITS // 4}x}"


def recognised(sketches: Mapping[str, str], rules: Sequence[Rule]) -> dict[str, str]:
    """For the ids whose sketch is like one of these rules, that rule. The nearest pairs come first."""
    old = {address: int(each, 16) for address, each in sketches.items()}
    new = {rule.id: int(each, 16) for rule in rules if old and (each := sketch(rule))}
    near = [
        (distance, address, rule)
        for address, one in old.items()
        for rule, other in new.items()
        if (distance := (one ^ other).bit_count()) <= _MAX_DIFFERENT_BITS
    ]
    pairs: dict[str, str] = {}
    for _, address, rule in sorted(near):
        if address not in pairs and new.pop(rule, None) is not None:
            pairs[address] = rule
    return pairs
