"""Illustrated books for the tests, and ways to look at what was made of them."""

import io
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw
from reportlab.lib.utils import ImageReader

from club import rows
from pdf.sheets import HEIGHT, SAIL, STORM, TRADE, WIDTH, Sheet

RED, BLUE = (200, 30, 30), (30, 60, 200)


def chequered(colour=RED, size=(160, 120), square=20):
    image = Image.new("RGB", size, "white")
    for x in range(0, size[0], square):
        for y in range(x // square % 2 * square, size[1], 2 * square):
            image.paste(colour, (x, y, x + square, y + square))
    ImageDraw.Draw(image).rectangle((0, 0, size[0] - 1, size[1] - 1), outline=colour, width=2)
    return image


def disc(colour):
    image = Image.new("RGB", (32, 32), "white")
    ImageDraw.Draw(image).ellipse((0, 0, 31, 31), colour)
    return image


def encoded(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def draw(sheet, image, x, y, width, height):
    sheet.canvas.drawImage(ImageReader(image), x, HEIGHT - y - height, width, height, mask="auto")


def lagoon(pages=1):
    """A figure under the second of three rules, on each page."""
    sheet = Sheet()
    for page in range(pages):
        y = sheet.section("Naviguer" + " encore" * page, SAIL, 50, 150, 400)
        y = sheet.section("Commercer" + " encore" * page, TRADE, 50, y, 400)
        draw(sheet, chequered(), 120, y - 15, 160, 120)
        sheet.line("Chenal", 285, y + 30, size=9)
        sheet.section("Tempête" + " encore" * page, STORM, 50, y + 150, 400)
        sheet.turn()
    return sheet


def scanned(data, turn=0, layer=""):
    """A PDF of the pictures of another's pages."""
    scan = Sheet()
    for page in pypdfium2.PdfDocument(data):
        image = page.render(scale=2.5, grayscale=True).to_pil().rotate(turn, expand=True)
        size = (HEIGHT, WIDTH) if turn % 180 else (WIDTH, HEIGHT)
        scan.canvas.setPageSize(size)
        scan.canvas.drawImage(ImageReader(image), 0, 0, *size)
        scan.text(layer, 50, 400, mode=3)
        scan.turn()
    return scan


def put(path, data):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


def stored(file):
    return Image.open(Path("kb.pictures", file)).convert("RGB")


def files():
    return {path.name for path in Path("kb.pictures").glob("[!.]*")}


def shown(kind):
    """Each picture of this kind: its rule's words, and its file."""
    sql = "select coalesce(nullif(text, ''), title), file from pictures left join rules on rule = rules.id"
    return rows(f"{sql} where pictures.kind = ? order by pictures.rowid", kind)


def findings(kind="picture"):
    return [message for (message,) in rows("select message from findings where kind = ?", kind)]


def is_near(colour, other):
    return max(abs(one - two) for one, two in zip(colour, other, strict=True)) < 40
