import shutil
from pathlib import Path

import pytest

from arbitre import build
from arbitre_site.publish import publish
from browsers import chromium
from engine.games import write_amended, write_awkward, write_library
from engine.parity import Pair

CORPUS = Path(__file__).resolve().parents[2] / "corpus"


def published(sources, folder):
    build([sources], db=folder / "kb.db")
    return folder / "kb.db", publish(folder / "kb.db", folder / "club").folder


@pytest.fixture(scope="session")
def bundled_site(tmp_path_factory):
    """The bundled games, one with errata and rulings, and one made of awkward text."""
    folder = tmp_path_factory.mktemp("bundled")
    games = shutil.copytree(CORPUS, folder / "games")
    write_amended(games / "phares")
    write_awkward(games / "constructor")
    return published(games, folder)


@pytest.fixture(scope="session")
def library_site(tmp_path_factory):
    """Too many games to search them all."""
    folder = tmp_path_factory.mktemp("library")
    write_library(folder / "games")
    return published(folder / "games", folder)


@pytest.fixture(scope="session")
def sources_site(shared, tmp_path_factory):
    return published(shared / "sources", tmp_path_factory.mktemp("sources"))


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def from_disk(browser):
    return lambda db, site: Pair(browser, db, f"{site.as_uri()}/")


@pytest.fixture(scope="module")
def bundled(from_disk, bundled_site):
    return from_disk(*bundled_site)
