"""Whatever a file holds, it is read or refused: and what is read can be stored."""

import json
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from arbitre_ingest.read import SUFFIXES
from arbitre_ingest.read.web.html import html_blocks
from arbitre_kb.errors import ArbitreError
from formats.samples import sketch

TAGS = [
    "p",
    "div",
    "ul",
    "ol",
    "li",
    "b",
    "a",
    "table",
    "tr",
    "td",
    "th",
    "h2",
    "br",
    "dl",
    "dt",
    "dd",
    "pre",
    "sup",
    "joueur",
]
KEYS = ["nom", "title", "text", "rules", "cards", "q", "r", "id", "fr", "en", "front", "table", "4.2", "Port"]
WORD = "vigie"

markup = st.lists(st.sampled_from([f" {WORD} "] * 9 + [f"<{end}{tag}>" for tag in TAGS for end in ("", "/")]))
data = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(st.characters(), max_size=12),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
)


def assert_storable(found):
    for block in found.blocks:
        texts = [block.text, block.title or "", *block.cells, *block.markup.anchors]
        assert (
            b"\x00"
            not in "".join([*texts, *(text for pair in block.markup.fields for text in pair)]).encode()
        )


@given(markup)
def test_no_word_of_a_fragment_is_lost(parts):
    assert " ".join(sketch(html_blocks("".join(parts)))).count(WORD) == "".join(parts).count(WORD)


@given(data)
def test_any_data_is_read_or_refused(reading, value):
    with suppress(ArbitreError):
        assert_storable(reading("a.json", json.dumps(value)))


@given(st.sampled_from(sorted(SUFFIXES - {".pdf"})), st.binary() | st.text().map(str.encode))
def test_any_bytes_are_read_or_refused(reading, suffix, content):
    with suppress(ArbitreError):
        assert_storable(reading(f"a{suffix}", content))
