"""Scans, read with Tesseract once, and from their stored text after that."""

import hashlib
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import arbitre
from arbitre_ingest.read import tesseract
from arbitre_ingest.read.pdf import hocr, read_pdf
from arbitre_ingest.read.pdf.transcript import ReadLine, ReadPage, ReadWord, Transcript, load_transcript
from club import rows, run, write
from pdf.sheets import SAIL, STORM, TRADE, Sheet
from pictures.books import findings, lagoon, put, scanned, shown

pytestmark = pytest.mark.usefixtures("empty_folder")
BOOK = Path("corpus/lagune/regles.pdf")
TRANSCRIPT = Path("corpus/lagune/regles.pdf.ocr.jsonl")


@pytest.fixture(scope="module")
def installed():
    if not tesseract.program():
        pytest.skip("Tesseract or its French data is not installed")


@pytest.fixture(scope="module")
def scan():
    return scanned(lagoon().data()).data()


@pytest.fixture(scope="module")
def transcript(installed, scan):
    return read_pdf(scan, "regles.pdf").transcript


@pytest.fixture
def uninstalled(monkeypatch):
    monkeypatch.setattr(tesseract, "program", lambda: None)


def words(text):
    return set(text.replace(",", "").split())


def is_read(wanted, texts):
    return any(len(words(wanted) - words(text)) <= 2 for text in texts)


def test_a_scan_is_read_with_its_regions_and_figures_and_builds_the_same_without_tesseract(
    installed, scan, monkeypatch
):
    steps = []
    arbitre.Library(progress=lambda *step: steps.append(step)).add(put("regles.pdf", scan), game="lagune")
    assert steps.count(("regles.pdf", 1, 1)) == 2  # once loaded, and once recognised
    assert ("regles.pdf", 0, 1) in steps  # no full bar while it is being recognised
    rules = rows("select id, title, text from rules")
    assert all(is_read(text, [text for *_, text in rules]) for text in (SAIL, TRADE, STORM))
    [(y0, y1)] = rows(
        "select y0 * 842, y1 * 842 from regions join rules on rule = id where text like '%lagune%'"
    )
    assert (y0, y1) == pytest.approx((160, 182), abs=5)
    [(rule, _)] = shown("figure")
    assert is_read(TRADE, [rule])
    assert "lu sur des images" in rows("select notice from documents")[0][0]
    assert json.loads(TRANSCRIPT.read_text("utf-8").splitlines()[0])["format"] == 1
    monkeypatch.setattr(tesseract, "program", lambda: None)
    run("build", "--db", "other.db")
    assert rows("select id, title, text from rules", db="other.db") == rules


def test_a_sideways_scan_with_a_garbage_layer_is_read_again(installed):
    sheet = Sheet()
    sheet.text(f"{SAIL} {TRADE}", 50, 100, 400, size=12)
    garbage = "Chnqve mnrln avnnce sn bnrqve dv nornhre cle cnses qve clonne ie venl snns jnmnls " * 3
    data = scanned(sheet.data(), turn=90, layer=garbage).data()
    assert is_read(f"{SAIL} {TRADE}", [" ".join(block.text for block in read_pdf(data, "scan.pdf").blocks)])


def test_without_tesseract_the_pages_can_be_seen_and_one_line_says_what_to_install(scan, uninstalled):
    put(BOOK, scan)
    [line] = [line for line in run("build").stdout.splitlines() if "Tesseract" in line]
    assert all(system in line for system in ("page 1", "Debian", "macOS", "Windows"))
    [(file,)] = rows("select file from sheets")
    assert file and not rows("select id from rules") and not TRANSCRIPT.exists()
    run("publish", "site")
    assert list(Path("site").rglob(file))


def test_a_transcript_follows_its_pdf_and_leaves_with_it(scan, transcript, uninstalled):
    write("corpus/lagune/faq.md", "# FAQ\n\nLe vent tourne à chaque manche.\n")
    put(TRANSCRIPT, transcript)
    put(BOOK.with_name("livret.pdf"), scan)
    assert "Skipped" not in run("build").stdout
    assert rows("select id from rules where text like '%charpentier%'") and not findings("reading")
    assert [path.name for path in BOOK.parent.glob("*.ocr.jsonl")] == ["livret.pdf.ocr.jsonl"]
    BOOK.with_name("livret.pdf").unlink()
    run("build")
    assert not list(BOOK.parent.glob("*.ocr.jsonl"))


def test_nothing_is_written_beside_a_scan_outside_the_corpus(installed, scan):
    put("telechargements/regles.pdf", scan)
    run("build", "telechargements")
    assert rows("select id from rules") and len(list(Path("telechargements").iterdir())) == 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data.replace(b'"format": 1', b'"format": 2'), "is in format 2, not 1: upgrade Arbitre"),
        (lambda data: data.replace(b'"slant"', b"<<<<"), "regles.pdf.ocr.jsonl is damaged at line 2"),
    ],
)
def test_a_transcript_that_cannot_be_used_is_named_and_kept(scan, transcript, damage, cause):
    put(BOOK, scan)
    put(TRANSCRIPT, damage(transcript))
    assert cause in run("build", status=1).stderr
    assert TRANSCRIPT.read_bytes() == damage(transcript)


def test_a_round_icon_that_was_read_as_an_at_sign_is_shown(scan, uninstalled):
    texts = "Le marin paie un @, puis écrit à capitaine@example.org".split()  # noqa: SIM905
    line = ReadLine(
        300, 10, [ReadWord(text, 50 + 24 * rank, 70 + 24 * rank) for rank, text in enumerate(texts)]
    )
    stored = Transcript(hashlib.sha256(scan).hexdigest(), {1: ReadPage(0, 595, 842, [line])})
    [block] = read_pdf(scan, "regles.pdf", transcript=stored.dump()).blocks
    [span] = block.markup.spans
    assert block.text == "Le marin paie un ◆, puis écrit à capitaine@example.org"
    assert block.text[span.start] == "◆" and span.icon.area.x0 * 595 == pytest.approx(146, abs=1)


def test_brackets_that_do_not_match_are_parentheses():
    texts = ["fort", "{un", "castel].", "[|", "coûte", "[2]", "(ou", "trois)"]
    [line] = hocr._without_misreadings([ReadLine(1, 1, [ReadWord(text, 0, 1) for text in texts])])
    assert " ".join(word.text for word in line.words) == "fort (un castel). Il coûte [2] (ou trois)"


LENGTH = st.integers(1, 5000)
WORD = st.builds(ReadWord, st.text(st.characters(categories=["L", "P", "N"]), min_size=1), LENGTH, LENGTH)
LINES = st.lists(st.builds(ReadLine, LENGTH, LENGTH, st.lists(WORD, max_size=3)), max_size=3)


@given(
    st.dictionaries(
        LENGTH, st.builds(ReadPage, st.sampled_from([0, 90, 270]), LENGTH, LENGTH, LINES), max_size=2
    )
)
def test_a_transcript_is_loaded_as_it_was_saved_even_by_windows(pages):
    saved = b"\xef\xbb\xbf" + Transcript("abc", pages).dump().replace(b"\n", b"\r\n")
    assert load_transcript(saved, "abc", "name").pages == pages
    assert load_transcript(saved, "another file", "name").pages == {}
