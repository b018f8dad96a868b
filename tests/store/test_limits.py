"""At each limit, past it, and out of memory."""

import io
import resource
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

from arbitre import ArbitreError, Library
from arbitre_ingest.build import worker
from arbitre_ingest.read import limits, read
from club import ARBITRE, RULEBOOK, rows, run, write
from formats.samples import docx, paragraph, workbook

SENTENCE = "Le gardien avance sa barque."
WORD_FILE = docx(paragraph(SENTENCE))
GRID = [["Vent", "Force"], ["Nord", "Trois"], ["Sud", "Deux"]]


def pdf(pages):
    canvas = Canvas(io.BytesIO())
    for page in range(pages):
        canvas.drawString(100, 400 + 50 * page, SENTENCE)
        canvas.showPage()
    return canvas.getpdfdata()


def html_table(grid):
    return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in grid) + "</table>"


@pytest.mark.parametrize(
    ("limit", "size", "name", "content"),
    [
        ("MAX_FILE_BYTES", len(SENTENCE), "a.txt", SENTENCE),
        ("MAX_PAGES", 2, "a.pdf", pdf(2)),
        ("MAX_TEXT_CHARACTERS", len(SENTENCE), "a.txt", SENTENCE),
        ("MAX_TEXT_CHARACTERS", len(SENTENCE), "a.docx", WORD_FILE),
        (
            "MAX_UNPACKED_BYTES",
            sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(WORD_FILE)).infolist()),
            "a.docx",
            WORD_FILE,
        ),
        ("MAX_DEPTH", 3, "a.json", '[[["Ramez."]]]'),
        ("MAX_DEPTH", 3, "a.html", "<ul><li>Ramez." * 3),
        ("MAX_ALIASED_VALUES", 2, "a.yaml", "a: &a Ramez.\nb: [*a, *a]"),
        ("MAX_CELLS", 6, "a.csv", "\n".join(map(";".join, GRID))),
        ("MAX_CELLS", 6, "a.xlsx", workbook({"a": GRID})),
        ("MAX_CELLS", 6, "a.html", html_table(GRID)),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 17 and "<" not in value else "",
)
def test_a_file_at_a_limit_is_read_and_one_past_it_is_refused(
    tmp_path, monkeypatch, limit, size, name, content
):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    monkeypatch.setattr(limits, limit, size)
    assert read(path).blocks
    monkeypatch.setattr(limits, limit, size - 1)
    with pytest.raises(ArbitreError, match="the limit of"):
        read(path)


@pytest.mark.skipif(sys.platform != "linux", reason="it caps the address space")
@pytest.mark.usefixtures("club")
@pytest.mark.parametrize("name", ["grand.docx", "grand.html"])
def test_a_sound_file_too_large_for_the_memory_is_not_called_damaged(name):
    count, cap = 1_000_000, 260_000_000
    content = docx(paragraph("a") * count) if name.endswith("docx") else b"<p><b>a</b></p>" * count
    Path("corpus/phares", name).write_bytes(content)
    done = subprocess.run(
        [ARBITRE, "build"],
        capture_output=True,
        text=True,
        timeout=120,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)),
    )
    assert done.stderr.startswith(f"Error: phares/{name}: there is not enough memory")
    assert "Traceback" not in done.stderr
    assert ("phares/regles",) in rows("select id from documents")


@pytest.mark.usefixtures("club")
def test_a_game_that_runs_out_of_memory_after_its_reading_is_kept(monkeypatch):
    monkeypatch.setattr(worker, "game_content", lambda *_: bytearray(1 << 60))
    write("corpus/phares/regles.md", RULEBOOK.replace("trois", "deux"))
    said = run("build", status=1).stderr
    assert "phares/regles.md: there is not enough memory" in said and "phares: kept as it was" in said


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("game.toml", "title = "),
        ("game.toml", 'cover = "absente.png"\ninconnu = 1'),
        ("addresses.jsonl", "{"),
        ("anticipated.jsonl", '{"format": 9}'),
        ("rulings.md", "---\nformat: 9\n---\nTexte."),
        ("vide.pdf", "%PDF-"),
    ],
)
def test_findings_do_not_say_where_the_corpus_is(club, name, content):
    write(f"corpus/phares/{name}", content)
    Library(club / "corpus", club / "kb.db").build()
    found = rows("select * from findings")
    assert found
    assert club.name not in repr(found)
