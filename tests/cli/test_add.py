from pathlib import Path

import pytest

from club import OTHER_RULEBOOK, RULEBOOK, refusal, rows, run, run_json, write

pytestmark = pytest.mark.usefixtures("empty_folder")

SECOND_EDITION = RULEBOOK.replace("cinq phares", "six phares")


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_add_copies_builds_and_reports():
    output = run("add", write("reçu/livret.md", RULEBOOK), "--game", "Les Phares").stdout
    assert Path("corpus/les-phares/livret.md").read_text() == RULEBOOK
    assert "« Les Phares » (rulebook)" in output and "    2.1 Marée" in output
    assert "0 cards, 1 link." in output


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
