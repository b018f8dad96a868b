"""Text that is the same in two versions, but cut into paragraphs elsewhere."""

from bisect import bisect_right
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import accumulate

from arbitre_kb.folding import plain
from arbitre_kb.model import Rule

_MAX_NEIGHBOURS = 3


def recut(old: Sequence[Rule], new: Sequence[Rule], pairs: Mapping[str, str]) -> dict[str, str]:
    """Each rule, old or new, of such a run of paragraphs, with the new rule that the run was matched by."""
    places = {rule.id: place for place, rule in enumerate(new)}
    taken = set(pairs.values())
    found: dict[str, str] = {}
    for place, rule in enumerate(old):
        partner = pairs.get(rule.id)
        if not partner or (rule.title, rule.text) == (new[places[partner]].title, new[places[partner]].text):
            continue
        new_runs = dict(_runs(new, places[partner], taken))
        for letters, run in _runs(old, place, pairs):
            if letters in new_runs and len(run) + len(new_runs[letters]) > 2:
                found |= dict.fromkeys((piece.id for piece in (*run, *new_runs[letters])), partner)
                break
    return found


def absorbed(old: Sequence[Rule], new: Sequence[Rule], pairs: Mapping[str, str]) -> dict[str, str]:
    """Each unmatched old rule whose words stand whole in one unmatched new rule, such as a row."""
    taken = set(pairs.values())
    hosts = [rule for rule in new if rule.id not in taken]
    texts = [f" {_words(rule)} " for rule in hosts]
    whole, ends = "".join(texts), list(accumulate(map(len, texts)))
    found = {}
    for rule in old:
        words = "" if rule.id in pairs else _words(rule)
        if " " in words and whole.count(f" {words} ") == 1:
            found[rule.id] = hosts[bisect_right(ends, whole.index(f" {words} "))].id
    return found


def _words(rule: Rule) -> str:
    return plain(f"{rule.title or ''} {rule.text}")


def _runs(rules: Sequence[Rule], place: int, paired: Container[str]) -> Iterator[tuple[str, Sequence[Rule]]]:
    """The runs of unpaired rules around a paired one, each with its text less the spaces."""

    def reach(step: int) -> list[int]:
        ends = [place]
        while len(ends) <= _MAX_NEIGHBOURS and 0 <= ends[-1] + step < len(rules):
            if rules[ends[-1] + step].id in paired:
                break
            ends.append(ends[-1] + step)
        return ends

    for first in reach(-1):
        for last in reach(1):
            run = rules[first : last + 1]
            yield "".join("".join(f"{rule.title or ''}{rule.text}".split()) for rule in run), run
