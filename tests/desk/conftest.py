import shutil

import pytest

from arbitre import Library
from arbitre_site.desk.builder import Builder
from arbitre_site.desk.state import Desk
from arbitre_site.serve import application

from .shelf import make_club


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """To be read only."""
    return make_club(tmp_path_factory.mktemp("club"))


@pytest.fixture
def library(built, tmp_path):
    shutil.copytree(built.db.parent, tmp_path, dirs_exist_ok=True)
    return Library(tmp_path / "corpus", tmp_path / "kb.db")


@pytest.fixture
def desk(library, monkeypatch):
    """It builds in a thread, which saves starting a process for each test."""
    monkeypatch.setattr(Builder, "run", lambda _, job: job(library))
    desk = Desk(library)
    yield desk
    desk.builder.queue.shutdown()


@pytest.fixture
def datasette(library, desk):
    return application(library.db, desk=desk)
