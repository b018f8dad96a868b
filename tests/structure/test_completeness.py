from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arbitre_ingest.pipeline.completeness import missing_text
from arbitre_ingest.read import read
from arbitre_ingest.read.markdown import read_markdown
from arbitre_ingest.read.pdf import read_pdf
from club import run, run_json, write
from formats.samples import docx, paragraph
from formats.samples import run as word_run
from pdf.sheets import SAIL, STORM, TRADE, Sheet
from structure.trees import DOCUMENT, outline, recognise

BOOK = f"""# Les phares

{SAIL}

La barque ne rentre pas la nuit, et subit -1 par récif.
Lancez 2*3 dés, puis gagnez 4 perles au port.

| Prise | Prix |
|---|---|
| Thon | 7 |
"""


def lost(reading, old="", new=""):
    """What is reported when a fault turns these words of the rules into those."""
    tree = outline(recognise(reading), DOCUMENT)
    rules = [replace(rule, text=rule.text.replace(old, new)) for rule in tree.rules]
    found = missing_text(reading, replace(tree, rules=rules))
    return [(each.topic, each.suggestion, each.line or each.page) for each in found]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", []),
        ("4 perles", "perles", [("missing_number", "4", 6)]),
        ("-1", "1", [("missing_number", "-", 5)]),
        ("2*3", "23", [("missing_number", "2 * 3", 6)]),
        ("| 7", "|", [("missing_number", "7", 10)]),
        ("rentre pas", "rentre", [("missing_negation", "pas", 5)]),
        (", puis il remet le jeton au milieu de la table", "", [("missing_words", "", 3)]),
    ],
)
def test_what_the_rules_lack_is_reported_with_its_line(old, new, expected):
    assert lost(read_markdown(BOOK), old, new) == expected


def test_a_pdfs_headers_and_page_numbers_are_no_loss():
    sheet = Sheet()
    for number, text in enumerate((SAIL, TRADE, STORM), 1):
        sheet.line("Les Phares, règle du jeu de plateau", 60, 40)
        sheet.section("ABC"[number - 1] * 4, text, 60, 200)
        sheet.line(str(number), 290, 810)
        sheet.canvas.showPage()
    sheet.canvas.save()
    reading = read_pdf(sheet.file.getvalue(), "regles.pdf")
    assert lost(reading) == []
    assert lost(reading, "sans jamais", "sans") == [("missing_negation", "jamais", 1)]
    assert lost(reading, STORM) == [("missing_words", "", 3)]


def test_an_element_that_the_reader_does_not_know_is_noticed(tmp_path):
    content = (
        f"{word_run('Le pilote gagne ')}<w:r><w:novelty>12</w:novelty></w:r>{word_run(' perles au port.')}"
    )
    (path := tmp_path / "a.docx").write_bytes(docx(paragraph(content)))
    assert lost(read(path)) == [("missing_number", "12", None)]


@given(
    st.lists(
        st.sampled_from([SAIL, TRADE, "## Port 2", "- ne pas ramer", "1. Gagnez +2.", "**3** dés"]),
        min_size=1,
    )
)
def test_a_faithful_reading_raises_no_alarm(paragraphs):
    assert lost(read_markdown("\n\n".join([STORM, *paragraphs]))) == []


def test_personal_details_and_dropped_passages_are_never_quoted(empty_folder):
    header = "Traduction : 06 12 34 56 78, regles@example.org"
    write("corpus/phares/regles.md", f"{header}\n\n{BOOK}\n{TRADE * 6}\n\n{STORM}")
    write(
        "corpus/phares/game.toml",
        '[[document]]\nfile = "regles.md"\ntext = { at = "Quand … côte", drop = true }',
    )
    run("build")
    assert [finding["kind"] for finding in run_json("check")["findings"]] == ["withheld"]


def test_check_puts_first_what_may_change_a_meaning_and_counts_the_rest(empty_folder):
    references = "\n\n".join(f"Voir la règle {number}.1." for number in range(10, 50))
    write("corpus/phares/regles.md", f"# Phares\n\n{references}\n\nOn rame rame vite.")
    run("build")
    lines = run("check").stdout.splitlines()
    assert "may change a meaning" in lines[1] and "written twice" in lines[2]
    assert lines[3] == "  References without a target: 40" and len(lines) < 12
    assert run("check", "--all").stdout.count("[unresolved]") == 40


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.csv", f"Nom;Coût;Texte\nVigie;7;{TRADE}\nMousse;2;{SAIL}", 2),
        ("a.json", f'{{"Le port": "Le marin paie 7 perles.", "La mer": "{SAIL}"}}', None),
    ],
)
def test_data_is_compared_with_its_values(tmp_path, name, content, line):
    reading = read(write(tmp_path / name, content))
    assert (lost(reading), lost(reading, " 7")) == ([], [("missing_number", "7", line)])
