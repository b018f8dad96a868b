import csv
import datetime
import io

import pytest

from formats.samples import open_document, sketch, workbook

ROWS = [
    ["Nom", "Type", "Coût", "Effet"],
    ["Vigie", "Allié", "1,5", "Regardez, triez, puis reposez ; piochez."],
    ["Corne", "Objet", "2", 'Criez "terre".'],
]
CARDS = [
    ("Vigie", "Regardez, triez, puis reposez ; piochez.", (("Type", "Allié"), ("Coût", "1,5"))),
    ("Corne", 'Criez "terre".', (("Type", "Objet"), ("Coût", "2"))),
]


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def as_ods(rows):
    cells = (
        "".join(f"<table:table-cell><text:p>{c}</text:p></table:table-cell>" for c in row) for row in rows
    )
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    table += '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    return open_document(f"<table:table>{table}</table:table>", kind="spreadsheet")


def cards(found):
    return [(b.title, b.text, b.markup.fields) for b in found.blocks if b.kind == "record"]


SAVERS = {
    "a.csv": as_csv,
    "semicolons.csv": lambda rows: as_csv(rows, ";").encode("cp1252"),
    "declared.csv": lambda rows: "sep=;\n" + as_csv(rows, ";"),
    "fenced.csv": lambda rows: f"```csv\n{as_csv(rows)}```\n",
    "a.tsv": lambda rows: as_csv(rows, "\t").encode("utf-16"),
    "a.xlsx": lambda rows: workbook({"Feuil1": rows}),
    "a.ods": as_ods,
}
LAYOUTS = {
    "clean": ROWS,
    "title": [["Les Phares"], ["Mise à jour", "mars"], [], *ROWS],
    "empty rows": [[], ROWS[0], ["", "", "", ""], ROWS[1], [], ROWS[2]],
    "total": [*ROWS, ["Total", "", "3,5", ""]],
    "ruled line": [ROWS[0], ["---", "-", "-", "-"], *ROWS[1:]],
    "margins": [["", *row, ""] for row in ROWS],
    "repeated header": [*ROWS[:2], ROWS[0], ROWS[2]],
    "dividers": [ROWS[0], ["ÉQUIPAGE"], ROWS[1], ["MATÉRIEL"], ROWS[2]],
}


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_card_list_is_the_same_however_it_is_saved(reading, name, layout):
    assert cards(reading(name, SAVERS[name](LAYOUTS[layout]))) == CARDS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Joueurs;Fioles\n2;7\n3;", ["header Joueurs | Fioles", "row 2 | 7", "row 3 | "]),
        ("Terme;Définition\nQuart;Trois tours.", ["header Terme | Définition", "row Quart | Trois tours."]),
        (
            "Thème;Question;Réponse\nPort;Et la nuit ?;Non.",
            ["heading2 Port", "question Et la nuit ?", "paragraph Non."],
        ),
        ("Et la nuit ?;Non.", ["question Et la nuit ?", "paragraph Non."]),
        ("N°;Règle\n1.10;Virez.\n1.11;Filez.", ["item1 1.10 Virez.", "item1 1.11 Filez."]),
        (
            "Carte;Avant;Après\nVigie;Deux.;Une.",
            ["heading2 Vigie", "item1 Avant : Deux.", "item1 Après : Une."],
        ),
    ],
)
def test_rows_that_are_no_cards(reading, text, expected):
    assert sketch(reading("a.csv", text).blocks) == expected


def test_a_title_above_the_header_names_the_document_and_rows_keep_their_lines(reading):
    found = reading("a.csv", 'Les Phares\n\nNom;Effet\nVigie;"Un.\nDeux."\nCorne;Trois.')
    assert found.metadata == {"title": "Les Phares"}
    assert [block.line for block in found.blocks] == [4, 6]


def test_each_sheet_is_a_section_and_a_hidden_one_is_reported(reading):
    sheets = {
        "Alliés": [["Nom", "Effet"], ["Vigie", "Piochez."]],
        "FAQ": [["Question", "Réponse"], ["Et la nuit ?", "Non."]],
        "Calculs": [["x"]],
    }
    found = reading(
        "a.xlsx", workbook(sheets, lambda book: setattr(book["Calculs"], "sheet_state", "hidden"))
    )
    assert sketch(found.blocks) == [
        "heading1 Alliés",
        "record <Vigie> Piochez.",
        "heading1 FAQ",
        "question Et la nuit ?",
        "paragraph Non.",
    ]
    assert found.blocks[1].markup.fields == (("type", "Alliés"),)
    assert "Calculs" in found.findings[0].message


def test_numbers_are_read_as_excel_shows_them(reading):
    def formatted(book):
        for cell, pattern in {"C2": "0%", "D2": "000", "E2": "0.00"}.items():
            book["a"][cell].number_format = pattern

    rows = [["Nom", *"BCDEF"], ["Vigie", 2.0, 0.25, 7, 4.1, datetime.date(2024, 3, 1)]]
    (card,) = reading("a.xlsx", workbook({"a": rows}, formatted)).blocks
    assert [value for _, value in card.markup.fields] == ["2", "25 %", "007", "4.10", "2024-03-01"]


def test_a_remark_above_the_header_is_no_title(reading):
    found = reading("a.csv", as_csv([["Source : le club"], *ROWS]))
    assert (found.metadata, sketch(found.blocks)[0]) == ({}, "item1 Source : le club")
