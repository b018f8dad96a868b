"""PDF files for the tests, drawn line by line. `y` is measured from the top of the page."""

import io

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from arbitre_ingest.read.pdf import read_pdf
from structure.trees import seen

WIDTH, HEIGHT = 595, 842
ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"

SAIL = (
    "Chaque marin avance sa barque du nombre de cases que donne le vent, sans jamais traverser un récif "
    "ni quitter la lagune, puis il remet le jeton au milieu de la table."
)
TRADE = (
    "Au port, le marin vend autant de poissons que sa cale en contient, reçoit deux perles pour chacun "
    "et peut aussitôt les dépenser chez le charpentier du village."
)
STORM = (
    "Quand la tempête se lève, toutes les barques qui sont encore au large perdent un filet et reculent "
    "vers la bouée la plus proche de la côte."
)


class Sheet:
    def __init__(self, **options):
        self.file = io.BytesIO()
        self.canvas = Canvas(self.file, pagesize=(WIDTH, HEIGHT), **options)

    def line(self, text, x, y, font=ROMAN, size=10, mode=0, spacing=0):
        """Returns where the text ends."""
        self.canvas.saveState()
        writer = self.canvas.beginText(x, HEIGHT - y)
        writer.setFont(font, size)
        writer.setTextRenderMode(mode)
        writer.setCharSpace(spacing)
        writer.textOut(text)
        self.canvas.drawText(writer)
        self.canvas.restoreState()
        return x + self.canvas.stringWidth(text, font, size)

    def lines(self, texts, x, y, font=ROMAN, size=10, **options):
        """Returns the height at which a next paragraph would start."""
        for text in texts:
            self.line(text, x, y, font, size, **options)
            y += 1.2 * size
        return y + 0.8 * size

    def text(self, text, x, y, width=220, font=ROMAN, size=10, **options):
        return self.lines(wrapped(text, width, font, size), x, y, font, size, **options)

    def section(self, title, text, x, y, width=220, size=14):
        self.line(title, x, y, BOLD, size)
        return self.text(text, x, y + 18, width) + 10

    def rule(self, left, right, y):
        self.canvas.setLineWidth(0.4)
        self.canvas.line(left, HEIGHT - y, right, HEIGHT - y)

    def picture(self, x, y, width, height):
        self.canvas.rect(x, HEIGHT - y - height, width, height, fill=1)

    def turn(self):
        self.canvas.showPage()

    def data(self):
        self.canvas.save()
        return self.file.getvalue()

    def read(self, name="lagune.pdf"):
        return seen(read_pdf(self.data(), name))


def wrapped(text, width=220, font=ROMAN, size=10):
    return simpleSplit(text, font, size, width)


def texts(reading, kind=None):
    return [block.text for block in reading.blocks if kind in (None, block.kind)]


def outline(reading):
    """Each heading, after its rank among the levels in use."""
    headings = [block for block in reading.blocks if block.kind == "heading"]
    levels = sorted({block.level for block in headings})
    return [(levels.index(block.level) + 1, block.text) for block in headings]
