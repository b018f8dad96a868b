"""What the page viewer knows of a document: where each rule stands."""

from math import sqrt
from statistics import median

from arbitre_kb.citation import label
from arbitre_kb.model import Region, Rule
from arbitre_site import paths
from arbitre_site.book import Book

_STEPS_ACROSS_PAGE = 1000
# A character with its share of the line spacing takes about this much of its em square.
_CHARACTER_AREA_EMS = 0.55
_MIN_MEASURED_CHARACTERS = 80
_USUAL_EM_IN_PAGE_WIDTHS = 0.018


def regions_of(book: Book, rule: Rule) -> list[Region]:
    """A table, or a rule that is only a number, has no words but those under it."""
    is_holder = rule.kind == "table" or (rule.kind != "section" and not (rule.title or rule.text))
    steps = book.subtree(rule) if is_holder else [rule]
    return [region for step in steps for region in book.gallery.regions.get(step.id, ())]


def _em(book: Book, document: str, rules: list[Rule]) -> float:
    """The size of the running text, in page widths, from the room that it takes."""
    shapes = {sheet.sheet: sheet.height / max(sheet.width, 1) for sheet in book.gallery.sheets[document]}
    sizes = []
    for rule in rules:
        boxes = book.gallery.regions.get(rule.id, ())
        area = sum((box.x1 - box.x0) * (box.y1 - box.y0) * shapes.get(box.sheet, 0) for box in boxes)
        if area > 0 and len(rule.text) >= _MIN_MEASURED_CHARACTERS:
            sizes.append(sqrt(area / len(rule.text) / _CHARACTER_AREA_EMS))
    return round(median(sizes), 4) if sizes else _USUAL_EM_IN_PAGE_WIDTHS


def _is_amended(book: Book, rule: Rule) -> bool:
    """Whether the printed page may no longer be right. A FAQ only explains."""
    steps = book.lineage(rule)
    steps = steps[steps.index(book.section(rule)) :]
    return any(each.kind != "faq" for step in steps for each in book.amendments_of.get(step.id, ()))


def places(book: Book, document: str) -> object:
    """For assets/viewer.js. A rule is its anchor, its section's rank, its number, then its boxes."""
    rules = book.reading_order(document)
    sections: dict[str, int] = {}
    listed = []
    for rule in rules:
        section = book.section(rule)
        rank = sections.setdefault(label(section) if section.title else "", len(sections))
        boxes = [
            [box.sheet, *(round(side * _STEPS_ACROSS_PAGE) for side in (box.x0, box.y0, box.x1, box.y1))]
            for box in regions_of(book, rule)
        ]
        number = "" if section is rule and rule.title else rule.number or ""
        listed.append([book.anchor(rule), rank, number, *boxes])
    moved = {
        paths.anchor(address.id): paths.anchor(address.target)
        for address in book.content.addresses
        if address.target and paths.document_of(address.id) == paths.document_of(address.target) == document
    }
    return {
        "steps": _STEPS_ACROSS_PAGE,
        "em": _em(book, document, rules),
        "sections": list(sections),
        "rules": listed,
        "moved": moved,
        "amended": [book.anchor(rule) for rule in rules if _is_amended(book, rule)],
    }
