"""Reading a text all the way to its tree, and printing that tree."""

from arbitre_ingest.blocks import Reading
from arbitre_ingest.outline import outline
from arbitre_ingest.read.markdown import read_markdown
from arbitre_ingest.read.text import read_text
from arbitre_ingest.recognise import recognise, recognisers
from arbitre_kb.model import Document

DOCUMENT = Document("port/regles", "port", "Règles", "rulebook", None, "regles.txt", "")


BY_LOOK = (
    "figures",
    "table of contents",
    "chapters in the title style",
    "chapters of a list",
    "headings and questions by look",
    "boxes",
    "footnotes",
)


def seen(reading, *more):
    """After the recognisers that go by what a reader saw, with the words still as the file has them."""
    for name in (*BY_LOOK, *more):
        reading = recognisers(None)[name](reading)
    return reading


def from_reading(reading):
    return outline(recognise(reading), DOCUMENT)


def from_text(text):
    return from_reading(read_text(text))


def from_markdown(text):
    return from_reading(read_markdown(text))


def from_blocks(*blocks):
    return from_reading(Reading(list(blocks)))


def texts(result):
    return [rule.text for rule in result.rules]


def printed(result):
    """One line a rule: its kind if it is a rare one, <number>, [title], text."""
    depths = {None: -1}
    lines = []
    for rule in result.rules:
        depths[rule.id] = depths[rule.parent] + 1
        parts = [
            "" if rule.kind in ("section", "paragraph", "item") else f"{rule.kind}:",
            f"<{rule.number}>" if rule.number else "",
            f"[{rule.title}]" if rule.title else "",
            rule.text.replace("\n", " // "),
        ]
        lines.append("  " * depths[rule.id] + " ".join(filter(None, parts)))
    return "\n".join(lines)
