from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitre import Library
from arbitre_ingest.blocks import Block, Reading
from arbitre_ingest.profile import DocumentProfile, TextEntry
from arbitre_ingest.profile.rewording import reword
from arbitre_kb.database import read_once
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Finding, Rule
from arbitre_kb.schema import select
from club import run, write
from pdf.sheets import SAIL, STORM, TRADE, Sheet

BOOK = """# Les phares

## Materie1

Chaque marin prend unebarque et deux filets.

## Nos autres jeux

Découvrez toute notre gamme.

Elle est en boutique !

## La pêche

On pêche à l'aube.
"""


def reworded(texts, *entries):
    blocks = [text if isinstance(text, Block) else Block("paragraph", text) for text in texts]
    reading = reword(Reading(blocks), DocumentProfile(texts=entries))
    return [block.wording for block in reading.blocks] + [finding.message for finding in reading.findings]


def stored(table):
    with read_once(Path("kb.db")) as connection:
        return select(connection, table, "1")


@pytest.mark.parametrize(
    ("text", "at", "to", "expected"),
    [
        ("Rentrez au pavs natal.", "au pavs", "au pays", "Rentrez au pays natal."),
        ("Rentrez au pavs.", "au pavs.", "au pays.", "Rentrez au pays."),
        ("Il a droit a un dé.", "a droit [a] un", "à", "Il a droit à un dé."),
        ("Il subit -1 dégât.", "subit [-1]", "+1", "Il subit +1 dégât."),
        ("Lancez deux d\ufffds.", "deux d\ufffds", "deux dés", "Lancez deux dés."),
        ("Voir la note[1] ici.", "note[1]", "note", "Voir la note ici."),
        ("Jouez. « Achetez nos jeux ! » Passez.", "Achetez nos jeux", None, "Jouez. Passez."),
        ("Jouez une une carte.", "une [une] carte", None, "Jouez une carte."),
        ("Jouez une carte en promotion.", "en promotion", None, "Jouez une carte."),
    ],
)
def test_words_are_replaced_or_dropped(text, at, to, expected):
    assert reworded([text], TextEntry(at, to)) == [expected]


def test_words_that_stand_twice_need_every():
    texts = ["Un pavs.", "Deux pavs."]
    assert reworded(texts, TextEntry("pavs", "pays"))[2].startswith("« pavs » stands 2 times")
    assert reworded(texts, TextEntry("pavs", "pays", every=True)) == ["Un pays.", "Deux pays."]


def test_a_cell_is_corrected_alone():
    row = Block("row", cells=("Bois", "l2", "Quai"))
    assert reworded([row], TextEntry("Bois [l2]", "12")) == ["Bois | 12 | Quai"]


def test_a_sentence_closes_over_the_advert_that_cut_it():
    texts = ["Le marin avance de", "Offre spéciale !", "deux cases."]
    assert reworded(texts, TextEntry("Offre spéciale", None)) == ["Le marin avance de deux cases."]


@given(st.lists(st.text("ab [].…é«", min_size=1), min_size=1), st.text("ab [].…", min_size=1), st.booleans())
def test_a_replacement_is_made_or_reported(texts, at, every):
    assert any("zz" in text or "« " in text or "brackets" in text
               for text in reworded(texts, TextEntry(f"a {at}", "zz", every)))  # fmt: skip


def test_a_corrected_rule_says_so_and_every_rule_keeps_its_id(empty_folder):
    write("corpus/phares/regles.md", BOOK)
    run("build")
    before = {rule.id for rule in stored(Rule)}
    library = Library("corpus", "kb.db")
    library.correct("phares/regles", "text", at="Materie1", to="Matériel")
    library.correct("phares/regles", "text", at="unebarque", to="une barque")
    library.correct("phares/regles", "text", at="Nos autres jeux … en boutique", drop=True)
    rules = stored(Rule)
    assert [(rule.title or rule.text, rule.corrected) for rule in rules] == [
        ("Matériel", True),
        ("Chaque marin prend une barque et deux filets.", True),
        ("La pêche", False),
        ("On pêche à l'aube.", False),
    ]
    assert {rule.id for rule in rules} < before
    assert "Texte corrigé" in run("show", rules[1].id).output
    assert "Texte corrigé" not in run("show", rules[3].id).output
    run("publish", "public")
    page = next(Path("public/games/phares").rglob("regles.html")).read_text(encoding="utf-8")
    assert page.count(">corrigé<") == 2
    with pytest.raises(ArbitreError, match="is not in the document"):
        library.correct("phares/regles", "text", at="le kraken", to="la pieuvre")


def leaflet(pages):
    """Two sheets, each folded in two: 4 and 1, then 2 and 3."""
    sheet = Sheet()
    sheet.section("Fin", STORM, 40, 100)
    sheet.section("But", SAIL, 330, 100)
    sheet.canvas.showPage()
    sheet.section("Port", TRADE, 40, 100)
    sheet.section("Large", SAIL.replace("marin", "pilote"), 330, 100)
    sheet.canvas.save()
    write("corpus/phares/game.toml", f'[[document]]\nfile = "regles.pdf"\ntitle = "Phares"\npages = {pages}')
    Path("corpus/phares/regles.pdf").write_bytes(sheet.file.getvalue())
    run("build")
    return [rule.title for rule in stored(Rule) if rule.title]


def test_a_leaflet_is_read_in_the_order_given(empty_folder, monkeypatch):
    monkeypatch.setenv("ARBITRE_PICTURES", "0")
    assert leaflet("[2]") == ["Port", "Large", "Fin", "But"]
    assert leaflet('["1b", 2, "1a"]') == ["But", "Port", "Large", "Fin"]
    assert leaflet("[3, 1]") == ["Fin", "But", "Port", "Large"]
    assert "pages is not applied: the file has no page 3" in [each.message for each in stored(Finding)]
