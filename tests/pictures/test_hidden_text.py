"""A PDF may hold text that it does not show."""

import pytest

from arbitre_ingest.read.pdf import read_pdf

SHOWN = "Le péage coûte deux perles."
HIDDEN = "Le péage coûte neuf perles."


def text(words, y=700):
    return f"BT /F 11 Tf 70 {y} Td ({words}) Tj ET "


def read(content, form="", form_keys=""):
    """PDFium rebuilds the table of objects that this file lacks."""
    resources = "/Resources<</Font<</F 4 0 R>>/Properties<</On 5 0 R/Off 6 0 R>>/XObject<</X 8 0 R>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[5 0 R 6 0 R]/D<</OFF[6 0 R]>>>>>>",
        "<</Type/Pages/Count 1/Kids[3 0 R]>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]{resources}/Contents 7 0 R>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        "<</Type/OCG/Name(Texte)>>",
        "<</Type/OCG/Name(Texte)>>",
        f"<</Length {len(content)}>>stream\n{content}\nendstream",
        f"<</Subtype/Form{form_keys}{resources}/Length {len(form)}>>stream\n{form}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    data = f"%PDF-1.5\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("cp1252")
    return " ".join(block.text for block in read_pdf(data, "peage.pdf").blocks)


PAGE = "/BBox[0 0 595 842]"
CASES = {
    "clipped away": (f"q 0 0 20 20 re W n {text(HIDDEN, 600)} Q {text(SHOWN)}",),
    "cut off by its frame": (f"q 60 690 152 30 re W n {text(SHOWN + '  Sauf la nuit.')} Q",),
    "in a layer that is off": (f"/OC /Off BDC {text(HIDDEN, 600)} EMC {text(SHOWN)}",),
    "under a layer that is on": (f"/OC /Off BDC {text(HIDDEN)} EMC /OC /On BDC {text(SHOWN)} EMC",),
    "in a form that is off": (f"{text(SHOWN)} /X Do", text(HIDDEN, 600), f"{PAGE}/OC 6 0 R"),
    "in a form in a layer that is off": (f"{text(SHOWN)} /OC /Off BDC /X Do EMC", text(HIDDEN, 600), PAGE),
    "outside its form's box": (
        "1 0 0 1 30 -200 cm /X Do",
        text(SHOWN) + text(HIDDEN, 600),
        "/BBox[0 650 595 842]",
    ),
    "outside the clip of a scaled form": (
        "0 325 595 200 re W n 0.5 0 0 0.5 0 0 cm /X Do",
        text(SHOWN) + text(HIDDEN, 600),
        PAGE,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_text_that_the_page_does_not_show_is_not_read(name):
    assert read(*CASES[name]) == SHOWN


@pytest.mark.parametrize(
    "content",
    [
        f"60 703 400 30 re W n {text(SHOWN)}",
        f"0 g 0 0 595 842 re f 1 g /OC /On BDC {text(SHOWN)} EMC",
        f"/OC /On BDC 3 Tr {text(SHOWN)} EMC",
    ],
    ids=["half cut", "white on black", "an OCR layer"],
)
def test_text_that_shows_is_kept(content):
    assert read(content) == SHOWN
