"""Layouts of printed rulebooks, read all the way to their tree."""

import sqlite3
from contextlib import closing

import pytest

from arbitre import build
from arbitre_ingest.read.pdf import read_pdf
from pdf.sheets import BOLD, SAIL, STORM, TRADE, Sheet, wrapped
from structure.trees import from_markdown, from_reading, printed


def rules(sheet):
    return from_reading(read_pdf(sheet.data(), "lagune.pdf"))


def tree(sheet):
    text = printed(rules(sheet))
    return text.replace(SAIL, "SAIL").replace(TRADE, "TRADE").replace(STORM, "STORM").split("\n")


def test_numbers_in_the_margin_keep_their_text_and_a_lone_one_its_items():
    sheet = Sheet()
    sheet.picture(400, 600, 80, 80)
    sheet.line("A.1", 50, 100)
    y = sheet.text(SAIL, 100, 100, 420)
    sheet.line("A.2", 50, y)
    y = sheet.text(STORM, 100, y, 420)
    sheet.line("A.3", 50, y + 10, BOLD)
    y = sheet.text(f"a) {TRADE}", 100, y + 30, 420)
    sheet.text(f"b) {STORM}", 100, y, 420)
    assert tree(sheet) == ["<A.1> SAIL", "<A.2> STORM", "<A.3>", "  <a)> TRADE", "  <b)> STORM"]


@pytest.mark.parametrize(("x", "rise"), [(70, 18), (10, 3)], ids=["above", "as a tab"])
def test_an_example_does_not_take_the_rules_after_it(x, rise):
    sheet = Sheet()
    y = sheet.section("Naviguer", SAIL, 50, 100, 480) + 20
    sheet.line("Exemple", x, y - rise, BOLD, 11.5)
    y = sheet.text(STORM, 70, y, 460) + 10
    sheet.section("Vendre", TRADE, 50, sheet.text(TRADE, 50, y, 480) + 20, 480)
    assert tree(sheet) == ["[Naviguer]", "  SAIL", "  Exemple : STORM", "  TRADE", "[Vendre]", "  TRADE"]


def test_steps_have_one_rank_however_each_is_set():
    sheet = Sheet()
    end = sheet.line("1. Poser la mer : ", 50, 100, BOLD, 13)
    sheet.line("Chacun prend une barque.", end, 100)
    y = sheet.section("2. Choisir un port :", SAIL, 50, 140, 480, 13)
    sheet.section("3. Lever l'ancre :", TRADE, 50, y, 480, 12)
    assert [line for line in tree(sheet) if "[" in line] == [
        "<1.> [Poser la mer]",
        "<2.> [Choisir un port]",
        "<3.> [Lever l'ancre]",
    ]


@pytest.mark.parametrize("across", [False, True], ids=["by columns", "headings first"])
@pytest.mark.parametrize("left", ["Le pilote", "Le pilote et toutes ses grandes barques"])
def test_headings_side_by_side_stay_two(across, left):
    sheet = Sheet()
    y = sheet.section("La lagune", STORM, 50, 60, 480) + 20
    steps = [
        lambda: sheet.line(left, 50, y, BOLD, 14),
        lambda: sheet.text(SAIL, 50, y + 18, 235),
        lambda: sheet.line("Le marchand", 300, y, BOLD, 14),
        lambda: sheet.text(TRADE, 300, y + 18, 235),
    ]
    for step in (0, 2, 1, 3) if across else range(4):
        steps[step]()
    assert tree(sheet)[2:] == [f"[{left}]", "  SAIL", "[Le marchand]", "  TRADE"]


def test_each_half_of_a_spread_has_its_own_page():
    sheet = Sheet()
    for left in (2, 4, 6):
        for x, page, text in ((30, left, SAIL), (330, left + 1, TRADE)):
            sheet.text(text, x, 300 + 20 * left)
            sheet.line(str(page), x + 100, 810)
        sheet.turn()
    assert [rule.page for rule in rules(sheet).rules] == [2, 3, 4, 5, 6, 7]


def test_cells_at_the_foot_of_a_page_are_no_page_numbers():
    sheet = Sheet()
    for page in (1, 2, 3):
        sheet.text(SAIL, 50, 100 + 30 * page, 480)
        for row, name in enumerate(("Rame", "Voile", "Ancre")):
            sheet.line(f"{name} {'abc'[page - 1]}", 50, 770 + 18 * row)
            sheet.line(str(page + row), 300, 770 + 18 * row)
        sheet.turn()
    cells = [rule.cells[1] for rule in rules(sheet).rules if rule.cells]
    assert cells == list("123234345")


def test_a_preface_holds_no_chapter():
    chapters = "".join(f"## Marée {number}\n\n{SAIL}\n\n" for number in range(20))
    result = from_markdown(f"# Préface\n\n{STORM}\n\n{chapters}")
    assert {rule.parent for rule in result.rules if rule.title} == {None}


@pytest.mark.parametrize(
    ("name", "cover", "title"),
    [
        ("la_lagune", "RÈGLES", "La lagune"),
        ("la_lagune", "Règles dujeu", "La lagune"),
        ("la_lagune", "Et si demain c'était vous ?", "La lagune"),
        ("la_lagune", "La Grande Lagune", "La Grande Lagune"),
        ("regles_fr", "Port-Brume", "Port-Brume"),
        ("pb_print", "Port-Brume", "Port-Brume"),
    ],
)
def test_the_files_name_is_better_than_a_generic_title_or_an_advert(tmp_path, name, cover, title):
    sheet = Sheet()
    sheet.line(cover, 100, 80, BOLD, 30)
    sheet.section("Vendre", TRADE, 50, sheet.section("Naviguer", SAIL, 50, 140, 480), 480)
    (path := tmp_path / f"{name}.pdf").write_bytes(sheet.data())
    build([path], db=tmp_path / "kb.db")
    with closing(sqlite3.connect(tmp_path / "kb.db")) as db:
        assert db.execute("select title from games").fetchall() == [(title,)]


def test_a_sheet_put_in_front_by_a_download_site_heads_nothing():
    sheet = Sheet()
    sheet.canvas.setPageSize((842, 1000))
    sheet.line("Venez jouer chez nous", 50, 80, BOLD, 40)
    sheet.text(f"{STORM} Voir www.gite.example.", 50, 140, 480)
    sheet.turn()
    sheet.canvas.setPageSize((595, 842))
    sheet.section("■ Vendre", TRADE, 50, sheet.section("■ Naviguer", SAIL, 50, 140, 480), 480)
    assert [rule.title for rule in rules(sheet).rules if rule.title] == ["Naviguer", "Vendre"]


def test_a_banner_cut_at_the_fold_is_one_title():
    sheet = Sheet()
    sheet.line("La Lagune", 200, 300, BOLD, 40)
    sheet.turn()
    for text, x, prose in (
        ("LES MÉTIE", 595 - sheet.canvas.stringWidth("LES MÉTIE", BOLD, 30), SAIL),
        ("RS DU PORT", 0, TRADE),
    ):
        sheet.line(text, x, 60, BOLD, 30)
        sheet.text(prose, 50, 140, 540)
        sheet.turn()
    assert tree(sheet) == ["[LES MÉTIERS DU PORT]", "  SAIL", "  TRADE"]


def test_a_title_stays_apart_from_an_indented_first_line_in_the_same_type():
    sheet = Sheet()
    y = sheet.text(SAIL, 50, 100, 300)
    sheet.line("Vendre au marché", 50, y)
    first, *rest = wrapped(TRADE, 290)
    sheet.line(first, 62, y + 12)
    sheet.lines(rest, 50, y + 24)
    assert tree(sheet) == ["SAIL", "[Vendre au marché]", "  TRADE"]
