import re
import tomllib
from itertools import pairwise

import pytest

from arbitre_ingest.read.pdf import read_pdf
from arbitre_kb.folding import plain
from pdf.sheets import outline, texts
from structure.trees import seen

pytestmark = pytest.mark.shared


def read(shared, name):
    return seen(read_pdf((shared / "outside" / name).read_bytes(), name))


def test_known_titles_and_sentences(shared):
    gold = tomllib.loads((shared / "checks" / "outside.toml").read_text())
    files = [facts for facts in gold.values() if facts["source"].endswith(".pdf")]
    assert files
    for facts in files:
        reading = read(shared, facts["source"])
        titles = {plain(title).lstrip("0123456789 ") for title in texts(reading, "heading")}
        assert set(map(plain, facts["titles"])) <= titles
        assert not set(map(plain, facts.get("not_titles", ()))) & titles
        paragraphs = "\n".join(map(plain, texts(reading)))
        assert [phrase for phrase in facts["whole"] if plain(phrase) not in paragraphs] == []


def test_each_erratum_is_headed_by_its_page(shared):
    headings = outline(read(shared, "dd5_errata.pdf"))[1:-1]
    assert len(headings) > 150
    assert all((level == 2) == bool(re.match(r"Page \d", text)) for level, text in headings)


def test_two_editions_rank_their_common_headings_alike(shared):
    editions = [
        dict(map(reversed, outline(read(shared, path.name))))
        for path in shared.glob("outside/petit_jdr*.pdf")
    ]
    ((old, new),) = pairwise(editions)
    common = old.keys() & new.keys()
    assert len(common) >= 7
    assert all(old[title] == new[title] for title in common)
