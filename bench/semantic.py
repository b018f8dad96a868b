"""Score Arbitre with and without its models, and time them. Needs the `semantic` extra.

    python bench/semantic.py [--shared ../shared]

The scores are those of `checks/quality.py`, then of `checks/players.py` on real rulebooks. Times are by the
clock, so run it on an idle machine.
"""

import importlib
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import query_sets
from measure import seconds

from arbitre import KnowledgeBase, build
from arbitre_kb.semantic import models
from arbitre_search.query import LONGEST_QUERY


def read_cases(queries: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in queries.read_text(encoding="utf-8").splitlines()]


def print_times(kb: KnowledgeBase, cases: Sequence[dict[str, Any]]) -> None:
    keywords = [case for case in cases if case["kind"] in ("keyword", "typo")]
    questions = [case for case in cases if case not in keywords]
    longest = {"query": " ".join(case["query"] for case in questions)[:LONGEST_QUERY], "game": None}
    print("\n| call | median ms | slowest ms |\n|---|---|---|")
    for name, call, asked in (
        ("search, keywords", kb.search, keywords),
        ("search, while typing a question", partial(kb.results, typing=True), questions),
        ("search, question", kb.search, questions),
        ("ask", kb.ask, questions),
        (f"ask, {LONGEST_QUERY:,} characters, every game", kb.ask, [longest] * 3),
    ):
        if times := [1000 * seconds(partial(call, case["query"], case["game"])) for case in asked]:
            print(f"| {name} | {statistics.median(times):.0f} | {max(times):.0f} |")


def compare(
    title: str,
    source: Path,
    game: str | None,
    cases: Sequence[dict[str, Any]],
    score: Callable[[KnowledgeBase], Mapping[str, float]],
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "kb.db")
        build(source, db, game=game)
        kb = KnowledgeBase(db)
        without = score(kb)
        start = time.perf_counter()
        passages = build(source, db, game=game, semantic=True).embedded
        print(f"\n## {title}\n\nEmbedding {passages} passages: {time.perf_counter() - start:.1f} s\n")
        print("| score | words | with the models |\n|---|---|---|")
        for name, value in score(kb).items():
            print(f"| {name} | {without[name]:.3f} | {value:.3f} |")
        print_times(kb, cases)


def main() -> None:
    os.environ["ARBITRE_PICTURES"] = "0"
    shared = query_sets.shared_folder(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        check, sets = query_sets.from_arguments(__doc__, Path(folder))
        try:
            models.download()
        except models.MissingModelError as error:
            sys.exit(str(error))
        print(f"Loading the models: {seconds(models.encoder) + seconds(models.reranker):.1f} s")
        for title, source, game, queries in sets:
            compare(title, source, game, read_cases(queries), lambda kb, own=queries: check.score(kb, own))
        players, cases = importlib.import_module("players"), read_cases(shared / "checks" / "players.jsonl")
        shelves = [shared / "outside", shared / "rulebooks"]
        for name, questions in (("words", None), ("anticipated", shared / "checks" / "anticipated")):
            own = [case for case in cases if not questions or (questions / f"{case['game']}.jsonl").exists()]
            corpus = Path(folder, name, "corpus")
            players.lay_out(corpus, {case["game"] for case in own}, shelves, questions)
            compare(f"Players, {name}", corpus, None, own, partial(players.score, cases=own))


if __name__ == "__main__":
    main()
