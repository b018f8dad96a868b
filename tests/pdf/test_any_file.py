"""Whatever the file, reading ends in blocks or in one clear message."""

from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from arbitre_ingest.read import tesseract
from arbitre_ingest.read.pdf import read_pdf
from arbitre_kb.errors import ArbitreError
from pdf.sheets import BOLD, ITALIC, ROMAN, SAIL, TRADE, Sheet

SCRAPS = [
    "1.",
    "•",
    "-",
    "Q :",
    "A",
    "12",
    "²",
    "Page 3",
    "(",
    "(fin)",
    "Note :",
    "dépla-",
    "é",
    "?",
    "....",
    ":",
    "v2",
]
LINES = st.tuples(
    st.lists(st.sampled_from([*SCRAPS, "FILET", "Le marin", SAIL[:50], TRADE[-40:]]), min_size=1, max_size=3),
    st.sampled_from([50, 58, 70, 120, 300]),
    st.sampled_from([20, 100, 103, 112, 124, 136, 150, 700, 810]),
    st.sampled_from([ROMAN, BOLD, ITALIC, "ZapfDingbats"]),
    st.sampled_from([3, 7, 10, 10, 14, 40]),
    st.sampled_from([0, 0, 0, 3]),
)
PAGES = st.lists(st.lists(LINES, max_size=25), min_size=1, max_size=3)


def check(data):
    try:
        reading = read_pdf(data, "lagune.pdf")
    except ArbitreError as error:
        assert "\n" not in str(error)
        return
    for block in reading.blocks:
        text = block.text or " | ".join(block.cells)
        assert block.kind != "line"
        assert text.strip()
        assert text.isprintable()
        assert all(link.label in text for link in block.markup.links)
        assert all(run in text for run in block.markup.strong)


@given(PAGES)
def test_any_layout(pages):
    sheet = Sheet()
    for lines in pages:
        sheet.picture(60, 92, 10, 10)
        sheet.rule(50, 90, 109)
        for words, *place in lines:
            sheet.line(" ".join(words), *place)
        sheet.turn()
    with patch.object(tesseract, "program", lambda: None):  # or each page of scraps is read again as a scan
        check(sheet.data())


@given(
    st.lists(st.tuples(st.floats(0, 1, exclude_max=True), st.sampled_from(b"0 9-.()/<\0\xff")), max_size=8)
)
def test_any_damage(changes):
    sheet = Sheet(pageCompression=0, invariant=1)
    sheet.section("Vendre", TRADE, 50, sheet.section("Naviguer", SAIL, 50, 100))
    data = bytearray(sheet.data())
    for place, byte in changes:
        data[int(place * len(data))] = byte
    check(bytes(data))
