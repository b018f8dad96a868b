import io

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arbitre_ingest.blocks import Block
from arbitre_ingest.illustration import Illustration
from arbitre_ingest.markup import Inline, Markup
from arbitre_ingest.read.pdf import read_pdf
from pdf.sheets import HEIGHT, SAIL, STORM, TRADE, WIDTH, Sheet, wrapped
from structure.trees import from_blocks, from_markdown, from_reading

PEARL, MAP = Illustration(path="perle.png"), Illustration(path="carte.png")


def regions(result):
    return [result.sources[rule.id].regions() for rule in result.rules]


def marked(*runs):
    return Block("paragraph", "".join(run.text for run in runs), markup=Markup.of(runs))


def test_a_rule_over_two_pages_is_marked_on_both():
    sheet, lines = Sheet(), wrapped(SAIL)
    sheet.lines(lines[:2], 60, 700)
    sheet.turn()
    sheet.text(TRADE, 60, sheet.lines(lines[2:], 60, 100))
    (first, second), (trade,) = regions(from_reading(sheet.read()))
    assert (first.sheet, second.sheet, trade.sheet) == (1, 2, 2)
    assert (first.x0 * WIDTH, first.y0 * HEIGHT, first.y1 * HEIGHT) == pytest.approx((60, 692, 714), abs=1)
    assert second.y1 < trade.y0


def test_each_piece_of_a_split_paragraph_has_its_own_lines():
    sheet = Sheet()
    sheet.text(" ".join([SAIL, TRADE, STORM] * 3), 60, 100, width=470)
    (first,), (second,) = regions(from_reading(sheet.read()))
    assert first.y0 < second.y0 < first.y1 + 0.01 < second.y1
    assert (first.y1 - second.y0) * HEIGHT < 12


def test_regions_are_those_of_the_sheet_as_shown():
    sheet = Sheet()
    sheet.text(SAIL, 60, 100)
    document, turned = pypdfium2.PdfDocument(sheet.data()), io.BytesIO()
    document[0].set_rotation(90)
    document.save(turned)
    ((region,),) = regions(from_reading(read_pdf(turned.getvalue(), "lagune.pdf")))
    assert (region.y0 * WIDTH, (1 - region.x1) * HEIGHT) == pytest.approx((60, 92), abs=1)


def test_a_link_stays_on_its_own_words_when_they_recur():
    result = from_markdown("4.2 Du port au [port](#port), puis au port.")
    ((part, span),) = result.spans(result.rules[0], "link")
    assert (part, span.start, span.end) == ("text", 11, 15)


def test_icons_and_figures_reach_the_rule_through_a_join():
    result = from_blocks(
        marked(Inline("2.  Pour chaque ◆ de sa cale, le marin reçoit de la")),
        Block("figure", markup=Markup(figures=(MAP,))),
        marked(Inline("banque un "), Inline("◆", icon=PEARL), Inline(".")),
    )
    (rule,) = result.rules
    ((_, span),) = result.spans(rule, "icon")
    assert (span.start, span.icon, result.markup[rule.id].figures) == (len(rule.text) - 2, PEARL, (MAP,))


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.sampled_from([" ", "  ", "\n"])), max_size=12))
def test_spans_follow_their_words_through_an_edit(words):
    runs = [run for n, (bold, _, _) in enumerate(words) for run in (Inline(f"mot{n}", bold), Inline(" "))]
    edited = "".join(f"mot{n}{gap}" for n, (_, kept, gap) in enumerate(words) if kept)
    assert Markup.of(runs).over(edited).strong == tuple(
        f"mot{n}" for n, (bold, kept, _) in enumerate(words) if bold and kept
    )


def test_a_region_leaves_out_the_picture_that_its_text_flows_around():
    sheet = Sheet()
    y = sheet.text(SAIL[:-1], 60, 100, 120) - 8
    sheet.text(f"et {TRADE.lower()}", 60, y, 400)
    ((narrow, wide),) = regions(from_reading(sheet.read()))
    assert narrow.x1 * WIDTH <= 180 < 400 < wide.x1 * WIDTH
