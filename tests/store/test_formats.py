"""A database made before a column, a table or an index layout existed opens whole."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from arbitre_kb.database import format_version, read_once
from arbitre_kb.schema import FORMAT_VERSION, load_game
from arbitre_site.serve import application
from club import rows, run

RELEASED = Path(__file__).parents[1] / "project/format-1"


@pytest.fixture
def released(empty_folder):
    shutil.copytree(RELEASED, empty_folder, dirs_exist_ok=True)


def tamper(script):
    with closing(sqlite3.connect("kb.db")) as connection:
        connection.executescript(script)


def content(game="phares"):
    with read_once(Path("kb.db")) as connection:
        return load_game(connection, game)


@pytest.mark.usefixtures("club")
def test_a_missing_column_reads_as_its_default_and_a_build_adds_it():
    before = content()
    tamper(
        "alter table rules drop column cells; alter table documents drop column language; "
        "alter table documents drop column notice; drop table regions"
    )
    assert content() == before
    run("build")
    assert set(rows("select cells, language, notice from rules, documents")) == {("[]", "fr", None)}
    assert rows("select * from regions") == []


@pytest.mark.usefixtures("released")
def test_reading_leaves_the_file_as_it_is_and_building_upgrades_it():
    run("search", "phares")
    assert Path("kb.db").read_bytes() == (RELEASED / "kb.db").read_bytes()
    run("build")
    assert format_version(Path("kb.db")) == FORMAT_VERSION


@pytest.mark.usefixtures("released")
def test_datasette_shows_an_older_database_with_todays_tables():
    tamper("alter table documents drop column language")

    async def get(*paths):
        client = application(Path("kb.db")).client
        return [(await client.get(path)).json()["rows"] for path in paths]

    languages, pictures, found = asyncio.run(
        get(
            "/kb.json?sql=select distinct language from documents",
            "/kb/pictures.json",
            "/kb/rules.json?_search=allume",
        )
    )
    assert (languages, pictures) == ([["fr"]], [])
    assert found
