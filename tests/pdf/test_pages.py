import pytest
from reportlab.lib.pdfencrypt import StandardEncryption

from arbitre_ingest.read import limits
from arbitre_ingest.read.pdf import read_pdf
from arbitre_kb.errors import ArbitreError
from pdf.sheets import BOLD, ITALIC, SAIL, STORM, TRADE, Sheet, texts, wrapped

PAGES = [SAIL, TRADE, STORM]


def booklet(decorate, **options):
    sheet = Sheet(**options)
    for index, text in enumerate(PAGES):
        sheet.text(text, 50, 200)
        decorate(sheet, index)
        sheet.turn()
    return sheet


@pytest.mark.parametrize("footer", ["{}", "- {} -", "Page {} / 20", "La Lagune, règles de 2024 | {}"])
def test_running_lines_go_and_pages_are_cited_as_printed(footer):
    def decorate(sheet, index):
        sheet.line("Éditions du Récif", 50, 40, size=8)
        sheet.line(footer.format(index + 7), 50 + 300 * (index % 2), 810, size=8)

    blocks = booklet(decorate).read().blocks
    assert [(block.text, block.page) for block in blocks] == list(zip(PAGES, (7, 8, 9), strict=True))


def test_a_cover_before_page_one_has_no_number():
    sheet = booklet(lambda sheet, index: index and sheet.line(str(index), 290, 810))
    assert [block.page for block in sheet.read().blocks] == [None, 1, 2]


def test_spreads_are_cited_by_their_left_page():
    def decorate(sheet, index):
        sheet.line(str(2 * index + 2), 30, 810)
        sheet.line(str(2 * index + 3), 560, 810)

    assert [(block.text, block.page) for block in booklet(decorate).read().blocks] == list(
        zip(PAGES, (2, 4, 6), strict=True)
    )


def test_headings_at_the_top_of_each_page_stay():
    sheet = booklet(lambda sheet, index: sheet.line(f"Manche {index + 1}", 50, 60, BOLD, 16))
    assert texts(sheet.read(), "heading") == ["Manche 1", "Manche 2", "Manche 3"]


@pytest.mark.parametrize(
    ("imprint", "expected"),
    [
        ("Version 1.2 du 14 mars 2024", {"edition": "v1.2", "date": "2024-03-14"}),
        ("2e édition, août 2019", {"edition": "2e édition", "date": "2019-08"}),
        ("Mise à jour : 03/11/21", {"date": "2021-11-03"}),
        ("Mise à jour : 45/13/21", {}),
        ("La bataille eut lieu en mai 1940", {}),
    ],
)
def test_edition_and_date(imprint, expected):
    sheet = booklet(lambda sheet, index: index or sheet.line(imprint, 50, 100))
    assert sheet.read().metadata == expected


@pytest.mark.parametrize(
    ("declared", "title"), [("Microsoft Word - brouillon3.doc", None), ("La Lagune", "La Lagune")]
)
def test_the_declared_title_counts_only_if_it_is_printed(declared, title):
    sheet = booklet(lambda sheet, index: None)
    sheet.canvas.setTitle(declared)
    assert sheet.read().metadata.get("title") == title


def test_a_password_is_reported_but_mere_restrictions_are_no_obstacle():
    with pytest.raises(ArbitreError, match="encrypted"):
        booklet(lambda sheet, index: None, encrypt="secret").read()
    restricted = StandardEncryption("", ownerPassword="secret", canPrint=0)
    assert texts(booklet(lambda sheet, index: None, encrypt=restricted).read()) == PAGES


def test_truncated_and_misnamed_files():
    data = booklet(lambda sheet, index: None).data()
    with pytest.raises(ArbitreError, match="truncated"):
        read_pdf(data[: len(data) // 2], "lagune.pdf")
    with pytest.raises(ArbitreError, match="not a PDF"):
        read_pdf(b"Bonjour", "lagune.pdf")


@pytest.mark.parametrize(
    ("limit", "value", "message"), [("MAX_PAGES", 2, "3 pages"), ("MAX_TEXT_CHARACTERS", 200, "text")]
)
def test_limits_stop_the_reading_early(monkeypatch, limit, value, message):
    monkeypatch.setattr(limits, limit, value)
    done = []
    with pytest.raises(ArbitreError, match=message):
        read_pdf(booklet(lambda sheet, index: None).data(), "lagune.pdf", lambda page, _: done.append(page))
    assert len(done) < 2


def test_progress():
    calls = []
    read_pdf(booklet(lambda sheet, index: None).data(), "lagune.pdf", lambda *call: calls.append(call))
    assert calls == [(1, 3), (2, 3), (3, 3)]


def test_references_that_keep_step_by_chance_are_no_page_numbers():
    sheet = Sheet()
    for index in range(12):
        sheet.text(SAIL, 50, 200)
        if index in (3, 4):
            sheet.line(f"Voir le livret, page {index + 80}", 50, 780)
        sheet.turn()
    blocks = sheet.read().blocks
    assert (len(blocks), blocks[-1].page) == (14, 12)


def test_a_watermark_goes():
    def decorate(sheet, index):
        sheet.canvas.rotate(45)
        sheet.line("BROUILLON", 300, 700, BOLD, 50)

    assert texts(booklet(decorate).read()) == PAGES


def test_wide_margins_with_a_new_running_head_on_each_page():
    sheet = Sheet()
    sheet.text(SAIL, 130, 200)
    sheet.line("1", 290, 700)
    for number, head in enumerate(("LE VENT", "LE PORT", "LA CALE"), 2):
        sheet.turn()
        sheet.line(head, 130, 150, ITALIC)
        sheet.line(str(number), 460, 150)
        sheet.text(PAGES[number % 3], 130, 200 + number)
    assert texts(sheet.read()) == [SAIL, STORM, SAIL, TRADE]


def test_a_cell_that_holds_the_number_of_its_page_stays():
    def decorate(sheet, index):
        sheet.line(str(index + 1), 290, 810)
        for y, cells in ((60, ("Yole", "3")), (85, ("Radeau", "7"))) if index == 2 else ():
            sheet.line(cells[0], 50, y)
            sheet.line(cells[1], 150, y)

    assert next(block.cells for block in booklet(decorate).read().blocks if block.cells) == ("Yole", "3")


def test_a_line_of_airy_prose_that_opens_two_pages_is_no_header():
    sheet = Sheet()
    for _ in range(2):
        for rank, line in enumerate(wrapped(SAIL)):
            sheet.line(line, 50, 100 + 18 * rank)
        sheet.turn()
    sheet.text(TRADE, 50, 300)
    assert texts(sheet.read()) == [SAIL, SAIL, TRADE]


def test_a_banner_across_two_facing_pages_is_read_once():
    banner = "LES QUATRE VENTS DE LA LAGUNE ET DU LARGE"
    sheet = booklet(lambda sheet, index: index and sheet.line(banner, 100 - 595 * (index - 1), 150, BOLD, 30))
    assert texts(sheet.read()) == [SAIL, banner, TRADE, STORM]
