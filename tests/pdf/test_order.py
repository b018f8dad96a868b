from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pdf.sheets import BOLD, SAIL, STORM, TRADE, Sheet, texts, wrapped

SECTIONS = [("Naviguer", SAIL), ("Vendre", TRADE), ("Tempête", STORM)] * 2


@given(columns=st.sampled_from([1, 2, 3]), drawn=st.permutations(range(6)))
def test_columns_are_read_in_order_however_the_file_draws_them(columns, drawn):
    sheet, rows, width = Sheet(), 6 // columns, 510 / columns
    # The frames of the left column start lower, as under a picture, so that no gap crosses the page.
    for rank in drawn:
        column, row = divmod(rank, rows)
        title, text = SECTIONS[rank]
        sheet.section(
            f"{title} {rank}", text, 45 + column * width, 120 + row * 100 - 40 * (column % 2), width - 20
        )
    expected = [part for rank, (title, text) in enumerate(SECTIONS) for part in (f"{title} {rank}", text)]
    assert texts(sheet.read()) == expected


def test_a_gap_across_both_columns_does_not_end_them():
    sheet = Sheet()
    for x, (upper, lower) in ((50, (SAIL, TRADE)), (310, (STORM, SAIL))):
        sheet.text(upper, x, 100)
        sheet.text(lower, x, 200)
    assert texts(sheet.read()) == [SAIL, TRADE, STORM, SAIL]


def test_columns_start_afresh_under_a_heading():
    sheet = Sheet()
    for y, title in ((100, "Le matin"), (250, "Le soir")):
        sheet.section(title, SAIL, 50, y)
        sheet.text(TRADE, 310, y + 18)
    assert texts(sheet.read()) == ["Le matin", SAIL, TRADE, "Le soir", SAIL, TRADE]


def test_columns_written_across_the_page_line_by_line_are_no_table():
    sheet = Sheet()
    for rank, (left, right) in enumerate(zip_longest(wrapped(SAIL), wrapped(TRADE), fillvalue="")):
        sheet.line(left, 50, 100 + 12 * rank)
        sheet.line(right, 290, 100 + 12 * rank)
    assert texts(sheet.read()) == [SAIL, TRADE]


def test_a_paragraph_is_whole_across_a_column_and_a_page():
    sheet, lines = Sheet(), wrapped(SAIL, 150)
    sheet.lines(lines[:2], 50, 700)
    sheet.lines(lines[2:4], 310, 690)
    sheet.turn()
    sheet.text(TRADE, 50, sheet.lines(lines[4:], 50, 80))
    assert [(block.text, block.page) for block in sheet.read().blocks] == [(SAIL, 1), (TRADE, 2)]


def test_a_paragraph_is_whole_around_a_box():
    sheet, lines = Sheet(), wrapped(SAIL)
    sheet.text(STORM, 50, sheet.lines(lines[:2], 50, 600) + 20, font="Helvetica", size=8)
    sheet.text(TRADE, 310, sheet.lines(lines[2:], 310, 600))
    assert texts(sheet.read()) == [SAIL, STORM, TRADE]


def test_a_paragraph_is_whole_around_a_picture():
    sheet = Sheet()
    sheet.picture(50, 90, 200, 40)
    narrow = wrapped(SAIL + " " + TRADE, 150)
    sheet.lines(narrow[:4], 260, 100)
    sheet.text(" ".join(narrow[4:]), 50, 148, 360)
    assert " ".join(texts(sheet.read())[:1]) == SAIL + " " + TRADE


@pytest.mark.parametrize("angle", [4, 90, 180, 270])
def test_tilted_and_turned_pages_read_the_same(angle):
    sheet = Sheet()
    sheet.canvas.translate(297, 421)
    sheet.canvas.rotate(angle)
    sheet.canvas.translate(-297, -421)
    sheet.section("Vendre", TRADE, 180, sheet.section("Naviguer", SAIL, 180, 330))
    assert texts(sheet.read()) == ["Naviguer", SAIL, "Vendre", TRADE]


def test_text_outside_the_page_is_not_read():
    sheet = Sheet()
    sheet.text(SAIL, 50, 100)
    sheet.line("Épreuve de l'imprimeur", 700, 100, BOLD)
    assert texts(sheet.read()) == [SAIL]


def test_a_centred_title_heads_all_three_columns():
    sheet = Sheet()
    for y, title in ((100, "Le matin"), (300, "Le soir")):
        sheet.line(title, 268, y, BOLD, 18)
        for column, text in enumerate((SAIL, TRADE, STORM)):
            sheet.text(text, 45 + 175 * column, y + 30, 155)
    assert texts(sheet.read()) == ["Le matin", SAIL, TRADE, STORM, "Le soir", SAIL, TRADE, STORM]
