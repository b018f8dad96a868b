import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitre_ingest.read.decoding import decode, load_text
from arbitre_kb.errors import ArbitreError

TEXT = "À l’aube, le cœur de l’île « s’éteint »…\nÉcartez ça où vous êtes.\n"
WORDS = [
    "été",
    "à",
    "où",
    "déjà",
    "reçoit",
    "première",
    "Équipe",
    "île",
    "dégâts",
    "cœur",
    "l’eau",
    "«oui»",
    "fenêtre",
    "coût",
    "naïf",
    "pion",
    "le",
]


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding)) == TEXT


@pytest.mark.parametrize(
    "saved",
    [
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.replace("« ", "«\xa0").replace(" »", "\u202f»").encode(),
        TEXT.encode().decode("cp1252").encode(),
        TEXT[:20].encode() + TEXT[20:].encode("cp1252"),
        TEXT.encode("cp1252") + b"\x1a",
        f"\x1b[32m{TEXT}\x1b[0m".encode(),
    ],
    ids=[
        "decomposed",
        "no-break spaces",
        "encoded twice",
        "two encodings",
        "DOS end mark",
        "terminal colours",
    ],
)
def test_damage_from_saving_is_undone(saved):
    assert decode(saved) == TEXT


@given(st.lists(st.sampled_from(WORDS), min_size=4), st.sampled_from(["cp1252", "mac_roman"]))
def test_short_french_texts_tell_windows_from_mac(words, encoding):
    text = " ".join(["Un dé", *words, "suffit."])
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bytes(range(256)) * 4, "binary"),
        ("été à".encode()[:-1], "truncated"),
        (TEXT.encode("utf-16")[:-1], "truncated"),
        ("Правила игры для всех игроков".encode("cp1251"), "save it as UTF-8"),
    ],
)
def test_what_is_not_whole_text_is_refused(data, cause):
    with pytest.raises(ArbitreError, match=cause):
        decode(data)


def test_loading_names_the_file(tmp_path):
    with pytest.raises(ArbitreError, match=r"game\.toml: no such file"):
        load_text(tmp_path / "game.toml")
