import pytest
from hypothesis import given
from hypothesis import strategies as st

BOOK = """\
## 1. La mer

1.1. Les vagues poussent les navires.

1.2. Les courants les retiennent.

## 2. Les navires échoués

2.1. Un navire échoué attend la marée.

## 3. Questions

{}
"""
WAVES, CURRENTS = "Les vagues poussent les navires.", "Les courants les retiennent."


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("Appliquez la règle 1.2.", [("règle 1.2", CURRENTS)]),
        ("Lisez les règles 1.1 et 1.2.", [("règles 1.1", WAVES), ("1.2", CURRENTS)]),
        *[(f"On dérive, {cue} 1.2.", [("1.2", CURRENTS)]) for cue in ("voir", "cf.", "selon")],
        ("On dérive (1.2).", [("1.2", CURRENTS)]),
        ("Relisez le chapitre 2.", [("chapitre 2", "Les navires échoués")]),
        ("On attend (voir Navires échoués).", [("Navires échoués", "Les navires échoués")]),
        ("Voir Navire échoué pour le détail.", [("Navire échoué", "Les navires échoués")]),
        ("On attend (voir « Navires échouées »).", [("Navires échouées", "Les navires échoués")]),
        ("Référez-vous à la section La mer.", [("La mer", "La mer")]),
        ("Le paragraphe Navires échoués en parle.", [("Navires échoués", "Les navires échoués")]),
        ("On attend (→ Navires échoués).", [("Navires échoués", "Les navires échoués")]),
        ("Voir « La mer », p. 6.", [("La mer", "La mer"), ("p. 6", "La mer")]),
        ("Voir La mer ci-dessus.", [("La mer", "La mer"), ("ci-dessus", "La mer")]),
        ("Passez à l'étape Navires échoués.", [("étape Navires échoués", "Les navires échoués")]),
        ("Lisez [1.2 Les courants](#1-la-mer).", [("1.2 Les courants", CURRENTS)]),
        ("C'est décrit dans la section La mer.", [("La mer", "La mer")]),
        ("Lisez [ceci](#2-les-navires-%C3%A9chou%C3%A9s).", [("ceci", "Les navires échoués")]),
        ("Lisez [ceci](https://example.org/).", [("ceci", "external")]),
        ("Lisez [ceci](#nulle-part).", [("ceci", "unresolved")]),
        ("Appliquez la règle 9.9.", [("règle 9.9", "unresolved")]),
        ("On coule (voir Naufrages pour le détail).", [("Naufrages", "unresolved")]),
        ("On coule (voir p. 2).", [("p. 2", "unresolved")]),
        ("On coule (p. 2 du Guide du Capitaine).", [("p. 2 du Guide du Capitaine", "external")]),
        ("On coule (voir Table des vents, p. 8).", [("Table des vents, p. 8", "external")]),
        ("Voir l'Annexe pour plus de détails.", [("Annexe", "external")]),
        ("Relisez le chapitre 12.", [("chapitre 12", "external")]),
        ("Un marin peut voir la mer.", []),
        ("Avancez de 1.2 m, soit 1.1 fois plus que dans la version 2.1.", []),
    ],
)
def test_references(know, text, links):
    assert know(BOOK.format(text)).links == links


STEPS = """\
## Préparation

A) Posez le plateau.

B) Mélangez les cartes, comme à l'étape A.

## Récolte

A) Prenez un poisson.

B) Revenez à l'étape A.

## Divers

{}
"""


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("Refaites l'étape A.", "unresolved"),
        ("Refaites l'étape A de la Récolte.", "Prenez un poisson."),
        ("Pendant la phase Préparation (étape A), attendez.", "Posez le plateau."),
    ],
)
def test_a_step_is_found_in_the_nearest_scope_or_not_at_all(know, text, target):
    known = know(STEPS.format(text))
    assert [to for _, to in known.links] == ["Posez le plateau.", "Prenez un poisson.", target]
    assert [(finding.path, finding.line) for finding in known.findings] == [("rulebook.md", 15)] * (
        target == "unresolved"
    )


FAQ = "## 1.1 Sur les courants (1.2)\n\nLa règle 1.1 passe avant.\n\n## 1.2 Autre chose\n\nRien."


def test_a_faq_cites_the_rulebook_and_not_itself(know):
    assert know(BOOK.format("Aucune."), faq=FAQ).links == [("1.2", CURRENTS), ("règle 1.1", WAVES)]


def test_annotations_without_their_rulebook_cite_another_book(know):
    known = know("".join(f"## 1.{n} Sur les courants (1.{n + 1})\n\nRien.\n\n" for n in range(1, 7)))
    assert [to for _, to in known.links] == ["external"] * 6


def test_a_superseded_edition_refers_to_itself(know):
    known = know(BOOK.format("Aucune."), old=BOOK.format("Appliquez la règle 1.2, puis la règle 7.7."))
    assert [(ref.target or "").split("/")[1:2] for ref in known.refs if ref.kind == "explicit"] == [
        ["old"],
        [],
    ]
    assert known.findings == []


def test_links_between_documents_and_to_repeated_headings(know):
    known = know("## Vent\n\nUn.\n\n## Vent\n\nDeux.", aid="Lisez [le second](rulebook.md#vent-1).")
    [ref] = [ref for ref in known.refs if ref.kind == "explicit"]
    assert ref.target == [rule.id for rule in known.rules.values() if rule.title == "Vent"][1]


def test_pages(know):
    known = know(
        "LE PORT\n\nOn se bat (voir p. 2).\n\nOn coule, page suivante.\n\nLisez la p. 40.\n\f"
        "LE LARGE\n\nIl pleut beaucoup.\n\nON SE BAT\n\nLancez un dé.\n",
        suffix=".txt",
    )
    assert known.links == [("p. 2", "ON SE BAT"), ("page suivante", "LE LARGE"), ("p. 40", "external")]


def test_footnotes(know):
    assert know("Ramez[^1] fort.\n\n[^1]: Sauf la nuit.").links == [("[1]", "Sauf la nuit.")]
    known = know("Ramez fort *.\n\nNagez ** aussi.\n\n* Sauf la nuit.\n\n** Sauf en hiver.\n", suffix=".txt")
    assert known.links == [("*", "Sauf la nuit."), ("**", "Sauf en hiver.")]


def test_below_reaches_a_table_and_never_a_picture(know):
    known = know(
        "Voyez le schéma ci-dessous.\n\nLisez le tableau ci-dessous.\n\n| Dé | Vent |\n|--|--|\n| 1 | Nord |"
    )
    assert [known.rules[ref.target].kind for ref in known.refs] == ["table"]


WORDS = """voir cf. étape étapes phase règle p. page suivante ci-dessous la le un de du est appelé carte
cartes SI A B I 1 2 1.1 2.1 Phare Marée Lighthouse High Tide PV İ ﬁ ß ½ e\u0301 Type Glossaire titre probable
( ) « » : = → * ** , . / | - – ' [x](#y) [](#) _"""
BREAKS = [
    "\n",
    "\n\n",
    "\n\n## ",
    "\n\n### ",
    "\n- ",
    "\n  - ",
    "\n\nA) ",
    "\n\n1.1. ",
    "\n\n|a|b|\n|-|-|\n|",
]
PIECES = st.sampled_from([*WORDS.split(), *BREAKS])


@given(st.lists(PIECES, max_size=80), st.sampled_from([" ", ""]))
def test_any_text_gives_sound_references(know, pieces, space):
    known = know("Un Phare (Lighthouse) est un abri.\n\n" + space.join(pieces))
    entries = {entry.id: entry for entry in (*known.terms.values(), *known.cards.values())}
    assert all(entry.name and entry.rule in (None, *known.rules) for entry in entries.values())
    ends = {}
    for ref in known.refs:
        assert ref.label and getattr(known.rules[ref.source], ref.part)[ref.start : ref.end] == ref.label
        assert ref.start >= ends.get((ref.source, ref.part), 0)
        ends[ref.source, ref.part] = ref.end
        assert ref.target in (None, *known.rules)
        assert ref.entry or (ref.target is not None) == (ref.status == "resolved")


def test_a_step_of_a_list_that_the_document_lacks_is_not_linked(know):
    known = know("## Préparation\n\n1. Posez.\n2. Mélangez.\n\n## Divers\n\nRelancez à l'étape 2 du duel.")
    assert known.links == [("étape 2", "unresolved")]


def test_a_chapter_is_cited_by_its_roman_numeral(know):
    known = know("## I. La mer\n\nOn accoste (voir chapitre II).\n\n## II. Le port\n\nOn y dort.")
    assert known.links == [("chapitre II", "Le port")]


def test_a_phase_is_found_after_the_word_step(know):
    known = know(
        "## A) Récolte\n\nPêchez.\n\n## B) Vente\n\nRevenez à la première étape de la Phase Récolte."
    )
    assert known.links == [("Phase Récolte", "Récolte")]


def test_each_half_of_a_book_in_two_languages_cites_its_own_numbers(know):
    filler = "".join(f"Le vent {number} souffle.\n\n" for number in range(60))
    known = know(
        f"# Mer\n\n1.1 Ramez, sauf selon la règle 2.1.\n\n# Port\n\n2.1 Accostez.\n\n{filler}"
        "# Sea\n\n1.1 Row.\n\n# Harbour\n\n2.1 Dock."
    )
    assert known.links == [("règle 2.1", "Accostez.")]
