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
        ("## Gros temps\n\nDans la section Tempête, ajouter : sauf au port.", "name", "Tempête"),
        ("## Gros temps\n\nRègle 2.2 : on sort quand même.", "number", "Tempête"),
        ("## Correction 4\n\nRemplacer « allume cinq phares » par « gagne ».", "wording", "Le premier"),
        ("La carte Brume ne gêne pas le Vieux Pilote.", "name", "Brume"),
        ("Règle 2.1 : deux crans, comme pour la règle 2.2.", "number", "Marée"),
        ("## Victoire\n\n| Joueurs | Phares |\n|-|-|\n| 2 | 6 |\n| 3 | 5 |", "name", "Victoire"),
        ("Vieux Pilote : il ignore deux récifs.", "name", "Vieux Pilote"),
        ("## Victoire\n\nIl faut six phares.\n\nEn cas d'égalité, on rejoue.", "name", "Victoire"),
        ("Q : La carte Brume arrête-t-elle tout le monde ?\n\nR : Oui.", "name", "Brume"),
    ],
)
def test_an_entry_is_attached(entry, via, words):
    [(how, target)] = attached("errata.md", f"# Errata\n\n{entry}\n")
    assert how == via and target.startswith(words)


@pytest.mark.parametrize(
    "entry",
    [
        "Q : Sort-on par gros temps ?\n\nR : Non, voir la section Tempête.",
        "## Retards\n\nUn joueur en retard passe son tour. Il manque alors à la règle 2.1.",
        "Celui qui cache ses lanternes à ses voisins de table enfreint la règle 2.1.",
        "## Retards\n\nAjouter une pénalité, comme dans la règle 2.1.",
        "## Retards\n\nNul ne peut dire « allume cinq phares » pour gagner du temps.",
        "Remplacer « souffle trois bougies » par « allume cinq phares ».",
        "## Guetteur (0412)\n\nRemplacer « allume cinq phares » par « allume six phares ».",
    ],
)
def test_what_an_entry_only_cites_or_quotes_is_not_amended_and_check_says_so(entry):
    assert attached("errata.md", f"# Errata\n\n{entry}\n") == []
    assert "unattached" in [finding["kind"] for finding in run_json("check")["findings"]]


@pytest.mark.parametrize(
    ("entry", "target"),
    [
        ("## Mousse (042)\n\nRemplacer « allume cinq phares » par « dort ».", "Inclinez"),
        ("## Mousse (41)\n\nIl coûte deux.", "Défaussez"),
        ("Carte 042 : elle coûte deux.", "Inclinez"),
        ("## Mousse\n\nRemplacer « Défaussez-le » par « Exilez-le ».", "Défaussez"),
        ("## Mousse\n\nRemplacer « allume cinq phares » par « dort ».", None),
        ("## Mousse (077)\n\nRemplacer « Défaussez-le » par « Exilez-le ».", None),
    ],
)
def test_cards_of_one_name_are_told_apart_or_left_alone(entry, target):
    cards = "code;nom;type;texte\n041;Mousse;Allié;Défaussez-le.\n042;Mousse;Allié;Inclinez-le.\n"
    write("corpus/phares/extension-cartes.csv", cards)
    attached("errata.md", f"# Errata\n\n{entry}\n")
    texts = rows("select text from amendments join rules on target = id")
    assert [text.partition("-")[0] for (text,) in texts] == [target] * bool(target)


@pytest.mark.parametrize(
    "sentence",
    [
        "La carte Brume a un erratum, qui ajoute « ne gêne pas le Vieux Pilote ».",
        "Erratum : la carte Brume ne gêne pas le Vieux Pilote.",
    ],
)
def test_an_erratum_announced_in_passing_amends_its_own_card_only(sentence):
    assert attached("extension.md", f"# Ajouts\n\n## Météo\n\n{sentence}\n") == [("name", "Brume")]


@pytest.mark.parametrize(
    ("kind", "amending"), [("faq", [("faq",)]), ("supplement", []), ("house", [("house",)])]
)
def test_an_explicit_kind_is_obeyed(kind, amending):
    run("add", write("regles.md", RULEBOOK), "--game", "phares")
    run(
        "add", write("errata.md", "# Errata\n\nRègle 2.1 : deux crans.\n"), "--game", "phares", "--kind", kind
    )
    assert rows("select kind from amendments") == amending


def test_an_erratum_announced_between_two_cards_amends_neither():
    text = "# Ajouts\n\nCette mention protège du Vieux Pilote, et un erratum l'ajoute à la carte Brume.\n"
    assert attached("extension.md", text) == []


def test_game_toml_says_which_rule_an_entry_amends():
    write(
        "corpus/phares/game.toml",
        """[[document]]
file = "errata.md"
amendment = [
  { at = "on sort quand même", to = "Tempête" },
  { at = "deux crans", drop = true },
  { at = "un phare de plus", to = "allume cinq phares" },
  { at = "mots perdus", to = "Tempête" },
]""",
    )
    errata = (
        "## Gros temps\n\nOn sort quand même.\n\n## Marée\n\nDeux crans.\n\n## Règle 2.1\n\nUn phare de plus."
    )
    assert [target[:10] for _, target in attached("errata.md", errata)] == ["Tempête", "Le premier"]
    assert [finding["line"] for finding in run_json("check")["findings"]] == [7]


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
    assert rows("select 1 from amendments join rules on source = id where title not glob '*([0-9]*'") == []


@pytest.mark.shared
def test_the_real_erratum_inside_a_supplement(shared):
    build(shared / "sources" / "swccg-supplement.txt")
    assert [amendment["kind"] for amendment in run_json("show", "Undercover")["amendments"]] == ["errata"]
    assert rows("select title from amendments join rules on target = id") == [("Undercover (secret)",)]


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
