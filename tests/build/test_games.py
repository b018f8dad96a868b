"""Which files make which games."""

import os

import pytest

from arbitre import ArbitreError, KnowledgeBase, build
from arbitre_kb import index
from club import OTHER_RULEBOOK, RULEBOOK, refusal, rows, run, write

pytestmark = pytest.mark.usefixtures("empty_folder")

PROFILE = """\
title = "Les Phares du Ponant"
[[document]]
id = "livret"
recognise = ["reçoit trois lanternes", "la marée monte", "allume cinq phares"]
[[document]]
file = "digest.md"
kind = "digest"
summarises = "livret"
"""


def test_a_subfolder_is_a_game_and_a_loose_file_is_its_own():
    write("jeux/Mes Phares/base/regles.md", RULEBOOK)
    write("jeux/vergers.MD", OTHER_RULEBOOK)
    assert build("jeux").games == ["mes-phares", "vergers"]
    assert rows("select title from games order by id") == [("Mes Phares",), ("Les Vergers",)]
    assert rows("select path from documents order by id") == [("Mes Phares/base/regles.md",), ("vergers.MD",)]
    assert rows("pragma foreign_key_check") == []


def test_loose_files_go_to_the_game_given():
    build([write("a/regles.md", RULEBOOK), write("a/regles.txt", "Lancez un dé.")], game="Les Phares")
    assert rows("select id from documents") == [("les-phares/regles",), ("les-phares/regles-txt",)]


def test_a_profile_knows_its_document_by_content_and_the_digest_steps_aside():
    write("corpus/phares/game.toml", PROFILE)
    write("corpus/phares/digest.md", "# Abrégé\n\nOn gagne avec cinq phares.")
    build()
    assert rows("select id from documents") == [("phares/digest",)]
    damaged = write("loose/000_ab12.txt", RULEBOOK.replace("marée monte", "rnarée monte"))
    build(["corpus", damaged])
    assert rows("select id, path from documents") == [("phares/livret", "000_ab12.txt")]
    assert build(["corpus", damaged], profiles=False).games == ["000-ab12", "phares"]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("FAQ_v2.md", "faq"),
        ("errata-2024.md", "errata"),
        ("aide de jeu.md", "aid"),
        ("livret.md", "rulebook"),
    ],
)
def test_the_kind_is_guessed_from_the_name(name, kind):
    build(write(name, OTHER_RULEBOOK))
    assert rows("select kind from documents") == [(kind,)]


def test_the_language_is_guessed_from_the_words():
    build([write("en.md", "Each player draws the top card of the deck."), write("fr.md", RULEBOOK)])
    assert rows("select language from documents order by id") == [("en",), ("fr",)]


def test_names_in_any_script_or_encoding_give_ids():
    write("jeux/将棋/規則.md", RULEBOOK)
    write(os.fsdecode(b"jeux/r\xe8gles.md"), OTHER_RULEBOOK)
    report = build("jeux")
    assert (len(report.games), report.errors) == (2, [])
    assert ("règles.md",) in rows("select path from documents")


def test_what_is_not_a_document_is_left_out_and_a_build_writes_nothing_beside_loose_files(empty_folder):
    for name in ("regles.md", "README.md", ".brouillon.md", "~$regles.docx", "plateau.png"):
        write(f"jeux/phares/{name}", RULEBOOK)
    (empty_folder / "jeux/phares/loop").symlink_to(empty_folder / "jeux/phares")
    before = sorted((empty_folder / "jeux/phares").iterdir())
    assert build("jeux").skipped == ["jeux/phares/plateau.png"]
    assert rows("select path from documents") == [("phares/regles.md",)]
    assert sorted((empty_folder / "jeux/phares").iterdir()) == before


def test_one_bad_file_does_not_stop_the_others(empty_folder):
    write("jeux/phares.md", RULEBOOK)
    write("jeux/vide.txt", "")
    (empty_folder / "jeux/image.txt").write_bytes(bytes(range(256)) * 8)
    for _ in range(2):
        errors = run("build", "jeux", status=1).stderr.splitlines()
        assert [line.split(":")[1].strip() for line in errors] == ["image.txt", "vide.txt"]
    assert KnowledgeBase("kb.db").search("lanternes")


def test_nothing_to_build_is_one_clear_line_and_no_database(empty_folder):
    (empty_folder / "rien").mkdir()
    assert "absent: no such file" in refusal("build", "absent")
    assert "rien: no documents" in refusal("build", "rien")
    assert "vide.txt" in refusal("build", write("vide.txt", ""))
    assert "no such folder" in refusal("build", write("a.md", RULEBOOK), "--db", "nulle/part.db")
    with pytest.raises(ArbitreError, match="is a folder"):
        build("a.md", db="rien")
    assert not (empty_folder / "kb.db").exists()


def test_withheld_details_are_announced_and_stored_nowhere(empty_folder):
    header = "Dominique MODELE\n12 rue des Essais 75000 NULLEPART\n01 99 00 12 34\n\n"
    write("corpus/phares/regles.txt", header + "1 Marée\n\nLa marée monte d'une case.\n")
    assert "regles.txt" in run("build").stdout
    for stored in ("kb.db", "corpus/phares/addresses.jsonl"):
        data = (empty_folder / stored).read_bytes().lower()
        assert b"monte" in data
        assert b"modele" not in data and b"nullepart" not in data


def test_a_question_written_during_a_build_is_taken_by_the_next(club, monkeypatch):
    def pin_meanwhile(content):
        write("corpus/phares/anticipated.jsonl", '{"question": "Quand sortir ?", "at": "quitter le port"}\n')
        return prepare(content)

    prepare = index.prepare
    write("corpus/phares/regles.md", RULEBOOK.replace("cinq", "six"))
    with monkeypatch.context() as patch:
        patch.setattr(index, "prepare", pin_meanwhile)
        run("build")
    assert rows("select question from questions") == []
    run("build")
    assert rows("select question from questions") == [("Quand sortir ?",)]
