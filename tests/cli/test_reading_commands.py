"""search, ask, show and check."""

import os
from pathlib import Path

import pytest

from club import RULEBOOK, refusal, rows, rule_id, run, run_json, write

pytestmark = pytest.mark.usefixtures("club")


def test_search_prints_the_breadcrumb_the_text_and_the_citation():
    output = run("search", "MAREE", "monte", "--game", "Phares", "--limit", "1").stdout
    assert "Navigation › " in output and "La marée monte" in output
    assert "Les Phares, 2. Navigation › 2.1 Marée, l. " in output


def test_search_json_has_offsets_into_the_text():
    [hit] = run_json("search", "lanterne", "--limit", "1")["hits"]
    assert [hit["text"][start:end] for start, end in hit["highlights"]] == ["lanternes"]


def test_an_excluded_word_is_not_an_option_but_a_mistyped_option_is_refused():
    hits = run_json("search", "barque", "-tempête")["hits"]
    assert hits and not any("tempête" in hit["text"] for hit in hits)
    assert "--gane" in run("search", "barque", "--gane", "phares", status=2).stderr


def test_a_typo_is_mended_visibly():
    assert "Did you mean: lanternes" in run("search", "lanterens").stdout


def test_ask_marks_the_deciding_sentence():
    output = run("ask", "Une barque peut-elle quitter le port pendant une tempête ?").stdout
    assert "Game: phares" in output and ">>Pendant une tempête" in output


@pytest.mark.parametrize("ref", ["2.1", "2.1.", "règle 2.1", "marée", "2.1 Marée"])
def test_show_finds_a_rule_by_number_or_title(ref):
    assert "La marée monte" in run("show", ref).stdout


def test_show_gives_links_both_ways():
    tide, storm = run_json("show", "2.1"), run_json("show", "2.2")
    assert tide["id"] in [link["id"] for link in storm["cites"]]
    assert rule_id("quitter le port") in [link["id"] for link in tide["cited_by"]]


def test_show_finds_a_term_by_its_alias():
    entry = run_json("show", "reefs")
    assert (entry["type"], entry["title"]) == ("term", "Récif")


def test_show_lists_the_choices_when_a_name_is_ambiguous():
    write("corpus/ports/regles.md", RULEBOOK)
    run("build")
    lines = run("show", "2.1", status=1).stderr.splitlines()
    assert [line.split("/")[0].strip() for line in lines[1:]] == ["phares", "ports"]
    assert run_json("show", "2.1", "--game", "ports")["game"] == "ports"


def test_bad_input_gets_one_line():
    assert "Known games: phares, vergers" in refusal("search", "marée", "--game", "échecs")
    assert "absent.db: no such database" in refusal("ask", "Qui gagne ?", "--db", "absent.db")
    assert "no rule, term or card" in refusal("show", "kraken")
    assert "too long" in refusal("search", "mot " * 600)


def test_check_gives_file_and_line_and_strict_fails():
    assert "Nothing to look at" in run("check", "--strict").stdout
    write("corpus/phares/regles.md", RULEBOOK.replace("voir 2.1", "voir règle 2.9"))
    run("build")
    assert "phares/regles.md:15: " in run("check").stdout
    run("check", "--strict", status=1)
    assert [finding["kind"] for finding in run_json("check")["findings"]] == ["unresolved"]
    assert run_json("check", "--game", "vergers") == {"findings": []}


def test_control_codes_never_reach_the_terminal():
    write("corpus/phares/game.toml", 'title = "Phares \\u001b]0;titre\\u0007"')
    assert "\x1b" not in run("build").stdout + run("search", "marée").stdout


def test_a_lone_h_asks_for_help_and_is_not_an_excluded_word():
    assert run("search", "-h").stdout == run("search", "--help").stdout


@pytest.mark.parametrize("command", ["check", "publish"])
def test_an_edit_that_was_not_built_is_pointed_out(command):
    def save(text):
        os.utime(write("corpus/phares/regles.md", text), (0, Path("kb.db").stat().st_mtime + 5))

    save(RULEBOOK)
    assert run(command).stderr == ""
    save(RULEBOOK.replace("trois", "deux"))
    assert "Run `arbitre build`" in run(command).stderr
    run("build")
    assert run(command).stderr == ""


def test_a_title_from_a_files_name_has_its_accents_and_is_cited_once(tmp_path):
    write(tmp_path / "Le Récif maudit/recif_maudit.txt", "Une barque contourne le récif.")
    run("build", tmp_path / "Le Récif maudit", "--game", "Le Récif maudit", "--db", tmp_path / "kb.db")
    assert rows("select title from documents", db=tmp_path / "kb.db") == [("Récif maudit",)]
    [hit] = run_json("search", "barque", "--db", tmp_path / "kb.db")["hits"]
    assert hit["citation"] == "Le Récif maudit, l. 1"
