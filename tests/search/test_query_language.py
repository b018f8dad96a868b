import sqlite3
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Card, Term
from arbitre_search import match_expression
from search.shelf import book

PIECES = [
    *'"«»()*-:?\\ \0',
    " ET ",
    " OU ",
    " SAUF ",
    "NOT ",
    "jeu:",
    "type:",
    "carte",
    "dé",
    "l'",
    "4.2",
    "\ud800",
]
TYPED = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join)


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ('"ne peut pas"', {"7 Cale"}),
        ("« ne peut pas »", {"7 Cale"}),
        ("“peut consulter” carte", {"6 Vigie"}),
        ('"marine carte"', set()),
        ('"retourne a l\'entrepot"', {"3 Cargaisons"}),
        ("lant*", {"1 Préparation"}),
        ("consulter ET escadre", {"7 Cale"}),
        ("consulter ET boussole", set()),
        ("boussole OU brume", {"1 Préparation", "2 Météo"}),
        ("consulter SAUF escadre", {"6 Vigie"}),
        ("consulter -escadre", {"6 Vigie"}),
        ("consulter ET SAUF escadre", {"6 Vigie"}),
        ('consulter -"ne peut pas"', {"6 Vigie"}),
        ("consulter -esca*", {"6 Vigie"}),
        ("(boussole OU escadre) ET consulter", {"7 Cale"}),
        ("consulter ET ET escadre", {"7 Cale"}),
        ("OU boussole ET", {"1 Préparation"}),
        ('boussole"', {"1 Préparation"}),
        ("boussole?", {"1 Préparation"}),
        ("bousole ET cuivre", {"1 Préparation"}),
        ("boussole jeu:inconnu", set()),
        ("boussole type:inconnu", set()),
    ],
)
def test_operators(kb, query, titles):
    assert {hit.title for hit in kb.search(query)} == titles


def test_a_suggestion_keeps_the_operators(kb):
    assert (
        kb.results("jeu:phares (bousole OU brume) -cale").suggestion == "jeu:phares (boussole OU brume) -cale"
    )


def test_a_phrase_is_marked_whole(kb):
    hit = kb.search('"ne peut pas"')[0]
    assert [hit.text[start:end] for start, end in hit.highlights] == ["ne peut pas"]


def test_game_and_type_filters(shelve):
    outline = "# Vent\n  [vent] Une rafale pousse la barque.\n[mouette] # Mouette\n  Annulez une rafale."
    term = Term("phares/term:rafale", "phares", "Rafale", (), "Une rafale pousse", "phares/livret/vent")
    card = Card("phares/card:mouette", "phares", "Mouette", (), None, {}, "", "phares/livret/mouette")
    kb = shelve(book(outline, terms=[term], cards=[card]), book("Une rafale.", "dunes", title="Les Dunes"))

    def ids(query, **options):
        return [hit.id for hit in kb.search(query, **options)]

    assert ids("rafale jeu:dunes") == ids('jeu:"Les Dunes" rafale') == ["dunes/livret/0"]
    assert ids("rafale type:carte") == ids("type:cartes") == ids("rafale", type="card") == [card.id]
    assert ids("rafale type:terme") == [term.id]
    assert ids("rafale type:règle jeu:phares") == ["phares/livret/vent"]


def test_bad_arguments_are_refused_clearly(kb):
    assert kb.search("brume".ljust(2000))
    for call in (kb.search, kb.ask, match_expression):
        with pytest.raises(ArbitreError, match="2001 characters"):
            call("a" * 2001)
    with pytest.raises(ArbitreError, match="Known games: phares"):
        kb.search("brume", game="dunes")
    with pytest.raises(ArbitreError, match="Known types"):
        kb.search("brume", type="pion")
    with pytest.raises(ArbitreError, match="negative"):
        kb.search("brume", limit=-1)


@pytest.mark.parametrize(
    "text", ["(" * 999 + "brume*", "brume ET " * 220, "SAUF " * 390 + "brume", "a* " * 660]
)
def test_long_runs_of_operators_do_not_raise(kb, lighthouses, text):
    assert len(kb.search(text)) <= 10
    with closing(sqlite3.connect(lighthouses)) as connection:
        connection.execute("select rowid from rules_fts(?)", (match_expression(text),)).fetchall()


@given(TYPED, st.booleans())
def test_no_text_raises(kb, lighthouses, text, typing):
    hits = [*kb.results(text, typing=typing).hits, *kb.ask(text).passages]
    assert all(0 <= start < end <= len(hit.text) for hit in hits for start, end in hit.highlights)
    with closing(sqlite3.connect(lighthouses)) as connection:
        connection.execute("select rowid from rules_fts(?)", (match_expression(text),)).fetchall()
