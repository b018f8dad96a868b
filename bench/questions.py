"""Score questions in players' own words on real rulebooks, beside Whoosh and tantivy, and time them.

    pip install '.[bench]'
    python bench/questions.py [--shared ../shared]

The scores are those of `checks/players.py`. Times are of the processor, for ten hits.
"""

import importlib
import json
import os
import statistics
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import query_sets
from rivals import Tantivy, Whoosh

from arbitre import KnowledgeBase, build

SETS = ("players", "quiz", "handball")
Case = dict[str, Any]


def print_scores(engines: Mapping[str, Any], cases: Sequence[Case], anticipated: set[str]) -> None:
    check = importlib.import_module("players")
    scores = {
        name: check.score(engine, own)
        for name, engine in engines.items()
        if (own := [case for case in cases if name != "anticipated" or case["game"] in anticipated])
    }
    print(f"| score | {' | '.join(scores)} |\n|---|{'---|' * len(scores)}")
    for name in scores["words alone"]:
        print(f"| {name} | {' | '.join(f'{each[name]:.2f}' for each in scores.values())} |")


def print_times(engines: Mapping[str, Any], cases: Sequence[Case]) -> None:
    """The engines take turns, so that a drifting machine treats them alike."""
    times: dict[str, list[float]] = {name: [] for name in engines}
    for case in cases:
        for name, engine in engines.items():
            start = time.process_time()
            engine.search(case["query"], game=case["game"], limit=10)
            times[name].append(1000 * (time.process_time() - start))
    print("\nMedian ms:", ", ".join(f"{name} {statistics.median(own):.1f}" for name, own in times.items()))


def main() -> None:
    shared = query_sets.shared_folder(__doc__)
    os.environ["ARBITRE_PICTURES"] = "0"
    checks = shared / "checks"
    lines = {name: (checks / f"{name}.jsonl").read_text(encoding="utf-8").splitlines() for name in SETS}
    sets = {name: list(map(json.loads, own)) for name, own in lines.items()}
    games = {case["game"] for cases in sets.values() for case in cases}
    anticipated = {path.stem for path in (checks / "anticipated").iterdir()}
    with tempfile.TemporaryDirectory() as folder:
        plain, helped = Path(folder, "plain.db"), Path(folder, "helped.db")
        for db, own, questions in ((plain, games, None), (helped, anticipated, checks / "anticipated")):
            corpus, shelves = Path(folder, db.stem, "corpus"), [shared / "outside", shared / "rulebooks"]
            importlib.import_module("players").lay_out(corpus, own, shelves, questions)
            build([corpus], db=db)
        engines = {"Whoosh": Whoosh(plain), "tantivy": Tantivy(plain), "words alone": KnowledgeBase(plain)}
        highlighting = {"Whoosh with highlights": Whoosh(plain, highlights=True)}
        for name, cases in sets.items():
            print(f"\n## {name}.jsonl\n")
            print_scores(engines | {"anticipated": KnowledgeBase(helped)}, cases, anticipated)
            print_times(engines | highlighting, cases)


if __name__ == "__main__":
    main()
