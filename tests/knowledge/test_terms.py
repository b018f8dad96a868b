import pytest

USES = "\n\n## Jouer\n\nAvancez votre chaloupe vers le quai.\n\nRangez les chaloupes à la fin.\n"


@pytest.mark.parametrize(
    ("text", "definition"),
    [
        ("Chaloupe : petit navire qui porte deux marins.", "petit navire qui porte deux marins."),
        ("Une chaloupe est un petit navire.", "Une chaloupe est un petit navire."),
        ("Ce petit navire est appelé chaloupe.", "Ce petit navire est appelé chaloupe."),
        ("Chaloupe – petit navire qui porte deux marins.", "petit navire qui porte deux marins."),
        *[
            (sentence, sentence)
            for sentence in (
                "On appelle chaloupe un petit navire.",
                "On appelle cela une chaloupe.",
                "Prenez un petit navire, que l'on appellera la chaloupe.",
                "Le terme « chaloupe » désigne tout petit navire.",
                "Par « chaloupe », on entend un petit navire.",
                "Assemblez trois planches pour former la chaloupe.",
                "Un navire peut être petit. Un tel navire est appelé chaloupe.",
            )
        ],
        ("## Les chaloupes\n\nChaque chaloupe porte deux marins.", "Chaque chaloupe porte deux marins."),
        ("## Chaloupe\n\nUn type de navire léger.", "Un type de navire léger."),
        ("## Chaloupes\n\n(4 pions)\n\nUne chaloupe porte deux marins.", "Une chaloupe porte deux marins."),
        ("La chaloupe est le navire qui ferme la marche.", "La chaloupe est le navire qui ferme la marche."),
        ("**Chaloupe.** Petit navire qui porte deux marins.", "Petit navire qui porte deux marins."),
        ("## Glossaire\n\n- **Chaloupe** : petit navire.", "petit navire."),
        ("## Lexique\n\n- Chaloupe – petit navire.", "petit navire."),
        ("## Définitions\n\n### Chaloupe\n\nPetit navire.", "Petit navire."),
        ("| Terme | Définition |\n|--|--|\n| chaloupe | Petit navire. |", "Petit navire."),
    ],
)
def test_definitions_as_rules_write_them(know, text, definition):
    [term] = know(f"## Le port\n\nOn y dort.\n\n{text}{USES}").terms.values()
    assert (term.name.removesuffix("s"), term.definition) == ("Chaloupe", definition)


@pytest.mark.parametrize(
    "text",
    [
        "Exemple : la chaloupe de Léa avance de deux cases.",
        "En Solo : la chaloupe avance de deux cases.",
        "Le but du jeu est un secret bien gardé.",
        "## Mise en place\n\nLa mise en place prend une minute.",
        "## Conditions de victoire\n\n- Chaloupe : atteindre le quai avant la nuit.",
        "Le joueur nommé perd un point.",
        "Le marin qui a appelé la chaloupe, recule.",
        "Les chaloupes sont la propriété du capitaine.",
        "Choix 1 : avancez de deux cases.\n\nChoix 2 : prenez un dé bleu.\n\nChoix 3 : on y dort bien.",
        "Graphisme : Atelier du Grand Quai\n\nRelecture : Studio du Cap Nord\n\nTests : Le Club des Mâts",
        "## Variantes\n\nChaloupe : jouez avec un seul navire chacun.",
        "Chaloupe : voir aussi la figure 5.",
        "## Chaloupe\n\nAvant de jouer, pensez à ranger la chaloupe.",
        "## Chaloupe\n\n[Chaloupe vue de la berge]",
        "Lisez « Vents et Marées ».\n\nRelisez « Vents et Marées ».",
        "- Quai : gagnez un point de plus.\n- Quai : perdez un marin.\n- Chaloupe : piochez une autre carte.",
        "Chaloupe : gagnez un point de plus.\n\nChaloupe : perdez un marin au hasard.",
    ],
)
def test_what_defines_nothing(know, text):
    assert know(text + USES).terms == {}


def test_a_glossary_gives_aliases_and_is_the_whole_list(know):
    entries = "".join(f"- **{name}** : un objet du jeu.\n" for name in ("Ancre", "Bouée", "Cale", "Digue"))
    known = know(
        f"Une chaloupe est un navire.{USES}\n## Glossaire\n\n{entries}- **Phare** (*Lighthouse*) : une tour."
    )
    assert list(known.terms) == ["Ancre", "Bouée", "Cale", "Digue", "Phare"]
    assert known.aliases == {"Phare": ["Lighthouse"]}


def test_headings_in_alphabetical_order_are_a_glossary(know):
    names = [
        "Abordage",
        "Ancre",
        "Bouée",
        "Cale",
        "Digue",
        "Écueil",
        "Filet",
        "Gréement",
        "Hune",
        "Îlot",
        "Jetée",
        "Lest",
        "Marée",
    ]
    known = know("".join(f"## {name}\n\nCela sert en mer.\n\n" for name in ["Sur ce livret", *names]))
    assert list(known.terms) == names


def test_a_term_that_is_only_quoted_gets_its_uses_and_no_definition(know):
    known = know("Posez un « Fanal Rouge ».\n\nRetirez deux « Fanals Rouges ».\n\nGardez le « Fanal Rougé ».")
    [term] = known.terms.values()
    assert (term.name, term.definition, term.rule, term.aliases) == ("Fanal Rouge", None, None, ())
    assert [label for label, _ in known.mentions] == ["Fanal Rouge", "Fanals Rouges", "Fanal Rougé"]


def test_a_misprint_joins_its_term_and_is_reported(know):
    known = know("Posez la tuile Dark Tower (Tour Sombre).\n\nQuittez la Dark Towver.")
    assert known.aliases == {"Dark Tower": ["Tour Sombre", "Dark Towver"]}
    assert [(finding.kind, finding.line) for finding in known.findings] == [("ocr", 3)]


@pytest.mark.parametrize(
    ("text", "aliases"),
    [
        ("Posez un jeton Lighthouse (Phare) sur l'île.", {"Lighthouse": ["Phare"]}),
        ("Lisez la table des marées (Tide Chart) avant de jouer.", {"Table des marées": ["Tide Chart"]}),
        ("Prenez un cube Wood SHIPWRECK (Épave).", {"Shipwreck": ["Épave"]}),
        ("Comptez vos points de gloire (PG).", {"Points de gloire": ["PG"]}),
        ("Perdez 2 PM (points de mouvement).", {"Points de mouvement": ["PM"]}),
        ("Comptez vos points de gloire (ou PG).", {"Points de gloire": ["PG"]}),
        ("Vos points de gloire, ou PG, sont secrets.", {"Points de gloire": ["PG"]}),
        ("Tracez la ligne de tir (LdT).", {"Ligne de tir": ["LdT"]}),
        ("Videz la cale (hold en anglais).", {"Cale": ["hold"]}),
        ("Videz la cale (en anglais : hold).", {"Cale": ["hold"]}),
        ("Prenez un marin ou PG.", {}),
        ("Hache lourde (Dark Knights uniquement).", {}),
        ("Dark Knight (Coût : 30 écus).", {}),
        ("Move the Fou (French for bishop).", {}),
        ("Prenez les tuiles Shipwreck (bleues).", {}),
        ("Lisez ceci.\n\n## High Tide : marée haute\n\nL'eau monte.", {"High Tide": ["marée haute"]}),
        ("Sur un naufrage (wreck), perdez.\n\nAprès le naufrage (wreck), nagez.", {"Naufrage": ["wreck"]}),
        ("Le navire quitte le port (wreck).", {}),
        ("Prenez les Sailors (Food).", {}),
        ("Prenez la pile Shipwreck (Solo).", {}),
        ("Prenez la pile Shipwreck (étape B).", {}),
        ("Prenez le jeton Shipwreck (face cachée).", {}),
        ("Prenez les Navires (Corsaires).", {}),
        ("Métiers : Sailors (Food), Cooks (Bread), Hunters (Viande).", {}),
    ],
)
def test_aliases(know, text, aliases):
    assert know(text).aliases == aliases


def test_everyday_uses_of_a_word_are_no_mentions(know):
    known = know(
        "## Glossaire\n\n- **Lieu** : une case.\n- **Marché** : un port.\n- **Dé** : un cube.\n\n## Jouer\n\n"
        "Au lieu de cela, il marche et le duel a lieu.\n\nLancez 2 dés dans ce lieu, ou dans un autre lieu."
    )
    assert known.mentions == [("dés", "term:de"), ("lieu", "term:lieu")]


def test_a_term_that_the_game_capitalises_needs_its_capital(know):
    known = know(
        "## Glossaire\n\n- **Voile** : une carte.\n\n## Jouer\n\n"
        "Piochez une Voile.\n\nJouez vos Voiles.\n\nUn voile de brume tombe."
    )
    assert known.mentions == [("Voile", "term:voile"), ("Voiles", "term:voile")]


def test_each_state_of_a_paragraph_has_its_own_sentence(know):
    sentences = {
        "Marin épuisé": "Un marin est dit épuisé lorsqu'il a ramé deux fois.",
        "Îles voisines": "Deux îles sont voisines si un pont les relie.",
    }
    assert {name: t.definition for name, t in know(" ".join(sentences.values())).terms.items()} == sentences


def test_a_translated_name_is_defined_by_what_it_opens(know):
    entries = "".join(f"- **{name}** : un objet.\n" for name in ("Ancre", "Bouée", "Cale", "Digue", "Filet"))
    terms = know(
        "## Manœuvre de Boarding (abordage)\n\nUn abordage oppose deux navires qui se touchent.\n\n"
        "## Manœuvre de Mooring (amarrage)\n\nLe vent tourne à la fin de chaque tour.\n\n"
        f"## Avaries\n\n1. Shipwreck (naufrage) – le navire quitte la partie.\n\n## Glossaire\n\n{entries}"
    ).terms
    assert [terms[name].definition for name in ("Boarding", "Mooring", "Shipwreck")] == [
        "Un abordage oppose deux navires qui se touchent.",
        None,
        "le navire quitte la partie.",
    ]


def test_a_member_of_a_list_is_defined_by_its_own_parenthesis(know):
    toml = 'term = [{ name = "Canot", at = "Canot (3" }]'
    terms = know("Chaloupes : Yole (2 marins), Canot (3 marins), Barge (5 marins).", toml).terms
    assert terms["Canot"].definition == "Canot (3 marins)"
