"""Questions in a player's words: the passage that comes first, its deciding line, and the status."""

from dataclasses import replace

import pytest

from arbitre import KnowledgeBase, build
from arbitre_kb.index.game_index import CUES
from arbitre_kb.model import Picture, Question
from arbitre_search.ask.status import Signals
from arbitre_search.reranking.features import PassageFeatures, SentenceFeatures
from arbitre_search.reranking.model import fitted
from search.shelf import book

RULES = """
# Bergers
  [berger] À son tour, le joueur déplace son berger sur une case adjacente.
# Illustration
  Exemple : Léa tond un mouton dans la bergerie.
# Tonte
  [tonte] Le joueur tond un mouton dans la bergerie.
# Foire
  Le marchand de la foire achète la laine.
# Cours
  Le marchand de la foire achète la laine trois écus.
# Moulin : 2 planches + 1 meule
  Il rapporte de la farine à chaque automne.
# Transhumance
  Pour quitter la vallée avec son troupeau, il faut :
    - avoir payé la dîme ;
    - être accompagné d’un chien.
# Fin de partie
  Le joueur le plus riche gagne la partie. En cas d’égalité, le plus jeune l’emporte.
"""


@pytest.fixture(scope="module")
def pasture(shelve):
    return shelve(book(RULES))


@pytest.mark.parametrize(
    ("question", "line"),
    [
        ("Je bouge de combien à côté ?", "À son tour, le joueur déplace son berger sur une case adjacente."),
        ("Où est-ce qu'on tond un mouton ?", "Le joueur tond un mouton dans la bergerie."),
        ("Combien le marchand achète la laine ?", "Le marchand de la foire achète la laine trois écus."),
        ("Combien coûte le moulin ?", "Moulin : 2 planches + 1 meule"),
        ("Mon troupeau veut quitter la vallée sans chien", "• être accompagné d’un chien."),
        ("On est ex æquo, qui gagne la partie ?", "En cas d’égalité, le plus jeune l’emporte."),
    ],
)
def test_the_deciding_line(pasture, question, line):
    first = pasture.ask(question).passages[0]
    assert first.text[slice(*first.deciding)] == line
    assert line in pasture.search(question)[0].text


def test_the_line_that_requires_what_is_missing_decides(shelve):
    rules = (
        "# Hiver\n  Il faut moissonner, puis ranger la serpe.\n# Été\n  Pour moissonner, il faut une serpe."
    )
    first = shelve(book(rules)).ask("Il moissonne alors qu'il n'a pas de serpe").passages[0]
    assert first.text[slice(*first.deciding)] == "Pour moissonner, il faut une serpe."


def test_keywords_are_not_translated(pasture):
    assert pasture.search("Qui est le vainqueur ou le champion ?") and not pasture.search("champion")


def test_a_joined_quotation_keeps_its_lines_in_place(shelve):
    filler = (
        "Le vent se lève alors sur les collines, et chacun rentre ses bêtes avant que la nuit ne tombe. " * 2
    )
    answer = shelve(book(f"# Loup\n  {filler}Le loup rôde.\n  {filler}Le loup dévore un agneau.")).ask(
        "Le loup rôde et dévore quel agneau ?"
    )
    [first] = answer.passages
    assert len(first.rules) == 3 and first.text[slice(*first.deciding)] == "Le loup dévore un agneau."
    assert [first.text[each.start : each.end] for each in first.lines][2] == "Le loup rôde."


def test_an_anticipated_question_makes_the_answer_sure_and_a_person_picks_its_line(shelve, pasture):
    question, content = "Qui a le dernier mot entre deux gagnants ?", book(RULES)
    last = content.rules[-1]
    entry = Question("phares", question, last.id, "Léa", "plus jeune", last.text.index("plus jeune"))
    answer = shelve(replace(content, questions=[entry])).ask(question)
    first = answer.passages[0]
    assert (answer.status, pasture.ask(question).status == "found") == ("found", False)
    assert first.text[slice(*first.deciding)].startswith("En cas d’égalité")


def test_a_negation_matches_an_anticipated_question_only_with_its_noun(shelve):
    content = book(RULES)
    entry = Question("phares", "Et sans écu ?", content.rules[-1].id, "Léa", "plus riche", 0)
    kb = shelve(replace(content, questions=[entry]))
    assert kb.ask("Et sans écu ?").passages[0].title == "Fin de partie"
    assert [hit.title for hit in kb.search("Et sans chien ?")] == ["Transhumance"]


def test_a_short_word_that_one_game_prints_is_no_verb_in_another(shelve):
    kb = shelve(
        book("# Tir\n  Il tire, puis tire encore.", "duel"), book("# Flotte\n  Un TIE vole.", "flotte")
    )
    assert [hit.game for hit in kb.search("TIE")] == ["flotte", "duel"]


def test_a_pictures_name_and_words_find_its_rule(shelve):
    pictures = [
        Picture("1", "phares", "phares/livret/berger", "icon", "", 1, 1, name="houlette"),
        Picture("2", "phares", "phares/livret/tonte", "figure", "", 1, 1, words="ciseaux"),
    ]
    kb = shelve(book(RULES, pictures=pictures))
    assert [kb.search(word)[0].title for word in ("houlette", "ciseaux")] == ["Bergers", "Tonte"]
    assert kb.ask("À quoi sert la houlette ?").unknown_words == []


def test_every_feature_has_a_fitted_weight():
    untyped = {name for name in fitted()["ranking"] if ":" not in name}
    assert untyped == {*PassageFeatures._fields, *SentenceFeatures._fields, *CUES}
    assert set(fitted()["right"]) == set(fitted()["silent"]) == set(Signals._fields)


@pytest.mark.shared
def test_the_item_decides_rather_than_the_lead_of_its_list(shared, tmp_path):
    build([shared / "sources/rebellion-aide.txt"], db=tmp_path / "kb.db")
    question = "Mon adversaire veut fuir le combat alors qu'il n'a aucun leader dans le système"
    first = KnowledgeBase(tmp_path / "kb.db").ask(question).passages[0]
    assert "au moins 1 « Leader »" in first.text[slice(*first.deciding)]
