"""`arbitre.Library`, from any working directory."""

import pickle
from pathlib import Path

import pytest

from arbitre import ArbitreError, KnowledgeBase, Library
from club import OTHER_RULEBOOK, RULEBOOK, rows, run, write

ERRATA = "Règle 2.1 : la marée monte de deux cases."


def documents(db="kb.db"):
    return {document for (document,) in rows("select id from documents", db=db)}


@pytest.fixture
def library(empty_folder, monkeypatch):
    write("club/jeux/phares/regles.md", RULEBOOK)
    library = Library("club/jeux", "club/base.db")
    Path("ailleurs").mkdir()
    monkeypatch.chdir("ailleurs")
    library.build()
    return library


def test_every_write_ignores_the_working_directory(library, empty_folder):
    library = pickle.loads(pickle.dumps(library))
    [added] = library.add(write(empty_folder / "errata.md", ERRATA), game="phares").files
    recorded = library.record_ruling("2.1", "Trois cases.", author="Table 4")
    assert (added.file.parent, recorded.file.parent) == (empty_folder / "club/jeux/phares",) * 2
    assert [each.kind for each in KnowledgeBase(library.db).show("2.1").amendments] == ["ruling", "errata"]
    assert (library.corpus / "phares/addresses.jsonl").exists()
    assert library.remove("errata.md").report.removed_documents == ["phares/errata.md"]
    assert documents(library.db) == {"phares/regles", "phares/rulings"}
    assert rows("select message from findings", db=library.db) == []
    assert list(Path().iterdir()) == []


def test_a_removed_game_goes_to_the_bin_whole_even_the_last_one(library):
    removed = library.remove("phares")
    assert (removed.bin / "phares/regles.md").read_text("utf-8") == RULEBOOK
    assert (removed.report.games, removed.report.removed) == ([], ["phares"])
    assert KnowledgeBase(library.db).search("marée") == []


def test_removing_an_edition_leaves_its_corrections_to_the_next(library):
    write(
        library.corpus / "phares/game.toml",
        '# à relire\n[[document]]\nfile = "regles.md"\n'
        'heading = [{ at = "La marée", level = 4, title = "Flux" }]\n',
    )
    library.add(write("v2.md", RULEBOOK.replace("cinq", "six")), replaces="regles")
    library.remove("phares/regles")
    assert rows("select document from rules where title = 'Flux'", db=library.db) == [("phares/v2",)]
    assert rows("select message from findings", db=library.db) == []
    assert (library.corpus / "phares/game.toml").read_text("utf-8").startswith("# à relire")


def test_a_file_outside_the_corpus_is_never_removed(library):
    library.build(write("vergers.md", OTHER_RULEBOOK))
    with pytest.raises(ArbitreError, match="delete it yourself"):
        library.remove("vergers")
    assert Path("vergers.md").exists()


@pytest.mark.usefixtures("empty_folder")
@pytest.mark.parametrize("rulebook", ["regles/phares.md", "regles/phares/phares.md"])
def test_no_command_drops_a_rulebook_or_a_ruling_on_the_way(rulebook):
    write(rulebook, RULEBOOK)
    run("build", "regles")
    run("ruling", "2.1", "Trois cases.")
    run("add", write("errata.md", ERRATA), "--game", "phares")
    for paths in (["regles"], [], ["regles"]):
        assert documents() == {"phares/phares", "phares/rulings", "phares/errata"}
        assert run("build", *paths).stderr == ""
    assert len(KnowledgeBase("kb.db").show("2.1").amendments) == 2


@pytest.mark.usefixtures("empty_folder")
def test_a_new_database_finds_the_rulings_of_an_outside_rulebook():
    run("build", write("phares.md", RULEBOOK))
    run("ruling", "2.1", "Trois cases.")
    Path("kb.db").unlink()
    run("build", "phares.md")
    assert documents() == {"phares/phares", "phares/rulings"}


@pytest.mark.usefixtures("club")
def test_every_document_that_leaves_is_named():
    run("ruling", "2.1", "Trois cases.")
    said = run("build", write("autre/vergers/aide.md", OTHER_RULEBOOK).parents[1]).stderr
    assert [line.partition(": ")[2] for line in said.splitlines()] == [
        "phares/regles.md",
        "phares/rulings.md",
        "vergers/regles.md",
    ]
