import base64
import io
import json
from pathlib import Path

import docx
import pytest
from docx.shared import Pt
from PIL import Image

from club import rows, run, run_json, write
from formats.samples import open_document

SET_UP = "Posez le plateau au milieu de la table."
PICTURES = (
    "select pictures.kind, coalesce(title, text), name, width from pictures join rules on rules.id = rule "
    "order by position, pictures.id"
)

pytestmark = pytest.mark.usefixtures("empty_folder")


def png(width, height=None, colour="navy"):
    file = io.BytesIO()
    Image.new("RGB", (width, height or width), colour).save(file, "PNG")
    return file.getvalue()


def built(name, content, **images):
    """Its pictures. With and without them, its rules have the same ids, and `check` has nothing to say."""
    folder = Path("corpus/phares")
    write(folder / "game.toml", "pictures = false")
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    for stem, image in images.items():
        (folder / f"{stem}.png").write_bytes(image)
    run("build")
    ids = rows("select id from rules")
    write(folder / "game.toml", "")
    run("build")
    assert rows("select id from rules") == ids
    assert run_json("check") == {"findings": []}
    return rows(PICTURES)


def test_word():
    document = docx.Document()
    document.add_paragraph(SET_UP)
    board = document.add_picture(io.BytesIO(png(400)), height=Pt(200))
    fill = board._inline.graphic.graphicData.pic.blipFill
    fill.append(fill.makeelement("{http://schemas.openxmlformats.org/drawingml/2006/main}srcRect", r="25000"))
    document.add_paragraph("Le plateau, vu du port", "Caption")
    sentence = document.add_paragraph("Payez 2 ")
    sentence.add_run().add_picture(io.BytesIO(png(500, colour="gold")), height=Pt(12))
    sentence.add_run(" pour ramer.")
    cells = document.add_table(2, 3)._cells
    for index, text in {0: "Barque", 1: "Une case", 3: "Voilier", 4: "Deux cases"}.items():
        cells[index].text = text
    cells[5].paragraphs[0].add_run().add_picture(io.BytesIO(png(90)), height=Pt(90))
    document.save(file := io.BytesIO())
    assert built("regles.docx", file.getvalue()) == [
        ("figure", SET_UP, None, 300),
        ("icon", "Payez 2 ◆ pour ramer.", None, 128),
        ("figure", "Voilier | Deux cases", None, 90),
    ]
    assert rows("select words from pictures where kind = 'figure' and width = 300") == [
        ("Le plateau, vu du port",)
    ]


def test_open_document():
    def frame(name, anchor, height, left=0):
        return (
            '<draw:frame xmlns:svg="urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0" '
            f'svg:x="{left}cm" '
            f'text:anchor-type="{anchor}" svg:height="{height}"><draw:image xlink:href="Pictures/{name}.png" '
            f'xmlns:xlink="http://www.w3.org/1999/xlink"/><svg:title>{name}</svg:title></draw:frame>'
        )

    body = (
        f"<text:p>{frame('Est', 'char', '5cm', 9)}{frame('Ouest', 'char', '5cm')}{SET_UP}</text:p>"
        f"<text:p>Payez 2 {frame('or', 'as-char', '0.4cm')} pour ramer.</text:p>"
    )
    files = {"Pictures/Est.png": png(300), "Pictures/Ouest.png": png(310), "Pictures/or.png": png(20)}
    assert built("regles.odt", open_document(body, **files)) == [
        ("figure", SET_UP, "Ouest", 310),
        ("figure", SET_UP, "Est", 300),
        ("icon", "Payez 2 ◆ pour ramer.", "or", 20),
    ]


def test_a_web_page():
    embedded = f"data:image/png;base64,{base64.b64encode(png(300)).decode()}"
    page = (
        f'<img src="logo.png"><p>{SET_UP}</p><figure><img src="{embedded}" alt="Le plateau"></figure>'
        '<p><img src="or.png" height=1>Payez 2 <img src="or.png" alt="or"> pour ramer.</p>'
        '<svg viewBox="0 0 80 40"><rect width="80" height="40"/><text y="20">Quai</text></svg>'
    )
    assert built("regles.html", page, logo=png(200, colour="red"), **{"or": png(20)}) == [
        ("figure", SET_UP, "Le plateau", 300),
        ("figure", "Payez 2 ◆ pour ramer.", None, 80),
        ("icon", "Payez 2 ◆ pour ramer.", "or", 20),
    ]


def test_markdown():
    source = (
        f"{SET_UP}\n\n![Le plateau](plan.png)\n\nTournez-le vers le port. ![Vue](plan.png)\n\n"
        "| Prix | Effet |\n|-|-|\n| ![or](or.png) | Gagnez **un** ![or](or.png). |"
    )
    assert built("regles.md", source, plan=png(300), **{"or": png(20)}) == [
        ("figure", SET_UP, "Le plateau", 300),
        ("figure", "Tournez-le vers le port.", "Vue", 300),
        *[("icon", "◆ | Gagnez un ◆.", "or", 20)] * 2,
    ]
    assert rows("select cells from rules where kind = 'row'") == [('["◆", "Gagnez un ◆."]',)]


def test_an_icon_that_cannot_be_shown_keeps_its_name():
    Path("or.png").write_bytes(png(20))
    write("corpus/phares/regles.md", "Payez 2 ![or](../../or.png) pour ramer.")
    run("build")
    assert rows("select text from rules") == [("Payez 2 [or] pour ramer.",)]
    assert "outside the game's folder" in run("check").stdout


def test_nested_data_keeps_its_chapters_pictures_and_links():
    glossary = " ".join(f"[{word}](#lexique-{word})" for word in ("quai", "cale", "vigie", "mousse", "rame"))
    rules = [
        {"id": "1.", "text": "Le départ", "children": [
            {"id": "1.1.", "text": SET_UP, "pictures": [{"url": "/plan.png", "alt": "Le plateau"}]},
            {"id": "1.2.", "text": f"Lisez [la suite](#rule-2.1), puis les mots {glossary}."},
        ]},
        {"id": "2", "text": "La course", "children": [{"id": "2.1", "text": "On rame à tour de rôle."}]},
    ]  # fmt: skip
    assert built("regles.json", json.dumps(rules), plan=png(300)) == [("figure", SET_UP, "Le plateau", 300)]
    assert rows("select number, title from rules where kind = 'section'") == [
        ("1.", "Le départ"),
        ("2", "La course"),
    ]
    assert rows("select text from refs join rules on id = target where refs.kind = 'explicit'") == [
        ("On rame à tour de rôle.",)
    ]


def test_a_long_data_address_in_markdown():
    Image.effect_noise((200, 200), 60).save(file := io.BytesIO(), "PNG")
    source = f"{SET_UP}\n\n![](data:image/png;base64,{base64.b64encode(file.getvalue()).decode()})"
    assert built("regles.md", source) == [("figure", SET_UP, None, 200)]
