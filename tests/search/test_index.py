import pickle
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import sqlite_utils
from datasette.utils import detect_fts

from arbitre_kb import index, schema
from arbitre_kb.model import Card, Term
from arbitre_search import match_expression
from search.shelf import add, book, game, store


@pytest.fixture
def connection(lighthouses):
    with closing(sqlite3.connect(lighthouses)) as opened:
        yield opened


def matching(connection, text, table="rules", column="text"):
    sql = f"select {column} from {table} where rowid in (select rowid from {table}_fts(?))"
    return [row[0] for row in connection.execute(sql, (match_expression(text),))]


@pytest.mark.parametrize("table", ["rules", "terms", "cards"])
def test_datasette_and_sqlite_utils_detect_the_tables(connection, table):
    assert (
        detect_fts(connection, table)
        == sqlite_utils.Database(connection)[table].detect_fts()
        == f"{table}_fts"
    )


def test_sqlite_utils_finds_a_word_as_printed(connection):
    (row,) = sqlite_utils.Database(connection)["rules"].search("égarée")
    assert row["text"].startswith("Une caisse")


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("dés", "Jetez"),
        ("detruire manoeuvres", "Un boulet"),
        ("l'entrepot bateau", "Une caisse"),
        ("egarees", "Une caisse"),
        ("« ne peut pas »", "Le chef"),
        ("consulter SAUF escadre", "Le garde"),
        ("bouss*", "Chaque gardien"),
        ("4.2.1", ""),
    ],
)
def test_table_search_uses_the_analyser(connection, text, start):
    (found,) = matching(connection, text)
    assert found.startswith(start)


def test_deleting_a_game_leaves_nothing_stale(tmp_path):
    term = Term("phares/term:rame", "phares", "Rame", ("Trois",), None, None)
    card = Card("phares/card:rame", "phares", "Rame", (), None, {}, "Ramez trois fois.", None)
    other = book("Une dune.", "dunes")
    kb = store(tmp_path / "kb.db", book("Prenez trois rames.", terms=[term], cards=[card]), other)
    assert len(kb.search("trois")) == 2
    store(tmp_path / "fresh.db", other, book("Prenez deux rames."))
    with closing(sqlite3.connect(shutil.copy(tmp_path / "kb.db", tmp_path / "next.db"))) as edited:
        assert matching(edited, "trois", "terms", "id") == [term.id]
        index.delete(edited, "phares")
        schema.delete_game(edited, "phares")
        add(edited, book("Prenez deux rames."))
        index.finish(edited)
        edited.commit()
        with closing(sqlite3.connect(tmp_path / "fresh.db")) as fresh:
            assert indexed(edited) == indexed(fresh)
    (tmp_path / "next.db").replace(tmp_path / "kb.db")
    assert kb.search("trois") == []
    assert kb.search("deux")[0].text == "Prenez deux rames."


def indexed(connection):
    found = [sorted(connection.execute("select text from index_passages"))]
    for table in ("rules_fts", "terms_fts", "cards_fts", "index_directory"):
        connection.execute(f"create virtual table temp.{table}_words using fts5vocab (main, {table}, row)")
        found.append(connection.execute(f"select * from {table}_words").fetchall())
    return found


def test_a_game_without_text_can_be_searched(shelve):
    kb = shelve(game("vide"))
    assert (kb.search("rame"), kb.ask("Qui rame ?").status) == ([], "not_found")


def test_preparing_is_repeatable_and_crosses_processes():
    prepared = index.prepare(book("# Quai\n  Les marins tuent le temps."))
    assert pickle.loads(pickle.dumps(prepared)) == index.prepare(book("# Quai\n  Les marins tuent le temps."))


def test_a_plain_search_loads_no_heavy_library(lighthouses):
    script = (
        "import sys; from arbitre_search import KnowledgeBase\n"
        "assert KnowledgeBase(sys.argv[1]).search('détruisent la voile')\n"
        "print(sorted({'simplemma', 'whoosh', 'rapidfuzz', 'Stemmer'} & sys.modules.keys()))"
    )
    run = subprocess.run(
        [sys.executable, "-c", script, lighthouses], capture_output=True, text=True, check=True
    )
    assert run.stdout == "[]\n"
