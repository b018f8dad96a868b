import io

import pytest
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from arbitre_ingest.read.pdf import read_pdf
from pdf.sheets import BOLD, SAIL, TRADE, Sheet, texts

STYLE = getSampleStyleSheet()["Normal"]
HEADER = ("Barque", "Prix", "Effet")
ROWS = [
    ("Yole", "3", "Passe sur les bancs de sable sans jamais perdre son filet"),
    ("Grande pirogue à balancier", "12", "Aucun"),
    ("Radeau", "", "Dérive"),
]


def read_table(rows, commands):
    cells = [[Paragraph(f"<b>{cell}</b>", STYLE) for cell in HEADER]]
    cells += [[Paragraph(cell, STYLE) for cell in row] for row in rows]
    table = Table(cells, (90, 40, 130), style=commands, repeatRows=1, spaceBefore=8, spaceAfter=8)
    file = io.BytesIO()
    SimpleDocTemplate(file).build([Paragraph(SAIL, STYLE), table, Paragraph(TRADE, STYLE)])
    return read_pdf(file.getvalue(), "barques.pdf")


@pytest.mark.parametrize("alignment", ["TOP", "MIDDLE", "BOTTOM"])
@pytest.mark.parametrize("grid", [[], [("GRID", (0, 0), (-1, -1), 0.5, "black")]])
def test_cells_are_whole_and_in_their_columns(alignment, grid):
    blocks = read_table(ROWS, [("VALIGN", (0, 0), (-1, -1), alignment), *grid]).blocks
    assert [(block.kind, block.cells or block.text) for block in blocks] == [
        ("paragraph", SAIL),
        ("header", HEADER),
        *(("row", row) for row in ROWS),
        ("paragraph", TRADE),
    ]


def test_a_long_table_has_one_header():
    rows = [(f"Barque {7 * rank}", str(rank % 9), "Aucun") for rank in range(100)]
    assert [block.cells for block in read_table(rows, []).blocks if block.cells] == [HEADER, *rows]


def test_a_table_typed_with_tabs():
    sheet = Sheet()
    lines = [("Yole", "Passe sur les bancs de"), ("", "sable"), ("Radeau", "Dérive"), ("Canot", "Rame")]
    for rank, (name, effect) in enumerate(lines):
        sheet.line(name, 50, 100 + 12 * rank)
        sheet.line(effect, 120, 100 + 12 * rank)
    cells = [block.cells for block in sheet.read().blocks]
    assert cells == [("Yole", "Passe sur les bancs de sable"), ("Radeau", "Dérive"), ("Canot", "Rame")]


def test_stretched_spaces_make_no_cells():
    sheet = Sheet()
    lines = [
        "chaque marin avance sa barque",
        "vers les ports",
        "ou les anses",
        "que lui désigne alors le vent.",
    ]
    for rank, line in enumerate(lines):
        writer = sheet.canvas.beginText(50, 700 - 12 * rank)
        writer.setFont("Times-Roman", 10)
        writer.setWordSpace(12 if rank in (1, 2) else 0)
        writer.textOut(line)
        sheet.canvas.drawText(writer)
    assert texts(sheet.read()) == [" ".join(lines)]


def test_a_glossary_with_airy_rows_and_a_cell_of_two_paragraphs():
    sheet, y = Sheet(), 100
    for term, paragraphs in (("barque", [SAIL]), ("port", [TRADE, SAIL]), ("vent", [SAIL])):
        sheet.line(term, 50, y, BOLD)
        for paragraph in paragraphs:
            y = sheet.text(paragraph, 120, y, 400)
        y += 18
    cells = [block.cells for block in sheet.read().blocks]
    assert cells == [("barque", SAIL), ("port", f"{TRADE} {SAIL}"), ("vent", SAIL)]


def test_header_cells_that_almost_touch_are_parted():
    sheet = Sheet()
    sheet.line("Barque Vitesse", 50, 100, BOLD)
    sheet.line("Prix", 150, 100, BOLD)
    for y, row in ((112, ("Yole", "rapide", "3")), (124, ("Canot", "lente", "1"))):
        for x, cell in zip((50, 86, 150), row, strict=True):
            sheet.line(cell, x, y)
    assert sheet.read().blocks[0].cells == ("Barque", "Vitesse", "Prix")


@pytest.mark.parametrize("gap", [4, 13])
def test_a_header_whose_cells_are_evenly_spaced(gap):
    sheet, lefts = Sheet(), [50]
    y = sheet.text(SAIL, 50, 100, 400) + 10
    header = ("Embarcation", "Chargement", "Effet")
    for cell in header:
        lefts.append(sheet.line(cell, lefts[-1], y, BOLD) + gap)
    rows = [("Yole", "3", "Glisse"), ("Radeau", "12", "Dérive")]
    for rank, row in enumerate(rows, 1):
        for cell, x in zip(row, lefts, strict=False):
            sheet.line(cell, x, y + 16 * rank)
    assert [block.cells for block in sheet.read().blocks[1:]] == [header, *rows]


def test_two_words_justified_in_a_narrow_cell():
    sheet = Sheet()
    for y, name in ((100, "Yole"), (150, "Radeau")):
        sheet.line(name, 50, y)
        edge = sheet.line("Passe sur les bancs de", 120, y)
        sheet.line("sable", 120, y + 12)
        sheet.line("sans", edge - sheet.canvas.stringWidth("sans", "Times-Roman", 10), y + 12)
        sheet.line("dommage.", 120, y + 24)
    assert sheet.read().blocks[0].cells == ("Yole", "Passe sur les bancs de sable sans dommage.")
