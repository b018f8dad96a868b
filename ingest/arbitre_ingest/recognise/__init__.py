"""What is each block? One ordered table of named recognisers decides, whatever the file's format."""

from collections.abc import Callable
from dataclasses import replace

from arbitre_ingest.blocks import Block, Reading, with_figures_anchored
from arbitre_ingest.mend import mend
from arbitre_ingest.mend.contacts import withhold_contacts
from arbitre_ingest.mend.cuts import join_cut_banners, join_cut_sentences
from arbitre_ingest.mend.ocr import with_ocr_findings
from arbitre_ingest.recognise import (
    boxes,
    bullets,
    chapters,
    contents,
    headings,
    numbering,
    plain_headings,
    questions,
    rule_titles,
    title,
)

Recogniser = Callable[[Reading], Reading]


def recognisers(corrections: Recogniser) -> dict[str, Recogniser]:
    """In order. Each takes what the earlier ones left as paragraphs, and what none takes stays one."""
    return {
        "figures": _of_blocks(with_figures_anchored),
        "table of contents": _of_blocks(contents.without_contents),
        "whole paragraphs": mend,
        "chapters in the title style": _of_blocks(chapters.from_title_style),
        "chapters of a list": _of_blocks(chapters.from_list),
        "chapters after a preface": _of_blocks(chapters.after_preface),
        "headings and questions by look": _of_blocks(headings.by_look),
        "boxes": _of_blocks(boxes.with_box_titles),
        "footnotes": _of_blocks(bullets.with_notes_last),
        "cut sentences": _of_blocks(join_cut_sentences),
        "cut banners": _of_blocks(join_cut_banners),
        "headings by wording": _of_blocks(plain_headings.by_wording),
        "contact details": withhold_contacts,
        "document title": title.with_title,
        # A game.toml points at words as they are printed, so it comes before any marker is taken off.
        "corrections": corrections,
        "misread words": with_ocr_findings,
        "bullets and stars": _of_blocks(bullets.with_bullets),
        "questions by wording": _of_blocks(questions.by_wording),
        "numbers set apart": _of_blocks(numbering.with_one_number_each),
        # From here on, blocks refer to each other by index: none may be added or removed.
        "numbers": _of_blocks(numbering.with_numbers),
        "titles of rules": _of_blocks(rule_titles.with_titles),
        "names of steps": _of_blocks(rule_titles.with_step_names),
        "names of paragraphs": _of_blocks(rule_titles.with_paragraph_names),
    }


def recognise(reading: Reading, corrections: Recogniser = lambda reading: reading) -> Reading:
    for recogniser in recognisers(corrections).values():
        reading = recogniser(reading)
    return reading


def _of_blocks(recogniser: Callable[[list[Block]], list[Block]]) -> Recogniser:
    return lambda reading: replace(reading, blocks=recogniser(reading.blocks))
