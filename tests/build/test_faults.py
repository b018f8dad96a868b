"""Rebuilding, and what may go wrong meanwhile."""

import random
import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from arbitre import KnowledgeBase, build
from arbitre.cli import main
from arbitre_ingest.build import database as store
from arbitre_kb.database import connect
from arbitre_kb.schema import insert_game, load_game
from club import ARBITRE, OTHER_RULEBOOK, RULEBOOK, refusal, rows, run, write

pytestmark = pytest.mark.usefixtures("club")

RULES = Path("corpus/phares/regles.md")


def texts(query, db="kb.db"):
    return " ".join(hit.text for hit in KnowledgeBase(db).search(query))


def leftovers():
    return [path for pattern in ("*draft*", "*-journal", "*-wal") for path in Path().glob(pattern)]


def test_only_the_game_that_changed_is_built_again_with_the_result_of_a_full_build():
    assert build().built == []
    write(RULES, RULEBOOK.replace("trois", "deux"))
    assert build().built == ["phares"]
    assert build().built == []
    build(db="full.db")
    with closing(connect(Path("kb.db"))) as again, closing(connect(Path("full.db"))) as full:
        for game in ("phares", "vergers"):
            assert load_game(again, game) == load_game(full, game)
    for query in ("deux", "barque tempête", "pommes"):
        assert KnowledgeBase("kb.db").search(query) == KnowledgeBase("full.db").search(query) != []


def test_an_edit_or_a_deletion_leaves_nothing_stale_even_for_an_open_reader():
    kb = KnowledgeBase("kb.db")
    assert kb.search("trois") and kb.search("pommes")
    write(RULES, RULEBOOK.replace("trois", "deux"))
    Path("corpus/vergers/regles.md").unlink()
    assert build().removed == ["vergers"]
    assert kb.search("trois") == kb.search("pommes") == []
    assert "deux lanternes" in kb.search("lanternes")[0].text
    assert rows("select count(*) from rules_fts where rules_fts match 'troi* OR pomm*'") == [(0,)]
    assert rows("select count(*) from rules_fts where rules_fts match 'lantern*'") == [(1,)]
    assert rows("pragma foreign_key_check") == []


@pytest.mark.parametrize(
    ("name", "damage"),
    [("regles.md", b"\0\1\2\3" * 50), ("game.toml", b"title = "), ("addresses.jsonl", b"{")],
)
def test_a_file_that_has_become_unreadable_keeps_its_game_and_says_so(name, damage):
    Path("corpus/phares", name).write_bytes(damage)
    write("corpus/vergers/regles.md", OTHER_RULEBOOK.replace("pommes", "poires"))
    errors = run("build", status=1).stderr
    assert name in errors and "phares: kept" in errors
    assert texts("lanternes") and texts("poires")
    assert name in run("check", "--strict", status=1).stdout


def test_a_recognised_loose_file_that_has_become_unreadable_keeps_its_game():
    write("corpus/sonde/game.toml", '[[document]]\nrecognise = ["sonde les abysses"]')
    loose = write("corpus/000.txt", "Le plongeur sonde les abysses.")
    assert "sonde" in build().games
    loose.write_bytes(b"")
    assert build().kept == ["sonde"]
    assert texts("plongeur")


KILLED_BUILD = """
import os, signal, sys
from arbitre import build
from arbitre_ingest.build import database as store
name = sys.argv[1]
owner = os if name == "fsync" else store.Draft
step = getattr(owner, name)
def die(*arguments):
    step(*arguments)
    if name != "fsync" or os.readlink(f"/dev/fd/{arguments[0]}").endswith("db.draft"):
        os.kill(parent, signal.SIGKILL)
parent = os.getpid()
setattr(owner, name, die)
build()
"""


@pytest.mark.parametrize("moment", ["put", "close", "fsync"])
def test_a_killed_build_leaves_the_last_database_and_the_next_cleans_up(moment):
    before = Path("kb.db").read_bytes()
    write(RULES, RULEBOOK.replace("trois", "deux"))
    write("corpus/vergers/regles.md", OTHER_RULEBOOK.replace("pommes", "poires"))
    assert subprocess.run([sys.executable, "-c", KILLED_BUILD, moment]).returncode == -signal.SIGKILL
    assert Path("kb.db").read_bytes() == before
    assert leftovers()
    subprocess.run([ARBITRE, "build"], check=True, capture_output=True, timeout=60)
    assert "deux" in texts("lanternes")
    assert not leftovers()


@pytest.mark.parametrize("room", [0.5, 1.05], ids=["while copying", "while writing"])
def test_a_full_disk_leaves_the_last_database(room):
    before = Path("kb.db").read_bytes()
    write("grand.md", "\n\n".join(f"La case {n} vaut {n * 7} points de plus." for n in range(1500)))
    size = int(len(before) * room)
    result = subprocess.run(
        [ARBITRE, "build", "corpus", "grand.md"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert "kb.db: left as it was" in line
    assert Path("kb.db").read_bytes() == before
    assert not leftovers()


def test_a_disk_that_fills_while_a_game_is_replaced_is_not_called_damage(monkeypatch):
    def insert_without_room(connection, game):
        connection.execute("pragma max_page_count = 1")
        insert_game(connection, game)

    monkeypatch.setattr(store, "insert_game", insert_without_room)
    before = Path("kb.db").read_bytes()
    write(RULES, RULEBOOK + "".join(f"\nLa case {n} vaut {n * 7} points de plus.\n" for n in range(500)))
    assert refusal("build").endswith("kb.db: left as it was: database or disk is full")
    assert Path("kb.db").read_bytes() == before


def test_builds_at_once_corrupt_nothing():
    write(RULES, RULEBOOK.replace("trois", "deux"))
    builds = [subprocess.Popen([ARBITRE, "build"], stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [process.wait(60) for process in builds] == [0, 0, 0]
    assert rows("pragma integrity_check") == [("ok",)]
    assert "deux" in texts("lanternes")


def test_a_database_that_is_not_arbitres_is_never_overwritten():
    with closing(sqlite3.connect("comptes.db")) as connection:
        connection.execute("create table cotisations (montant)")
    for foreign in (Path("comptes.db"), write("notes.db", "à garder")):
        before = foreign.read_bytes()
        for command in (["build"], ["search", "marée"], ["serve"], ["publish"]):
            assert f"{foreign}: not an Arbitre database" in refusal(*command, "--db", foreign)
        assert foreign.read_bytes() == before


def test_a_newer_database_says_to_upgrade():
    with closing(sqlite3.connect("kb.db")) as connection:
        connection.execute("pragma user_version = 99")
    assert "Upgrade Arbitre" in refusal("search", "marée")
    assert "Upgrade Arbitre" in refusal("build")


@pytest.mark.parametrize("damage", ["truncated", "overwritten"])
def test_a_damaged_database_says_what_to_do_and_a_build_mends_it(damage):
    data = Path("kb.db").read_bytes()
    half = len(data) // 2
    Path("kb.db").write_bytes(data[:half] + (b"\xff" * half if damage == "overwritten" else b""))
    assert "run `arbitre build`" in refusal("search", "marée")
    run("build")
    assert texts("marée")


def tamper(sql):
    with closing(sqlite3.connect("kb.db")) as connection, connection:
        connection.execute(sql)


@pytest.mark.parametrize(
    ("sql", "command"),
    [
        ("update index_games set postings = x'0000'", ["search", "marée"]),
        ("update index_games set spellings = ''", ["ask", "Quand monte la marée ?"]),
        ("update index_passages set text = cast(x'ff1b0a' as text)", ["search", "marée"]),
        ("update rules set text = cast(x'ff' as text)", ["publish"]),
        ("update index_games set fulltext = x'00'", ["build"]),
        ("update build_sources set recipe = '{}'", ["ruling", "2.1", "Non.", "--by", "Table 4"]),
    ],
)
def test_damage_that_sqlite_cannot_see_says_what_to_do_too(sql, command):
    tamper(sql)
    if command == ["build"]:
        write(RULES, RULEBOOK.replace("trois", "deux"))
    line = refusal(*command)
    assert "kb.db: the database seems damaged" in line
    assert line.endswith("Delete it and run `arbitre build`.")
    assert line.isprintable()


def test_no_damaged_byte_ends_in_a_traceback():
    whole, chance, refusals = Path("kb.db").read_bytes(), random.Random(1), []
    used = [place for place in range(100, len(whole)) if whole[place]]
    for _ in range(60):
        data = bytearray(whole)
        for place in chance.sample(used, 4):
            data[place] ^= 1 << chance.randrange(8)
        Path("kb.db").write_bytes(data)
        for command in (["search", "marée"], ["ask", "Qui gagne la partie ?"], ["check"]):
            result = CliRunner().invoke(main, command, catch_exceptions=False)
            refusals += [result.stderr] if result.exit_code else []
    assert refusals
    assert all("run `arbitre build`" in each for each in refusals)
