"""Two invented games: a PDF with its pages, figures and icons; and a book of three hundred pages."""

import hashlib
import io
from dataclasses import replace

from PIL import Image

from arbitre_kb.model import Address, Amendment, Picture, Region, Sheet
from arbitre_kb.pictures import folder

from .samples import HOSTILE, Writer, store

TEXT = "games/ruche/rules/livret.html"
PAGES = "games/ruche/pages/livret.html"
LONG = "games/atlas/rules/tome.html"
FILES = {}


def picture(colour, width, height):
    content = io.BytesIO()
    Image.new("RGB", (width, height), colour).save(content, "WEBP", method=0)
    name = f"{hashlib.sha256(content.getvalue()).hexdigest()[:20]}.webp"
    FILES[name] = content.getvalue()
    return name, width, height


HONEY, WAX, PLAN, COVER = (
    picture("gold", 64, 64),
    picture("tan", 96, 64),
    picture("olive", 1200, 500),
    picture("brown", 300, 400),
)
LEAVES = [picture((250, 250, 200 + 6 * sheet), 700, 990) for sheet in range(8)]
LEFT, RIGHT = (0.08, 0.48), (0.52, 0.92)


def hive():
    """Eight sheets in two columns. The first has no number, and the second is page 1."""
    w = Writer("ruche", "La Ruche")
    w.document("livret", "Livret de la ruche")
    content = w.content

    def rule(anchor, text, *boxes, icons=(), **more):
        name = w.rule(anchor, text, **more)
        content.rules[-1] = stored = replace(content.rules[-1], page=boxes[0][0] - 1)
        for sheet, (x0, x1), y0, y1 in boxes:
            content.regions.append(Region(name, "ruche", sheet, x0, y0, x1, y1))
        signs = [at for at, sign in enumerate(stored.text) if sign == "◆"]
        for at, icon in zip(signs, icons, strict=True):
            if icon:
                called = "miel" if icon is HONEY else None
                content.pictures.append(
                    Picture(f"{name}:{at}", "ruche", name, "icon", *icon, called, start=at)
                )
        return name

    setup = rule("preparation", "", (2, LEFT, 0.1, 0.12), title="Préparation")
    frames = rule(
        "cadres", "Posez les huit cadres comme indiqué à droite.", (2, LEFT, 0.13, 0.15), under=setup
    )
    rule("reine", "La reine commence au centre.", (2, LEFT, 0.16, 0.18), under=setup)
    content.pictures.append(
        Picture("ruche/plan", "ruche", frames, "figure", *PLAN, f"Les cadres {HOSTILE}", "Nord · Sud")
    )
    forage = rule("butinage", "", (5, LEFT, 0.1, 0.12), title="Butinage")
    flight = "Une ouvrière vole jusqu'à la fleur la plus proche, et ne se pose jamais sur un nuage. " * 3
    rule("vol", flight, (5, LEFT, 0.86, 0.9), (5, RIGHT, 0.1, 0.14), under=forage, number="2.1")
    swarm = "L'essaim quitte la ruche quand elle est pleine, et emporte la moitié des réserves. " * 3
    rule("essaim", swarm, (5, RIGHT, 0.86, 0.9), (6, LEFT, 0.1, 0.14), under=forage, number="2.2")
    trade = rule("troc", "", (7, LEFT, 0.1, 0.12), title="Troc")
    price = "Le marchand échange 2 ◆ contre 1 ◆ (le signe ◆ est une puce)."
    rule("prix", price, (7, LEFT, 0.13, 0.15), under=trade, icons=(HONEY, WAX, None))
    for name, icon, y in (("Frelon", HONEY, 0.3), ("Bourdon", WAX, 0.5)):
        insect = rule(name.lower(), "", (7, LEFT, y, y + 0.02), title=name)
        rule(f"{name.lower()}-cout", "Coût : ◆", (7, LEFT, y + 0.03, y + 0.05), under=insect, icons=[icon])
    table = w.rule("saisons", title="Saisons", kind="table")
    cells = ("◆", "l'été donne ◆")
    rule("ete", "", (8, LEFT, 0.2, 0.22), under=table, kind="row", cells=cells, icons=(WAX, HONEY))
    w.ref(frames, "cadres", trade)
    content.addresses.append(Address("ruche/livret/envol", "ruche", "ruche/livret/vol", "Envol"))
    content.addresses.append(Address("ruche/livret/guepes", "ruche", None, "Guêpes"))
    w.document("errata", "Errata", kind="errata")
    erratum = w.rule("tiers", "Lire « le tiers ».")
    content.amendments.append(Amendment(erratum, "ruche/livret/essaim", "ruche", "errata", "number"))
    w.document("scan", "Aide scannée", kind="aid")
    for sheet, leaf in enumerate(LEAVES, 1):
        content.sheets.append(Sheet("ruche/livret", "ruche", sheet, sheet - 1 or None, *leaf))
    content.sheets.append(Sheet("ruche/scan", "ruche", 1, 1, *LEAVES[0]))
    content.pictures.append(Picture("ruche/couverture", "ruche", None, "cover", *COVER))
    return content


def atlas(chapters=6, sections=10, paragraphs=8):
    """Its third chapter is four times as long as the others, and every chapter cites the first rule."""
    w = Writer("atlas", "Atlas")
    w.document("tome", "Tome des marches")
    for chapter in range(1, chapters + 1):
        top = w.rule(f"c{chapter}", title=f"Province {chapter}", number=str(chapter))
        for section in range(1, sections * (4 if chapter == 3 else 1) + 1):
            name = f"c{chapter}-{section}"
            under = w.rule(name, under=top, title=f"Canton {section}", number=f"{chapter}.{section}")
            for paragraph in range(paragraphs):
                text = (
                    f"La borne{chapter}x{section}x{paragraph} suit le péage. "
                    + "L'octroi se paie à l'entrée. " * 8
                )
                rule = w.rule(f"{name}-{paragraph}", text, under=under)
                if chapter > 1 and section <= 4 and paragraph == 5:
                    w.ref(rule, "péage", "atlas/tome/c1-1-0")
    w.content.addresses.append(Address("atlas/tome/frontiere", "atlas", "atlas/tome/c5-2-1", "Frontière"))
    w.content.addresses.append(Address("atlas/tome/gabelle", "atlas", None, "Gabelle"))
    return w.content


def store_with_pictures(db, *games):
    folder(db).mkdir(parents=True, exist_ok=True)
    for name, content in FILES.items():
        (folder(db) / name).write_bytes(content)
    return store(db, *games)
