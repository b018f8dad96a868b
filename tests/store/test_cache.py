"""A file is read once."""

import json
import pickle
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from arbitre_ingest.cache import Cache, encoding
from arbitre_ingest.corpus import discover
from arbitre_ingest.illustration import Area, Illustration
from arbitre_ingest.outline import outline
from arbitre_ingest.pipeline import documents
from arbitre_ingest.read import read
from arbitre_kb.analysis import dictionary
from club import RULEBOOK, rows, rule_id, run, write

CACHE = Path(".kb.db.cache/files")


@pytest.fixture
def reads(empty_folder, monkeypatch):
    names = []
    monkeypatch.setattr(discover, "read", lambda path, *rest: names.append(path.name) or read(path, *rest))
    return names


def test_adding_ruling_and_correcting_read_the_book_once(reads):
    run("add", write("livret.md", RULEBOOK), "--game", "phares")
    run("ruling", "2.1", "Deux cases.")
    with Path("corpus/phares/game.toml").open("a") as profile:
        profile.write('heading = [{ at = "La marée monte", level = 4, title = "Flux" }]\n')
    run("build")
    assert reads == ["livret.md", "rulings.md"]
    cached = rows("select * from rules")
    shutil.rmtree(CACHE.parent)
    Path("kb.db").unlink()
    run("build")
    assert rows("select * from rules") == cached


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:-9], lambda data: data.replace(b"lanternes", b"lanterres")]
)
def test_a_damaged_entry_is_read_again(reads, spoil):
    run("add", write("livret.md", RULEBOOK))
    for entry in CACHE.iterdir():
        entry.write_bytes(spoil(entry.read_bytes()))
    run("ruling", "2.1", "Deux cases.")
    assert reads.count("livret.md") == 2


@pytest.mark.usefixtures("club")
def test_a_file_that_has_left_is_forgotten():
    def cached():
        return b"".join(entry.read_bytes() for entry in CACHE.iterdir())

    assert b"cueilleur" in cached()
    shutil.rmtree("corpus/vergers")
    run("build")
    assert b"cueilleur" not in cached() and b"gardien" in cached()


def test_other_inputs_are_computed_again(tmp_path):
    cache = Cache(tmp_path / "cache")
    steps = [("a", 1), ("a", 2), ("b", 3)]
    assert [cache.get("file", "step", inputs, lambda value=value: value) for inputs, value in steps] == [
        1,
        1,
        3,
    ]


def test_a_linked_cache_folder_is_neither_written_nor_swept(tmp_path):
    kept = write(tmp_path / "documents/files/lettre.txt", "à garder")
    (tmp_path / "cache").symlink_to(tmp_path / "documents")
    cache = Cache(tmp_path / "cache")
    cache.get("file", "step", None, lambda: 1)
    cache.keep_only([])
    assert list(kept.parent.iterdir()) == [kept]


@pytest.mark.parametrize(
    "body",
    [
        pickle.dumps(print),
        *(
            json.dumps([{tag: ["x"]}]).encode()
            for tag in ("builtins:print", "arbitre_ingest.cache:Path", "arbitre_ingest.atomic:flush")
        ),
    ],
)
def test_an_entry_can_name_nothing_but_arbitres_own_records(body):
    with pytest.raises(encoding.UnreadableError):
        encoding.decode(encoding._checksum(body) + body)


LEAVES = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(allow_nan=False),
    st.text(),
    st.binary(),
    st.frozensets(st.integers(), max_size=1),
    st.builds(Illustration, data=st.binary(), area=st.just(Area(1, 0.0, 0.1, 0.5, 1.0))),
)


@given(
    st.recursive(LEAVES, lambda own: st.lists(own) | st.tuples(own, own) | st.dictionaries(st.text(), own))
)
def test_a_value_comes_back_with_its_types(value):
    assert repr(encoding.decode(encoding.encode(value))) == repr(value)


def test_the_cached_dictionary_gives_what_simplemma_does(tmp_path, monkeypatch):
    monkeypatch.setattr(dictionary, "_cache_root", tmp_path / "cache")
    original, copy = (dictionary._lookup.__wrapped__("en") for _ in range(2))
    forms = sorted(original.__self__)
    tried = [*forms[::97], forms[-1], *(f"{form}q" for form in forms[::997]), "", "\t", "zzzz"]
    assert copy != original
    assert list(map(copy, tried)) == list(map(original, tried))


def test_a_pdfs_outline_is_made_once_for_each_state_of_its_corrections(empty_folder, monkeypatch):
    made = []
    monkeypatch.setattr(documents, "outline", lambda *given: made.append(given[1].id) or outline(*given))
    canvas = Canvas("livret.pdf")
    canvas.drawString(100, 400, "La marée monte de deux cases.")
    canvas.save()
    run("add", "livret.pdf", "--game", "phares")
    run("ruling", rule_id("monte"), "Trois cases.")
    assert made.count("phares/livret") == 1
    assert rows("select path from documents where id = 'phares/livret'") == [("phares/livret.pdf",)]
    with Path("corpus/phares/game.toml").open("a") as profile:
        profile.write('heading = [{ at = "La marée monte", level = 1, title = "Flux" }]\n')
    run("build")
    assert rows("select count(*) from rules where title = 'Flux'") == [(1,)]
