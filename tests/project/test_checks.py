"""The checks in ../shared, on the real documents. Floors sit a little under docs/figures.md."""

import json
import subprocess
import sys

import pytest

pytestmark = pytest.mark.shared


def check(shared, name, *arguments):
    result = subprocess.run(
        [sys.executable, shared / "checks" / name, *arguments], capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_search_on_the_four_texts(shared, real_db):
    scores = json.loads(check(shared, "quality.py", real_db("sources")))
    floors = {"keyword first": 0.88, "typo first": 0.85, "question first": 0.62, "question screen": 0.84}
    assert {name: scores[name] for name, floor in floors.items() if scores[name] < floor} == {}
    assert scores["refused"] <= 0.08


def test_the_other_real_files(shared, real_db):
    check(shared, "structure.py", real_db("outside"), "--gold", shared / "checks" / "outside.toml")


def test_french_as_people_type_it(shared):
    assert "miss" not in check(shared, "french.py")
