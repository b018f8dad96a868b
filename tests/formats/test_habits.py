"""Files as people and their tools really write them, read all the way to their tree."""

import pytest

from structure.trees import from_reading, printed


@pytest.fixture
def tree(reading):
    return lambda name, content: printed(from_reading(reading(name, content))).split("\n")


def test_a_markdown_file_without_markdown_is_plain_text(tree):
    text = "LA MER\nElle monte.\nElle descend.\n\nLE PORT\nOn y vend.\n"
    assert tree("a.md", text) == tree("a.txt", text)


def test_a_few_bold_words_leave_a_long_text_plain(tree):
    text = "a) La mer\n   Elle **monte**, **descend** et **gronde**.\n" + "\nOn attend.\n" * 40
    assert tree("a.txt", text)[:2] == ["<a)> [La mer]", "  Elle monte, descend et gronde."]


def test_a_forum_post_loses_its_tags_and_keeps_its_icons(tree):
    text = "[b]La mer[/b]\nPayez [color=red]un[/color] [u] et un [vent].\n[list]\n[*]Ramez.\n[/list]\n"
    assert tree("a.txt", text) == ["[La mer]", "  Payez un [u] et un [vent].", "  Ramez."]


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>Gagnez 2<sup>3</sup> points au 1<sup>er</sup> tour.</p>", ["Gagnez 2³ points au 1er tour."]),
        ("<p>Un jeu<sup><a href='#n'><span>[</span>1<span>]</span></a></sup>.</p>", ["Un jeu[1]."]),
        ("<p><span>Dés</span><span>Deux</span>, soit 2<b>D</b>6.</p>", ["Dés Deux, soit 2D6."]),
        ("<p><i class='icon-star'></i>Payez <i class='icon-huile'></i>.</p>", ["Payez [huile]."]),
        ("<div>🎯</div><p>Marquez.</p>", ["Marquez."]),
        (
            "<div class='faq-question'>Peut-on fuir ?<span>+</span></div><div>Oui, 1 <i>+</i> 2.</div>",
            ["question: [Peut-on fuir ?] Oui, 1 + 2."],
        ),
        (
            "<div>1</div><div><h3>Pêche</h3><p>Tirez.</p></div><div>2</div><div><h3>Vente</h3><p>Payez.</p></div>",
            ["<1> [Pêche]", "  Tirez.", "<2> [Vente]", "  Payez."],
        ),
        (
            "<h1>Le Port</h1><ul><li><a href='a.html'>Jouer</a></ul><h2>But</h2><p>Gagner.</p>"
            "<a href='b.html'>Retour</a><p>© Le club</p>",
            ["[But]", "  Gagner.", "  © Le club"],
        ),
    ],
)
def test_pages_that_a_style_sheet_lays_out(tree, html, expected):
    assert tree("a.html", html) == expected


def test_a_page_that_scripts_fill_is_reported(reading):
    (finding,) = reading("a.html", "<p>Chargement…</p><script src='a.js'></script>").findings
    assert "scripts" in finding.message


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("cartes.json", ["Vigie", "Grande marée"], ["record: [Vigie]", "record: [Grande marée]"]),
        ("a.json", ["Vigie", "Grande marée"], ["Vigie", "Grande marée"]),
        ("cartes.json", {"Vigie": "Regardez."}, ["record: [Vigie] Regardez."]),
        ("a.json", [["Nom", "Effet"], ["Vigie", "Regardez."]], ["record: [Vigie] Regardez."]),
        (
            "a.json",
            [{"nom": "Vigie", "effet": "Gagnez <color=#f00>2</color> [b]huiles[/b]."}],
            ["record: [Vigie] Gagnez 2 huiles."],
        ),
        (
            "a.json",
            {"miseEnPlace": ["Posez.", "Mélangez."], "durée": "30 min", "dos": {"mer": "img/mer.png"}},
            ["[Mise en place]", "  Posez.", "  Mélangez.", "[Durée]", "  30 min"],
        ),
        (
            "a.json",
            {"phases": [{"etape": 1, "nom": "Pêche", "description": "Tirez une carte."}]},
            ["<1> [Pêche]", "  Tirez une carte."],
        ),
        (
            "a.json",
            {"turn": {"title": "Tour", "p1": "Piochez une carte.", "p2": "Jouez une carte de votre main."}},
            ["[Tour]", "  Piochez une carte.", "  Jouez une carte de votre main."],
        ),
        ("a.json", {"q1": "Peut-on fuir ?", "a1": "Oui."}, ["question: [Peut-on fuir ?] Oui."]),
        (
            "a.json",
            {"blocks": [{"type": "heading", "level": 2, "text": "La mer"}, {"type": "p", "text": "Ramez."}]},
            ["[La mer]", "  Ramez."],
        ),
        (
            "a.yaml",
            "- Posez la mer\n- Prenez:\n    - un phare\n    - un dé\n- Attention: ne mélangez pas.\n",
            ["Posez la mer", "Prenez :", "  un phare", "  un dé", "Attention : ne mélangez pas."],
        ),
        (
            "a.csv",
            "Question posée;Réponse officielle\nPeut-on fuir ?;Oui.\n",
            ["question: [Peut-on fuir ?] Oui."],
        ),
        (
            "a.csv",
            "type;texte\nvent;Payez pour\\nle quai.\\n\nmer;Reculez.\n",
            [
                "table: [Tableau]",
                "  header: type | texte",
                "  row: vent | Payez pour le quai.",
                "  row: mer | Reculez.",
            ],
        ),
    ],
)
def test_data_in_homemade_shapes(tree, name, content, expected):
    assert tree(name, content) == expected


def test_an_unquoted_comma_stays_in_its_text_and_is_reported(reading):
    result = reading("a.csv", "nom,effet\nVigie,Regardez, puis piochez.\nMousse,Ramez.\n")
    assert [block.text for block in result.blocks] == ["Regardez, puis piochez.", "Ramez."]
    assert [finding.line for finding in result.findings] == [2]
