"""What is deleted is gone, and its address says so."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from arbitre import KnowledgeBase
from arbitre_kb.folding import fold
from club import RULEBOOK, refusal, rows, rule_id, run, run_json, write

RULES = "corpus/phares/regles.md"
SECRET = "Code zibolane : 4471B, sous le paillousson."
pytestmark = pytest.mark.usefixtures("club")


def holders():
    """The files where a word of the secret can be found."""
    files = (path for path in Path().rglob("*") if path.is_file())
    return {
        str(path)
        for path in files
        if any(
            word in fold(path.read_bytes().decode("latin-1")) for word in ("zibolan", "4471b", "paillouss")
        )
    }


@pytest.mark.parametrize("deletion", ["file", "paragraph", "words", "game", "every file"])
def test_no_byte_of_a_deleted_text_stays(deletion):
    notes = Path("corpus/local/notes.md" if deletion in ("game", "every file") else "corpus/phares/notes.md")
    write(notes, f"# Notes\n\nRangez les boîtes.\n\n{SECRET} Le dernier parti éteint la lumière du local.")
    run("build")
    run("publish")
    assert {"kb.db", str(notes.with_name("addresses.jsonl"))} < holders()
    if deletion == "paragraph":
        write(notes, "# Notes\n\nRangez les boîtes.")
    elif deletion == "words":
        write(notes, notes.read_text("utf-8").replace(SECRET, "Code : demandez."))
    elif deletion == "game":
        shutil.rmtree(notes.parent)
    else:
        notes.unlink()
    run("build")
    run("publish")
    assert holders() == set()


def test_an_address_whose_words_are_gone_still_answers():
    write(RULES, f"{RULEBOOK}\n## Local\n\n{SECRET}\n")
    run("build")
    removed, edited = rule_id("zibolane"), rule_id("trois lanternes")
    write(RULES, RULEBOOK.replace("Chaque gardien reçoit", "Chaque gardien prend"))
    run("build")
    Path("kb.db").unlink()
    run("build")
    assert rows("select id from addresses where id in (?, ?)", removed, edited) == []
    assert refusal("show", removed).endswith("this rule was removed")
    assert "gardien prend" in run_json("show", edited)["text"]


def test_a_released_ledger_and_database_are_cleaned(empty_folder):
    shutil.rmtree("corpus")
    shutil.copytree(Path(__file__).parents[1] / "project/format-1", empty_folder, dirs_exist_ok=True)
    address = "notes/code-zibolane-4471b-sous-le-0a1b2c"
    with Path("corpus/phares/addresses.jsonl").open("a") as ledger:
        ledger.write(json.dumps({"id": address, "to": None, "was": SECRET}) + "\n")
    with closing(sqlite3.connect("kb.db")) as connection:
        connection.execute("pragma secure_delete = off")
        connection.execute(
            "insert into addresses values (?, 'phares', null, ?)", (f"phares/{address}", SECRET)
        )
        connection.execute("create table freed as select ? as text", (SECRET * 5000,))
        connection.executescript("drop table freed")
    assert "paillousson" not in refusal("show", f"phares/{address}")
    run("build")
    assert holders() == set()
    assert "was removed" in refusal("show", f"phares/{address}")


@pytest.mark.parametrize(
    ("pasted", "is_the_same"),
    [
        ("Pendant une tempête, une barque ne peut jamais quitter le port (voir 2.1).", True),
        ("Durant une tempête, une barque ne peut pas quitter le port (voir 2.1).", True),
        ("Pendant une accalmie, chaque gardien répare une lanterne de son phare.", False),
    ],
)
def test_a_ruling_finds_its_paragraph_pasted_back_a_little_changed(pasted, is_the_same):
    original = "Pendant une tempête, une barque ne peut pas quitter le port (voir 2.1)."
    run("ruling", rule_id("quitter le port"), "Sauf à la rame.")
    for text in ("", pasted):
        write(RULES, RULEBOOK.replace(original, text))
        Path("kb.db").unlink()
        run("build")
    assert bool(KnowledgeBase("kb.db").show(rule_id(pasted)).amendments) == is_the_same


def test_a_link_that_leads_out_of_the_corpus_is_reported():
    write("prive/lettres/lettre.md", "Cher ami, rendez-vous au port.")
    Path("corpus/phares/lettre.md").symlink_to("../../prive/lettres/lettre.md")
    Path("corpus/vergers/courrier").symlink_to("../../prive/lettres")
    Path("corpus/lie").symlink_to("../prive")
    Path("corpus/vergers/voisin.md").symlink_to("../phares/regles.md")
    said = [line.partition(":")[0] for line in run("build").stdout.splitlines() if "leads out" in line]
    assert said == ["lie", "phares/lettre.md", "vergers/courrier"]
