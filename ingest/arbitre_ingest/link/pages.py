"""« p. 4 », « page suivante », and the pages of other books."""

import re
from collections.abc import Iterator

from arbitre_ingest.french.words import content, key, keys
from arbitre_ingest.link.spot import Reference, Spot, external, reference_to
from arbitre_ingest.link.targets import Targets
from arbitre_kb.model import Rule

PAGE = re.compile(
    r"\b(?:(?:[Pp]p?\.\s?|[Pp]ages? )(?P<number>\d{1,4})(?:\s?[-–]\s?\d{1,4})?\b"
    r"|[Pp]age (?:(?P<next>suivante)|précédente))"
)
_PAGE_WORDS = keys("p pp page")
_CONTEXT_CHARACTERS = 70


def pages(spot: Spot) -> Iterator[Reference]:
    for match in PAGE.finditer(spot.text) if spot.has(_PAGE_WORDS) else ():
        # « la page suivante : … » announces a web page.
        if match["number"] or not spot.text.startswith((" :", ":"), match.end()):
            yield page_reference(spot, match, match.start())


def page_reference(spot: Spot, match: re.Match[str], start: int) -> Reference:
    """`start` is where the label starts, which may be a title before the page."""
    end, targets = spot.book_after(match.end()) or (match.end(), spot.cited)
    if match["number"]:
        page = int(match["number"])
    elif spot.rule.page is not None:
        page, targets = spot.rule.page + (1 if match["next"] else -1), spot.own
    else:
        return reference_to(start, end, None)
    if not targets:
        return external(start, end)
    if page in targets.pages:
        context = spot.text[max(0, match.start() - _CONTEXT_CHARACTERS) : match.start()]
        return reference_to(start, end, _on_page(targets, page, f"{context} {_title_if_text(spot)}"))
    beyond_the_end = bool(match["number"]) and page > targets.last_page
    names_a_title = start < match.start()
    is_elsewhere = targets is not spot.own or beyond_the_end or (names_a_title and not targets.pages)
    return external(start, end) if is_elsewhere else reference_to(start, end, None)


def _title_if_text(spot: Spot) -> str:
    return "" if spot.text is spot.rule.title else spot.rule.title or ""


def _on_page(targets: Targets, page: int, context: str) -> Rule:
    """The page's highest heading that the words before the reference name, else its first rule."""
    rules = targets.pages[page][:200]
    words = set(content(key(context)))
    named = [rule for rule in rules if rule.title and not words.isdisjoint(content(key(rule.title)))]

    def rank(rule: Rule) -> tuple[int, int]:
        return len(list(targets.tree.lineage(rule))), -len(words.intersection(key(rule.title or "")))

    return min(named, key=rank, default=rules[0])
