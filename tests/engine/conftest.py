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
def bundled_site(made_once):
    """The bundled games, one with errata and rulings, and one made of awkward text."""

    def make(folder):
        games = shutil.copytree(CORPUS, folder / "games")
        write_amended(games / "phares")
        write_awkward(games / "constructor")
        published(games, folder)

    folder = made_once("bundled-site", make)
    return folder / "kb.db", folder / "club"


@pytest.fixture(scope="session")
def library_site(made_once):
    """Too many games to search them all."""

    def make(folder):
        write_library(folder / "games")
        published(folder / "games", folder)

    folder = made_once("library-site", make)
    return folder / "kb.db", folder / "club"


@pytest.fixture(scope="session")
def sources_site(real_db, made_once):
    db = real_db("sources")
    return db, made_once("sources-site", lambda folder: publish(db, folder / "club")) / "club"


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
