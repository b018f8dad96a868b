"""Pictures of a PDF's pages, and the folder that holds them."""

import multiprocessing
import shutil
from pathlib import Path

import pypdfium2
import pytest

from arbitre_ingest import parallel
from arbitre_ingest.pictures import gallery
from arbitre_ingest.read.pdf import document, read_pdf
from club import rows, run, write
from pdf.sheets import BOLD, SAIL, TRADE, Sheet
from pictures.books import (
    BLUE,
    RED,
    chequered,
    draw,
    encoded,
    files,
    findings,
    is_near,
    lagoon,
    put,
    shown,
    stored,
)

pytestmark = pytest.mark.usefixtures("empty_folder")
BOOK = "corpus/lagune/regles.pdf"


def build(data):
    put(BOOK, data)
    run("build")


def darkest(image, x0, y0, x1, y1):
    box = x0 * image.width, y0 * image.height, x1 * image.width, y1 * image.height
    return image.crop(box).convert("L").getextrema()[0]


@pytest.mark.parametrize("rotation", [0, 90, 270])
def test_a_region_and_a_figure_lie_on_their_ink_however_the_page_is_turned(rotation):
    pdf = pypdfium2.PdfDocument(lagoon().data())
    pdf[0].set_rotation(rotation)
    pdf.save(put(BOOK, b""))
    run("build")
    [(file, *size)] = rows("select file, width, height from sheets")
    page = stored(file)
    assert page.size == tuple(size) and (page.width > page.height) == bool(rotation)
    regions = rows("select x0, y0, x1, y1 from regions")
    assert regions and all(darkest(page, *region) < 100 for region in regions)
    [(rule, figure)] = shown("figure")
    small = stored(figure).resize((20, 20), 0)
    pixels = [small.getpixel((x, y)) for x in range(20) for y in range(20)]
    assert rule == TRADE and sum(is_near(pixel, RED) for pixel in pixels) > 120


def test_a_rebuild_renders_only_what_is_missing(monkeypatch):
    build(lagoon(2).data())
    before, batches = files(), []
    render = gallery.render
    monkeypatch.setattr(gallery, "render", lambda batch: batches.append(batch) or render(batch))
    write("corpus/lagune/game.toml", 'title = "La Lagune"')
    assert "La Lagune" in run("build").stdout
    assert "unchanged" in run("build").stdout
    assert batches == []
    [(lost,)] = rows("select file from sheets where sheet = 2")
    Path("kb.pictures", lost).unlink()
    run("build")
    assert [[crop.kind for crop in crops] for batch in batches for crops in batch.sheets] == [["sheet"]]
    assert files() == before


def test_unused_pictures_are_removed_and_other_files_are_not():
    build(lagoon(2).data())
    before = files()
    put("kb.pictures/notes.txt", b"mine")
    build(lagoon(1).data())
    used = {file for (file,) in rows("select file from sheets union select file from pictures")}
    assert used < before and files() == used | {"notes.txt"}


def test_without_pictures_the_rules_are_the_same_and_a_figures_words_are_still_found():
    build(lagoon().data())
    rules = rows("select id, text from rules")
    assert "perles" in run("search", "chenal").stdout
    write("corpus/lagune/game.toml", "pictures = false")
    run("build")
    assert rows("select id, text from rules") == rules
    assert rows("select sheet, file from sheets") == [(1, None)] and rows("select * from pictures") == []
    assert not Path("kb.pictures").exists()
    assert "perles" in run("search", "chenal").stdout


def test_the_text_is_served_without_the_folder_and_the_next_build_fills_it():
    build(lagoon().data())
    before = files()
    shutil.rmtree("kb.pictures")
    assert "perles" in run("search", "charpentier").stdout
    run("build")
    assert files() == before


def test_the_cover_is_the_first_page_or_what_game_toml_names():
    sheet = Sheet()
    for colour in (RED, BLUE):
        sheet.canvas.setFillColorRGB(*(value / 255 for value in colour))
        sheet.picture(0, 400, 595, 442)
        sheet.text(SAIL if colour == RED else TRADE, 50, 200)
        sheet.turn()
    put("corpus/lagune/boîte.jpg", encoded(chequered((0, 150, 0), square=200), "JPEG"))

    def cover_colour(profile):
        write("corpus/lagune/game.toml", profile)
        output = run("build").stdout
        [(rule, file)] = shown("cover")
        assert rule is None
        return stored(file).getpixel((50, stored(file).height - 20)), output

    put(BOOK, sheet.data())
    assert is_near(cover_colour("")[0], RED)
    assert is_near(cover_colour("cover = 2")[0], BLUE)
    colour, output = cover_colour('cover = "boîte.jpg"')
    assert is_near(colour, (0, 150, 0)) and "Skipped" not in output
    assert is_near(cover_colour('cover = "absente.png"')[0], RED)
    assert findings() == ["the picture 'absente.png' is left out: no such file"]


def test_withheld_details_are_blanked_in_the_header_and_in_running_footers():
    sheet = Sheet()
    sheet.line("La Lagune", 50, 60, BOLD, 24)
    sheet.lines(["Jeanne Exemple", "12 rue des Lilas", "75011 Paris", "jeanne@example.org"], 50, 90)
    for page in range(3):
        sheet.section("Naviguer" + " encore" * page, SAIL, 50, 300, 400)
        sheet.line("Questions au 06 39 98 12 34", 50, 810, size=8)
        sheet.turn()
    build(sheet.data())
    assert not rows(
        "select id from rules where text like '%Jeanne%' or text like '%Lilas%' or text like '%39 98%'"
    )
    pages = [stored(file) for (file,) in rows("select file from sheets")]
    for first in (pages[0], stored(shown("cover")[0][1])):
        assert darkest(first, 0, 78 / 842, 1, 135 / 842) > 160
        assert darkest(first, 0, 0, 1, 65 / 842) < 100
    assert all(darkest(page, 0, 0.9, 1, 1) > 160 > darkest(page, 0, 0.3, 1, 0.5) for page in pages)


def test_a_telephone_number_in_a_figure_is_not_among_its_words():
    sheet = Sheet()
    sheet.text(SAIL, 50, 100, 400)
    draw(sheet, chequered(), 120, 140, 160, 120)
    sheet.line("Chenal", 285, 150)
    sheet.line("06 39 98 12 34", 285, 220)
    sheet.text(TRADE, 50, 300, 400)
    build(sheet.data())
    assert rows("select words from pictures where kind = 'figure'") == [("Chenal",)]


def test_an_image_over_the_pixel_limit_is_left_off_its_page(monkeypatch):
    monkeypatch.setattr("arbitre_ingest.read.pdf.engine.MAX_PIXELS", 10_000)
    sheet = Sheet()
    sheet.text(SAIL, 50, 100)
    draw(sheet, chequered(), 100, 500, 160, 120)
    build(sheet.data())
    [(file,)] = rows("select file from sheets")
    assert darkest(stored(file), 0, 0.5, 1, 1) > 240
    assert "an image on page 1 of the file is over the limit" in findings()[0]


def test_spawned_workers_read_a_long_pdf_as_one_process_does(monkeypatch):
    data = lagoon(4).data()
    alone = read_pdf(data, "lagune.pdf")
    methods, get_context = [], multiprocessing.get_context
    monkeypatch.setattr(
        multiprocessing, "get_context", lambda name: methods.append(name) or get_context(name)
    )
    monkeypatch.setattr(parallel, "can_fork", lambda: False)
    monkeypatch.setattr(document, "page_workers", lambda pages: 2)
    assert read_pdf(data, "lagune.pdf") == alone
    assert methods == ["spawn"]
