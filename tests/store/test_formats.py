"""A database made before a column, a table or an index layout existed opens whole."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from arbitre import KnowledgeBase
from arbitre_kb import index
from arbitre_kb.database import format_version, read_once
from arbitre_kb.model import Synonym
from arbitre_kb.schema import FORMAT_VERSION, load_game
from arbitre_site.serve import application
from club import refusal, rows, run, write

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


@pytest.mark.usefixtures("released")
def test_the_words_of_game_toml_outlive_the_index_that_held_them():
    shutil.rmtree("corpus")
    assert content().synonyms == [Synonym("phares", "barque", "rafiot")]
    assert "barque" in KnowledgeBase("kb.db").search("rafiot")[0].text


@pytest.mark.usefixtures("club")
def test_an_index_of_any_other_layout_is_made_again_once(monkeypatch):
    write("corpus/phares/game.toml", '[words]\nbarque = ["rafiot"]\n')
    run("build")
    before = KnowledgeBase("kb.db").search("rafiot")
    tamper(
        "update index_version set layout = 'other'; drop table index_passages; "
        "alter table index_games drop column postings; create table index_unheard_of (x)"
    )
    assert KnowledgeBase("kb.db").search("rafiot") == before != []
    with monkeypatch.context() as patched:
        patched.delattr(index, "prepare")
        assert KnowledgeBase("kb.db").search("rafiot") == before
    run("build")
    assert rows("select name from sqlite_master where name = 'index_unheard_of'") == []
    assert list(Path(".kb.db.cache/upgraded").iterdir()) == []


@pytest.mark.usefixtures("released")
def test_an_older_database_opens_where_nothing_can_be_written():
    Path(".kb.db.cache").write_text("no folder can be made here")
    assert KnowledgeBase("kb.db").search("allume")


@pytest.mark.usefixtures("released")
@pytest.mark.parametrize("ledger", ["deleted", "behind"])
@pytest.mark.parametrize("index_is_damaged", [False, True])
def test_building_keeps_the_addresses_that_only_the_database_knows(ledger, index_is_damaged):
    path = Path("corpus/phares/addresses.jsonl")
    lines = path.read_text("utf-8").splitlines(keepends=True)
    if ledger == "deleted":
        path.unlink()
    else:
        write(path, "".join(line for line in lines if "d13c26" not in line))
    if index_is_damaged:
        tamper("update index_games set links = cast(x'ff' as text)")
    run("build")
    assert (
        "trois lampes" in KnowledgeBase("kb.db").show("phares/livret/chaque-gardien-recoit-trois-d13c26").text
    )


@pytest.mark.usefixtures("club")
@pytest.mark.parametrize(
    "bug", [KeyError("weight"), AttributeError("weight"), sqlite3.OperationalError("no such column")]
)
def test_a_bug_is_not_called_damage(bug):
    with pytest.raises(type(bug)), read_once(Path("kb.db")):
        raise bug


@pytest.mark.usefixtures("club")
def test_a_changed_letter_in_the_index_is_called_damage():
    tamper("update index_passages set text = replace(text, 'trois', 'treis')")
    assert "wrong checksum" in refusal("search", "lanternes")
