"""The ledger of a game's addresses: every rule id that a build has given, and what became of it.

It holds the text of the rules in force too, because the next build must recognise them after an edit,
perhaps in a clean clone that has no kb.db. Of a rule that has left, it holds only fingerprints.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from arbitre_ingest.editions.matching import match
from arbitre_ingest.editions.recut import absorbed, recut
from arbitre_ingest.editions.sketches import recognised, sketch
from arbitre_kb.addresses import concealed, is_concealed
from arbitre_kb.citation import label
from arbitre_kb.folding import fold, slug
from arbitre_kb.model import Address, Rule


@dataclass(frozen=True, slots=True)
class Ledger:
    in_force: Sequence[Rule] = ()
    retired: Sequence[Address] = ()
    """Each leads to the id that followed it, which may since have been retired too."""
    phrases: Mapping[str, str] = field(default_factory=dict)
    """Plain words that an anticipated question points at, and the rule that an edit took them out of."""
    documents: Mapping[str, str] = field(default_factory=dict)
    """By file, from the game's folder: its document's id, without the game."""
    names: frozenset[str] = frozenset()
    """The ids that the game has had."""


def merge(ledger: Ledger, other: Ledger) -> Ledger:
    """Where both know an address, the first is believed."""
    ids = {each.id for each in ledger.in_force} | {each.id for each in ledger.retired}
    rules = [rule for rule in other.in_force if rule.id not in ids]
    retired = [address for address in other.retired if address.id not in ids]
    known = set(map(concealed, ids)) if rules or retired else set()
    return Ledger(
        [*ledger.in_force, *(rule for rule in rules if concealed(rule.id) not in known)],
        [*ledger.retired, *(address for address in retired if concealed(address.id) not in known)],
        {**other.phrases, **ledger.phrases},
        ledger.documents or other.documents,
        ledger.names | other.names,
    )


def successors(old: Sequence[Rule], new: Sequence[Rule], pairs: Mapping[str, str]) -> list[Address]:
    targets = {**absorbed(old, new, pairs), **recut(old, new, pairs), **pairs}
    return [Address(rule.id, rule.game, targets.get(rule.id), label(rule)) for rule in old]


def advance(
    ledger: Ledger, in_force: Sequence[Rule], superseded: Sequence[Address], kept: Sequence[Rule]
) -> Ledger:
    """The ledger after a build.

    `superseded` leads the rules of older editions to those of the next. `kept` are the rules of all editions.
    """
    ids = {rule.id for rule in in_force}
    past = ledger.retired
    if any(is_concealed(address.id) for address in past):
        past = _renamed(past, {concealed(rule.id): rule.id for rule in kept})
    retired = {address.id: replace(address, label="") for address in past if address.id not in ids}
    unchanged = {rule.id: rule.id for rule in ledger.in_force if rule.id in ids}
    older = {address.id for address in superseded}
    before = [rule for rule in ledger.in_force if rule.id not in older]
    if len(unchanged) < len(before):
        moves = successors(before, in_force, match(before, in_force, unchanged))
        for rule, address in zip(before, moves, strict=True):
            if rule.id not in ids:
                retired[rule.id] = replace(address, label="", sketch="" if address.target else sketch(rule))
    retired |= {address.id: address for address in superseded}

    explained = {*unchanged, *(each.id for each in past), *(each.target for each in retired.values())}
    removed = {each.id: each.sketch for each in retired.values() if each.sketch and not each.target}
    for old, new in recognised(removed, [rule for rule in in_force if rule.id not in explained]).items():
        retired[old] = replace(retired[old], target=new, sketch="")

    hidden = _renamed(retired.values(), _fingerprints(retired.values(), older, kept))
    distinct = {address.id: address for address in hidden}
    return replace(ledger, in_force=in_force, retired=[distinct[key] for key in sorted(distinct)])


def _renamed(addresses: Iterable[Address], ids: Mapping[str, str]) -> list[Address]:
    return [
        replace(each, id=ids.get(each.id, each.id), target=each.target and ids.get(each.target, each.target))
        for each in addresses
    ]


def _fingerprints(retired: Iterable[Address], older: set[str], kept: Sequence[Rule]) -> dict[str, str]:
    """For the ids that would tell a deleted text.

    A removed rule's words must still stand in a row somewhere. An edited rule's must each be in use.
    """
    doubtful = [each for each in retired if each.id not in older and not is_concealed(each.id)]
    if not doubtful:
        return {}
    text = " ".join(f"{rule.title or ''} {rule.text}" for rule in kept)
    run = f"-{slug(text, len(fold(text)))}-"
    words = set(run.split("-"))

    def is_public(address: Address) -> bool:
        own = address.id.rpartition("/")[2].rpartition("-")[0]
        return words.issuperset(own.split("-")) if address.target else f"-{own}-" in run

    return {each.id: concealed(each.id) for each in doubtful if not is_public(each)}


def addresses(ledger: Ledger) -> list[Address]:
    """Each retired id with the rule that it leads to today."""
    ids = {rule.id for rule in ledger.in_force}
    next_ids = {address.id: address.target for address in ledger.retired}
    return [replace(old, target=_follow(old.id, next_ids, ids)) for old in ledger.retired]


def _follow(address: str | None, next_ids: Mapping[str, str | None], ids: set[str]) -> str | None:
    seen = set()
    while address and address not in ids and address not in seen:
        seen.add(address)
        address = next_ids.get(address)
    return address if address in ids else None
