import random

import pytest

from decks import write_deck
from engine.conftest import published
from engine.games import write_amended
from engine.parity import search

NAMES = [
    "coût",
    "COST",
    "power",
    "traits",
    "type",
    "Type",
    "nom",
    "sous-titre",
    "code",
    "destin",
    "jeu",
    "é²",
]
SIGNS = [":", ":", ":", "=", "!=", "<", "<=", ">", ">=", "≤", " : "]
VALUES = [
    "2",
    "-1",
    "3,5",
    "0118",
    "x",
    "marins",
    "Élite",
    "all*",
    "carte",
    "halage",
    '"arme de jet"',
    "« garde »",
    "*",
]
OTHERS = [
    "piochez",
    "pilote",
    "péniche",
    "canl",
    "ET",
    "OU",
    "SAUF",
    "(",
    ")",
    '"une carte"',
    '"',
    "🎲",
    "http://a.example",
]


@pytest.fixture(scope="module")
def pair(from_disk, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fields")
    write_deck(folder / "games/halage")
    write_amended(folder / "games/phares")
    return from_disk(*published(folder / "games", folder))


def test_both_engines_agree_on_conditions(pair):
    rng = random.Random(18)

    def piece():
        condition = rng.choice(["", "", "", "-", "("]) + "".join(map(rng.choice, (NAMES, SIGNS, VALUES)))
        return condition if rng.random() < 0.6 else rng.choice(OTHERS)

    requests = [
        search(
            " ".join(piece() for _ in range(rng.randint(1, 4))),
            game=rng.choice([None, None, "halage", "phares"]),
            typing=rng.random() < 0.3,
        )
        for _ in range(600)
    ]
    answers = pair.agreed(requests)
    assert sum(bool(answer["notice"]) for answer in answers) > 30
    assert sum(any(hit["type"] == "card" for hit in answer["hits"]) for answer in answers) > 60
