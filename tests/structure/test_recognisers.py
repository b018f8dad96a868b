"""One table of recognisers serves every format."""

import json

import pytest

from arbitre_ingest.french import markers
from arbitre_ingest.read import read
from formats.samples import docx, paragraph, run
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


def as_two_pages(above, below):
    sheet = Sheet()
    sheet.line(above, 50, sheet.text(SAIL, 50, 100, 480))
    sheet.turn()
    sheet.text(STORM, 50, sheet.lines([below], 50, 100), 480)
    return sheet.data()


BROKEN_LINES = {
    "a.txt": lambda *lines: "\n".join(lines).encode(),
    "a.md": lambda *lines: "  \n".join(lines).encode(),
    "a.html": lambda *lines: f"<p>{'<br>'.join(lines)}</p>".encode(),
    "a.json": lambda *lines: json.dumps({"regles": [{"texte": "\n".join(lines)}]}).encode(),
    "a.docx": lambda *lines: docx(f"<w:p>{'<w:r><w:br/></w:r>'.join(map(run, lines))}</w:p>"),
    "a.pdf": as_two_pages,
}


@pytest.mark.parametrize("name", BROKEN_LINES)
@pytest.mark.parametrize(
    ("abbreviation", "below"), [("voir p.", "12 du livret."), ("cf.", "Vents contraires.")]
)
def test_an_abbreviation_ends_a_sentence_in_no_format(name, abbreviation, below, tmp_path):
    above = f"La marée monte au début de chaque manche, {abbreviation}"
    (path := tmp_path / name).write_bytes(BROKEN_LINES[name](above, below))
    assert f"{above} {below}" in [rule.text for rule in from_reading(read(path)).rules]
