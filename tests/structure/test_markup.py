import pytest

from arbitre_ingest.markup import Link
from arbitre_ingest.read.markdown import read_markdown
from arbitre_ingest.read.text import read_text
from arbitre_ingest.recognise import recognise
from arbitre_kb.errors import ArbitreError
from structure.trees import from_markdown, from_text, printed, texts


def test_links_bold_runs_and_anchors_are_kept():
    blocks = read_markdown(
        "## L'*été* venu !\n\nVoir **la [marée](#marée)** et [le site][s][^1].\n\n"
        '<a id="cale"></a>\n\n## Cale {#soute}\n\n## Cale\n\n[s]: https://example.org/\n[^1]: Note.'
    ).blocks
    assert [block.markup.anchors for block in blocks] == [
        ("lété-venu-",),
        (),
        ("cale", "soute", "cale"),
        ("cale-1",),
        ("^1",),
    ]
    assert blocks[1].markup.strong == ("la marée",)
    assert blocks[1].markup.links == (
        Link("marée", "#marée"),
        Link("le site", "https://example.org/"),
        Link("[1]", "#^1"),
    )


def test_front_matter_and_comments_leave_line_numbers_true():
    reading = read_markdown(
        '---\ntitre: Port : le jeu\ndate: 2025-03-14\nnotice: "Non officiel : \\"essai\\""\ntags: [a]\n---\n'
        "<!-- un\ndeux -->\nTexte."
    )
    assert reading.metadata == {
        "title": "Port : le jeu",
        "date": "2025-03-14",
        "notice": 'Non officiel : "essai"',
    }
    assert [(block.text, block.line) for block in reading.blocks] == [("Texte.", 9)]


def test_text_between_two_rules_is_not_front_matter():
    assert "Le vent tourne." in printed(from_markdown("---\nLe vent tourne.\n\n---\nFin."))


def test_a_comment_that_never_ends_hides_nothing():
    assert "Le vent tourne." in printed(from_markdown("<!-- oubli\n\nLe vent tourne."))


@pytest.mark.parametrize(
    ("source", "title", "headings"),
    [
        ("# Port\n## Mer\nUn.", "Port", ["Mer"]),
        ("---\ntitle: Jeu\n---\n# Port\n## Mer\nUn.", "Jeu", ["Port", "Mer"]),
        ("# Port\nUn.\n# Mer\nDeux.", None, ["Port", "Mer"]),
    ],
)
def test_a_lone_top_heading_is_the_title(source, title, headings):
    reading = recognise(read_markdown(source))
    assert reading.metadata.get("title") == title
    assert [block.title for block in reading.blocks if block.kind == "heading"] == headings


def nested(depth, indent="  "):
    return "".join(f"{indent * level}- niveau {level}\n" for level in range(depth))


def test_sixty_four_levels_are_read():
    assert texts(from_markdown(nested(64)))[-1] == "niveau 63"


@pytest.mark.parametrize(
    "source", [nested(65), ">" * 5000 + " fond", "- " * 5000 + "fond", "[^a]: " * 500 + "fond"]
)
def test_deeper_markdown_is_refused(source):
    with pytest.raises(ArbitreError, match="64"):
        from_markdown(source)


def test_deeper_text_is_refused():
    with pytest.raises(ArbitreError, match="64"):
        from_text(nested(65))


def test_a_very_long_paragraph_is_read_whole():
    (block,) = read_markdown("Le **vent** tourne : *vite*. " * 1000).blocks
    assert block.text == ("Le vent tourne : vite. " * 1000).strip()
    assert len(block.markup.strong) == 1000


def test_brackets_nested_past_the_parser_lose_no_text():
    source = "[" * 40 + "vent" + "]" * 40 + " tourne"
    assert read_markdown(source).blocks[0].text == source


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("PORT-BRUME\n\nLA MER\nElle monte.\n\nLE PORT\nIl abrite.", "PORT-BRUME"),
        ("Port-Brume\n\nUn jeu de pêche.\n\nLA MER\nElle monte.", "Port-Brume"),
        ("LA MER\nElle monte.\n\nLE PORT\nIl abrite.", None),
        ("Introduction\nUn jeu de pêche.\n\n1. La mer\nElle monte.", None),
    ],
)
def test_the_title_of_a_plain_text(text, title):
    assert recognise(read_text(text)).metadata.get("title") == title
