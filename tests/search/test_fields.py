import pytest

from arbitre import build
from arbitre_kb.errors import ArbitreError
from arbitre_search import KnowledgeBase
from club import RULEBOOK, write
from decks import write_deck

PILOT, GUARD, ELITE = "Vieux Pilote", "Garde du canal (0118)", "Garde du canal (0128)"
PICK, BOY, FOG = "Pic & Pioche", "Mousse", "Brume"


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fields")
    write_deck(folder / "games/halage")
    write(folder / "games/phares/regles.md", RULEBOOK)
    build([folder / "games"], db=folder / "kb.db")
    return KnowledgeBase(folder / "kb.db")


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        ("coût<=2", [GUARD, PICK, FOG]),
        ("COUT<2 cost>0", [FOG]),
        ("coût:1", [FOG]),
        ("coût:x", [BOY]),
        ("coût≥3", [PILOT, ELITE]),
        ("puissance<0", [BOY]),
        ("power>=4 type:carte", [PILOT, ELITE]),
        ("traits:elite", [ELITE]),
        ("traits:outil", [PICK]),
        ("traits:vét*", [PILOT]),
        ("traits:« arme de jet »", [PICK]),
        ("traits=arme", []),
        ("traits=marin -traits:élite", [PILOT, GUARD]),
        ("type:allié SAUF traits:marin", [BOY]),
        ("type!=allié", [PICK, FOG]),
        ("(traits:élite OU type:objet) ET coût<5", [PICK]),
        ("sous-titre:taiseux jeu:halage", [PILOT]),
        ("nom:garde inclinez", [ELITE]),
        ("coût<5 piochez -récif", [PICK]),
        ("type:dragon", []),
    ],
)
def test_conditions_on_fields(kb, query, titles):
    results = kb.results(query)
    assert ([hit.title for hit in results.hits], results.notice) == (titles, None)


def test_a_long_card_that_is_named_comes_once_and_from_its_start(kb):
    [hit] = [hit for hit in kb.search("pilote") if hit.title == PILOT]
    assert hit.text.startswith("[action] : ignorez un récif.")


def test_a_value_being_typed_is_a_prefix(kb):
    assert [hit.title for hit in kb.results("traits:él", typing=True).hits] == [ELITE]


def test_a_field_that_no_card_has_is_words_and_a_notice(kb):
    results = kb.results("péniche:lourde")
    assert results.hits == kb.search("péniche lourde") != []
    assert results.notice.unknown == ["péniche"]
    assert {"cost", "nom", "traits", "type"} < set(results.notice.known)
    assert kb.results("coût<=2", game="phares").notice.known == []


@pytest.mark.parametrize("query", ["Exemple : combat", "type : combat", "combat 1:2"])
def test_a_colon_in_ordinary_french_is_no_field(kb, query):
    results = kb.results(query)
    assert results.notice is None
    assert "combat" in " ".join(hit.text for hit in results.hits)


def test_show_tells_namesakes_apart_and_applies_errata(kb):
    assert kb.show("Pic et Pioche").title == PICK
    with pytest.raises(ArbitreError, match=r"(?s)\(0118\).*\(0128\)"):
        kb.show("Garde du canal")
    assert ELITE in kb.show("garde du canal 0128").citation
    fog = kb.show(FOG)
    assert fog.current_text.startswith("Personne ne navigue de nuit.") and "nuit" not in fog.text
    assert kb.show(GUARD).current_text is None
    assert kb.show("1.1", game="halage").current_text.endswith("perd deux caisses.")
