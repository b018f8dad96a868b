"""Git conflicts, new files and renamed folders lose nothing."""

import re
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from arbitre import KnowledgeBase
from arbitre.cli.library import CurrentLibrary
from arbitre.cli.watch import rebuild_on_change
from arbitre_ingest.read.conflicts import both_sides
from club import OTHER_RULEBOOK, RULEBOOK, refusal, rows, rule_id, run, run_json, write


def git(*arguments, status=0):
    identity = ("-c", "user.name=club", "-c", "user.email=club@example.org")
    done = subprocess.run(["git", *identity, *arguments], capture_output=True, text=True)
    assert done.returncode == status, done.stderr


def commit():
    git("add", "corpus")
    git("commit", "-m", "Change")


@pytest.mark.usefixtures("empty_folder")
@pytest.mark.parametrize("style", ["merge", "diff3"])
def test_both_sides_of_a_conflict_are_read_in_every_file_that_arbitre_writes(style):
    git("init", "-b", "one")
    run("add", write("regles.md", RULEBOOK), "--game", "phares")
    commit()
    git("branch", "other")
    for branch, number, kind in (("other", "2.1", "faq"), ("one", "2.2", "aid")):
        git("checkout", branch)
        Path("kb.db").unlink()
        run(
            "add", write(f"{branch}.md", f"Texte de la branche {branch}."), "--game", "phares", "--kind", kind
        )
        run("ruling", number, "Oui.", "--by", branch)
        write(
            "corpus/phares/anticipated.jsonl", f'{{"question": "Et {branch} ?", "at": "trois lanternes"}}\n'
        )
        commit()
    git("-c", f"merge.conflictStyle={style}", "merge", "other", status=1)
    run("build")
    kb = KnowledgeBase("kb.db")
    assert [[each.author for each in kb.show(number).amendments] for number in ("2.1", "2.2")] == [
        ["other"],
        ["one"],
    ]
    assert rows("select text from rulings") == [("Oui.",)] * 2
    assert rows("select kind from documents where id like '%/o%' order by id") == [("aid",), ("faq",)]
    assert rows("select count(*) from questions") == [(2,)]
    assert (
        rows("select id from rules where title || text glob '*[<=>][<=>][<=>]*' or text glob '*[<=>][<=>]*'")
        == []
    )
    listed = run("check", "--strict", status=1).stdout
    assert re.findall(r"phares/(\S+):\d+: an unresolved git", listed) == [
        "anticipated.jsonl",
        "game.toml",
        "rulings.md",
    ]
    run("ruling", "3", "Non.")
    assert "<<<" not in Path("corpus/phares/rulings.md").read_text("utf-8")
    assert rows("select count(*) from rulings") == [(3,)]


@given(st.lists(st.sampled_from(["<<<<<<< a", "|||||||", "=======", ">>>>>>> b", "un", "deux", ""])))
def test_only_the_markers_and_the_base_of_a_whole_conflict_are_dropped(lines):
    read = both_sides("\n".join(lines), ".txt").split("\n")
    assert len(read) == max(len(lines), 1)
    if "|||||||" not in lines:
        assert [line for line in read if line.isalpha()] == [line for line in lines if line.isalpha()]
    if ">>>>>>> b" not in lines:
        assert read == (lines or [""])


@pytest.mark.usefixtures("club")
@pytest.mark.parametrize("newcomer", ["extension/regles.md", "regles.markdown"])
@pytest.mark.parametrize("forgotten", ["kb.db", "corpus/phares/addresses.jsonl"])
def test_a_new_file_never_takes_the_id_of_an_older_one(newcomer, forgotten):
    Path(forgotten).unlink()
    write(f"corpus/phares/{newcomer}", OTHER_RULEBOOK)
    run("build")
    assert rows("select path from documents where id = 'phares/regles'") == [("phares/regles.md",)]


@pytest.mark.usefixtures("club")
@pytest.mark.parametrize("forgotten", ["kb.db", "corpus/phares/addresses.jsonl"])
def test_a_renamed_games_addresses_last(forgotten):
    address = rule_id("trois lanternes")
    Path(forgotten).unlink()
    for old, new in (("phares", "fanaux"), ("fanaux", "feux")):
        Path("corpus", old).rename(f"corpus/{new}")
        run("build")
    assert run_json("show", address)["id"] == address.replace("phares", "feux")
    assert run_json("search", "lanternes", "--game", "fanaux")["hits"][0]["game"] == "feux"
    run("publish")
    assert '"../../feux/rules/regles.html"' in Path("_site/games/phares/rules/regles.html").read_text("utf-8")


@pytest.mark.usefixtures("club")
def test_a_copied_folder_does_not_take_the_originals_addresses():
    address = rule_id("trois lanternes")
    shutil.copytree("corpus/phares", "corpus/copie")
    run("build")
    assert run_json("show", address)["id"] == address


@pytest.mark.usefixtures("empty_folder")
def test_a_published_site_is_no_game():
    write("phares/regles.md", RULEBOOK)
    run("build", ".")
    run("publish", "site")
    assert run_json("build", ".")["games"] == ["phares"]
    assert "a site that Arbitre published" in refusal("build", "site")


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_watching_follows_a_linked_folder(club):
    book = write("ailleurs/sonde/regles.md", OTHER_RULEBOOK)
    Path("corpus/sonde").symlink_to("../ailleurs/sonde")
    library, noticed = CurrentLibrary(club / "kb.db"), threading.Event()

    watchers = []

    def rebuild():
        watchers.append(threading.current_thread())
        noticed.set()
        raise SystemExit  # ends the watching thread

    rebuild_on_change(library, rebuild)
    write(book, RULEBOOK)
    assert noticed.wait(30)
    watchers[0].join()


@pytest.mark.usefixtures("club")
def test_the_pages_workflow_commits_the_ledgers():
    manual = (Path(__file__).parents[2] / "docs/publishing.md").read_text("utf-8")
    workflow = yaml.safe_load(
        manual.partition("### GitHub Pages")[2].partition("```yaml\n")[2].partition("```")[0]
    )
    [script] = [
        step["run"] for step in workflow["jobs"]["publish"]["steps"] if "git push" in step.get("run", "")
    ]
    assert workflow["permissions"]["contents"] == "write"
    git("init", "--bare", "-b", "main", "remote.git")
    git("init", "-b", "main")
    git("add", "corpus/*.md")
    git("commit", "-m", "Rules")
    git("remote", "add", "origin", "remote.git")
    git("push", "-u", "origin", "main")
    for _ in range(2):  # the second time, nothing has changed
        subprocess.run(["bash", "-e", "-c", script], check=True, capture_output=True)
    git("clone", "remote.git", "clone")
    assert len(list(Path("clone").rglob("addresses.jsonl"))) == 2
