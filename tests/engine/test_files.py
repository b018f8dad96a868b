"""The files themselves, without a browser."""

import re
from contextlib import closing

import pytest

from arbitre import build
from arbitre_kb.database import connect
from arbitre_site.static_index import game_files, site_files
from arbitre_site.static_index.bundling import data_script
from arbitre_site.static_index.literals import literal
from arbitre_site.static_index.packing import as_characters
from club import write
from engine.games import LIBRARY_SIZE, own_word, write_library

GAMES = [f"jeu-{number:02}" for number in range(LIBRARY_SIZE)]


def files(db, games):
    with closing(connect(db)) as connection:
        return site_files(connection, games) | game_files(connection, games[0])


def test_the_bytes_do_not_depend_on_earlier_builds(library_site, tmp_path):
    write(tmp_path / "games/jeu-20/regles.md", "# Brouillon\n\nRien n'est encore écrit.\n")
    build([tmp_path / "games"], db=tmp_path / "kb.db")
    write_library(tmp_path / "games")
    build([tmp_path / "games"], db=tmp_path / "kb.db")
    assert files(tmp_path / "kb.db", GAMES) == files(library_site[0], GAMES)


def test_a_game_left_out_leaves_no_trace(library_site):
    everything, rest = (b"".join(files(library_site[0], games).values()) for games in (GAMES, GAMES[:-1]))
    for trace in (GAMES[-1], own_word(LIBRARY_SIZE - 1)):
        assert trace.encode() in everything and trace.encode() not in rest


@pytest.mark.parametrize(
    ("value", "script"),
    [
        ({"a": ("é\u2028", 0.5, None)}, r'{__proto__:null,"a":["é\u2028",0.5,null]}'),
        ({"b", "a"}, 'new Set(["a","b"])'),
        (re.compile(r"[^\w.]/\d", re.IGNORECASE), r"/[^\p{L}\p{N}_.]\/\p{Nd}/giu"),
        (re.compile(r"(?i:ou|et)[^\W\d]"), r"/(?:[oO][uU]|[eE][tT])(?:(?![\p{Nd}])[\p{L}\p{N}_])/gu"),
    ],
)
def test_a_constant_is_translated(value, script):
    assert literal(value) == script


def test_the_words_of_a_huge_vocabulary_are_not_written_as_half_characters():
    assert as_characters([0, 2, 55_260]) == "#%\ud7ff"
    assert b"([0,55261])" in data_script(as_characters([0, 55_261]))
