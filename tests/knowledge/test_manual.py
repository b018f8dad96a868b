import re
from pathlib import Path

import pytest

from arbitre_ingest.profile import load_profile

MANUAL = (Path(__file__).resolve().parents[2] / "docs" / "game-toml.md").read_text("utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("example", examples("toml"), ids=lambda example: example.split()[0])
def test_each_example_loads_with_no_unknown_key(tmp_path, example):
    path = tmp_path / "game.toml"
    path.write_text(example if "[[document]]" in example else f"[[document]]\n{example}", "utf-8")
    profile = load_profile(path)
    assert profile.documents and profile.findings == ()


def test_the_model_markdown_reads_as_promised(know):
    known = know(*examples("markdown"))
    assert [(card.name, card.type, card.guessed) for card in known.cards.values()] == [
        ("Brume", "Météo", False),
        ("Houle", "Météo", True),
    ]
    assert known.aliases == {"Dérive": ["Drift"], "Brume": ["Fog"]}
    assert known.links == [("brume", "Brume (Fog)")]
