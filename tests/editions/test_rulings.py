import datetime
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitre_ingest.amend.rulings import record_ruling
from arbitre_ingest.read import read
from arbitre_kb.model import Rule
from club import ARBITRE, RULEBOOK, refusal, rows, rule_id, run, run_json, write

RULINGS = Path("corpus/phares/rulings.md")


def rulings_on(ref):
    return [
        (found["kind"], found["author"], found["text"].split("\n")[-1])
        for found in run_json("show", ref)["amendments"]
    ]


def test_rulings_are_dated_and_a_house_rule_prevails(club):
    run("ruling", "2.2", "On peut ramer.", "--house")
    run("ruling", "2.2", "Même à quai.", "--by", "Table 4, juge")
    assert datetime.date.today().isoformat() in RULINGS.read_text()
    assert rulings_on("2.2") == [
        ("house", None, "On peut ramer."),
        ("ruling", "Table 4, juge", "Même à quai."),
    ]
    passages = run_json("ask", "Une barque peut-elle quitter le port pendant une tempête ?")["passages"]
    order = [
        next(n for n, p in enumerate(passages) if words in p["text"])
        for words in ("ramer", "à quai", "quitter le port")
    ]
    assert order == sorted(order)
    [hit] = run_json("search", "quitter le port", "--limit", "1")["hits"]
    assert [amendment["kind"] for amendment in hit["amended"]] == ["house", "ruling"]
    assert run_json("check") == {"findings": []}


def test_a_ruling_follows_its_rule_and_outlives_it(club):
    run("ruling", rule_id("quitter le port"), "Même à quai.")
    edited = RULEBOOK.replace("le port", "son port").replace("Tempête", "Gros temps")
    run("add", write("v2.md", edited), "--replaces", "phares/regles")
    assert rulings_on(rule_id("son port")) == [("ruling", None, "Même à quai.")]
    write("corpus/phares/v2.md", edited.partition("### 2.2")[0])
    run("build")
    assert "phares/rulings.md:7: the rule is gone" in run("check").stdout
    assert run_json("search", "quai")["hits"]
    run("publish")
    assert "aucune règle en vigueur" in Path("_site/games/phares/rules/rulings.html").read_text("utf-8")


def test_a_file_edited_and_saved_by_hand_takes_more_rulings(club):
    run("ruling", "2.1", "Dès la première manche.")
    edited = RULINGS.read_text().replace("première", "deuxième").replace("\n", "\r\n")
    RULINGS.write_bytes(edited.encode("cp1252"))
    run("ruling", "2.1", "Été comme hiver.")
    assert {text for *_, text in rulings_on("2.1")} == {"Dès la deuxième manche.", "Été comme hiver."}


@pytest.mark.parametrize("left", ["", "\ufeff\r\n", "---\nformat: 1\nkind: ruling\ntitle: Décisions\n---\n"])
def test_a_file_emptied_by_hand_has_no_ruling_and_takes_more(club, left):
    run("ruling", "2.1", "Premier avis.")
    write(RULINGS, left)
    write(RULINGS.with_name("house-rules.md"), left)
    run("build")
    assert rulings_on("2.1") == [] and run_json("check") == {"findings": []}
    run("ruling", "2.1", "Second avis.")
    assert rulings_on("2.1") == [("ruling", None, "Second avis.")]


@pytest.mark.parametrize(
    "comment",
    [
        "<!-- {“withdrawn”: “2025-03-15”} -->",
        "<!-- {«\xa0withdrawn\xa0»\xa0: «\xa02025-03-15\xa0»} -->",
        '<!--{"withdrawn": "2025-03-15", "event": "Open « été »"}-->',
    ],
)
def test_a_ruling_stays_withdrawn_however_its_comment_is_typed(club, comment):
    run("ruling", "2.1", "Premier avis.")
    write(RULINGS, RULINGS.read_text().replace("Premier", f"{comment}\n\nPremier"))
    run("build")
    assert rows("select text, state from rulings") == [("Premier avis.", "withdrawn")]


def test_a_damaged_comment_is_reported_with_its_line(club):
    run("ruling", "2.1", "Premier avis.")
    write(RULINGS, RULINGS.read_text().replace("Premier", '<!-- {"withdrawn: "hier"} -->\n\nPremier'))
    assert "rulings.md: the comment of line 9 is damaged" in run("build", status=1).output


def test_an_empty_file_of_rulings_is_no_game(empty_folder):
    write(RULINGS, "")
    assert "rulings.md: the file is empty" in refusal("build")


def test_rulings_written_at_once_all_survive(club):
    writers = [
        subprocess.Popen([ARBITRE, "ruling", "2.1", f"Avis {n}."], stdout=subprocess.DEVNULL)
        for n in range(4)
    ]
    assert [writer.wait(120) for writer in writers] == [0] * 4
    assert sorted(text for *_, text in rulings_on("2.1")) == [f"Avis {n}." for n in range(4)]


def test_a_killed_ruling_leaves_the_file_whole(club):
    run("ruling", "2.1", "Premier avis.")
    before = RULINGS.read_bytes()
    dying = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9); from arbitre.cli import main; main()"
    assert (
        subprocess.run([sys.executable, "-c", dying, "ruling", "2.1", "Perdu."]).returncode == -signal.SIGKILL
    )
    assert RULINGS.read_bytes() == before
    run("ruling", "2.1", "Second avis.")
    assert len(rulings_on("2.1")) == 2


def test_a_ruling_on_a_loose_file_goes_into_the_corpus(empty_folder):
    run("build", write("textes/phares.md", RULEBOOK))
    assert "Recorded in corpus/phares/rulings.md" in run("ruling", "2.1", "Deux cases.").stdout
    run("ruling", "2.1", "Trois cases.")
    assert len(rulings_on("2.1")) == 2 and RULINGS.exists()


def test_a_ruling_on_the_bundled_corpus_copies_it_first(empty_folder):
    run("build")
    games = rows("select id from games")
    [(rule,)] = rows("select id from rules where text != '' limit 1")
    run("ruling", rule, "Ainsi jugé.")
    assert rows("select id from games order by id") == sorted(games)
    assert Path("corpus", rule.split("/")[0], "rulings.md").exists()


@pytest.mark.usefixtures("club")
def test_an_empty_ruling_or_an_unknown_rule_writes_nothing():
    assert "needs a text" in refusal("ruling", "2.1", " ")
    assert "no rule" in refusal("ruling", "9.9", "Oui.")
    assert not RULINGS.exists()


MARKUP = ["#", "*", "_", "<b>", "[a](b)", "`", "\\", "&amp;", "1.", "-", "|", "$", " ", "mot", "---", "<!--"]
MARKUP += ["{% a %}", "{: .a}", " {-}", "==a==", "!!! note ", "::: note ", "??? note ", "[[a]]", "**a **"]


@given(st.lists(st.sampled_from(MARKUP), min_size=1))
def test_a_rulings_text_stays_text(pieces):
    text = " ".join(("".join(pieces) + " fin").split())
    rule = Rule("jeu/regles/a-1", "jeu", "jeu/regles", None, 0, None, text, "")
    with tempfile.TemporaryDirectory() as folder:
        heading, paragraph = read(
            record_ruling(Path(folder), rule, text, text, False, datetime.date(2025, 1, 2))
        ).blocks
    assert (heading.kind, paragraph.text) == ("heading", text)
    assert [link.href for link in heading.markup.links] == ["rule:regles/a-1"]


def test_a_ruling_goes_to_the_section_rather_than_its_term_and_never_picks_between_two(club):
    write("corpus/phares/regles.md", RULEBOOK.replace("Amer**", "Tempête**"))
    run("build")
    assert run_json("show", "Tempête")["type"] == "term"
    assert "2.2 Tempête" in run_json("ruling", "Tempête", "Même à quai.")["citation"]
    write(
        "corpus/phares/regles.md", RULEBOOK.replace("Amer**", "Tempête**").replace("2.1 Marée", "2.1 Tempête")
    )
    run("build")
    assert "could mean 2 things" in run("ruling", "Tempête", "Non.", status=1).output


@pytest.mark.parametrize(
    ("title", "text", "subject"),
    [
        ("Marée", "La mer monte.", "[Marée](rule:livret/r)"),
        (None, "La mer monte.", "« [La mer monte.](rule:livret/r) »"),
        (None, "", "[3.7](rule:livret/r)"),
    ],
)
def test_a_heading_names_its_rule_by_title_else_quotes_it_else_numbers_it(tmp_path, title, text, subject):
    rule = Rule("phares/livret/r", "phares", "phares/livret", None, 0, "3.7", title, text, None, 1, "item")
    record_ruling(tmp_path, rule, "Oui.", None, False, datetime.date(2026, 3, 14))
    assert f"## Sur {subject} — 2026-03-14\n" in (tmp_path / "rulings.md").read_text(encoding="utf-8")


def test_the_words_that_a_heading_quotes_make_no_term_and_no_reference(club):
    before = rows("select count(*) from terms"), rows("select count(*) from refs where kind = 'explicit'")
    rule = rule_id("Chaque gardien")
    for text in ("Deux à six joueurs.", "Elles sont éteintes.", "Remplacer « trois » par « quatre »."):
        run("ruling", rule, text)
    assert (
        rows("select count(*) from terms"),
        rows("select count(*) from refs where kind = 'explicit'"),
    ) == before
    assert run_json("show", rule)["current_text"].startswith("Chaque gardien reçoit quatre lanternes")
