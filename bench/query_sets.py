"""The sets of queries that quality is measured on, and the scorer, which is in `../shared/checks`.

`blind.jsonl` was written and labelled by a model that never saw the engine. Never choose a weight or a word
by it. The texts may not be copied, so a phrase of evidence is the rank of its first word, and its length.
"""

import argparse
import importlib
import json
import sys
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

HERE = Path(__file__).resolve().parent


class QuerySet(NamedTuple):
    title: str
    source: Path
    game: str | None
    queries: Path


def _write_blind(sources: Path, target: Path) -> Path:
    comparing = importlib.import_module("words")
    texts = {
        file.name.partition("-")[0]: comparing.plain(comparing.TAG.sub(" ", file.read_text("utf-8"))).split()
        for file in sources.glob("*.txt")
    }
    with target.open("w", encoding="utf-8") as written:
        for case in map(json.loads, (HERE / "blind.jsonl").read_text("utf-8").splitlines()):
            words = texts[case["game"]]
            evidence = [
                [" ".join(words[at : at + count]) for at, count in group] for group in case["evidence"]
            ]
            print(json.dumps(case | {"evidence": evidence}), file=written)
    return target


def shared_folder(description: str | None) -> Path:
    """From the command line. The checks can be imported afterwards."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shared", type=Path, default=HERE.parents[1] / "shared")
    shared = parser.parse_args().shared
    checks = shared / "checks"
    if not (checks / "quality.py").is_file():
        sys.exit(f"{checks}: the query sets are not there. Give their folder with --shared.")
    sys.path.insert(0, str(checks))
    return shared


def from_arguments(description: str | None, scratch: Path) -> tuple[ModuleType, list[QuerySet]]:
    shared = shared_folder(description)
    checks, sources = shared / "checks", shared / "sources"
    return importlib.import_module("quality"), [
        QuerySet("The four texts", sources, None, checks / "queries.jsonl"),
        QuerySet(
            "The four texts, blind queries", sources, None, _write_blind(sources, scratch / "blind.jsonl")
        ),
        QuerySet("The quiz", shared / "outside" / "ultimate_regles.html", "ultimate", checks / "quiz.jsonl"),
    ]
