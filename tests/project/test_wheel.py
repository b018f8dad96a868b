"""The built wheel works alone, far from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import click
from hatchling.builders.wheel import WheelBuilder

from club import RULEBOOK, write

ROOT = Path(__file__).parents[2]


def test_the_wheel_builds_its_corpus_and_a_folder_and_publishes(empty_folder):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(empty_folder / "dist"), versions=["standard"])
    installed = empty_folder / "installed"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed)

    def arbitre(*arguments):
        # -S leaves out the editable install's paths, so that only the wheel's files are found.
        search_path = os.pathsep.join([str(installed), str(Path(click.__file__).parents[1])])
        command = [sys.executable, "-S", "-m", "arbitre", *arguments]
        return subprocess.check_output(command, env={**os.environ, "PYTHONPATH": search_path}, text=True)

    assert "4 games" in arbitre("build")
    assert "4 games" in arbitre("publish")
    assert not list(installed.rglob("addresses.jsonl"))
    write("jeux/phares.md", RULEBOOK)
    arbitre("build", "jeux")
    assert "trois lanternes" in arbitre("search", "lanterne")
