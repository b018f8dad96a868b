"""The fitted weights. `bench/training/fit.py` writes them."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from arbitre_kb.index.game_index import GameIndex

PATH = Path(__file__).with_name("fitted.json")
FULL_COVERAGE = 0.5
"""The share of a game's passages with anticipated questions from which the second weights apply alone."""


@cache
def fitted() -> dict[str, dict[str, list[float]]]:
    """By model, then by feature: its weight in a game without anticipated questions, and with them."""
    models: dict[str, dict[str, list[float]]] = json.loads(PATH.read_text(encoding="utf-8"))
    return models


def coverage(index: GameIndex) -> float:
    return min(1.0, len(set(index.question_passages)) / (FULL_COVERAGE * max(index.searched[0], 1)))


def weights_of(model: str, names: Iterable[str], covered: float) -> list[float]:
    pairs = (fitted()[model].get(name, (0.0, 0.0)) for name in names)
    return [without + covered * (with_them - without) for without, with_them in pairs]
