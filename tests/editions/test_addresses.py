"""An address that was published keeps leading to its rule."""

import random
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arbitre import KnowledgeBase, build
from club import RULEBOOK, refusal, rows, rule_id, run, run_json, write

RULES = "corpus/phares/regles.md"
THINGS = "barque phare marée port voile récif brume quai corde ancre filet sable vague mouette cale rame"
ACTIONS = "avance recule allume éteint charge vide répare longe quitte gagne perd compte garde tire"
WORDS = THINGS.split() + ACTIONS.split()


def render(sections):
    parts = (
        f"## {number}. {title}\n\n" + "\n\n".join(body) for number, (title, body) in enumerate(sections, 1)
    )
    return "# Règles\n\n" + "\n\n".join(parts)


@settings(max_examples=25)
@given(
    st.integers(), st.lists(st.sampled_from(["insert", "move", "shift", "retitle"]), min_size=1, max_size=4)
)
def test_every_old_address_reaches_the_same_text(seed, edits):
    chance = random.Random(seed)

    def words(count):
        return " ".join(chance.sample(WORDS, count)).capitalize()

    def section():
        return [words(3), [f"{words(9)}." for _ in range(3)]]

    sections = [section() for _ in range(4)]
    published = {}
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "kb.db")
        for edit in [None, *edits]:
            one, other = chance.sample(sections, 2)
            if edit == "insert":
                sections.insert(chance.randrange(len(sections)), section())
            elif edit == "move":
                chance.shuffle(sections)
            elif edit == "shift" and len(one[1]) > 1:
                other[1].insert(chance.randrange(len(other[1])), one[1].pop())
            elif edit == "retitle":
                one[0] = words(3)
            write(Path(folder, RULES), render(sections))
            db.unlink(missing_ok=True)
            build(Path(folder, "corpus"), db)
            published |= dict(rows("select id, text from rules", db=db))
        kb = KnowledgeBase(db)
        assert {address: kb.show(address).text for address in published} == published


def test_an_address_outlives_a_typo_a_new_title_a_new_name_and_an_edition_in_a_clean_clone(club, monkeypatch):
    address = rule_id("quitter le port")
    text = RULEBOOK.replace("quitter le port", "quitter son port")
    write(RULES, text)
    run("build")
    Path(RULES).unlink()
    write("corpus/phares/livret.md", text := text.replace("2.2 Tempête", "2.2 Gros temps"))
    run("build")
    run("add", write("v2.md", text.replace("une barque ne", "aucune barque ne")), "--replaces", "livret")
    Path("corpus/phares/livret.md").unlink()

    shutil.copytree("corpus", "clone/corpus")
    monkeypatch.chdir("clone")
    run("build")
    assert "aucune barque ne" in run_json("show", address)["text"]


def test_a_loose_files_addresses_last_through_the_database(empty_folder):
    build(write("phares.md", RULEBOOK))
    address = rule_id("lanternes")
    for word in ("lanterne", "lampes"):
        build(write("phares.md", RULEBOOK.replace("lanternes", word)))
    assert "trois lampes" in run_json("show", address)["text"]


def test_a_removed_rule_says_so_until_it_comes_back(club):
    address = rule_id("allume cinq")
    write(RULES, RULEBOOK.partition("## 3.")[0])
    run("build")
    assert "was removed" in refusal("show", address)
    write(RULES, RULEBOOK)
    run("build")
    assert "allume cinq" in run_json("show", address)["text"]


@pytest.mark.usefixtures("club")
def test_a_ledger_with_a_git_conflict_keeps_both_sides():
    ledger = Path("corpus/phares/addresses.jsonl")
    ours, address = ledger.read_text(), rule_id("lanternes")
    write(RULES, RULEBOOK.replace("lanternes", "lampes"))
    run("build")
    ledger.write_text(f"<<<<<<< HEAD\n{ledger.read_text()}=======\n{ours}>>>>>>> theirs\n")
    Path("kb.db").unlink()
    run("build")
    assert "lampes" in run_json("show", address)["text"]
    assert "<<<" not in ledger.read_text()


def test_a_section_keeps_its_address_when_a_new_subheading_takes_most_of_its_text(empty_folder):
    body = [f"Le gardien {action} la barque avant la marée." for action in ACTIONS.split()[:3]]
    write(RULES, render([("Port", body), ("Fin", ["On compte."])]))
    run("build")
    [(address,)] = rows("select id from rules where title = 'Port'")
    write(RULES, render([("Départ", ["On sort."]), ("Port", [body[0], "### Quais", *body[1:]])]))
    run("build")
    assert run_json("show", address)["title"] == "2. Port"
    old, new = write("a.md", render([("Port", body)])), write("b.md", Path(RULES).read_text())
    assert run_json("diff", old, new)["changed"] == []


def test_items_that_become_cells_lead_to_their_row(tmp_path):
    names = ["Harengs frais", "Thons rouges", "Barque coulée", "Phare allumé", "Filet perdu"]
    path, db = tmp_path / "marque.md", tmp_path / "kb.db"
    for body in ("".join(f"- {name}\n" for name in names), f"|{'|'.join(names)}|\n{'|--' * 5}|\n"):
        path.write_text(f"## Marque\n\n{body}", encoding="utf-8")
        build([path], db=db)
    with closing(sqlite3.connect(db)) as connection:
        kinds = connection.execute("select kind from addresses left join rules on rules.id = target")
        assert kinds.fetchall() == [("header",)] * 5
