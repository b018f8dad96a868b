import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitre import KnowledgeBase
from arbitre_ingest.anticipated.entries import Entry, append, load, parse
from arbitre_kb.errors import ArbitreError
from club import RULEBOOK, rows, rule_id, run, run_json, write

FILE = Path("corpus/phares/anticipated.jsonl")
WIND = "On peut sortir quand ça souffle ?"
STORM = {"question": WIND, "at": "ne peut pas quitter"}


def build(*lines, rulebook=RULEBOOK):
    write("corpus/phares/regles.md", rulebook)
    write(FILE, "".join(f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in lines))
    run("build")
    return KnowledgeBase("kb.db")


def skipped():
    findings = run_json("check")["findings"]
    return {each["line"]: each["message"] for each in findings if each["kind"] == "anticipated"}


def test_a_question_finds_its_rule_and_is_never_quoted(empty_folder):
    kb = build(STORM)
    [hit, *_] = kb.search("est-ce que je sors si ça souffle fort")
    assert "tempête" in hit.text and "souffle" not in hit.text
    assert rows("select path from documents") == [("phares/regles.md",)]


def test_questions_are_offered_while_typing(empty_folder):
    kb = build(STORM, {"question": "Combien de feux pour gagner ?", "at": "allume cinq phares"})
    [offered] = kb.results("sortir souff", typing=True).questions
    assert (offered.question, offered.rule) == (WIND, rule_id("quitter le port"))
    assert not kb.results("lanternes", typing=True).questions


@pytest.mark.parametrize("signed", ["ne peut pas quitter", "au début de chaque manche"])
def test_a_persons_entry_outranks_a_models(empty_folder, signed):
    places = "ne peut pas quitter", "au début de chaque manche"
    kb = build(*({"question": WIND, "at": at, "by": "Léa" if at == signed else "model"} for at in places))
    assert signed in kb.search(WIND)[0].text
    assert kb.results(WIND).questions[0].rule == rule_id(signed)


def test_bad_entries_are_listed_and_the_others_count(empty_folder):
    bad = [
        '{"question": "Coupé',
        {"question": "Où ?", "at": "le kraken"},
        {"question": "Quoi ?", "at": "barque"},
    ]
    bad += [{"question": "Qui ?", "rule": "regles/nulle-part"}, {"at": "marée"}, {**STORM, "document": "x"}]
    build(*bad, STORM)
    assert list(skipped()) == [1, 2, 3, 4, 5, 6]
    assert "several rules" in skipped()[3]
    assert rows("select question from questions") == [(WIND,)]


def test_a_newer_file_is_listed_and_stops_nothing(empty_folder):
    assert build({"format": 2}, STORM).search("tempête")
    assert "not 2" in skipped()[None]


def test_entries_follow_an_edit_even_in_a_clean_clone(empty_folder):
    build()
    entries = STORM, {"question": "Et par gros temps ?", "rule": rule_id("quitter le port")}
    build(*entries)
    edited = RULEBOOK.replace("ne peut pas quitter", "ne quitte pas")
    for _ in range(2):
        build(*entries, rulebook=edited)
        assert rows("select rule from questions") == [(rule_id("ne quitte pas"),)] * 2
        Path("kb.db").unlink()
    build(*entries, rulebook=RULEBOOK[: RULEBOOK.index("### 2.2")])
    assert list(skipped()) == [1, 2]


def test_entries_follow_a_new_edition(empty_folder):
    build({**STORM, "document": "regles"})
    newer = write("v2.md", RULEBOOK.replace("ne peut pas quitter", "ne quitte pas"))
    run("add", newer, "--game", "phares", "--replaces", "regles")
    assert rows("select rule from questions") == [(rule_id("ne quitte pas"),)]


def test_an_entry_for_a_declared_document_that_is_absent_is_passed_over(empty_folder):
    write(
        "corpus/phares/game.toml", '[[document]]\nid = "source"\nrecognise = ["le grand livre des marées"]\n'
    )
    build({**STORM, "document": "source"})
    assert not skipped() and not rows("select * from questions")


LINES = [json.dumps(STORM, ensure_ascii=False), '{"question": "Où ?", "rule": "regles/a", "by": "Léa"}']


@pytest.mark.parametrize(
    "saved",
    [
        "\r\n\r\n".join(LINES).encode("utf-8-sig"),
        "\n".join(LINES).encode("utf-16"),
        "\n".join(LINES).encode("cp1252"),
        "\n".join(["```jsonl", *LINES, "```"]).encode(),
        "\n".join(["<<<<<<< HEAD", LINES[0], "=======", LINES[1], ">>>>>>> main"]).encode(),
        json.dumps(list(map(json.loads, LINES)), indent=2).encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "saved").write_bytes(saved)
    assert load(tmp_path / "saved") == ([Entry(**STORM), Entry("Où ?", rule="regles/a", by="Léa")], [])


@given(st.text('{}[]",:\\ \nquestion1#'))
def test_damage_never_costs_the_line_before(damage):
    assert parse(f"{LINES[0]}\n{damage}")[0][0] == Entry(**STORM)


def test_appending_keeps_other_lines_and_adds_no_duplicate(tmp_path):
    first, second = Entry(**STORM), Entry("Où ?", rule="regles/a", by="Léa")
    assert append(tmp_path, [first, first]) == [first]
    path = tmp_path / FILE.name
    write(path, path.read_text("utf-8") + "{abîmé")
    assert append(tmp_path, [first, second]) == [second]
    lines = path.read_text("utf-8").splitlines()
    assert (lines[0], lines[2], load(path)[0]) == ('{"format": 1}', "{abîmé", [first, second])
    with pytest.raises(ArbitreError, match="needs 'at'"):
        append(tmp_path, [Entry("Où ?")])
