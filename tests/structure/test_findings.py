import pytest

from arbitre_ingest.blocks import Block, Reading
from arbitre_ingest.markup import Inline, Markup
from arbitre_ingest.provenance import Source
from arbitre_ingest.recognise import recognise
from structure.trees import from_blocks, from_markdown, from_text, printed

RULES = "\n\nLA MER\nLe vent pousse chaque barque d'une case.\n"
PRIVATE = ("Prénom", "NOMFICTIF", "Nomfictif", "Lilas", "99000", "Nulle", "36", "@")


@pytest.mark.parametrize("read", [from_text, from_markdown])
@pytest.mark.parametrize(
    "header",
    [
        "CLUB DES MARINS\nPrénom NOMFICTIF\n12 rue des Lilas\n99000 Nulle-Part\nTél. : 06 39 98 36 36",
        "CLUB DES MARINS\n\nPrénom Nomfictif\n\n12, allée des Lilas\n\n99000 Nulle\n\nprenom@example.org",
        "**CLUB DES MARINS\nNOMFICTIF Prénom\n3 bis Place des Lilas 99000 NULLE\n06.39.98.36.36**",
        "CLUB DES MARINS\n\nTraduit par Prénom Nomfictif (prenom@example.org)",
        "CLUB DES MARINS\n\n+33 6 39 98 36 36 - Mme Nomfictif",
    ],
)
def test_contact_details_and_the_name_beside_them_are_withheld(read, header):
    result = read(header + RULES)
    assert [word for word in PRIVATE if word in repr(result)] == []
    assert "CLUB DES MARINS" in printed(result)
    assert "Le vent pousse" in printed(result)
    assert [finding.kind for finding in result.findings] == ["withheld"]


def test_details_leave_links_cells_and_metadata_too():
    link = Markup.of([Inline("écrire", href="mailto:prenom@example.org")])
    blocks = [
        Block("paragraph", "Pour nous écrire.", markup=link),
        Block("row", cells=("Prénom Nomfictif", "06 39 98 36 36")),
    ]
    reading = recognise(Reading(blocks, {"title": "Port-Brume", "notice": "prenom@example.org"}))
    assert [word for word in PRIVATE if word in repr(reading)] == []
    assert reading.metadata == {"title": "Port-Brume"}


@pytest.mark.parametrize(
    "text",
    [
        "Le joueur place 2 routes et gagne 1500 Crédits.",
        "Au cours de la partie, gagnez 2000 Florins.",
        "Les cartes vont ainsi : 01 02 03 04 05 06 07.",
        "Avancez jusqu'au 12 rue de la Paix.",
    ],
)
def test_rules_are_not_taken_for_details(text):
    result = from_text(text)
    assert (printed(result), result.findings) == (text, [])


def test_details_in_the_body_are_left_alone():
    assert "06 39 98 36 36" in printed(from_text(RULES * 30 + "\nAppelez le 06 39 98 36 36."))


def messages(result, kind):
    return [(finding.message, finding.line) for finding in result.findings if finding.kind == kind]


def test_numbers_used_twice_or_skipped():
    result = from_text("1. Un.\n2. Deux.\n2. Encore.\n3. Trois.\n5. Cinq.\n6. Six.")
    assert messages(result, "number") == [
        ("number 2. is used twice", 3),
        ("numbering skips from 3. to 5.", 5),
    ]


def test_restarts_and_errata_are_not_reported():
    assert not from_text("1. Un.\n2. Deux.\n\nPuis :\n1. Un.\n2. Deux.").findings
    assert not from_text("4.2 Lisez deux.\n4.7 Lisez sept.\n9.1 Lisez un.").findings


def test_likely_ocr_errors_are_reported_and_left():
    result = from_blocks(
        Block("paragraph", "Le voyage est long. " * 5, source=Source(line=1)),
        Block("paragraph", "Le vovage, dans dans la brume, vous vous perdez.", source=Source(line=2)),
    )
    assert messages(result, "ocr") == [
        ("« vovage » is probably « voyage »", 2),
        ("« dans » is written twice", 2),
    ]
    assert "vovage" in printed(result)
