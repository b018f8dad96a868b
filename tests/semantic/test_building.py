import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from arbitre import KnowledgeBase, build
from arbitre_kb.semantic import models
from club import RULEBOOK, refusal, rows, rule_id, run, run_json, write

VECTORS = "select * from index_vectors order by game"
TABLES = "select name from sqlite_master where name in ('index_model', 'index_vectors')"


def change_a_rule():
    write("corpus/phares/regles.md", RULEBOOK.replace("Pendant une tempête, une barque", "Un gardien"))


def test_only_a_semantic_build_has_vectors_and_it_names_their_model(stand_in):
    assert build().embedded == stand_in.loads == 0
    assert rows(TABLES) == []
    assert "Made the vectors of" in run("build", "--semantic").stdout
    assert [row[:2] for row in rows(VECTORS)] == [("phares", 1), ("vergers", 1)]
    assert rows("select encoder from index_model")[0][0].startswith(models.ENCODER.name)


def test_a_later_build_embeds_only_what_changed_and_equals_a_fresh_one(stand_in):
    build(semantic=True)
    stand_in.embedded.clear()
    change_a_rule()
    assert build().embedded == 1
    assert "Un gardien ne peut pas" in stand_in.embedded[0]
    build(db="fresh.db", semantic=True)
    assert rows(VECTORS) == rows(VECTORS, db="fresh.db")


def test_a_build_with_nothing_to_embed_loads_no_model(stand_in):
    build(semantic=True)
    loads, written = stand_in.loads, Path("kb.db").stat().st_mtime_ns
    build(semantic=True)
    assert Path("kb.db").stat().st_mtime_ns == written
    write("corpus/phares/regles.md", RULEBOOK + "\n")
    assert build().built == ["phares"]
    assert stand_in.loads == loads


def test_add_and_ruling_keep_the_vectors_up_to_date(stand_in):
    run("build", "--semantic")
    run("add", write("dunes.md", "# Les Dunes\n\nUn chameau porte deux outres.\n"), "--game", "dunes")
    run("ruling", rule_id("La marée monte"), "Elle ne monte pas à la dernière manche.")
    assert ["outres" in stand_in.embedded[-2], "dernière manche" in stand_in.embedded[-1]] == [True, True]
    assert [row[:2] for row in rows(VECTORS)] == [("dunes", 1), ("phares", 1), ("vergers", 1)]


def test_a_removed_game_takes_its_vectors_away(stand_in):
    build(semantic=True)
    build("corpus/phares")
    assert [row[0] for row in rows(VECTORS)] == ["phares"]


def test_no_semantic_drops_the_vectors_for_good_even_without_the_extra(stand_in, uninstall, caplog):
    build(semantic=True)
    uninstall()
    run("build", "--no-semantic")
    change_a_rule()
    build()
    assert rows(TABLES) == caplog.messages == []


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("extra", "arbitre[semantic]"), ("model", "downloads it"), ("damage", "cannot be loaded (not a model)")],
)
def test_a_build_that_cannot_embed_says_so_and_leaves_no_stale_vector(
    stand_in, uninstall, caplog, fault, cause
):
    build(semantic=True)
    config = stand_in.path(models.ENCODER, "config.json")
    {"extra": uninstall, "model": config.unlink, "damage": lambda: config.write_text("")}[fault]()
    change_a_rule()
    assert run_json("build")["built"] == ["phares"]
    [message] = caplog.messages
    assert cause in message

    uninstall(False)
    config.write_text("{}")
    kb = KnowledgeBase("kb.db")
    assert kb.search("Un youyou sous un ouragan ?", game="phares") == []
    assert kb.search("Et les fruits alors ?", game="vergers")
    assert build().embedded == 1
    assert kb.search("Un youyou sous un ouragan ?", game="phares")


def test_asking_for_vectors_without_the_extra_is_refused_before_any_work(stand_in, uninstall):
    uninstall()
    assert "pip install 'arbitre[semantic]'" in refusal("build", "--semantic")
    assert not Path("kb.db").exists()


def test_a_damaged_model_leaves_the_database_as_it_was(stand_in):
    build()
    before = Path("kb.db").read_bytes()
    stand_in.path(models.ENCODER, "config.json").write_text("")
    assert str(stand_in.path(models.ENCODER)) in refusal("build", "--semantic")
    assert Path("kb.db").read_bytes() == before


def test_other_weights_make_every_vector_again(stand_in):
    count = build(semantic=True).embedded
    stand_in.path(models.ENCODER, "model.safetensors").write_text("other weights")
    assert build().embedded == count > 1


def hub(monkeypatch, download):
    monkeypatch.setitem(
        sys.modules, "huggingface_hub", SimpleNamespace(hf_hub_download=download, constants=None)
    )


def test_a_download_says_its_size_first_and_fetches_only_what_is_missing(stand_in, monkeypatch, caplog):
    stand_in.remove(models.RERANKER)
    fetched = set()

    def download(name, file, revision, local_dir):
        assert f"Downloading {models.RERANKER.megabytes} MB" in caplog.text
        fetched.add(name)
        write(local_dir / file, "{}")

    hub(monkeypatch, download)
    build(semantic=True)
    build(semantic=True)
    assert (fetched, len(caplog.messages)) == ({models.RERANKER.name}, 1)


def test_a_failed_download_is_one_clear_line(stand_in, monkeypatch):
    def download(*_, **__):
        raise RuntimeError("No route to the hub. Request 12\nmore")

    stand_in.remove(models.ENCODER)
    hub(monkeypatch, download)
    assert f"{models.ENCODER.name}: cannot be downloaded (No route to the hub)" in refusal(
        "build", "--semantic"
    )
