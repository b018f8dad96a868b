import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitre_ingest.markup import Link
from arbitre_ingest.read.pdf.characters import accented, letters
from arbitre_kb.model import ICON
from pdf.sheets import BOLD, HEIGHT, ITALIC, ROMAN, SAIL, STORM, TRADE, Sheet, outline, texts, wrapped


@pytest.mark.parametrize(
    ("end", "start", "whole"),
    [("dépla-", "cement", "déplacement"), ("lui-", "même", "lui-même"), ("Mer/", "Côte", "Mer/Côte")],
)
def test_words_cut_at_the_end_of_a_line(end, start, whole):
    sheet = Sheet()
    sheet.lines([f"Le marin annonce à voix haute le {end}", f"{start} de sa barque."], 50, 100)
    assert texts(sheet.read()) == [f"Le marin annonce à voix haute le {whole} de sa barque."]


@pytest.mark.parametrize(
    ("code", "face", "expected"),
    [
        (0x1C, "#", "fi"),
        (0x1B, "#", "ff"),
        (0x14, "#", "»"),
        (0x14, "CMSY", "≤"),
        (0xFB02, "Times", "fl"),
        (0x19F, "Calibri", "ti"),
        (0xF0A7, "Symbol", ICON),
        (0x200B, "Times", ""),
    ],
)
def test_ligatures_and_odd_codes(code, face, expected):
    assert letters(code, face, face == "#", False) == expected


@given(st.integers(0, 2**32 - 1) | st.integers(0, 0x2FF))
def test_any_code_gives_printable_text(code):
    assert letters(code, "Times", False, False).isprintable()


def test_an_accent_printed_over_its_letter():
    sheet = Sheet()
    sheet.canvas.addLiteral(r"BT /F1 10 Tf 50 700 Td [(Lancez le d) -100 (\264) 433 (e rouge.)] TJ ET")
    assert texts(sheet.read()) == ["Lancez le dé rouge."]
    assert accented("a", "b") is None


def test_a_drop_capital_rejoins_its_word():
    sheet, lines = Sheet(), wrapped(SAIL[1:])
    x = sheet.line("C", 50, 124, size=44)
    sheet.lines(lines[:3], x + 2, 100)
    sheet.lines(lines[3:], 50, 136)
    assert texts(sheet.read()) == [SAIL]


def test_small_capitals_become_small_letters():
    sheet, x = Sheet(), 50
    for part, size in (("L", 14), ("E GRAND ", 11), ("P", 14), ("ORT", 11)):
        x = sheet.line(part, x, 100, size=size)
    sheet.text(SAIL, 50, 120)
    assert outline(sheet.read()) == [(1, "Le grand Port")]


def test_spaced_out_and_shadowed_titles():
    sheet = Sheet()
    for shift in (0.8, 0):
        x = 50 + shift
        for letter in "LE PORT":
            x = sheet.line(letter.strip(), x, 100 + shift, BOLD, 14) + (4 if letter != " " else 8)
    sheet.text(SAIL, 50, 120)
    assert texts(sheet.read()) == ["LE PORT", SAIL]


def test_struck_words_are_marked_and_underlined_ones_are_not():
    sheet = Sheet()
    start = sheet.line("La cale tient ", 50, 100)
    end = sheet.line("trois gros", start, 100)
    sheet.rule(start, end, 97.5)
    sheet.rule(end, sheet.line(" quatre poissons.", end, 100), 101.5)
    sheet.line("Une ligne du décor passe ici.", 50, 200)
    sheet.rule(0, 595, 197.5)
    assert texts(sheet.read()) == [
        "La cale tient [barré : trois gros] quatre poissons.",
        "Une ligne du décor passe ici.",
    ]


def test_an_icon_in_a_sentence_leaves_a_mark():
    sheet = Sheet()
    x = sheet.line("Payez 2", 50, 100)
    sheet.picture(x + 3, 91, 11, 11)
    sheet.line("au charpentier.", x + 17, 100)
    assert texts(sheet.read()) == [f"Payez 2 {ICON} au charpentier."]


def test_lists_nest_and_end():
    sheet = Sheet()
    sheet.line("Le marin choisit une seule de ces actions :", 50, 100)
    for rank, (x, text) in enumerate(
        [(50, "• pêcher dans une case voisine de sa"), (57, "barque"), (70, "- au filet")]
    ):
        sheet.line(text, x, 112 + 12 * rank)
    sheet.canvas.circle(52, HEIGHT - 145, 1.5, fill=1, stroke=0)
    sheet.line("rentrer", 60, 148)
    sheet.line("Son voisin joue ensuite.", 50, 160)
    assert [(block.kind, block.level, block.text) for block in sheet.read().blocks[1:]] == [
        ("item", 1, "pêcher dans une case voisine de sa barque"),
        ("item", 2, "au filet"),
        ("item", 1, "rentrer"),
        ("paragraph", 0, "Son voisin joue ensuite."),
    ]


@pytest.mark.parametrize("start", ["12. Elle reste alors à quai", "- même vide - et reste à quai"])
def test_a_number_or_a_dash_may_start_a_line_by_chance(start):
    lines = [
        "La barque avance lentement de case en case et",
        "finit sa course au plus tard sur la case numéro",
        start,
    ]
    sheet = Sheet()
    sheet.lines(lines, 50, 100)
    assert texts(sheet.read()) == [" ".join(lines)]


def test_paragraphs_part_at_an_indent_or_a_short_line():
    sheet = Sheet()
    lines = wrapped(SAIL) + wrapped(TRADE)
    y = sheet.lines(lines, 50, 100) - 8
    first, *rest = wrapped(STORM, 205)
    sheet.line(first, 62, y)
    sheet.lines(rest, 50, y + 12)
    assert texts(sheet.read()) == [SAIL, TRADE, STORM]


def test_links_keep_their_label_and_reach_their_place():
    sheet = Sheet()
    start = sheet.line("Voir ", 50, 100)
    end = sheet.line("la vente", start, 100)
    last = sheet.line(" ou notre site", end, 100)
    sheet.line(".", last, 100)
    sheet.canvas.linkAbsolute("", "sale", (start, HEIGHT - 103, end, HEIGHT - 91))
    sheet.canvas.linkURL("https://lagune.example/", (last - 14, HEIGHT - 103, last, HEIGHT - 91))
    sheet.turn()
    y = sheet.section("Naviguer", SAIL, 50, 100)
    sheet.canvas.bookmarkPage("sale", fit="XYZ", left=50, top=HEIGHT - y + 14)
    sheet.section("Vendre", TRADE, 50, y)
    blocks = sheet.read().blocks
    inner, outer = blocks[0].markup.links
    assert (inner.label, outer) == ("la vente", Link("site", "https://lagune.example/"))
    assert [block.text for block in blocks if inner.href[1:] in block.markup.anchors] == ["Vendre"]


def test_a_footnote_and_its_call():
    sheet = Sheet()
    sheet.line("1", sheet.line("Le marin jette son filet", 50, 100), 96, size=7)
    sheet.text(SAIL, 50, 130)
    sheet.line("Sauf la nuit.", sheet.line("1", 50, 757, size=6) + 2, 760, ROMAN, 8)
    call, _, note = sheet.read().blocks
    assert (call.text, note.kind, note.number, note.text) == (
        "Le marin jette son filet[1]",
        "note",
        "1",
        "Sauf la nuit.",
    )
    assert call.markup.links[0].href == "#" + note.markup.anchors[0]


def test_an_ocr_layer_with_uneven_sizes_and_specks():
    sheet, y = Sheet(), 100
    sheet.picture(0, 0, 595, 842)
    for title, text in (("Naviguer", SAIL), ("Vendre au port", TRADE)):
        for line in (title, *wrapped(text)):
            x = 50
            for rank, word in enumerate(line.split()):
                x = sheet.line(word, x, y + rank % 3 * 0.4, size=9 + len(word) % 3, mode=3) + 3
            y += 12
        y += 14
    sheet.line("| ;t ~", 120, y + 30, size=25, mode=3)
    reading = sheet.read()
    assert texts(reading) == ["Naviguer", SAIL, "Vendre au port", TRADE]
    assert texts(reading, "heading") == ["Naviguer", "Vendre au port"]
    assert [finding.kind for finding in reading.findings] == ["ocr"]


def test_a_title_on_a_curve():
    sheet = Sheet()
    sheet.canvas.saveState()
    sheet.canvas.translate(50, HEIGHT - 100)
    sheet.canvas.rotate(12)
    sheet.canvas.setFont(BOLD, 18)
    for letter in "Au grand port":
        sheet.canvas.drawString(0, 0, letter)
        sheet.canvas.translate(sheet.canvas.stringWidth(letter), 0)
        sheet.canvas.rotate(-2)
    sheet.canvas.restoreState()
    sheet.text(SAIL, 50, 125)
    assert texts(sheet.read()) == ["Au grand port", SAIL]


def test_numbers_in_badges_open_their_steps():
    sheet = Sheet()
    for rank, text in enumerate((SAIL, TRADE), 1):
        sheet.line(str(rank), 50, 152 + 50 * rank, BOLD, 20)
        sheet.text(text, 72, 146 + 50 * rank, 300)
    assert texts(sheet.read()) == [f"1. {SAIL}", f"2. {TRADE}"]


@pytest.mark.parametrize("spaces", [(7, 9, 8), (8, 17, 12)])
def test_the_wide_spaces_of_an_ocr_layer_make_no_table(spaces):
    """Tesseract's words are narrower than the print, so that every space looks like a gutter."""
    sheet = Sheet()
    sheet.picture(0, 0, 595, 842)
    for rank, line in enumerate(wrapped(f"{SAIL} {TRADE}")):
        x = 50
        for place, word in enumerate(line.split()):
            x = sheet.line(word, x, 100 + 12 * rank, size=9, mode=3) + spaces[rank % 3] + place % 3
    assert " ".join(texts(sheet.read())) == f"{SAIL} {TRADE}"


def test_bullets_that_ocr_misread():
    sheet = Sheet()
    y = sheet.text(SAIL, 50, 100, mode=3)
    sheet.lines(["+ Une barque", "e Deux filets", "° 3 perles"], 60, y, mode=3)
    assert texts(sheet.read(), "item") == ["Une barque", "Deux filets", "3 perles"]


def test_an_italic_f_that_leans_over_a_space():
    sheet = Sheet()
    sheet.line("part.", sheet.line("Le marin actif", 50, 100, ITALIC) + 2.5, 100, ITALIC)
    assert texts(sheet.read()) == ["Le marin actif part."]


def test_a_narrow_justified_column_that_types_only_some_of_its_spaces():
    lines = ["Chaque marin avance sa barque du", "nombre de cases que donne", "le vent, puis il remet le"]
    lines += ["jeton immédiatement", "au milieu de la table, avec les", "autres."]
    sheet = Sheet()
    edge = sheet.line(lines[0], 50, 100)
    for rank, line in enumerate(lines[1:], 1):
        words = line.split()
        space = (edge - 50 - sheet.canvas.stringWidth("".join(words), "Times-Roman", 10)) / max(
            1, len(words) - 1
        )
        x = 50
        for word in words:
            x = sheet.line(word, x, 100 + 12 * rank) + space
    sheet.text(f"{TRADE} {SAIL}", 50, 300)
    assert texts(sheet.read())[0] == " ".join(lines)
