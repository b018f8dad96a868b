import pytest

from arbitre_ingest.read.text import looks_like_markdown, read_text
from structure.trees import from_text, texts

WORDS = ["pêche", "rame", "vend", "dort", "coule", "vogue", "chante", "répare"]


def body(page, lines=20):
    return "".join(f"Le marin {WORDS[page]} au quai {line}.\n" for line in range(lines))


def pages_by_word(result):
    return {word: {r.page for r in result.rules if f" {word} " in r.text} for word in WORDS[:3]}


def test_text_with_no_page_breaks_has_no_pages():
    assert {block.page for block in read_text(body(0) + "\f").blocks} == {None}


def test_form_feeds_count_pages_and_keep_line_numbers():
    result = from_text("Un.\n\fDeux.\n\n\fTrois.")
    assert [(r.text, r.page, r.line) for r in result.rules] == [
        ("Un.", 1, 1),
        ("Deux.", 2, 2),
        ("Trois.", 3, 4),
    ]


def test_printed_numbers_win_over_the_count_and_furniture_goes():
    result = from_text("\f".join(f"Port-Brume, livret du marin\n{body(n, 5)}\n{n + 11}\n" for n in range(3)))
    assert pages_by_word(result) == {"pêche": {11}, "rame": {12}, "vend": {13}}
    everything = [f"{rule.title or ''}{rule.text}" for rule in result.rules]
    assert sum("livret" in text for text in everything) == 1
    assert not {"11", "12", "13"} & set(everything)


def test_a_sentence_runs_over_a_page_break_and_its_furniture():
    result = from_text("La barque rentre au port quand la\n\n- 1 -\n\f\nnuit tombe.\n\n- 2 -\n\fFin.")
    assert [(r.text, r.page) for r in result.rules] == [
        ("La barque rentre au port quand la nuit tombe.", 1),
        ("Fin.", 3),
    ]


@pytest.mark.parametrize("layout", ["{body}\nPage {number}/3\n", "Port-Brume - page {number}\n{body}"])
def test_labels_give_pages_where_form_feeds_are_lost(layout):
    result = from_text("".join(layout.format(body=body(n, 5), number=n + 1) for n in range(3)))
    assert pages_by_word(result) == {"pêche": {1}, "rame": {2}, "vend": {3}}
    assert not any("age " in f"{rule.title}{rule.text}" for rule in result.rules)


def test_page_numbers_that_head_errata_are_content():
    result = from_text("Page 4\nLisez deux dés.\n\nPage 9\nLisez trois dés.\n")
    assert [(r.title, r.page) for r in result.rules if r.title] == [("Page 4", None), ("Page 9", None)]


def test_one_leading_space_marks_a_lost_form_feed():
    assert pages_by_word(from_text(" ".join(map(body, range(3))))) == {"pêche": {1}, "rame": {2}, "vend": {3}}


def test_a_stray_space_in_mid_sentence_is_no_page():
    stray = "Le vent se lève\n sur la mer.\n"
    result = from_text(f"{body(0)} {body(1, 3)}{stray}{body(1, 15)} {body(2)} {body(3)}")
    assert pages_by_word(result) == {"pêche": {1}, "rame": {2}, "vend": {3}}
    assert "Le vent se lève sur la mer." in " ".join(texts(result))


@pytest.mark.parametrize(
    "text",
    [
        " ".join(body(n, 4) for n in range(6)),
        " ".join(body(n, lines) for n, lines in enumerate([20, 20, 200, 20])),
        " ".join(map(body, range(3))) + "Port-Brume - page 9\n",
    ],
    ids=["indented paragraphs", "uneven", "refuted by a label"],
)
def test_pages_are_not_inferred_from_weak_evidence(text):
    assert {block.page for block in read_text(text).blocks} == {None}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Titre\n\nTexte.", True),
        ("---\ntitle: Port\n---\nTexte.", True),
        ("Prix\n\n| a | b |\n|---|---|\n", True),
        ("**Cale** : un.\n\n**Mât** : deux.\n\n**Quai** : trois.", True),
        ("RÈGLES\n- pêcher\n- vendre\n", False),
        ("Légende\n# = nombre de joueurs\n* = facultatif\n", False),
    ],
)
def test_markdown_is_recognised_in_a_text_file(text, expected):
    assert looks_like_markdown(text) is expected
