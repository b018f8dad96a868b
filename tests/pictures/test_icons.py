import pytest

from club import rows, run, write
from pdf.sheets import HEIGHT, SAIL, TRADE, Sheet
from pictures.books import BLUE, RED, chequered, disc, draw, findings, is_near, put, stored

pytestmark = pytest.mark.usefixtures("empty_folder")


def image_icon(sheet, colour, x, y):
    draw(sheet, disc(colour), x, y - 9, 11, 11)


def drawn_icon(sheet, colour, x, y):
    sheet.canvas.saveState()
    sheet.canvas.setFillColorRGB(*(value / 255 for value in colour))
    sheet.canvas.circle(x + 5.5, HEIGHT - y + 3.5, 5.5, stroke=0, fill=1)
    sheet.canvas.restoreState()


def book(icon, top=100):
    sheet = Sheet()
    y = sheet.text(SAIL, 50, top, 400)
    x = sheet.line("Un marin qui perd son dernier", 50, y)
    icon(sheet, RED, x + 3, y)
    x = sheet.line("rentre au port et reçoit aussitôt un", x + 17, y)
    icon(sheet, BLUE, x + 3, y)
    sheet.line("de la réserve.", x + 17, y)
    icon(sheet, RED, sheet.line("Chaque escale au village lui coûte", 50, y + 30) + 4, y + 30)
    sheet.text(TRADE, 50, y + 60, 400)
    return sheet.data()


def icons():
    place = "substr(iif(part = 'text', text, title), start - 6, 8)"
    sql = f"select {place}, key, file, name from pictures join rules on rule = rules.id"
    return rows(f"{sql} where pictures.kind = 'icon' order by position, start")


@pytest.mark.parametrize("icon", [image_icon, drawn_icon])
def test_an_icon_is_one_sign_in_its_sentence_and_is_stored_once(icon):
    run("build", put("lagune.pdf", book(icon)))
    (first, *red), (second, *blue), (third, *again) = icons()
    assert (first, second, third) == ("ernier ◆", "tôt un ◆", " coûte ◆")
    assert red == again and red[0] != blue[0]
    for (_, file, _), colour in ((red, RED), (blue, BLUE)):
        picture = stored(file)
        assert is_near(picture.getpixel((picture.width // 2, picture.height // 2)), colour)


def test_a_name_becomes_the_alternative_text_and_a_word_and_lasts_through_a_new_layout():
    put("corpus/lagune/regles.pdf", book(drawn_icon))
    run("build")
    ids, key = rows("select id from rules"), icons()[1][1]
    write("corpus/lagune/game.toml", f'[icons]\n"{key}" = "harpon"\n"00000000" = "ancre"\n')
    put("corpus/lagune/regles.pdf", book(drawn_icon, top=173.3))
    run("build")
    assert [name for *_, name in icons()] == [None, "harpon", None]
    assert "de la réserve" in run("search", "harpon").stdout
    assert rows("select id from rules") == ids
    assert findings("profile") == ["no icon has the key '00000000', so the name 'ancre' is not used"]


def test_a_glyph_of_an_icon_font_is_an_icon():
    sheet = Sheet()
    x = sheet.line("Chaque case qui porte le signe", 50, 100)
    x = sheet.line("M", x + 3, 100, "Courier")
    sheet.line("arrête la barque.", x + 3, 100)
    run("build", put("lagune.pdf", sheet.data().replace(b"/Courier", b"/MyIcons")))
    [(place, _, file, _)] = icons()
    assert place == " signe ◆" and stored(file).convert("L").getextrema()[0] < 80


def test_a_glyph_that_opens_several_lines_is_a_bullet():
    sheet = Sheet()
    y = sheet.text(SAIL, 50, 100, 400)
    for rank, text in enumerate(("Pêcher au large.", "Vendre au port.")):
        sheet.line(text, sheet.line("M", 50, y + 14 * rank, "Courier") + 6, y + 14 * rank)
    run("build", put("lagune.pdf", sheet.data().replace(b"/Courier", b"/MyIcons")))
    assert rows("select text from rules where kind = 'item'") == [("Pêcher au large.",), ("Vendre au port.",)]
    assert icons() == []


def test_a_key_keeps_its_symbols_but_a_bullet_or_a_square_of_a_diagram_is_none():
    sheet = Sheet()
    y = sheet.text(SAIL, 50, 100, 400)
    for colour, text in ((RED, "Le feu détruit un filet."), (BLUE, "La vague déplace une barque.")):
        image_icon(sheet, colour, 50, y)
        sheet.line(text, 66, y)
        y += 20
    for text in ("Pêcher au large.", "Vendre au port."):
        image_icon(sheet, (0, 120, 0), 50, y)
        sheet.line(text, 66, y)
        y += 20
    sheet.line("Les cases se comptent ainsi", 50, y + 30)
    for square in range(6):
        draw(sheet, chequered(size=(20, 20)), 180 + 15 * square, y + 20, 12, 12)
    run("build", put("lagune.pdf", sheet.data()))
    with_icons = rows("select text from pictures join rules on rule = rules.id where pictures.kind = 'icon'")
    assert with_icons == [("◆ Le feu détruit un filet.",), ("◆ La vague déplace une barque.",)]
