from pathlib import Path

import pytest

from club import OTHER_RULEBOOK, RULEBOOK, refusal, rows, run, run_json, write

pytestmark = pytest.mark.usefixtures("empty_folder")

SECOND_EDITION = RULEBOOK.replace("cinq phares", "six phares")


def files():
    return {
        path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and ".cache" not in str(path)
    }


def test_add_copies_builds_and_reports():
    output = run("add", write("reçu/livret.md", RULEBOOK), "--game", "Les Phares").stdout
    assert Path("corpus/les-phares/livret.md").read_text() == RULEBOOK
    assert "« Les Phares » (rulebook)" in output and "6 headings: " in output and "Marée" not in output
    assert "0 cards, 1 link." in output
    assert "mended in corpus/les-phares/game.toml" in output


def test_adding_the_same_file_twice_changes_nothing_whatever_its_name():
    run("add", write("livret.md", RULEBOOK))
    write("copie.md", RULEBOOK)
    before = files()
    assert "Already there" in run("add", "livret.md").stdout
    assert "Already there" in run("add", "copie.md").stdout
    assert files() == before


def test_add_never_overwrites_a_different_file():
    run("add", write("livret.md", RULEBOOK))
    assert "a different file has this name" in refusal("add", write("livret.md", OTHER_RULEBOOK))
    assert Path("corpus/livret/livret.md").read_text() == RULEBOOK


def test_an_unreadable_file_is_not_copied_and_does_not_stop_the_others():
    result = run("add", write("vide.md", ""), "absent.pdf", write("livret.md", RULEBOOK), status=1)
    assert len(result.stderr.splitlines()) == 2
    assert [path.name for path in Path("corpus").iterdir()] == ["livret"]


def test_the_kind_is_written_in_game_toml_beside_the_users_comments():
    write("corpus/phares/regles.md", RULEBOOK)
    write("corpus/phares/game.toml", '# à relire\ntitle = "Les Phares du Ponant"\n')
    write("notes.md", "Règle 2.1 : la marée monte de deux cases.")
    for kind in ("faq", "errata"):
        [added] = run_json("add", "notes.md", "--game", "les phares du ponant", "--kind", kind)["documents"]
        assert (added["id"], added["kind"], added["attached"]) == ("phares/notes", kind, 1)
    assert Path("corpus/phares/game.toml").read_text().startswith("# à relire\n")


def test_a_new_edition_keeps_the_old_one_and_takes_its_place_in_search():
    run("add", write("livret.md", RULEBOOK), "--game", "phares")
    write("neuf/livret.md", SECOND_EDITION)
    assert "1 changed" in run("add", "neuf/livret.md", "--replaces", "livret.md").stdout
    assert rows("select id, edition, superseded_by from documents order by id") == [
        ("phares/livret", "édition 1", "phares/livret-2"),
        ("phares/livret-2", "édition 2", None),
    ]
    [hit] = run_json("search", "allume")["hits"]
    assert "six phares" in hit["text"] and "édition 2" in hit["citation"]
    assert len(run_json("diff", "livret", "phares/livret-2")["changed"]) == 1
    before = files()
    run("add", "neuf/livret.md", "--replaces", "phares/livret")
    assert files() == before


def test_a_wrong_replaces_copies_nothing():
    run("add", write("livret.md", RULEBOOK), "--game", "phares")
    run("add", write("v2.md", SECOND_EDITION), "--replaces", "livret")
    write("v3.md", SECOND_EDITION + "\nFin.")
    before = files()
    assert "phares/livret" in refusal("add", "v3.md", "--replaces", "inconnu")
    assert "same file" in refusal("add", "v2.md", "--replaces", "v2")
    assert "--replaces phares/v2" in refusal("add", "v3.md", "--replaces", "livret")
    assert files() == before


def test_a_rulebook_called_readme_is_added_and_no_lock_file_is_left():
    assert "in a new game: phares" in run("add", write("README.md", RULEBOOK), "--game", "phares").stdout
    names = sorted(path.name for path in Path("corpus/phares").iterdir())
    assert names == ["addresses.jsonl", "game.toml", "phares-README.md"]
    assert "also in: phares" in run("add", "README.md", "--game", "fares").stdout


def test_a_correction_appended_to_game_toml_mends_that_file_and_its_next_edition():
    run("add", write("livret.md", RULEBOOK), "--game", "phares")
    with Path("corpus/phares/game.toml").open("a") as profile:
        profile.write('heading = [{ at = "La marée monte", level = 4, title = "Flux" }]\n')
    run("add", write("v2.md", SECOND_EDITION), "--replaces", "livret")
    assert rows("select document from rules where title = 'Flux'") == [("phares/livret",), ("phares/v2",)]


@pytest.mark.parametrize("table", ['[document]\nfile = "a.md"', 'document = [{ file = "a.md" }]'])
def test_add_extends_a_game_toml_however_it_writes_its_tables(table):
    write("corpus/phares/a.md", OTHER_RULEBOOK)
    write("corpus/phares/game.toml", table)
    run("add", write("b.md", RULEBOOK), "--game", "phares", "--kind", "AID")
    assert rows("select id, kind from documents") == [("phares/a", "rulebook"), ("phares/b", "aid")]
    assert run_json("check") == {"findings": []}


def test_a_misplaced_correction_is_announced_by_the_build():
    write("corpus/phares/a.md", RULEBOOK)
    write("corpus/phares/game.toml", 'heading = [{ at = "Marée", level = 1 }]')
    assert "game.toml:1: unknown key 'heading': it goes below [[document]]" in run("build").stdout


def test_a_command_run_inside_the_corpus_says_where_to_go(monkeypatch):
    run("add", write("livret.md", RULEBOOK))
    monkeypatch.chdir("corpus/livret")
    assert refusal("build").endswith("cd ../..")
    assert refusal("add", "livret.md").endswith("cd ../..")
