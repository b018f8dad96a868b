"""Score Arbitre beside Whoosh's own French search, on the same passages and the same queries.

    python bench/quality.py [--shared ../shared]

The scores are those of `checks/quality.py`. Then, for Arbitre alone: how often each status is right,
and how often `ask` works out the game. An answer is right when its first 3,000 characters hold the
evidence; an answer to a question that the texts leave open is right only as `not_found`.
"""

import json
import tempfile
from collections import Counter
from pathlib import Path
from types import ModuleType
from typing import Any

import query_sets
from rivals import Whoosh

from arbitre import KnowledgeBase, build

ANSWER_LENGTH = 3000


def questions(queries: Path) -> list[dict[str, Any]]:
    cases = map(json.loads, queries.read_text(encoding="utf-8").splitlines())
    return [case for case in cases if case["kind"] in ("question", "dispute", "unanswerable")]


def print_scores(check: ModuleType, db: Path, queries: Path) -> None:
    ours, theirs = (check.score(engine, queries) for engine in (KnowledgeBase(db), Whoosh(db)))
    print("| score | Arbitre | Whoosh |\n|---|---|---|")
    for name, value in ours.items():
        print(f"| {name} | {value:.2f} | {theirs[name]:.2f} |")


def print_statuses(check: ModuleType, db: Path, queries: Path) -> None:
    kb = KnowledgeBase(db)
    given: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for case in questions(queries):
        answer = kb.ask(case["query"], game=case["game"])
        given[answer.status] += 1
        if case["kind"] == "unanswerable":
            right[answer.status] += answer.status == "not_found"
        elif answer.status != "not_found":
            texts = (passage.text for passage in answer.passages)
            right[answer.status] += check.found(case["evidence"], texts, ANSWER_LENGTH)
    print("\n| status | given | right |\n|---|---|---|")
    for status in ("found", "uncertain", "not_found"):
        share = f"{right[status] / given[status]:.2f}" if given[status] else "-"
        print(f"| {status} | {given[status]} | {share} |")


def print_games(db: Path, queries: Path) -> None:
    kb = KnowledgeBase(db)
    outcomes: Counter[str] = Counter()
    for case in questions(queries):
        if case["kind"] != "unanswerable":
            answer = kb.ask(case["query"])
            if answer.games:
                outcomes["asks, and offers it" if case["game"] in answer.games else "asks, without it"] += 1
            elif not answer.game:
                outcomes["names none"] += 1
            else:
                outcomes["finds it" if answer.game == case["game"] else "takes another"] += 1
    print("\n| without a game, ask | questions |\n|---|---|")
    for outcome, count in outcomes.most_common():
        print(f"| {outcome} | {count} |")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        check, sets = query_sets.from_arguments(__doc__, Path(folder))
        for title, source, game, queries in sets:
            db = Path(folder, f"{queries.stem}.db")
            build([source], db=db, game=game)
            print(f"\n## {title}\n")
            print_scores(check, db, queries)
            print_statuses(check, db, queries)
            if game is None:
                print_games(db, queries)


if __name__ == "__main__":
    main()
