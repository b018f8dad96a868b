import json

import pytest

from arbitre_ingest.extract.details import with_qualifiers
from arbitre_kb.cards.fields import joined, members
from arbitre_kb.cards.text import own_text
from arbitre_kb.model import Card

GUILDS = """\
ÉQUIPAGES

MORVAN (N1)
Atout : -
Voile : Foc. Coût : 1 / Coque : Chêne

KERLOC * (N2) – Port : Brest, Vannes
Atout : Rejouez après une tempête.
Voile : Misaine / Coque : Pin

TANGUY (N2) – Port : Lorient
Atout : Piochez deux cartes.
Voile : Hunier / Coque : Orme

* Équipage de pirates
"""


OTHERS = "\n\nJouez la carte Kraken, puis la carte Typhon."


def in_prose(know, text):
    """A text that names too few cards has none, so two more are named."""
    return {name: card for name, card in know(text + OTHERS).cards.items() if name not in OTHERS}


def test_one_or_two_cards_named_in_prose_are_not_trusted(know):
    assert know("Gardez la carte Résumé sous les yeux.").cards == {}
    assert know(OTHERS).cards == {}


def test_repeated_records_need_no_configuration(know):
    cards = know("LES PHARES\n\nOn joue à deux.\n\n" + GUILDS, suffix=".txt").cards
    assert [(card.name, card.type) for card in cards.values()] == [
        (name, "Équipage") for name in ("Morvan", "Kerloc", "Tanguy")
    ]
    assert cards["Morvan"].fields == {"Code": "N1", "Voile": "Foc. Coût : 1", "Coque": "Chêne"}
    assert cards["Kerloc"].fields == {
        "Code": "N2",
        "Note": "Équipage de pirates",
        "Port": "Brest, Vannes",
        "Atout": "Rejouez après une tempête.",
        "Voile": "Misaine",
        "Coque": "Pin",
    }


def test_sections_with_examples_and_notes_are_no_records(know):
    section = "## {}\n\nExemple : on rame.\n\nNote : on peut aussi nager.\n\n"
    assert know("".join(map(section.format, ("Ramer", "Virer", "Mouiller")))).cards == {}


def test_a_heading_whose_first_item_is_its_type(know):
    known = know(
        """\
        ## Cartes

        ### Brume (Fog)

        - **Type** : Météo
        - **Durée** : un tour.

        Personne ne tire.

        ### Calme plat (titre probable)

        - **Type** : non précisé

        ## Table

        | Dé | Carte |
        |--|--|
        | 1 | brume |
        | 2 | Calme plat |

        La carte Météo se joue par calme plat, ou dans la brume.
        """
    )
    fog, calm = known.cards.values()
    assert (fog.name, fog.aliases, fog.type, fog.guessed) == ("Brume", ("Fog",), "Météo", False)
    assert fog.fields == {"Type": "Météo", "Durée": "un tour.", "Dé": "1"}
    assert "Personne ne tire." in fog.text
    assert (calm.name, calm.type, calm.guessed) == ("Calme plat", None, True)
    assert known.mentions == [("brume", "card:brume"), ("Calme plat", "card:calme-plat")]
    assert [(finding.kind, finding.line) for finding in known.findings] == [("guess", 10)]


def test_a_table_of_cards(know):
    [card] = know("| Carte | Type | Coût |\n|--|--|--|\n| Brume | Météo | 2 |").cards.values()
    assert (card.name, card.type, card.fields["Coût"]) == ("Brume", "Météo", "2")


def test_records_keep_their_namesakes_apart(know):
    deck = "nom;type;texte;alias\nBrume;Météo;On ne voit rien.;Fog\nBrume;Sort;On disparaît.;\n"
    known = know("titre;texte\nBut;Gagner.\n", aid=deck, suffix=".csv")
    assert known.cards["Brume"].id == "phares/card:brume-2"
    assert known.mentions == []


def test_a_card_named_in_prose_gathers_its_rules(know):
    cards = in_prose(
        know,
        "Jouez la carte Sirène (Mermaid) de nuit.\n\nLa mer monte.\n\nUn marin sourd ignore Mermaid.\n\n"
        "Piochez une carte Butin, puis lisez la carte Butin.",
    )
    [card] = cards.values()
    assert (card.name, card.aliases) == ("Sirène", ("Mermaid",))
    assert card.text == "Jouez la carte Sirène (Mermaid) de nuit.\nUn marin sourd ignore Mermaid."


def test_a_longer_name_is_another_card(know):
    cards = in_prose(know, "Jouez la carte Sabre.\n\nRangez le Sabre de Bois.\n\nGardez le Sabre.")
    assert cards["Sabre"].text == "Gardez le Sabre.\nJouez la carte Sabre."


def test_a_named_card_has_all_that_stands_under_its_name(know):
    text = "Parez « Vent Debout » en ramant.\n\n- (Pirates) « Vent Debout »\n  - Reculer de 2\n- Passer"
    known = know(text, 'card = [{ name = "Vent Debout" }]')
    [card] = known.cards.values()
    assert card.text == "(Pirates) « Vent Debout »\nReculer de 2\nParez « Vent Debout » en ramant."
    assert known.words(card.rule) == "(Pirates) « Vent Debout »"


@pytest.mark.parametrize("entry", ["### {}\n\n{}\n\n", "- **{}** : {}\n", "{} : {}\n\n"])
def test_cards_listed_under_their_type(know, entry):
    texts = {"Brume (x2)": "Personne ne tire.", "Grand vent": "Avancez de deux.", "Houle": "Perdez un marin."}
    cards = know("## Les cartes Météo\n\n" + "".join(entry.format(*pair) for pair in texts.items())).cards
    assert [(card.name, card.type, card.text, card.fields) for card in cards.values()] == [
        ("Brume", "Météo", "Personne ne tire.", {"Exemplaires": "2"}),
        ("Grand vent", "Météo", "Avancez de deux.", {}),
        ("Houle", "Météo", "Perdez un marin.", {}),
    ]


@pytest.mark.parametrize(
    ("heading", "labels"),
    [
        ("Cartes Météo", ("Nom", "Coût", "Couleur")),
        ("Cartes Météo", ("Jouer une brume", "Perte", "Échange")),
        ("Cartes en main", ("Matin", "Midi", "Soir")),
        ("Cartes et tuiles", ("Rouge", "Vert", "Bleu")),
    ],
)
def test_a_section_that_explains_cards_lists_none(know, heading, labels):
    assert (
        know(f"## {heading}\n\n" + "".join(f"- {label} : voyez la boîte.\n" for label in labels)).cards == {}
    )


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("La carte Vent de sable aveugle.", ["Vent de sable"]),
        ("La carte Roi des Mers gagne.", ["Roi des Mers"]),
        ("Jouez la carte Sirène de nuit, puis rangez Sirène.", ["Sirène"]),
        ("Sortez la carte Sirène de la boîte.", ["Sirène"]),
        ("Retournez la carte Butin du dessus.", []),
        ("## Maudite\n\nUne carte « Maudite » ne se défausse pas.", []),
    ],
)
def test_the_name_of_a_card_in_prose(know, text, names):
    assert list(in_prose(know, text)) == names


def test_subheadings_that_group_cards_are_no_cards(know):
    def listed(*labels):
        groups = zip(("Vents", "Marées", "Glaces"), labels, strict=True)
        text = "".join(f"### {title}\n\n{a} : ramez.\n\n{b} : virez.\n\n" for title, (a, b) in groups)
        return list(know(f"## Cartes Météo\n\n{text}").cards)

    assert listed(("Bise", "Mistral"), ("Flot", "Jusant"), ("Givre", "Gel"))[:3] == [
        "Bise",
        "Mistral",
        "Flot",
    ]
    assert set(listed(*[("Jour", "Nuit")] * 3)) == {"Vents", "Marées", "Glaces"}


def deck(know, *cards, toml=None):
    return know(json.dumps({"cartes": cards}), toml, suffix=".json").cards.values()


@pytest.mark.parametrize(
    ("first", "second", "qualifiers"),
    [
        (
            {"code": "01", "subname": "Le Vieux"},
            {"code": "02", "subname": "Le Jeune"},
            ["Le Vieux", "Le Jeune"],
        ),
        ({"code": "01", "subname": "Le Vieux"}, {"code": "02"}, ["01", "02"]),
        ({"set": "Base"}, {"set": "Tempête"}, ["Base", "Tempête"]),
        ({"set": "1", "level": "0"}, {"set": "1", "level": "2"}, ["Niveau 0", "Niveau 2"]),
        ({"flavor": "Ramez."}, {"flavor": "Virez."}, ["1/2", "2/2"]),
    ],
)
def test_namesakes_are_told_apart(first, second, qualifiers):
    listed = [("Pilote", first), ("Pilote", second), ("Mousse", {"code": "03"})]
    cards = [Card(str(n), "g", name, (), None, fields, "", None) for n, (name, fields) in enumerate(listed)]
    assert [card.qualifier for card in with_qualifiers(cards)] == [*qualifiers, None]


def test_a_card_makers_tags_are_lines_and_tokens(know):
    [card] = deck(know, {"nom": "Cale", "texte": "+1 Dé<n><left>+2 <*ECU*></left><line>Vaut 1 <PV>.<BR>Fin."})
    assert card.text == "+1 Dé\n+2 [ECU]\nVaut 1 [PV].\nFin."


def test_a_web_address_stays_a_link_and_nothing_else_does(know):
    fields = {"imageUrl": "https://cartes.example/a b.gif", "url": "javascript:alert(1)", "image": "cale.png"}
    [card] = deck(know, {"nom": "Cale", "texte": "Ramez.", **fields})
    assert (card.links, card.text) == ({"imageUrl": "https://cartes.example/a b.gif"}, "Ramez.")


def test_a_cards_own_text_has_none_of_its_fields(know):
    story = "Il pleuvait sur le port depuis des jours. " * 40
    toml = 'fields = { flavor = "Récit" }'
    [card] = deck(know, {"nom": "Cale", "texte": "Action : ramez.", "flavor": story, "coût": "2"}, toml=toml)
    assert list(card.fields) == ["Récit", "coût"]
    assert own_text(card.text, card.fields) == "Action : ramez."


@pytest.mark.parametrize(
    "names", [["Pilote"], ["Pilote", "Mousse"], ["Pilote, le Vieux", "Mousse"], ["Pilote", "Mousse (V)"]]
)
def test_a_list_can_be_taken_apart_again(names):
    assert members(joined(names)) == names
