"""One table of recognisers serves every format."""

import pytest

from arbitre_ingest.french import markers
from arbitre_ingest.read import read
from formats.samples import docx, paragraph
from pdf.sheets import SAIL, STORM, TRADE, Sheet
from structure.trees import from_reading

STEPS = [f"Marée {number} » {text}" for number, text in enumerate((SAIL, TRADE, STORM), 1)]


def as_pdf(paragraphs):
    sheet, y = Sheet(), 100
    for text in paragraphs:
        y = sheet.text(text, 50, y, 480)
    return sheet.data()


FILES = {
    "a.txt": lambda paragraphs: "\n\n".join(paragraphs).encode(),
    "a.docx": lambda paragraphs: docx("".join(map(paragraph, paragraphs))),
    "a.pdf": as_pdf,
}


@pytest.mark.parametrize("name", FILES)
def test_a_numbering_style_is_one_line(name, tmp_path, monkeypatch):
    (path := tmp_path / name).write_bytes(FILES[name](STEPS))
    assert [rule.number for rule in from_reading(read(path)).rules] == [None] * 3

    monkeypatch.setattr(markers, "STYLES", (*markers.STYLES, markers.Style("tide", r"Marée (?P<n>\d+) »")))

    assert [(rule.number, rule.text) for rule in from_reading(read(path)).rules] == [
        ("Marée 1 »", SAIL),
        ("Marée 2 »", TRADE),
        ("Marée 3 »", STORM),
    ]
