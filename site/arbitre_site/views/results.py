"""Hits as the slots of templates/results.html. assets/results.js fills the same slots."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any
from urllib.parse import quote, urlencode

from markupsafe import Markup, escape

from arbitre_search.results import FieldNotice, FrequentQuestion, Hit, Passage
from arbitre_site import paths, wording
from arbitre_site.prose import lines, typeset
from arbitre_site.views.notes import Notes
from arbitre_site.views.pictures import Illustrations, illustrated
from arbitre_site.views.tokens import with_symbols
from arbitre_site.wording import Words

_EXCERPT_LENGTH = 300
_EXCERPT_LEAD = 70
_MOST_MARKS = 8
_QUOTING_SLOTS = ("title", "crumbs", "text", "place", "preview")
_KEYED_LINE = re.compile(r"\n[a-z][A-Za-z_]* : ")
CITED_PAGE = re.compile(r", (p\. \d+)$")

Slots = dict[str, Any]


def slots(**filled: object) -> Slots:
    """The others are left empty."""
    return defaultdict(str, filled)


def _without_fields(hit: Hit) -> str:
    """A card's text stops before its list's own keys, unless the words were found only among those."""
    keyed = _KEYED_LINE.search(hit.text) if hit.type == "card" else None
    is_needed = keyed and hit.highlights and hit.highlights[0][0] >= keyed.start()
    return hit.text[: keyed.start()] if keyed and not is_needed else hit.text


def excerpt(hit: Hit) -> Markup:
    """The stretch of a hit that shows the most different words of the query."""
    text, spans = _without_fields(hit), hit.highlights
    start, best = 0, 0
    for opening in [0, *(max(0, low - _EXCERPT_LEAD) for low, _ in spans)]:
        shown = {
            text[low:high].lower()
            for low, high in spans
            if opening <= low and high <= opening + _EXCERPT_LENGTH
        }
        if len(shown) > best:
            start, best = opening, len(shown)
    end = min(len(text), start + _EXCERPT_LENGTH)
    while start and not text[start - 1].isspace():
        start -= 1
    # A line that begins just before, or between here and the first word found, is a cleaner start.
    first = next((low for low, _ in spans if low >= start), start)
    line = text.rfind("\n", 0, first) + 1
    if start and line >= start - _EXCERPT_LEAD:
        start = line
    while end < len(text) and not text[end].isspace():
        end += 1
    before, after = "… " * (start > 0 and text[start - 1] != "\n"), " …" * (end < len(text))
    moved = [
        (low - start + len(before), high - start + len(before))
        for low, high in spans
        if start <= low and high <= end
    ]
    return lines(before + text[start:end].rstrip() + after, moved)


def _printed(hit: Hit, known: Notes, root: str) -> str:
    """The link to the hit's lines on their printed page."""
    if not hit.rule or paths.document_of(hit.rule) not in known.printed:
        return ""
    ends = {"from": hit.rules[0], "to": hit.rules[-1]} if hit.rules else {}
    query = urlencode({end: paths.anchor(rule) for end, rule in ends.items() if rule != hit.rule})
    page = paths.viewer(paths.document_of(hit.rule))
    return root + paths.at(f"{page}?{query}" if query else page, paths.anchor(hit.rule))


def hit_slots(hit: Hit, notes: Mapping[str, Notes], root: str, words: Words, game: str | None) -> Slots:
    """`game` is the one that the reader has chosen, which breadcrumbs need not repeat."""
    known = notes[hit.game]
    # A definition is best read where it stands; a card, as a card.
    place = hit.rule if hit.rule and hit.type == "term" else hit.id
    marks = list(dict.fromkeys(hit.text[low:high].lower() for low, high in hit.highlights))[:_MOST_MARKS]
    amendments = [known.amendments[amended.id] for amended in hit.amended if amended.id in known.amendments]
    return {
        "href": root + paths.entry(place, f"?mark={quote(' '.join(marks), safe='')}" if marks else ""),
        "title": hit.title or hit.citation,
        "game": "" if hit.game == game else known.title,
        "crumbs": " › ".join(hit.path),
        "type": words.get(f"type_{hit.type}") or known.kinds.get(paths.document_of(hit.id), ""),
        "guessed": words["guessed"] if hit.id in known.guessed and words["guessed"] not in hit.title else "",
        "amended": words["amended"] if hit.amended else "",
        "text": excerpt(hit),
        "printed": _printed(hit, known, root),
        "page": page[1] if (page := CITED_PAGE.search(hit.citation)) else "",
        "amendments": [{**asdict(note), "href": root + note.path} for note in amendments],
    }


def with_icons(filled: Slots, hit: Hit, known: Illustrations, root: str) -> Slots:
    """In all that the slots quote. assets/results.js does it to their elements."""

    def shown(html: Markup) -> Markup:
        return with_symbols(illustrated(html, hit.rules, known.icons, root), known.symbols, root)

    quoted = {name: shown(typeset(filled[name])) for name in _QUOTING_SLOTS if name in filled}
    return (
        filled
        | quoted
        | {
            "conditions": [shown(escape(each)) for each in filled.get("conditions", ())],
            "amendments": [note | {"text": shown(lines(note["text"]))} for note in filled["amendments"]],
        }
    )


def question_slots(question: FrequentQuestion, root: str) -> Slots:
    return {"question": question.question, "href": root + paths.entry(question.rule)}


def field_notice(lang: str, notice: FieldNotice | None) -> str:
    """What goes before the status."""
    if not notice:
        return ""
    words = wording.words(lang)
    known = f"{words['known_fields'].format(', '.join(notice.known))}" if notice.known else ""
    return f"{words['unknown_field'].format(', '.join(notice.unknown))} {known}".rstrip()


def status(lang: str, query: str, count: int, limit: int) -> str:
    if not count:
        return wording.words(lang)["no_results"].format(query)
    if count == limit:
        return wording.words(lang)["first_results"].format(count)
    return wording.counted(lang, "n_results", count)


def notices(hits: list[Hit] | list[Passage], notes: Mapping[str, Notes]) -> list[str]:
    found = (notes[hit.game].notices.get(paths.document_of(hit.rule or "")) for hit in hits)
    return list(dict.fromkeys(filter(None, found)))
