"""Errata and FAQ entries find their rules."""

import re

import pytest

from arbitre import build
from club import RULEBOOK, rows, run, run_json, write

pytestmark = pytest.mark.usefixtures("empty_folder")

CARDS = "nom;type;texte\nVieux Pilote;Allié;Ignore un récif.\nBrume;Événement;Personne ne navigue.\n"


def attached(name, text, rulebook=RULEBOOK):
    """For each amendment: how it was attached, and the words of its target."""
    write("corpus/phares/regles.txt", rulebook)
    write("corpus/phares/cartes.csv", CARDS)
    write(f"corpus/phares/{name}", text)
    build()
    return rows(
        "select via, coalesce(title, text) from amendments a join rules on target = id order by a.rowid"
    )


@pytest.mark.parametrize(
    ("entry", "via", "words"),
    [
        ("Règle 2.1 : deux cases et non une.", "number", "Marée"),
        ("2.2 Ajouter une exception pour les gardiens.", "number", "Tempête"),
        ("## 1.4 Port fermé (2.2.)\n\nMême pour une seule case.", "number", "Tempête"),
        ("## 2.1 Marée\n\nElle monte de deux cases.", "number", "Marée"),
        ("Remplacer « allume cinq phares » par « allume six phares ».", "wording", "Le premier gardien"),
        ("Lire autrement « une barque ne peux pas quitter le port ».", "wording", "Pendant une tempête"),
        ("Remplacer 'allume cinq phares' par 'allume six phares'.", "wording", "Le premier gardien"),
        ("Dans la section Victoire du livret, ajouter : on rejoue.", "name", "Victoire"),
        ("Au paragraphe « Marée », compter deux crans.", "name", "Marée"),
        ("Q : Sort-on par gros temps ?\n\nR : Non, voir la section Tempête.", "name", "Tempête"),
        ("## Victoire\n\n| Joueurs | Phares |\n|-|-|\n| 2 | 6 |\n| 3 | 5 |", "name", "Victoire"),
        ("Vieux Pilote : il ignore deux récifs.", "name", "Vieux Pilote"),
        ("## Victoire\n\nIl faut six phares.\n\nEn cas d'égalité, on rejoue.", "name", "Victoire"),
        ("Q : La carte Brume arrête-t-elle tout le monde ?\n\nR : Oui.", "name", "Brume"),
    ],
)
def test_an_entry_is_attached(entry, via, words):
    [(how, target)] = attached("errata.md", f"# Errata\n\n{entry}\n")
    assert how == via and target.startswith(words)


def test_by_page_the_rule_that_shares_its_words():
    pages = "Chaque gardien a trois lanternes.\n\fLa mer monte.\n\nUne barque porte deux caisses pleines.\n"
    entry = "Page 2 : une barque porte trois caisses pleines."
    assert attached("errata.txt", entry, pages) == [("page", "Une barque porte deux caisses pleines.")]


def test_a_title_beside_a_page_wins_over_shared_words():
    pages = "La mer monte.\n\fPORT\n\nOn y vend.\n\nCALE\n\nUne barque porte deux caisses pleines.\n"
    entry = "Page 2, Port : une barque y décharge deux caisses pleines."
    assert attached("errata.txt", entry, pages) == [("page", "PORT")]


def test_each_row_of_a_table_is_an_entry_that_its_header_explains():
    table = "| Règle | Avant | Après |\n|-|-|-|\n| 3 | cinq | six |\n| | allume cinq phares | six |\n"
    table += "| Brume | Personne | Nul |\n"
    assert [via for via, _ in attached("errata.md", table)] == ["number", "wording", "name"]


def test_a_line_that_gives_a_date_dates_the_entries_after_it_and_is_none():
    errata = "# Errata\n\nVersion 2, du 3 mars 2025.\n\n## Livret\n\nCorrections :\n\n"
    errata += "- Marée : deux crans.\n- Tempête : on sort.\n\n## Fin\n\n"
    errata += "Ajouts du 2 mai 2025 :\n\n- Victoire : six phares.\n"
    assert [target for _, target in attached("errata.md", errata)] == ["Marée", "Tempête", "Victoire"]
    assert rows("select date from amendments order by rowid") == [("2025-03-03",)] * 2 + [("2025-05-02",)]
    assert run_json("check")["findings"] == []


def test_each_entry_of_a_list_has_its_own_rule_and_date():
    found = attached(
        "errata.md",
        "# Errata\n\n## Mise à jour du 3 mars 2025\n\n- Règle 2.1 : deux cases.\n- Règle 3 : six phares.\n",
    )
    assert [target for _, target in found] == ["Marée", "Victoire"]
    assert rows("select distinct date from amendments") == [("2025-03-03",)]


def test_an_entrys_own_number_and_a_common_word_cite_nothing_and_check_says_so():
    faq = "# FAQ\n\n## 2.1 Chrono\n\nDeux minutes.\n\n## 2.2 Fin (3.)\n\nAussitôt.\n\n"
    faq += "## Joue-t-on dans la brume ?\n\nOui.\n"
    assert attached("faq.md", faq) == [("number", "Victoire")]
    messages = [found["message"] for found in run_json("check")["findings"] if found["kind"] == "unattached"]
    assert len(messages) == 2 and "Chrono" in messages[0]
    assert run_json("search", "chrono")["hits"]


def test_errata_without_a_rulebook_are_one_point_to_check():
    build(write("errata.md", "Page 2 : deux cases.\n\nPage 3 : six phares."))
    [finding] = run_json("check")["findings"]
    assert "no rulebook" in finding["message"]


def test_an_entry_for_a_page_is_whole_with_its_subheadings():
    assert attached("errata.md", "## Page 9\n\n### Ports\n\nDeux.\n\n### Quais\n\nTrois.") == []
    assert [finding["line"] for finding in run_json("check")["findings"]] == [1]


def test_errata_inside_a_rulebook_count():
    text = "# Ajouts\n\n## Alliés\n\nLa carte Vieux Pilote a un erratum : elle coûte 2.\n\n"
    text += "## Errata\n\nRègle 2.1 : deux cases.\n"
    assert sorted(attached("extension.md", text)) == [("name", "Vieux Pilote"), ("number", "Marée")]
    assert rows("select distinct kind from amendments") == [("errata",)]


def test_a_hit_and_a_rule_show_that_they_are_amended():
    attached("errata.md", "Règle 2.1 : deux crans.")
    assert "Amended: errata" in run("search", "début de chaque manche", "--limit", "1").stdout
    assert "deux crans" in run("show", "2.1").stdout


@pytest.mark.shared
def test_real_annotations_reach_the_rules_that_they_cite(shared):
    build(
        [shared / "outside" / name for name in ("ultimate_regles.html", "ultimate_annotations.md")], game="u"
    )
    numbers = {
        number.rstrip("."): key
        for key, number in rows(
            "select id, number from rules where document like '%regles' and number notnull"
        )
    }
    links = set(rows("select source, target from amendments"))
    citing = [
        (key, numbers[cited[1]])
        for key, title in rows(
            "select id, title from rules where document like '%annotations' and title notnull"
        )
        if (cited := re.search(r"\((\d+(?:\.\d+)*)", title)) and cited[1] in numbers
    ]
    assert len(citing) > 90
    assert sum(pair in links for pair in citing) >= 0.9 * len(citing)


@pytest.mark.shared
def test_the_real_erratum_inside_a_supplement(shared):
    build(shared / "sources" / "swccg-supplement.txt")
    assert [amendment["kind"] for amendment in run_json("show", "Undercover")["amendments"]] == ["errata"]


def test_an_erratum_follows_its_rule_through_editions_that_renumber_it():
    run("add", write("v1.md", RULEBOOK), write("errata.md", "Règle 2.1 : deux crans."), "--game", "phares")
    second = RULEBOOK.replace("2.2", "2.3").replace("2.1", "2.2")
    second = second.replace("### 2.2", "### 2.1 Vent\n\nLe vent tourne.\n\n### 2.2")
    run("add", write("v2.md", second), "--replaces", "v1")
    run("add", write("faq.md", "Règle 2.1 : il tourne à gauche."), "--game", "phares")
    run("add", write("v3.md", second.replace("## 2", "## 4").replace("voir 2", "voir 4")), "--replaces", "v2")
    for title, words in (("Marée", "deux crans"), ("Vent", "à gauche")):
        entry = run_json("show", title)
        [amendment] = entry["amendments"]
        assert "/v3/" in entry["id"] and words in amendment["text"]
        assert amendment["id"] in [link["id"] for link in entry["cited_by"]]


def test_a_card_list_is_no_second_rulebook_and_each_erratum_is_quoted_alone():
    attached(
        "errata.md", "Selon la règle 2.1, la marée monte de deux crans.\n\nSelon la règle 3, six phares."
    )
    answer = run_json("ask", "De combien monte la marée ?")
    assert answer["elsewhere"] == []
    assert "deux crans" in answer["passages"][0]["text"] and "six" not in answer["passages"][0]["text"]


def test_a_faqs_own_introduction_amends_nothing():
    rulebook = RULEBOOK.replace("## 1.", "## Introduction\n\nBienvenue à bord.\n\n## 1.")
    assert attached("faq.md", "# FAQ\n\n## Introduction\n\nCeci complète le livret.", rulebook) == []
