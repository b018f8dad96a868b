import os
from pathlib import Path

import pytest

from arbitre_ingest.read import SUFFIXES, limits, read
from arbitre_kb.errors import ArbitreError
from formats.samples import WORD, docx, open_document, paragraph, sketch, workbook, zipped

DOCX = docx(paragraph("Allumez le phare."))
ODT = open_document("<text:p>Allumez le phare.</text:p>")
XLSX = workbook({"Feuil1": [["Nom", "Effet"], ["Vigie", "Piochez."]]})
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100)
ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.md", " \n\n", "no text"),
        ("a.json", "[]", "no text"),
        ("a.txt", bytes(range(256)), "binary"),
        ("a.txt", b"%PDF-1.7\n", "misnamed: it is a PDF"),
        ("a.pdf", "<!DOCTYPE html><p>404", "misnamed: it is an HTML page"),
        ("a.pdf", DOCX, "rename it to end in .docx"),
        ("a.docx", ODT, "rename it to end in .odt"),
        ("a.csv", XLSX, "rename it to end in .xlsx"),
        ("a.docx", "Allumez le phare.", "misnamed: it is plain text"),
        ("a.docx", zipped({"notes.txt": "x"}), "misnamed"),
        ("a.docx", docx("<w:altChunk/>"), "save it again"),
        ("a.html", "Allumez le phare.", "misnamed"),
        ("a.json", "Allumez le phare.", "misnamed"),
        ("a.csv", '[{"nom": "Vigie"}]', "misnamed"),
        ("a.pdf", "version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("a.doc", OLD_OFFICE, "save it as .docx"),
        ("a.rtf", r"{\rtf1 x}", "save it as .docx"),
        ("a.xyz", "texte", "unsupported format"),
        ("a.docx", OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.odt", open_document("", **{"META-INF/manifest.xml": "<m:encryption-data/>"}), "encrypted"),
        ("a.docx", DOCX[:-30], "truncated"),
        ("a.odt", ODT[:200], "truncated"),
        ("a.xlsx", XLSX[:2000], "truncated"),
        ("a.json", '[{"nom": "Vig', "truncated"),
        ("a.json", '[{"nom": "Vigie"},\n', "truncated"),
        ("a.yaml", 'nom: "Vig', "truncated"),
        ("a.csv", 'Nom,Effet\nVigie,"Piochez\nCorne,Reculez', "quote at line 2"),
        ("a.json", '[\n{"a" 1}, 2]', "line 2, column 6"),
        ("a.yaml", "a: 1\n b: 2\n", "line 2"),
        ("a.html", "<script>charger()</script><div id=app></div>", "loaded by scripts"),
        ("a.json", "[" * 65 + '"x"' + "]" * 65, "64 levels"),
        ("a.json", "[" * 100_000, "64 levels"),
        ("a.yaml", "[" * 100_000, "64 levels"),
        ("a.html", "<ul><li>x" * 65, "64 levels"),
        ("a.html", "<table><tr><td>x" * 65, "64 levels"),
        ("a.html", "<div>" * 5000 + "x", "64 levels"),
        ("a.docx", docx("<w:tbl><w:tr><w:tc>" * 70 + "</w:tc></w:tr></w:tbl>" * 70), "64 levels"),
        ("a.odt", open_document("<text:section>" * 5000 + "</text:section>" * 5000), "64 levels"),
        ("a.yaml", ALIAS_BOMB, "aliases"),
        ("a.yaml", "a: &a [*a]", "circular"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_is_refused_with_its_cause(refusal, name, content, cause):
    assert cause in refusal(name, content)


def test_nesting_at_the_limit_is_read(reading):
    assert sketch(reading("a.json", "[" * 64 + '"x"' + "]" * 64).blocks) == ["row x"]
    assert reading("a.html", "<ul><li>x" * 64).blocks[-1].level == 64


def test_only_ordinary_files_are_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    for path, cause in [("absent.md", "no such file"), ("pipe.txt", "not an ordinary"), ("", "folder")]:
        with pytest.raises(ArbitreError, match=cause):
            read(tmp_path / path)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(ArbitreError, match="250 MB"):
        read(tmp_path / "a.txt")


LONG = "mot " * 300


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", LONG),
        ("a.html", f"<p>{LONG}"),
        ("a.json", [LONG]),
        ("a.yaml", f"a: &a {LONG[:400]}\nb: [*a, *a, *a]"),
        ("a.docx", docx(paragraph(LONG))),
        ("a.xlsx", workbook({"a": [[LONG[:400]]] * 3})),
    ],
    ids=lambda value: value if len(value) < 9 else "",
)
def test_too_much_text_is_refused(refusal, monkeypatch, name, content):
    monkeypatch.setattr(limits, "MAX_TEXT_CHARACTERS", 1000)
    assert "text is over the limit" in refusal(name, content)


def test_pictures_in_markdown_do_not_count_as_text(reading, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_CHARACTERS", 1000)
    found = reading("a.md", f"Allumez.\n\n[image1]: <data:image/png;base64,{'A' * 2000}>")
    assert sketch(found.blocks) == ["paragraph Allumez."]


def test_an_office_file_that_unpacks_too_large_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    assert "unpacks" in refusal("a.docx", docx(paragraph(LONG)))


def test_repeated_cells_are_counted_before_they_are_made(refusal):
    cell = '<table:table-cell table:number-columns-repeated="99999"><text:p>x</text:p></table:table-cell>'
    row = f'<table:table-row table:number-rows-repeated="99999">{cell}</table:table-row>'
    table = f"<table:table>{row}</table:table>"
    assert "cells" in refusal("a.ods", open_document(table, kind="spreadsheet"))


def test_no_document_reads_another_file(reading, refusal, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("ailleurs")
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{other.as_uri()}">]>'
    word = f"{doctype}<w:document {WORD}><w:body>{paragraph('&e;')}</w:body></w:document>"
    assert "entities" in refusal("a.docx", zipped({"word/document.xml": word}))
    assert "entities" in refusal("a.xlsx", zipped({"xl/workbook.xml": f"{doctype}<d>&e;</d>"}))
    page = f'{doctype}<p>Ici &e;</p><iframe src="{other.as_uri()}"></iframe><img src="{other.as_uri()}">'
    assert "ailleurs" not in str(reading("a.xhtml", page))
    tagged = f"- !include {other.name}\n- !!python/object/apply:str.upper [texte]"
    assert sketch(reading("a.yaml", tagged).blocks) == ["paragraph other.txt", "paragraph texte"]


def test_an_upper_case_suffix_and_markdown_in_a_txt_file_are_read(reading):
    found = reading("A.TXT", "## Port\n\nUn **navire** entre.\n\n## Large\n\nIl sort.\n")
    assert sketch(found.blocks)[:2] == ["heading2 Port", "paragraph Un navire entre."]


def test_the_manual_names_every_suffix_and_limit():
    manual = (Path(__file__).parents[2] / "docs" / "formats.md").read_text()
    sizes = (limits.MAX_FILE_BYTES, limits.MAX_TEXT_CHARACTERS, limits.MAX_UNPACKED_BYTES)
    counts = (limits.MAX_PAGES, limits.MAX_DEPTH, limits.MAX_ALIASED_VALUES, limits.MAX_CELLS)
    wanted = [f"`{suffix}`" for suffix in SUFFIXES]
    wanted += [f"{size // limits.MEGABYTE} MB" for size in sizes] + [f"{count:,}" for count in counts]
    assert [text for text in wanted if text not in manual] == []
