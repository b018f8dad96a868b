"""Reviewing what `check` found, and the corrections of game.toml that mend it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from arbitre_kb.addresses import follow
from arbitre_kb.errors import RefusalError
from arbitre_kb.folding import plain
from arbitre_kb.model import AMENDING_KINDS, Document, Finding, Rule
from arbitre_kb.schema import select
from arbitre_search import KnowledgeBase
from arbitre_search.query import LONGEST_QUERY
from arbitre_site.book import Book, grouped
from arbitre_site.desk import french
from arbitre_site.desk.call import Call, done
from arbitre_site.desk.printed import Excerpt, excerpt

_FINDINGS_A_PAGE = 10
_TARGETS_OFFERED = 6
_MIN_POINTING_WORDS = 6
_MAX_QUERY_WORDS = 30
_POINTING_SIGNS = re.compile(r"[…\[\]]|\.\.\.")
_LEVELS = ("0", "1", "2", "3", "4")


@dataclass(frozen=True, slots=True)
class Point:
    """A finding, with what the page shows around it."""

    finding: Finding
    sentence: str | None
    document: Document | None
    rule: Rule | None
    printed: Excerpt | None


def _wording(rule: Rule) -> str:
    return " ".join(filter(None, (rule.title, rule.text)))


def _point(book: Book, finding: Finding) -> Point:
    document = next((each for each in book.documents.values() if each.path == finding.path), None)
    if not document:
        return Point(finding, french.finding(finding), None, None, None)
    rules = book.reading_order(document.id)
    if finding.line:
        above = [each for each in rules if each.line and each.line <= finding.line]
        nearby = sorted(above, key=lambda each: -(each.line or 0))[:3]
    else:
        nearby = [each for each in rules if finding.subject and each.page == finding.page]
    quoting = (each for each in nearby if finding.subject in f"{each.number or ''} {_wording(each)}")
    rule = book.rules.get(finding.rule or "") or next(quoting, nearby[0] if finding.line and nearby else None)
    return Point(
        finding, french.finding(finding), document, rule, excerpt(book, document.id, rule, finding.page)
    )


def review(call: Call) -> Any:
    """One kind at a time, from those that may change a meaning."""
    book = call.book()
    with call.reading() as connection:
        findings = select(connection, Finding, "game = ? or game is null", book.game.id)
    order = list(french.section("findings"))
    by_kind = grouped(findings, lambda each: each.kind if each.kind in order else "other")
    kinds = [kind for kind in order if kind in by_kind]
    kind = call.line("kind") if call.line("kind") in kinds else next(iter(kinds), "")
    listed = by_kind.get(kind, [])
    start = min(int(call.line("from", 6)), len(listed) - 1) if call.line("from").isdecimal() else 0
    end = start + _FINDINGS_A_PAGE
    return call.game_page(
        "review",
        book,
        counts={each: len(by_kind[each]) for each in kinds},
        kind=kind,
        points=[_point(book, each) for each in listed[start:end]],
        following=end if end < len(listed) else None,
    )


def _rule(call: Call, book: Book, field: str = "rule") -> Rule:
    if rule := book.rules.get(call.line(field, 500)):
        return rule
    raise RefusalError("no such rule", "stale_rule")


def _entry(book: Book, rule: Rule) -> Rule | None:
    """The erratum or FAQ entry that this rule is, or is part of."""
    attached = (each for each in reversed(book.lineage(rule)) if each.id in book.amendments_by)
    kind = book.documents[rule.document].kind
    return None if kind in ("ruling", "house") else next(attached, rule if kind in AMENDING_KINDS else None)


def _targets(call: Call, book: Book, entry: Rule) -> list[Rule]:
    words = plain(" ".join(map(_wording, book.subtree(entry)))).split()
    query = call.line("q", LONGEST_QUERY) or " ".join(words[:_MAX_QUERY_WORDS])
    hits = KnowledgeBase(call.db, wait_for_models=False).search(
        query, book.game.id, 5 * _TARGETS_OFFERED, "rule"
    )
    rules = (book.rules[hit.id] for hit in hits if hit.id in book.rules)
    return [each for each in rules if book.documents[each.document].kind not in AMENDING_KINDS][
        :_TARGETS_OFFERED
    ]


def rule(call: Call) -> Any:
    book = call.book()
    found = _rule(call, book)
    entry = _entry(book, found)
    return call.game_page(
        "rule",
        book,
        rule=found,
        printed=excerpt(book, found.document, found, found.page),
        entry=entry,
        amended=[book.rules[each.target] for each in book.amendments_by.get(entry.id, [])] if entry else [],
        targets=_targets(call, book, entry) if entry else [],
        query=call.line("q", LONGEST_QUERY),
    )


def entries(call: Call) -> Any:
    return call.game_page("entries", call.book())


def icons(call: Call) -> Any:
    book = call.book()
    shown = (each for each in book.content.pictures if each.kind == "icon" and each.key)
    uses = sorted(grouped(shown, lambda each: each.key).values(), key=len, reverse=True)
    return call.game_page("icons", book, icons=uses)


def _first_unique(book: Book, document: str, phrases: list[str]) -> str:
    """The first phrase that stands once in the document; else the last."""
    text = f" {plain(' '.join(map(_wording, book.reading_order(document))))} "
    return next((each for each in phrases if text.count(f" {plain(each)} ") == 1), phrases[-1])


def _pointing_words(text: str) -> list[str]:
    return _POINTING_SIGNS.sub(" ", text).split()


def _opening(book: Book, rule: Rule) -> str:
    words = _pointing_words(rule.title or rule.text)
    lengths = range(min(_MIN_POINTING_WORDS, len(words)), len(words) + 1)
    return _first_unique(book, rule.document, [" ".join(words[:length]) for length in lengths])


def _in_context(book: Book, rule: Rule, words: str) -> str:
    """In square brackets, among as many neighbours as tell them from the same words elsewhere."""
    found = list(re.finditer(rf"(?<!\w){re.escape(words)}(?!\w)", " ".join(_wording(rule).split())))
    if not found and f" {plain(words)} " not in f" {plain(_wording(rule))} ":
        raise RefusalError("these words are not in the rule", "not_in_rule")
    if len(found) != 1:
        return words
    before, after = (
        _pointing_words(part)
        for part in (found[0].string[: found[0].start()], found[0].string[found[0].end() :])
    )
    wider = (" ".join([*before[-n:], f"[{words}]", *after[:n]]) for n in range(1, _MIN_POINTING_WORDS + 1))
    return _first_unique(book, rule.document, [words, *wider])


def _words(call: Call, book: Book) -> None:
    rule, wrong, right = _rule(call, book), call.required("wrong", 500), call.line("right", 500)
    way = {"to": right} if right else {"drop": True}
    if call.line("every"):
        call.write("correct", rule.document, "text", at=wrong, every=True, **way)
    else:
        call.write("correct", rule.document, "text", at=_in_context(book, rule, wrong), **way)


def _drop_passage(call: Call, book: Book) -> None:
    rule = _rule(call, book)
    call.write(
        "correct", rule.document, "text", at=rule.text.replace("…", " ").replace("...", " "), drop=True
    )


def _title(call: Call, book: Book) -> None:
    """A heading that has namesakes can only be told by the words that follow it."""
    rule, title = _rule(call, book), call.required("title")
    rules = book.reading_order(rule.document)
    if sum(f" {plain(rule.title or '')} " in f" {plain(each.title or '')} " for each in rules) == 1:
        call.write("correct", rule.document, "heading", at=rule.title or "", title=title)
    else:
        following = " ".join(
            [
                rule.text,
                *(f"{each.number or ''} {_wording(each)}" for each in rules[rules.index(rule) + 1 :][:1]),
            ]
        )
        at = " ".join([f"[{rule.title}]", *_pointing_words(following)[:_MIN_POINTING_WORDS]])
        call.write("correct", rule.document, "text", at=at, to=title)


def _level(call: Call, book: Book) -> None:
    rule = _rule(call, book)
    if call.line("level") not in _LEVELS:
        raise RefusalError("no such level", "empty_field")
    at = call.line("words") or f"{rule.number or ''} {rule.title}".strip()
    call.write("correct", rule.document, "heading", at=at, level=int(call.line("level")))


def _home_of(book: Book, rule: str | None) -> str:
    """The document whose table takes a correction of a term or a card."""
    in_force = (each.id for each in book.content.documents if not each.superseded_by)
    return book.rules[rule].document if rule in book.rules else next(in_force)


def _drop_entry(call: Call, book: Book) -> None:
    if not (entry := book.entries.get(call.line("id", 500))):
        raise RefusalError("no such term or card", "stale_rule")
    key = "card" if entry in book.content.cards else "term"
    call.write("correct", _home_of(book, entry.rule), key, name=entry.name, drop=True)


def _link(call: Call, book: Book) -> None:
    way = "external" if call.line("external") else "drop"
    call.write("correct", _rule(call, book).document, "link", at=call.required("words", 500), **{way: True})


def _amendment(call: Call, book: Book) -> None:
    entry = _rule(call, book)
    way = (
        {"drop": True}
        if call.line("to", 500) == "-"
        else {"to": _rule(call, book, "to").id.partition("/")[2]}
    )
    call.write("correct", entry.document, "amendment", at=_opening(book, entry), **way)


def _icon(call: Call, book: Book) -> None:
    call.write("name_icons", book.game.id, {call.required("key"): call.line("name") or None})


_CORRECTIONS: dict[str, Callable[[Call, Book], None]] = {
    "words": _words,
    "passage": _drop_passage,
    "title": _title,
    "level": _level,
    "entry": _drop_entry,
    "link": _link,
    "amendment": _amendment,
    "icon": _icon,
}


def correct(call: Call) -> Any:
    if not (correction := _CORRECTIONS.get(call.line("what"))):
        raise RefusalError("no such correction", "missing")
    book = call.book()
    correction(call, book)
    return done("C’est corrigé.", _page_after(call, book) if call.line("follow") else None)


def _page_after(call: Call, before: Book) -> str:
    """A correction may give its rule another id."""
    book, old = call.book(), _rule(call, before)
    moved = {address.id: address.target for address in book.content.addresses}
    current = old.id if old.id in book.rules else follow(moved, old.id)
    return call.url(f"games/{book.game.id}/{'rule' if current else ''}", rule=current)
