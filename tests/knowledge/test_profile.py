import tomllib
import unicodedata

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from arbitre_ingest.profile import load_profile
from arbitre_ingest.profile.lines import key_lines
from arbitre_kb.errors import ArbitreError

CLEAN = """\
format = 1
title = "L'Île aux Phares"

[[document]]
file = "Règles.pdf"
kind = "rulebook"
edition = "1.10"
date = "2024-03-09"
recognise = ["la marée monte"]

[words]
"marée" = ["flot", "flux"]
"""


@pytest.fixture
def load(tmp_path):
    def run(content):
        path = tmp_path / "game.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_profile(path)

    return run


def test_a_clean_file(load):
    profile = load(CLEAN)
    [document] = profile.documents
    assert (profile.title, profile.words, profile.findings) == (
        "L'Île aux Phares",
        {"marée": ("flot", "flux")},
        (),
    )
    assert (document.id, document.edition, document.date, document.line) == (
        "regles",
        "1.10",
        "2024-03-09",
        4,
    )
    assert profile.entry("phares/regles") is document


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace(" = ", "\u00a0= "),
        CLEAN.replace('"1.10"', "1.10"),
        CLEAN.replace('"2024-03-09"', "2024-03-09"),
        CLEAN.replace('"2024-03-09"', "2024-03-09T10:00:00"),
        CLEAN.replace("2024-03-09", "2024/3/9"),
        CLEAN.replace("format = 1", 'format = "1"'),
        CLEAN.replace('"rulebook"', '" Rulebook "'),
        CLEAN.replace('["la marée monte"]', '"la marée monte"'),
        CLEAN.replace("[[document]]", "[document]"),
    ],
    ids=range(15),
)
def test_files_as_people_save_them_read_alike(load, saved):
    assert load(saved) == load(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "line 1: .*upgrade Arbitre"),
        ('"rulebook"', '"livret"', "line 6: kind must be one of house, "),
        ('"rulebook"', "rulebook", "line 6: not valid TOML.*between quotes"),
        ('"rulebook"', "“rulebook”", "line 6: not valid TOML.*straight quotes"),
        ('"marée"', "marée", "line 12: not valid TOML.*accents"),
        ("2024-03-09", "09/03/2024", "line 8: write the date year first"),
        ("2024-03-09", "2024-13", "line 8: write the date year first"),
        ('"1.10"', "[1]", "line 7: edition must be a text"),
        (
            "[words]",
            '[[document.card]]\ntype = "Navire"\n[words]',
            r"line 11: \[\[document.card\]\] needs the key name",
        ),
        ("[words]", '[[document.link]]\nat = "ici"\n[words]', "line 11: a link needs exactly one of"),
        ("[words]", '[[document]]\nid = "regles"\n[words]', "line 12: two documents have the id"),
        ("[words]", 'table = [{at = "x", columns = [["a"], []]}]\n[words]', "line 11: a table needs columns"),
        ("[words]", 'term = [{name = "?"}]\n[words]', "line 11: name needs at least one word"),
    ],
)
def test_a_value_that_cannot_be_used_is_refused_with_its_line(load, old, new, message):
    with pytest.raises(ArbitreError, match=f"game.toml, {message}"):
        load(CLEAN.replace(old, new))


def test_unknown_keys_are_reported_with_their_line(load):
    profile = load('titel = "x"\n[[document]]\ncard = [\n  {name = "a"},\n  {name = "b", colour = 1},\n]\n')
    assert [(finding.line, finding.message) for finding in profile.findings] == [
        (1, "unknown key 'titel' (did you mean 'title'?)"),
        (5, "unknown key 'colour'"),
    ]


def test_files_that_share_a_stem_get_their_own_ids(load):
    profile = load('[[document]]\nfile = "regles.pdf"\n[[document]]\nfile = "regles.md"\n')
    assert [document.id for document in profile.documents] == ["regles", "regles-2"]


def test_an_empty_file_is_an_empty_profile(load):
    assert load("").documents == ()


def test_key_lines_see_through_strings_comments_and_dates():
    text = 'a = """\n[b]\n"""  # c = [\nd = 2024-01-01 10:00:00\n[[e]]\n[[e]]\n[e.f]\n"g h".i = 1'
    lines = key_lines(text)
    assert (lines["d",], lines["e", 1], lines["e", 1, "f", "g h", "i"]) == (4, 6, 8)
    assert ("b",) not in lines


NAMES = """format title document words id file kind date recognise card term link heading table fields name
at to level columns aliases drop"""
KEYS = st.sampled_from(NAMES.split())
VALUES = st.recursive(
    st.text("aé \"'[]{}#=,\n\\", max_size=6) | st.integers(-2, 3) | st.booleans() | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
)


@given(st.dictionaries(KEYS, VALUES, max_size=4), st.dictionaries(KEYS, VALUES, max_size=4))
def test_any_toml_is_read_or_refused_in_one_line(tmp_path_factory, top, document):
    text = tomlkit.dumps({**top, "document": [document]})
    lines = key_lines(text)
    assert all(key in text.split("\n")[lines[key,] - 1] for key in tomllib.loads(text) if (key,) in lines)
    path = tmp_path_factory.getbasetemp() / "any.toml"
    path.write_text(text, "utf-8")
    try:
        assert len(load_profile(path).documents) == 1
    except ArbitreError as error:
        assert "any.toml, line " in str(error) and "\n" not in str(error)
