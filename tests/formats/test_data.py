from pathlib import Path

import pytest

from arbitre_ingest.markup import Link
from formats.samples import sketch

EFFECT = "Regardez la première carte de la pioche."
VIGIE = f"record <Vigie> {EFFECT}"


@pytest.mark.parametrize(
    "data",
    [
        [{"nom": "Vigie", "effet": EFFECT, "coût": 2}],
        {"cards": [{"title": "•Vigie", "gameText": EFFECT, "coût": 2, "imageUrl": "https://example.org/v"}]},
        {"Vigie": {"description": EFFECT, "coût": 2}},
        {"data": {"01": {"name": "Vigie", "text": EFFECT, "stats": {"coût": 2}, "banned": False}}},
        [{"name": "Vigie", "@id": "/c/1", "elements": {"coût": 2, "MAIN_EFFECT": EFFECT}}],
        [
            {
                "name": "Vigie",
                "coût": {"id": "x", "ref": "B", "name": "2"},
                "text": f"<b>{EFFECT}</b>",
                "raw_text": EFFECT,
            }
        ],
        [{"front": {"title": "Vigie", "text": EFFECT}, "coût": 2}],
        [{"Nom du sort": "Vigie", "Texte du sort": EFFECT, "coût": 2}],
        '// export\n[{"nom": "Vigie", "effet": "' + EFFECT + '", "coût": 2,},]',
    ],
)
def test_a_card_is_the_same_in_any_shape(reading, data):
    (card,) = reading("a.json", data).blocks
    assert sketch([card]) == [VIGIE]
    assert card.markup.fields == (("coût", "2"),)


@pytest.mark.parametrize(
    "card",
    [
        {"name": {"en": "Lookout", "fr": "Vigie"}, "text": {"en": "Look.", "de": "Schau.", "fr": EFFECT}},
        {"name": "Vigie", "real_name": "Lookout", "text": EFFECT, "real_text": "Look."},
        {"name_en": "Lookout", "name_fr": "Vigie", "textEn": "Look.", "textFr": EFFECT},
        {"name": "Lookout", "text": "Look.", "translations": {"fr": {"name": "Vigie", "text": EFFECT}}},
        {"name": "Lookout", "translations": [{"language": "French", "name": "Vigie", "text": EFFECT}]},
        {"en": {"name": "Lookout", "text": "Look."}, "fr": {"name": "Vigie", "text": EFFECT}},
    ],
)
def test_french_is_preferred_and_the_english_name_is_an_alias(reading, card):
    (block,) = reading("a.json", [card]).blocks
    assert sketch([block]) == [VIGIE]
    assert block.markup.fields == (("alias", "Lookout"),)


def test_unknown_field_names_are_guessed_and_reported(reading):
    found = reading(
        "a.json", [{"k": f"c_{n}", "x": name, "y": EFFECT} for n, name in enumerate(["Vigie", "Corne"])]
    )
    assert sketch(found.blocks) == [VIGIE, f"record <Corne> {EFFECT}"]
    assert [(finding.kind, "« x »" in finding.message) for finding in found.findings] == [("guess", True)]


def test_a_face_with_its_own_name_is_a_card_and_a_mere_back_is_not(reading):
    cards = [
        {"faces": [{"name": "Jour", "text": "Avancez."}, {"name": "Nuit", "text": "Reculez."}]},
        {"name": "Marée", "front": {"text": "Montez."}, "back": {"text": "Baissez."}},
    ]
    assert sketch(reading("a.json", cards).blocks) == [
        "record <Jour> Avancez.",
        "record <Nuit> Reculez.",
        "record <Marée> Montez.\nBaissez.",
    ]


def test_a_cards_code_is_an_anchor_and_its_type_has_one_name(reading):
    (card,) = reading("a.jsonl", '{"code": "007", "name": "Vigie", "type_code": "allié"}\n').blocks
    assert card.markup.anchors == ("007",)
    assert dict(card.markup.fields)["type"] == "allié"


def test_the_files_name_settles_whether_names_and_texts_are_cards(reading):
    data = [{"nom": "Vigie", "texte": EFFECT}]
    assert sketch(reading("base.json", data).blocks) == [VIGIE]
    assert sketch(reading("règles.json", data).blocks) == ["heading1 Vigie", f"paragraph {EFFECT}"]


def test_a_tree_of_rules(reading):
    text = "Payez [huile](2) à <joueur> ou\n« passez ».\n- <b>Sauf</b> un [[Allié]].\n-- Voir [Quais](#q)."
    rules = [
        {
            "id": "p",
            "title": "Port",
            "rules": [{"id": "q", "title": "Quais", "tags": ["v2"], "text": "Oui."}],
            "text": text,
        }
    ]
    blocks = reading("a.json", rules).blocks
    assert sketch(blocks) == [
        "heading1 Port",
        "paragraph Payez [huile](2) à <joueur> ou « passez ».",
        "item1 Sauf un Allié.",
        "item2 Voir Quais.",
        "heading2 Quais",
        "paragraph Oui.",
    ]
    assert blocks[3].markup.links == (Link("Quais", "#q"),)
    assert blocks[4].markup.anchors == ("q",)


def test_a_table_in_a_string_leaves_the_lines_around_it_apart(reading):
    text = "Lancez.\nLisez.\n| Dé | Vent |\n| --- | --- |\n| 1 | Nord |\nFilez."
    assert sketch(reading("a.json", [{"title": "Vent", "text": text}]).blocks)[1:] == [
        "paragraph Lancez.",
        "paragraph Lisez.",
        "header Dé | Vent",
        "row 1 | Nord",
        "paragraph Filez.",
    ]


def test_yaml_keys_are_titles_and_scalars_stay_as_typed(reading):
    found = reading(
        "a.yaml",
        "titre: Les Phares\nversion: 1.10\nkind: errata\ndate: 2024-03-01\nlangue: fr\n"
        "tour_de_jeu:\n  4.10: Virez.\n  4.11: {texte: Filez.}\n  Limite: no\nEt la nuit ?: Non.\n",
    )
    assert found.metadata == {
        "title": "Les Phares",
        "edition": "1.10",
        "kind": "errata",
        "date": "2024-03-01",
        "language": "fr",
    }
    assert sketch(found.blocks) == [
        "heading1 Tour de jeu",
        "item1 4.10 Virez.",
        "item1 4.11 Filez.",
        "item1 Limite : no",
        "question Et la nuit ?",
        "paragraph Non.",
    ]


def test_yaml_merges_and_keeps_lines(reading):
    blocks = reading("a.yml", "- &base {nom: Vigie, coût: 2}\n- <<: *base\n  nom: Corne\n").blocks
    assert [(b.title, b.line, b.markup.fields) for b in blocks] == [
        ("Vigie", 1, (("coût", "2"),)),
        ("Corne", 2, (("coût", "2"),)),
    ]


@pytest.mark.parametrize(
    "entry",
    [
        {"question": "Et la nuit ?", "réponse": "Non."},
        {"a": "Non.", "q": "Et la nuit ?"},
        {"@type": "Question", "name": "Et la nuit ?", "acceptedAnswer": {"@type": "Answer", "text": "Non."}},
    ],
)
def test_a_question_stays_with_its_answer(reading, entry):
    assert sketch(reading("a.json", [entry]).blocks) == ["question Et la nuit ?", "paragraph Non."]


def test_a_repeated_key_loses_nothing(reading):
    found = reading("a.json", '{"Port": "Entrez.", "Port": "Payez."}')
    assert sketch(found.blocks) == ["heading1 Port", "paragraph Entrez.", "paragraph Payez."]


def test_yaml_may_be_indented_with_tabs(reading):
    assert sketch(reading("a.yaml", f"Vigie:\n\tcoût: 2\n\teffet: {EFFECT}").blocks) == [VIGIE]


def test_a_top_level_value_that_is_no_property_stays_text(reading):
    found = reading("a.json", {"date": "au printemps", "règles": ["Virez."]})
    assert (found.metadata, sketch(found.blocks)) == ({}, ["item1 Date : au printemps", "paragraph Virez."])


def test_the_manuals_example(reading):
    manual = (Path(__file__).parents[2] / "docs" / "formats.md").read_text()
    found = reading("a.yaml", manual.partition("```yaml\n")[2].partition("```")[0])
    assert sketch(found.blocks) == [
        "heading1 Tour de jeu",
        "item1 2.1 Payez 1 [huile] pour allumer votre phare.",
        "heading1 Cartes",
        VIGIE,
        "heading1 FAQ",
        "question Peut-on passer ?",
        "paragraph Non.",
    ]
