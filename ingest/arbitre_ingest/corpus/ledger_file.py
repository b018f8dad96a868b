"""`addresses.jsonl`: a game's ledger, one line a rule, so that git can merge it.

Format 2 keeps no word of a deleted rule, and adds the game's ids and its documents' files.
"""

import json
import re
from collections import defaultdict
from pathlib import Path

from arbitre_ingest.editions.ledger import Ledger
from arbitre_ingest.read.decoding import load_text
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Address, Rule

FORMAT = 2
_ABOUT = "Written by `arbitre build` so that old links last. Keep it with the corpus."
_SLUG = re.compile(r"[a-z0-9-]+")


def _short(rule_id: str | None) -> str | None:
    """Without the game, so that renaming the game's folder leaves the ledger true."""
    return rule_id and rule_id.partition("/")[2]


def dump(ledger: Ledger) -> bytes:
    phrases: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for phrase, rule in sorted(ledger.phrases.items()):
        phrases[rule].setdefault("phrases", []).append(phrase)
    lines: list[dict[str, object]] = [{"format": FORMAT, "about": _ABOUT}]
    lines += ({"game": name} for name in sorted(ledger.names))
    lines += ({"document": document, "file": file} for file, document in sorted(ledger.documents.items()))
    for each in ledger.in_force:
        place = {"id": _short(each.id), "parent": _short(each.parent)}
        lines.append({**place, "title": each.title, "text": each.text, **phrases[each.id]})
    for old in ledger.retired:
        sketch = {"sketch": old.sketch} if old.sketch else {}
        lines.append({"id": _short(old.id), "to": _short(old.target), **sketch})
    encode = json.JSONEncoder(ensure_ascii=False).encode
    return "".join(f"{encode(line)}\n" for line in lines).encode()


def _checked(name: str) -> str:
    """It becomes part of a published page's path."""
    if not _SLUG.fullmatch(name):
        raise ValueError(name)
    return name


def load(path: Path, game: str) -> Ledger:
    in_force: dict[str, Rule] = {}
    retired: dict[str, Address] = {}
    phrases: dict[str, str] = {}
    documents: dict[str, str] = {}
    names: set[str] = set()

    def whole(short: str | None) -> str | None:
        return short and game + "/" + short

    for number, line in enumerate(load_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            if "format" in row:
                if row["format"] > FORMAT:
                    raise ArbitreError(
                        f"{path}: written by a newer Arbitre (format {row['format']}). Upgrade."
                    )
            elif "game" in row:
                names.add(_checked(row["game"]))
            elif "document" in row:
                documents[str(row["file"])] = str(row["document"])
            elif "to" in row:
                own, sketch = game + "/" + row["id"], row.get("sketch", "")
                retired[own] = Address(own, game, whole(row["to"]), "", bytes.fromhex(sketch).hex())
            else:
                own, title = game + "/" + row["id"], row["title"] and str(row["title"])
                document, parent = own.rpartition("/")[0], whole(row["parent"])
                in_force[own] = Rule(own, game, document, parent, number, None, title, str(row["text"]))
                phrases |= dict.fromkeys(row.get("phrases", ()), own)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise ArbitreError(
                f"{path}:{number}: damaged line. Restore the file from git, or delete the line."
            ) from None
    rules = [rule for rule in in_force.values() if rule.id not in retired]
    return Ledger(rules, list(retired.values()), phrases, documents, frozenset(names))
