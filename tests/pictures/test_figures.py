"""Which parts of a PDF's page are figures, and which rule each stands at."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from arbitre_ingest.read.pdf import read_pdf
from arbitre_ingest.read.pdf.figures.mask import blobs
from club import rows, run
from pdf.sheets import BOLD, HEIGHT, ITALIC, SAIL, STORM, TRADE, WIDTH, Sheet
from pictures.books import BLUE, chequered, draw, lagoon, put, shown


def read(sheet):
    reading = read_pdf(sheet.data(), "lagune.pdf")
    figures = [figure for page in reading.sheets for figure in page.figures]
    return [block.text for block in reading.blocks], figures


def points(figure):
    _, x0, y0, x1, y1 = figure.area
    return pytest.approx((x0 * WIDTH, y0 * HEIGHT, x1 * WIDTH, y1 * HEIGHT), abs=9)


def between_two_rules():
    """With room from 140 to 330."""
    sheet = Sheet()
    sheet.text(SAIL, 50, 100, 400)
    sheet.text(TRADE, 50, 350, 400)
    return sheet


def test_a_row_of_pictures_is_one_figure_and_its_labels_leave_the_text():
    sheet = between_two_rules()
    for x, label in ((120, "Récif"), (220, "Port"), (320, "Phare")):
        draw(sheet, chequered(size=(60, 60)), x, 150, 60, 60)
        sheet.line(label, x + 15, 222, BOLD)
    texts, [figure] = read(sheet)
    assert texts == [SAIL, TRADE]
    assert figure.words == "Récif · Port · Phare" and points(figure) == (120, 150, 380, 224)


def test_a_lone_text_under_a_picture_is_its_caption_and_is_not_cropped():
    sheet = between_two_rules()
    draw(sheet, chequered(), 150, 150, 160, 120)
    sheet.line("La lagune au départ", 190, 284, ITALIC)
    texts, [figure] = read(sheet)
    assert texts == [SAIL, TRADE]
    assert figure.name == "La lagune au départ" and points(figure) == (150, 150, 310, 270)


@pytest.mark.parametrize("text", ["3.7", "Exemple :", "Le vent tombe."])
def test_a_number_or_a_short_rule_beside_a_figure_stays_in_the_text(text):
    sheet = between_two_rules()
    draw(sheet, chequered(), 50, 200, 160, 120)
    sheet.line(text, 50, 332)
    texts, [figure] = read(sheet)
    assert text in " ".join(texts) and not figure.words + figure.name


def test_a_diagram_of_lines_is_found_on_a_panel_on_a_background():
    sheet = Sheet()
    draw(sheet, Image.linear_gradient("L").point(lambda value: 200 + value // 6), 0, 0, WIDTH, HEIGHT)
    sheet.canvas.roundRect(40, HEIGHT - 400, 430, 320, 8)
    sheet.text(SAIL, 50, 100, 400)
    sheet.text(TRADE, 50, 350, 400)
    sheet.canvas.grid(range(150, 301, 30), range(HEIGHT - 290, HEIGHT - 169, 30))
    _, [figure] = read(sheet)
    assert points(figure) == (150, 170, 300, 290)


@pytest.mark.parametrize("shaded", [False, True])
def test_a_small_ruled_table_stays_text(shaded):
    sheet = between_two_rules()
    sheet.canvas.setFillGray(0.7)
    sheet.picture(*((50, 200, 240, 22) if shaded else (500, 700, 5, 9)))
    sheet.canvas.setFillGray(0)
    sheet.canvas.grid(range(50, 291, 60), (HEIGHT - 200, HEIGHT - 222, HEIGHT - 244))
    for y, cells in ((215, ("Joueurs", "2", "3", "4")), (237, ("Cartes", "7", "6", "5"))):
        for rank, cell in enumerate(cells):
            sheet.line(cell, 58 + 60 * rank, y)
    reading = read_pdf(sheet.data(), "lagune.pdf")
    assert ("Cartes", "7", "6", "5") in [block.cells for block in reading.blocks]
    assert reading.sheets[0].figures == ()


def test_discs_and_an_arrow_are_a_diagram():
    sheet = between_two_rules()
    for x, y in ((70, 240), (250, 200), (250, 260)):
        sheet.canvas.circle(x, HEIGHT - y, 14, fill=1)
    sheet.canvas.line(88, HEIGHT - 237, 232, HEIGHT - 204)
    _, [figure] = read(sheet)
    assert points(figure) == (56, 186, 264, 274)


def test_a_line_of_small_print_parts_two_diagrams():
    sheet = Sheet()
    sheet.text(SAIL, 50, 100, 400)
    for y in (140, 352):
        draw(sheet, chequered(size=(200, 200)), 50, y, 200, 200)
    sheet.line("Une barque chargée avance tout droit, puis elle tourne vers le port.", 50, 348, size=6)
    assert len(read(sheet)[1]) == 2


def test_an_image_of_a_bare_board_is_no_table():
    sheet = between_two_rules()
    board = Image.new("L", (241, 121), 255)
    for line in range(0, 241, 40):
        ImageDraw.Draw(board).line([(line, 0), (line, 120)], 0, 2)
        ImageDraw.Draw(board).line([(0, line), (240, line)], 0, 2)
    draw(sheet, board, 50, 160, 240, 120)
    sheet.canvas.grid((50, 170, 290), (HEIGHT - 280, HEIGHT - 300))
    sheet.line("Côté du levant, à marée", 56, 294)
    sheet.line("Côté du ponant, à marée", 176, 294)
    assert len(read(sheet)[1]) == 1


def star():
    image = Image.new("RGBA", (200, 200))
    spikes = [(100, 0), (115, 85), (200, 100), (115, 115), (100, 200), (85, 115), (0, 100), (85, 85)]
    ImageDraw.Draw(image).polygon(spikes, BLUE)
    return image


ORNAMENTS = {
    "artwork off the edge": lambda sheet: draw(sheet, chequered(), 400, 600, 220, 260),
    "divider": lambda sheet: draw(sheet, chequered(size=(400, 20), square=10), 50, 200, 400, 20),
    "box around a text": lambda sheet: sheet.canvas.rect(44, HEIGHT - 380, 420, 46),
    "box around a word": lambda sheet: (
        sheet.canvas.rect(44, HEIGHT - 230, 120, 50),
        sheet.line("Variante", 70, 208),
    ),
    "cut-out vignette": lambda sheet: draw(sheet, star(), 200, 170, 130, 130),
    "logo in the credits": lambda sheet: (
        draw(sheet, chequered(), 50, 600, 80, 60),
        sheet.line("© 2031 Éditions du Chenal", 150, 630),
    ),
}


@pytest.mark.parametrize("name", ORNAMENTS)
def test_an_ornament_is_no_figure(name):
    sheet = between_two_rules()
    ORNAMENTS[name](sheet)
    assert read(sheet)[1] == []


def test_what_every_page_has_in_its_margin_is_no_figure():
    sheet = Sheet()
    for page in range(5):
        draw(sheet, chequered(size=(60, 60), square=10), 500, 770, 60, 60)
        sheet.text((SAIL, TRADE, STORM)[page % 3], 50, 200 + 20 * page, 400)
        sheet.turn()
    assert read(sheet)[1] == []


def test_the_figures_of_two_columns_stay_apart_each_at_its_own_rule(empty_folder):
    sheet = Sheet()
    for x, text in ((50, SAIL), (300, TRADE)):
        sheet.text(text, x, 100)
        draw(sheet, chequered(), x, 150, 220, 120)
        sheet.text(STORM.replace("Quand", "Si" if x == 50 else "Dès que"), x, 300)
    run("build", put("lagune.pdf", sheet.data()))
    assert [rule for rule, _ in shown("figure")] == [SAIL, TRADE]


def test_a_rule_that_points_to_a_figure_gets_it(empty_folder):
    pointing = (
        "Disposez les bouées autour de la lagune comme indiqué à droite, puis mélangez les cartes du vent."
    )
    sheet = Sheet()
    sheet.text(SAIL, 50, 100)
    sheet.text(pointing, 50, 220)
    sheet.text(TRADE, 330, 100)
    draw(sheet, chequered(), 340, 140, 200, 150)
    run("build", put("lagune.pdf", sheet.data()))
    assert [rule for rule, _ in shown("figure")] == [pointing]


def test_a_figure_alone_on_its_page_follows_the_rule_before(empty_folder):
    sheet = lagoon()
    draw(sheet, chequered(BLUE), 100, 100, 400, 300)
    sheet.turn()
    sheet.text("Le premier marin qui rapporte douze perles au village gagne aussitôt la partie.", 50, 300)
    run("build", put("lagune.pdf", sheet.data()))
    assert [rule for rule, _ in shown("figure")] == [TRADE, STORM]


def test_a_figure_that_opens_a_page_over_a_new_section_belongs_to_the_rule_before(empty_folder):
    sheet = lagoon()
    draw(sheet, chequered(BLUE), 50, 60, 200, 150)
    sheet.section(
        "Victoire", "Le premier marin qui rapporte douze perles au village gagne la partie.", 50, 235, 400
    )
    run("build", put("lagune.pdf", sheet.data()))
    assert [rule for rule, _ in shown("figure")] == [TRADE, STORM]


@pytest.mark.shared
def test_the_layout_of_a_real_book_stands_at_the_rule_that_points_across_the_gutter(empty_folder, shared):
    run("build", shared / "outside" / "desert_interdit.pdf")
    sql = "select text from pictures join rules on rule = rules.id where words like '%8 marqueurs%'"
    assert any("8 marqueurs" in text for (text,) in rows(sql))


@given(st.sets(st.tuples(st.integers(0, 11), st.integers(0, 11))))
def test_blobs_are_the_sets_of_cells_that_touch(cells):
    mask = Image.new("L", (12, 12))
    for cell in cells:
        mask.putpixel(cell, 255)
    expected = []
    for x, y in cells:
        met = [group for group in expected if any(max(abs(x - a), abs(y - b)) == 1 for a, b in group)]
        expected = [group for group in expected if group not in met] + [{(x, y)}.union(*met)]
    found = [
        [(left + x, top + y) for x in range(own.width) for y in range(own.height) if own.getpixel((x, y))]
        for (left, top, _, _), own in blobs(mask)
    ]
    assert sorted(found) == sorted(map(sorted, expected))
