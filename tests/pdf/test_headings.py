import pytest

from arbitre_ingest.blocks import Block
from arbitre_ingest.look import Setting
from arbitre_ingest.read.pdf import read_pdf
from arbitre_ingest.read.pdf.accents import with_accented_headings
from arbitre_ingest.recognise import recognise
from pdf.sheets import BOLD, ITALIC, ROMAN, SAIL, STORM, TRADE, Sheet, outline, texts
from structure.trees import seen


def page_of(*headings):
    sheet, y = Sheet(), 60
    for text, font, size in headings:
        sheet.line(text, 50, y, font, size)
        y = sheet.text(SAIL, 50, y + 18, 480) + 16
    return sheet


def test_levels_follow_size_then_capitals_then_weight():
    sheet = page_of(
        ("La Lagune", BOLD, 24),
        ("Le tour", BOLD, 14),
        ("EN MER", ROMAN, 10),
        ("Le vent :", BOLD, 10),
        ("Vent contraire", ITALIC, 10),
        ("La fin", BOLD, 14),
    )
    reading = sheet.read()
    assert outline(reading) == [
        (1, "La Lagune"),
        (2, "Le tour"),
        (3, "EN MER"),
        (4, "Le vent"),
        (5, "Vent contraire"),
        (2, "La fin"),
    ]
    assert reading.metadata == {"title": "La Lagune"}


def test_numbers_rank_headings_of_one_look():
    sheet = page_of(("1. Le tour", BOLD, 12), ("1.1 Le vent", BOLD, 12), ("2.La fin.", BOLD, 12))
    assert outline(sheet.read()) == [(1, "1. Le tour"), (2, "1.1 Le vent"), (1, "2. La fin")]


def test_bookmarks_name_and_rank_headings_that_do_not_stand_out():
    sheet = page_of(("Le tour", ROMAN, 10), ("Le vent", ROMAN, 10))
    for level, title in enumerate(("Le tour", "Le vent")):
        sheet.canvas.bookmarkPage(title)
        sheet.canvas.addOutlineEntry(title, title, level)
    assert outline(sheet.read()) == [(1, "Le tour"), (2, "Le vent")]


def test_a_heading_over_two_lines_is_one():
    sheet = Sheet()
    y = sheet.lines(["Les barques et les", "Grands Filets"], 50, 100, BOLD, 14)
    sheet.text(SAIL, 50, y)
    assert outline(sheet.read()) == [(1, "Les barques et les Grands Filets")]


def test_an_underlined_line_is_a_heading():
    sheet = Sheet()
    y = sheet.text(SAIL, 50, 100) + 10
    sheet.rule(50, sheet.line("Vendre au port", 50, y), y + 1.5)
    sheet.text(TRADE, 50, y + 14)
    assert outline(sheet.read()) == [(1, "Vendre au port")]


@pytest.mark.parametrize(
    "text",
    ["Vous ne pouvez jamais revenir en arrière.", "IMPORTANT :", "www.lagune.example", "12 barques en bois"],
)
def test_bold_is_not_enough_for_a_heading(text):
    assert outline(page_of((text, BOLD, 10)).read()) == []


def test_a_heading_may_be_run_in():
    sheet = Sheet()
    y = sheet.text(SAIL, 50, 100, 480)
    for lead in ("Filet : ", "Attention : "):
        sheet.line("il prend deux poissons.", sheet.line(lead, 50, y, BOLD), y)
        y += 12
    _, run_in, callout = recognise(read_pdf(sheet.data(), "a.pdf")).blocks
    assert (run_in.title, run_in.text) == ("Filet", "il prend deux poissons.")
    assert (callout.title, callout.markup.strong) == (None, ("Attention :",))


def test_the_labels_of_a_picture_are_no_headings():
    sheet = Sheet()
    sheet.text(SAIL, 50, 100, 400)
    for x, label in ((120, "RÉCIF"), (220, "PORT"), (320, "X")):
        sheet.picture(x, 140, 50, 50)
        sheet.line(label, x, 202, BOLD)
    sheet.line("Texte de la carte en miniature", 122, 160, size=2)
    sheet.text(TRADE, 50, 225, 400)
    reading = sheet.read()
    assert texts(reading) == [SAIL, TRADE]
    assert outline(reading) == []


def test_a_box_does_not_take_the_text_that_follows_it():
    sheet = Sheet()
    y = sheet.section("Naviguer", SAIL, 50, 100)
    sheet.line("Parole de pêcheur", 60, y, "Helvetica-Bold", 9)
    y = sheet.text(STORM, 60, y + 12, 200, "Helvetica", 9)
    sheet.text(TRADE, 50, y + 10)
    reading = sheet.read()
    assert outline(reading) == [(1, "Naviguer")]
    assert [(block.title, block.text) for block in reading.blocks[2:]] == [
        ("Parole de pêcheur", STORM),
        (None, TRADE),
    ]


def test_an_erratum_keeps_the_headings_that_it_quotes():
    sheet, y = Sheet(), 60
    for page, size in ((4, 14), (9, 16), (12, 11)):
        sheet.line(f"Page {page}", 50, y, BOLD, 14)
        y = sheet.section(f"Règle du filet {page}", SAIL, 50, y + 26, 480, size) + 10
    sheet.section("Remerciements", TRADE, 50, y, 480)
    assert [level == 1 for level, _ in outline(sheet.read())] == [True, False] * 3 + [True]


@pytest.mark.parametrize(("marker", "font"), [("Q : ", ROMAN), ("", BOLD)])
def test_questions(marker, font):
    sheet, y = Sheet(), 100
    questions = ["Peut-on vendre au large ?", "Que faire sans filet ?"]
    for question in questions:
        sheet.line(marker + question, 50, y, font)
        y = sheet.text(TRADE, 50, y + 12)
    assert [(block.kind, block.text) for block in seen(sheet.read(), "questions by wording").blocks] == [
        part for question in questions for part in (("question", question), ("paragraph", TRADE))
    ]


def test_a_table_of_contents_is_dropped_but_a_price_list_is_kept():
    sheet = Sheet()
    titles = ["Naviguer", "Vendre", "Tempête"]
    sheet.line("Sommaire", 50, 60, BOLD, 14)
    y = sheet.lines([f"{title} {'.' * 40} 1" for title in titles], 50, 80) + 20
    for title in titles:
        y = sheet.section(title, SAIL, 50, y)
    sheet.lines([f"{name} {'.' * 40} 3" for name in ("Rame", "Voile", "Ancre")], 50, y)
    expected = [part for title in titles for part in (title, SAIL)]
    assert texts(sheet.read()) == [*expected, "Rame … 3", "Voile … 3", "Ancre … 3"]


def test_a_wordy_heading_is_known_by_the_look_of_the_others():
    wordy = ("1.4 que faire quand deux barques arrivent ensemble au port le même soir", BOLD, 10)
    others = [(f"1.{rank} Le vent", BOLD, 10) for rank in (1, 2, 3)]
    assert outline(page_of(wordy).read()) == []
    assert outline(page_of(*others, wordy).read())[-1] == (1, wordy[0])


def test_a_cover_names_the_document_and_a_chapters_number_joins_its_title():
    sheet = Sheet()
    for text, y, size in (("La Lagune", 300, 17), ("Camille Durand", 340, 12), ("3 mars 2024", 370, 12)):
        sheet.line(text, 230, y, size=size)
    for number, (title, text) in enumerate((("Naviguer", SAIL), ("Vendre", TRADE)), 1):
        sheet.turn()
        sheet.line(f"Chapitre {number}", 50, 220, BOLD, 20)
        sheet.line(title, 50, 270, BOLD, 25)
        sheet.text(text, 50, 320, 480)
    assert outline(sheet.read()) == [(1, "La Lagune"), (2, "Chapitre 1 Naviguer"), (2, "Chapitre 2 Vendre")]


def test_an_author_centred_over_three_columns_is_read_first_and_heads_nothing():
    sheet = Sheet()
    sheet.line("La Lagune", 255, 60, size=20)
    sheet.line("Camille Durand", 260, 90, size=12)
    for x, title, text in ((40, "Naviguer", SAIL), (220, "Vendre", TRADE), (400, "Rentrer", STORM)):
        sheet.section(title, text, x, 140, 160)
    reading = sheet.read()
    assert texts(reading)[:3] == ["La Lagune", "Camille Durand", "Naviguer"]
    assert texts(reading, "heading") == ["La Lagune", "Naviguer", "Vendre", "Rentrer"]


def test_a_number_and_a_tab_before_a_title_make_no_table_with_the_list_below():
    sheet, y = Sheet(), 100
    for number, title in enumerate(("Matériel", "Réserve"), 1):
        sheet.line(str(number), 50, y, BOLD, 16)
        sheet.line(title, 86, y, BOLD, 16)
        for item in ("Une barque", "Deux filets"):
            y += 16
            sheet.line("•", 60, y)
            sheet.line(item, 86, y)
        y += 36
    sheet.text(SAIL, 50, y, 480)
    assert outline(sheet.read()) == [(1, "1 Matériel"), (1, "2 Réserve")]


def test_a_stated_depth_counts_more_than_a_look():
    sheet = page_of(("1.1 Le vent", ITALIC, 12), ("1.1.1 La brise", BOLD, 12), ("1.2 Le port", ITALIC, 12))
    assert [level for level, _ in outline(sheet.read())] == [1, 2, 1]


def test_small_capitals_that_the_file_spells_in_small_letters_rank_by_their_initial():
    sheet = page_of(("Le tour", BOLD, 16), ("La brise", BOLD, 11))
    sheet.line("e grand port", sheet.line("L", 50, 300, BOLD, 13), 300, BOLD, 9)
    sheet.text(" ".join((TRADE, STORM)), 50, 320, 480)
    assert outline(sheet.read()) == [(1, "Le tour"), (3, "La brise"), (2, "Le grand port")]


def test_a_bold_name_before_a_sentence_is_run_in_without_punctuation():
    sheet = Sheet()
    sheet.line("Il traverse les récifs.", sheet.line("Le pilote", 50, 100, BOLD) + 8, 100)
    sheet.text(SAIL, 50, 130)
    first = recognise(read_pdf(sheet.data(), "a.pdf")).blocks[0]
    assert (first.title, first.text) == ("Le pilote", "Il traverse les récifs.")


def test_the_title_of_a_panel_does_not_take_the_text_after_it():
    sheet = page_of(("Naviguer", BOLD, 14))
    sheet.picture(45, 150, 490, 55)
    sheet.section("Le vieux pilote", TRADE, 50, 163, 480, size=10)
    sheet.text(STORM, 50, 230, 480)
    blocks = sheet.read().blocks[2:]
    assert [(block.title, block.text) for block in blocks] == [("Le vieux pilote", TRADE), (None, STORM)]


@pytest.mark.parametrize(
    ("printed", "read_as"),
    [("La tempete", "La tempête"), ("Equipage", "Équipage"), ("Le marche", "Le marche"), ("Recif", "Recif")],
)
def test_a_title_takes_the_accents_that_the_text_gives_its_words(printed, read_as):
    text = Block("paragraph", "L’équipage attend la fin de la tempête au marché.")
    assert with_accented_headings([Block("heading", printed, 1), text]) == [
        Block("heading", read_as, 1),
        text,
    ]


@pytest.mark.parametrize(
    ("printed", "read_as"),
    [
        ("Materiel", "Matériel"),
        ("Creer jusqu'a 4 ports", "Créer jusqu'à 4 ports"),
        ("Les marins debarquent", "Les marins débarquent"),
        ("La cote du marche", "La cote du marche"),
        ("The hero of Kerloc", "The hero of Kerloc"),
    ],
)
def test_a_font_that_never_shows_an_accent_takes_those_of_the_dictionary(printed, read_as):
    title, other = (Block("heading", each, 1, setting=Setting(face="Pirate")) for each in (printed, "Départ"))
    text = Block("paragraph", "La marée monte.")
    assert with_accented_headings([title, text])[0].text == read_as
    assert with_accented_headings([title, other, text])[0].text == printed.replace("qu'a", "qu'à")
