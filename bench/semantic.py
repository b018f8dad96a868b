"""Score Arbitre with and without its models, and time them. Needs the `semantic` extra.

    python bench/semantic.py [--shared ../shared]

The scores are those of `checks/quality.py`. Times are by the clock, so run it on an idle machine.
"""

import json
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import query_sets
from measure import seconds

from arbitre import KnowledgeBase, build
from arbitre_kb.semantic import models
from arbitre_search.query import LONGEST_QUERY


def print_times(kb: KnowledgeBase, queries: Path) -> None:
    cases = [json.loads(line) for line in queries.read_text(encoding="utf-8").splitlines()]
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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        check, sets = query_sets.from_arguments(__doc__, Path(folder))
        try:
            models.download()
        except models.MissingModelError as error:
            sys.exit(str(error))
        print(f"Loading the models: {seconds(models.encoder) + seconds(models.reranker):.1f} s")
        for title, source, game, queries in sets:
            db = Path(folder, f"{queries.stem}.db")
            build(source, db, game=game)
            kb = KnowledgeBase(db)
            without = check.score(kb, queries)
            start = time.perf_counter()
            passages = build(source, db, game=game, semantic=True).embedded
            print(f"\n## {title}\n\nEmbedding {passages} passages: {time.perf_counter() - start:.1f} s\n")
            print("| score | words | with the models |\n|---|---|---|")
            for name, value in check.score(kb, queries).items():
                print(f"| {name} | {without[name]:.3f} | {value:.3f} |")
            print_times(kb, queries)


if __name__ == "__main__":
    main()
