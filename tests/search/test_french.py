from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitre_kb.analysis.stemming import analyse
from arbitre_kb.analysis.tokens import form, forms, sentences, word_end, word_spans
from arbitre_kb.analysis.wordlists import synonyms
from arbitre_kb.index.vocabulary import read, word_starts
from search.shelf import book, document, game, marked


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("BOUSSOLE", "Boussole"),
        ("solidite", "solidité"),
        ("ÉQUIPAGE", "équipage"),
        ("manoeuvre", "manœuvre"),
        ("profit", "pro\ufb01t"),
        ("charger", "char\u00adgement"),
        ("café", "cafe\u0301"),
        ("e\u0301quipage", "équipage"),
        *((f"l{apostrophe}entrepot", "entrepôt") for apostrophe in "'’ʼ`´ "),
        ("chef d’escadre", "escadre"),
        ("garde cote", "côte"),
        ("côte", "côte"),
        ("feu", "feux"),
        ("bateau", "bateaux"),
        ("ranger", "rangent"),
        ("rangeons", "rangent"),
        ("detruire", "détruit"),
        ("detruisent", "détruit"),
        ("egarees", "égarée"),
        ("recevoir", "reçoit"),
        ("recu", "reçoit"),
        ("dé", "dé"),
        ("dés", "dé"),
        ("jeter les des", "dé"),
        ("as", "as"),
        ("tuer", "détruit"),
        ("cinq", "5"),
    ],
)
def test_a_word_is_found_however_it_is_typed_and_marked_as_printed(kb, query, word):
    results = kb.results(query, limit=2)
    assert word in [each for hit in results.hits for each in marked(hit)]
    assert results.suggestion is None


FAMILIES = [
    *("produit produire", "écrits écrire", "rendu rendre", "résolue résoudre", "reçues recevoir"),
    *("ouverte ouvrir", "offre offrir", "atteinte atteindre", "permis permettre", "conquis conquérir"),
    *("acquiert acquérir", "vaut valoir", "fuient fuir", "enverra envoyer", "incluse inclure"),
    *("joueuse joueur", "exploratrice explorateur", "blanche blanc", "longue long", "clef clé"),
]


@pytest.mark.parametrize("family", FAMILIES)
def test_irregular_forms_find_each_other(shelve, family):
    for printed, typed in permutations(family.split()):
        results = shelve(book(f"# Un\n  Le sable, {printed}.\n# Deux\n  La brume.")).results(typed)
        assert [marked(hit) for hit in results.hits] == [[printed]] and results.suggestion is None


@pytest.mark.parametrize("pair", ["nuit nuire", "revenu revenir", "mise mettre", "retraite retrait"])
def test_a_noun_is_not_the_verb_that_it_looks_like(pair):
    noun, other = pair.split()
    assert analyse(noun)[1] != analyse(other)[1]


def test_a_roll_of_dice_is_a_number_and_a_die(shelve):
    kb = shelve(book("# Un\n  Lancez 2D6.\n# Deux\n  Lancez 3D8."))
    assert [marked(hit) for hit in kb.search("d6")] == [["D6"]]
    assert kb.search("3d8")[0].title == "Deux"


@pytest.mark.parametrize(("query", "only"), [("dé", "2 Météo"), ("partie", "9 Levées")])
def test_look_alikes_stay_apart(kb, query, only):
    assert [hit.title for hit in kb.search(query)] == [only]


def test_the_exact_form_comes_first(shelve):
    kb = shelve(
        book("# Un\n  On range la pêche.\n# Deux\n  On range le péché.\n# Trois\n  On rangeait le sel.")
    )
    assert kb.search("péché")[0].title == "Deux"
    assert kb.search("pêche")[0].title == "Un"
    assert kb.search("rangeait")[0].title == "Trois"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("bousole", "boussole"),
        ("lantrene", "lanterne"),
        ("ekipaje", "équipage"),
        ("Le grapins léger", "Le grappins léger"),
        ("cartemarine", "carte marine"),
    ],
)
def test_a_typo_is_mended_and_said(kb, typed, meant):
    results = kb.results(typed)
    assert results.suggestion == meant
    assert results.hits[0].id == kb.search(meant)[0].id


def test_a_good_word_in_a_sentence_is_not_taken_for_a_typo(kb):
    assert kb.results("est-ce que la prune se lève avec un 5").suggestion is None
    assert kb.results("bruma").suggestion == "brume"
    assert kb.results("Combien de bruma ?").suggestion is None
    assert kb.results("Où ronger les bateaux ?").suggestion is None


def test_the_word_being_typed_is_completed_until_a_space_ends_it(kb):
    assert marked(kb.results("lan", typing=True).hits[0]) == ["lanterne"]
    assert kb.results("lan ", typing=True).hits == []


def test_a_game_extends_the_word_list_in_both_directions(shelve):
    content = book("# Un\n  Le fanal brille.\n# Deux\n  La corne de brume sonne.")
    kb = shelve(content, words={"loupiote": ["fanal"], "corne de brume": ["pouet"]})
    assert marked(kb.search("loupiotes")[0]) == ["fanal"]
    assert marked(kb.search("pouet")[0]) == ["corne de brume"]


def test_an_english_document_is_stemmed_as_english_beside_a_french_one(shelve):
    english = document("phares", "rules", "# Sailing\n  A ship carries the crates it loaded.", language="en")
    kb = shelve(game("phares", english, document("phares", "livret", "# Quai\n  Les marins rament.")))
    found = {query: marked(kb.search(query)[0]) for query in ("carrying", "loads", "ramer")}
    assert found == {"carrying": ["carries"], "loads": ["loaded"], "ramer": ["rament"]}


def test_a_noun_that_looks_like_a_function_word_is_searched(shelve):
    kb = shelve(book("# Un\n  Gagnez une pièce de cuivre.\n# Deux\n  Gagnez une pièce d’or et deux avions."))
    assert marked(kb.search("or gagné")[0]) == ["Gagnez", "or"]
    assert marked(kb.search("avion")[0]) == ["avions"]


def test_a_sentence_does_not_end_at_a_number_or_a_page():
    text = "4.2. Voir p. 12 et cf. Annexe. Puis ramez !\n  • Fin"
    assert [text[start:end] for start, end in sentences(text)] == [
        "4.2. Voir p. 12 et cf. Annexe.",
        "Puis ramez !",
        "• Fin",
    ]


def test_every_entry_of_the_word_list_has_words():
    assert all(forms(source) and forms(target) for source, target in synonyms())


@given(st.text() | st.text("al’' .1é\u0301\u00ad\ufb01œ-\nQ!"))
def test_words_keep_their_offsets_and_never_cross_a_sentence(text):
    words, spans = forms(text), word_spans(text)
    assert [form(text[start:end]) for start, end in spans] == words
    assert [word for start, end in sentences(text) for word in forms(text[start:end])] == words
    assert [word[1] for word in read(text)] == words
    assert [(start, word_end(text, start)) for start in word_starts(text, "fr")] == spans
    assert all(analyse(word)[1] for word in words)
