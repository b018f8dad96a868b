"""The ledger of a game's addresses: every rule id that a build has given, and what became of it.

It holds the text of the rules in force too, because the next build must recognise them after an edit,
perhaps in a clean clone that has no kb.db.
"""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from arbitre_ingest.editions.matching import match
from arbitre_ingest.editions.recut import recut
from arbitre_ingest.read.decoding import load_text
from arbitre_kb.citation import label
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Address, Rule

FORMAT = 1
_MERGE_MARKERS = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")


@dataclass(frozen=True, slots=True)
class Ledger:
    in_force: Sequence[Rule] = ()
    retired: Sequence[Address] = ()
    """Each leads to the id that followed it, which may since have been retired too."""
    phrases: Mapping[str, str] = field(default_factory=dict)
    """Plain words that an anticipated question points at, and the rule that an edit took them out of."""


def merge(ledger: Ledger, other: Ledger) -> Ledger:
    """Where both know an address, the first is believed."""
    known = {each.id for part in (ledger.in_force, ledger.retired) for each in part}
    return Ledger(
        [*ledger.in_force, *(rule for rule in other.in_force if rule.id not in known)],
        [*ledger.retired, *(address for address in other.retired if address.id not in known)],
        {**other.phrases, **ledger.phrases},
    )


def successors(old: Sequence[Rule], new: Sequence[Rule], pairs: Mapping[str, str]) -> list[Address]:
    targets = {**recut(old, new, pairs), **pairs}
    return [Address(rule.id, rule.game, targets.get(rule.id), label(rule)) for rule in old]


def advance(ledger: Ledger, in_force: Sequence[Rule], superseded: Sequence[Address]) -> Ledger:
    """The ledger after a build. `superseded` leads the rules of older editions to those of the next."""
    ids = {rule.id for rule in in_force}
    retired = {address.id: address for address in ledger.retired if address.id not in ids}
    unchanged = {rule.id: rule.id for rule in ledger.in_force if rule.id in ids}
    older = {address.id for address in superseded}
    before = [rule for rule in ledger.in_force if rule.id not in older]
    if len(unchanged) < len(before):
        moves = successors(before, in_force, match(before, in_force, unchanged))
        retired |= {address.id: address for address in moves if address.id not in ids}
    retired |= {address.id: address for address in superseded}
    return Ledger(in_force, sorted(retired.values(), key=lambda address: address.id))


def addresses(ledger: Ledger) -> list[Address]:
    """Each retired id with the rule that it leads to today."""
    ids = {rule.id for rule in ledger.in_force}
    next_ids = {address.id: address.target for address in ledger.retired}
    return [Address(old.id, old.game, _follow(old.id, next_ids, ids), old.label) for old in ledger.retired]


def _follow(address: str | None, next_ids: Mapping[str, str | None], ids: set[str]) -> str | None:
    seen = set()
    while address and address not in ids and address not in seen:
        seen.add(address)
        address = next_ids.get(address)
    return address if address in ids else None


def _short(rule_id: str | None) -> str | None:
    """Without the game, so that renaming the game's folder leaves the ledger true."""
    return rule_id and rule_id.partition("/")[2]


def dump(ledger: Ledger) -> bytes:
    phrases: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for phrase, rule in sorted(ledger.phrases.items()):
        phrases[rule].setdefault("phrases", []).append(phrase)
    lines = [
        {
            "format": FORMAT,
            "about": "Written by `arbitre build` so that old links last. Keep it with the corpus.",
        },
        *(
            {
                "id": _short(r.id),
                "parent": _short(r.parent),
                "title": r.title,
                "text": r.text,
                **phrases[r.id],
            }
            for r in ledger.in_force
        ),
        *({"id": _short(old.id), "to": _short(old.target), "was": old.label} for old in ledger.retired),
    ]
    encode = json.JSONEncoder(ensure_ascii=False).encode
    return "".join(f"{encode(line)}\n" for line in lines).encode()


def load(path: Path, game: str) -> Ledger:
    """Both sides of an unresolved git merge are read: each holds addresses that someone published."""
    in_force: dict[str, Rule] = {}
    retired: dict[str, Address] = {}
    phrases: dict[str, str] = {}
    for number, line in enumerate(load_text(path).split("\n"), 1):
        if not line.strip() or line.startswith(_MERGE_MARKERS):
            continue
        try:
            row = json.loads(line)
            if "format" in row:
                if row["format"] > FORMAT:
                    raise ArbitreError(
                        f"{path}: written by a newer Arbitre (format {row['format']}). Upgrade."
                    )
                continue
            own = game + "/" + row["id"]
            if "to" in row:
                retired[own] = Address(own, game, row["to"] and game + "/" + row["to"], str(row["was"]))
            else:
                parent, title = (
                    row["parent"] and game + "/" + row["parent"],
                    row["title"] and str(row["title"]),
                )
                document = own.rpartition("/")[0]
                in_force[own] = Rule(own, game, document, parent, number, None, title, str(row["text"]))
                phrases |= dict.fromkeys(row.get("phrases", ()), own)
        except (ValueError, KeyError, TypeError, RecursionError):
            raise ArbitreError(
                f"{path}:{number}: damaged line. Restore the file from git, or delete the line."
            ) from None
    return Ledger(
        [rule for rule in in_force.values() if rule.id not in retired], list(retired.values()), phrases
    )
