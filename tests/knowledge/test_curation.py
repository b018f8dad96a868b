import pytest

DECK = """\
Chacun pioche une carte. Le vent tombe aussitôt.

Plus personne ne rame.

Chacun pioche une carte. La mer se lève. Ensuite, on compte les points.
"""
CARDS = """\
card = [
  { name = "Calme", type = "Météo", at = "Chacun pioche … vent tombe", aliases = ["Calm"] },
  { name = "Houle", guessed = true, at = "chacun PIOCHE ... mer se leve", until = "Ensuite, on compte" },
]
"""


@pytest.mark.parametrize("text", [DECK, DECK.replace("\n\n", " ")], ids=["as it was", "extracted again"])
def test_cards_start_where_their_words_are(know, text):
    known = know(text, CARDS)
    calm, swell = known.cards.values()
    assert (calm.name, calm.type, calm.aliases, calm.guessed) == ("Calme", "Météo", ("Calm",), False)
    assert "ne rame" in calm.text and "mer" not in calm.text
    assert (swell.name, swell.guessed, swell.text) == (
        "Houle",
        True,
        "Chacun pioche une carte. La mer se lève.",
    )
    assert known.words(swell.rule) == "Houle (titre probable)"
    assert list(known.rules.values())[-1].text == "Ensuite, on compte les points."
    assert [finding.kind for finding in known.findings] == ["guess"]


@pytest.mark.parametrize(
    "entry", ['at = "Materie1", title = "Matériel"', 'at = "Materie1 du jeu", title = "Matériel du jeu"']
)
def test_a_misread_heading_is_respelt_and_keeps_its_number(know, entry):
    known = know("## 1. Le port\n\nOn dort.\n\n## 2. Materie1 du jeu\n\nUn dé.", f"heading = [{{ {entry} }}]")
    sections = [(rule.number, rule.title) for rule in known.rules.values() if rule.title]
    assert sections == [("1.", "Le port"), ("2.", "Matériel du jeu")]


def test_a_title_that_only_restores_accents_adds_no_second_heading(know):
    entry = 'heading = [{ at = "Materiel", level = 2, title = "Matériel" }]'
    known = know("## Le port\n\nOn dort.\n\n### Materiel\n\nLe matériel tient en un dé.", entry)
    sections = [(rule.title, rule.parent) for rule in known.rules.values() if rule.title]
    assert sections == [("Le port", None), ("Matériel", None)]


def test_headings(know):
    known = know(
        "## Le port\n\nLa nuit On dort à quai.\n\n## Pas un titre\n\n## Le large\n\nOn rame.\n\nOn pêche.",
        """\
        heading = [
          { at = "La nuit", level = 3 },
          { at = "Pas un titre", level = 0 },
          { at = "Le large", level = 3 },
          { at = "On pêche", level = 2, title = "La pêche" },
        ]
        """,
    )
    sections = [
        (rule.title, rule.parent and known.words(rule.parent)) for rule in known.rules.values() if rule.title
    ]
    assert sections == [
        ("Le port", None),
        ("La nuit", "Le port"),
        ("Le large", "Le port"),
        ("La pêche", None),
    ]


TABLE = "Lancez le dé.\n\nDé Vent 1 Grand\n\nfrais 2 Calme plat\n\nPuis ramez."


def test_a_table(know):
    known = know(
        TABLE, 'table = [{ at = "Dé Vent", columns = [["Dé", 1, 2], ["Vent", "Grand frais", "Calme plat"]] }]'
    )
    rules = list(known.rules.values())
    assert [rule.cells for rule in rules if rule.cells] == [
        ("Dé", "Vent"),
        ("1", "Grand frais"),
        ("2", "Calme plat"),
    ]
    assert rules[-1].text == "Puis ramez."


def test_terms(know):
    known = know(
        "Il pleut. Sous trois marins, on dérive. Tant pis.\n\n"
        "La dérive coûte un Doubloon (Écu).\n\nVoici la vigie.",
        """\
        term = [
          { name = "Dérive", at = "trois marins", aliases = ["Drift"] },
          { name = "Vigie" },
          { name = "Doubloon", drop = true },
        ]
        """,
    )
    assert {name: term.definition for name, term in known.terms.items()} == {
        "Dérive": "Sous trois marins, on dérive. Tant pis.",
        "Vigie": None,
    }
    assert (known.aliases, known.findings) == ({"Dérive": ["Drift"]}, [])


def test_named_cards_and_field_names(know):
    known = know(
        "| Carte | PV |\n|--|--|\n| Brume | 2 |\n\nJouez la carte Nord.\n\nCraignez le Kraken.",
        'fields = { pv = "Points" }\n'
        'card = [{ name = "Nord", drop = true }, { name = "Kraken", type = "Monstre" }]',
    )
    assert [(card.name, card.type, card.fields) for card in known.cards.values()] == [
        ("Brume", None, {"Points": "2"}),
        ("Kraken", "Monstre", {}),
    ]


def test_links(know):
    known = know(
        "## Le port\n\nOn dort.\n\n## Le large\n\nRentrez (étape Z).\n\n"
        "Sortez (étape Z).\n\nOu la règle 7. Lisez le journal.",
        """\
        link = [
          { at = "Rentrez ([étape Z]", to = "Le port" },
          { at = "règle 7", drop = true },
          { at = "le journal", external = true },
        ]
        """,
    )
    assert known.links == [("étape Z", "Le port"), ("étape Z", "unresolved"), ("le journal", "external")]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('card = [{ name = "X", at = "le soleil" }]', "« le soleil » is not in the document"),
        ('card = [{ name = "X", at = "Chacun pioche" }]', "stands 2 times"),
        ('card = [{ name = "Kraken" }]', "« Kraken » is not in the document"),
        ('card = [{ name = "Kraken", drop = true }]', "no card « Kraken » to drop"),
        ('heading = [{ at = "le soleil", level = 1 }]', "is not in the document"),
        ('table = [{ at = "Plus personne", columns = [["Plus", "personne", "ne", "nage"]] }]', "nage, "),
        ('term = [{ name = "Vent", at = "le soleil" }]', "is not in the document"),
        ('term = [{ name = "Vent", drop = true }]', "no term « Vent » to drop"),
        ('link = [{ at = "le vent", to = "le soleil" }]', "is in no document"),
        ('link = [{ at = "le soleil", to = "le vent" }]', "is not in the document"),
    ],
)
def test_an_entry_that_no_longer_matches_is_reported_and_loses_nothing(know, entry, message):
    known = know(DECK, entry)
    [finding] = known.findings
    assert (finding.kind, finding.line) == ("profile", 3)
    assert finding.path.endswith("/game.toml") and message in finding.message
    assert known.rules == know(DECK).rules


def test_an_alias_that_differs_by_a_colon_is_kept(know):
    toml = 'card = [{ name = "Port Nord", aliases = ["Port : Nord"] }]'
    card = know("Quittez Port Nord.\n\nNul ne tire à Port : Nord.", toml).cards["Port Nord"]
    assert card.text == "Quittez Port Nord.\nNul ne tire à Port : Nord."


def test_a_definition_stops_with_the_line_that_ends_on_its_name(know):
    known = know("Yole et canot : Chaloupe  \nBrick : Voilier", 'term = [{ name = "Chaloupe", at = "Yole" }]')
    assert known.terms["Chaloupe"].definition == "Yole et canot : Chaloupe"


def test_a_type_that_was_found_can_be_corrected(know):
    text = "## Cartes spéciales\n\n- Brume : nul ne tire.\n- Houle : reculez.\n- Grain : passez."
    cards = know(text, 'card = [{ name = "Brume", type = "Météo" }]').cards
    assert [card.type for card in cards.values()] == ["Météo", "Spéciale", "Spéciale"]
