"""References by name: « voir X », « décrit dans X », « l'étape Récolte »."""

import re
from collections.abc import Iterator

from arbitre_ingest.french.words import (
    ARTICLES,
    CAPITAL,
    DIVISIONS,
    SMALL_WORDS,
    WORD,
    content,
    identity,
    key,
    keys,
    word_key,
)
from arbitre_ingest.link.pages import PAGE, page_reference
from arbitre_ingest.link.spot import Reference, Spot, external, reference_to
from arbitre_ingest.link.targets import Targets
from arbitre_kb.model import Rule

_SEE = re.compile(
    r"\b(?:(?P<sure>(?:[Vv]oir|[Ss]ee)(?: aussi| également| also)?(?: ?:)?|[Cc]f\.?"
    r"|(?:[Rr](?:eporte|éfére)z-vous|[Ss]e (?:reporter|référer)) (?:à|aux?)|[Cc]onsulte[rz])"
    r"|(?:indiqu|expliqu|détaill|présent)ée?s? (?:dans|sous|au)|décrite?s? (?:dans|sous|au)) "
    r"(?:l['’]|l[ae]s? )?"
    r"(?P<part>(?:section|chapitre|paragraphe|partie|rubrique|encadré|entrée) (?:sur |de )?)?"
    rf"|ci-dess(?:ou|u)s \(|\(→ ?|\b(?:section|chapitre|paragraphe|rubrique|encadré) (?=[«\"“{CAPITAL}])"
)
_NAME = re.compile(
    r"[«\"“]\s?(?P<quoted>[^«»\"“”]{2,80}?)\s?[»\"”]"
    r"|(?P<loose>[^\W\d_][^.,;()«»\"“”\n!?|]{1,90})"
)
_AND = re.compile(r",? (?:et|ou|and) |, ")
_BEFORE_PAGE = re.compile(r",? \(?(?:en |à la )?")
_QUOTE_THEN_PAGE = re.compile(rf"\s?[»\"”]{_BEFORE_PAGE.pattern}")
_OPENS_ASIDE = re.compile(r"(?:^|[(.,;:–—-]\s?)$")
_NAMED_STEP = re.compile(
    rf"\b(?:[ÉéEe]tape|[Pp]hase)s? (?:de la |de |d['’]|des |du )?(?=(?P<name>[{CAPITAL}][\w'’ -]{{2,50}}))"
)
_NUMERAL = re.compile(r"(?:[IVX]{1,5}|[A-Z]\d*)(?![\w'’])")
_SEE_WORDS = keys(
    "voir see cf reportez reporter référez référer consulter consultez indiqué indiquée expliqué expliquée "
    "détaillé détaillée présenté présentée décrit décrite ci section chapitre paragraphe rubrique encadré"
)
_STEP_WORDS = keys("étape phase")
_BOOKS = keys("annexe appendice manuel livre livret guide compendium supplément faq site")
_RESUMES = (SMALL_WORDS - ARTICLES) | keys("ci auquel laquelle lequel afin")


def see_also(spot: Spot) -> Iterator[Reference]:
    for cue in _SEE.finditer(spot.text) if spot.has(_SEE_WORDS) or "(→" in spot.text else ():
        is_sure = bool(cue["sure"] and _OPENS_ASIDE.search(spot.text[max(0, cue.start() - 3) : cue.start()]))
        found = _named(spot, cue.end(), is_sure, is_announced=is_sure or bool(cue["part"]))
        while found:
            yield found
            yield from _its_page(spot, found)
            more = _AND.match(spot.text, found.end + spot.text.startswith(" »", found.end) * 2)
            found = _named(spot, more.end(), False, False) if more and found.target else None


def _its_page(spot: Spot, title: Reference) -> Iterator[Reference]:
    """In « voir « Récolte », p. 6 », the page leads where the title does."""
    gap = _QUOTE_THEN_PAGE.match(spot.text, title.end)
    if title.target and gap and (page := PAGE.match(spot.text, gap.end())):
        yield reference_to(*page.span(), title.target)


def _named(spot: Spot, at: int, is_sure: bool, is_announced: bool) -> Reference | None:
    """`is_sure`: this is a reference, whatever it reaches. `is_announced`: its name needs no capital."""
    match = _NAME.match(spot.text, at)
    if not match or PAGE.match(spot.text, at) or _is_numbered(spot.text, at):
        return None
    start, end = match.span("quoted" if match["quoted"] else "loose")
    if page := PAGE.search(spot.text, start, end + 7):
        end = start + len(spot.text[start : min(end, page.start())].rstrip())
    name = spot.text[start:end].rstrip(" :")
    is_marked = bool(match["quoted"]) or name[:1].isupper()
    words = key(name)
    if not words or not (is_marked or is_announced) or (words[0] in DIVISIONS and _is_number(name)):
        return None
    end = start + len(name)
    gap = _BEFORE_PAGE.match(spot.text, max(end, match.end()) if match["quoted"] else end)
    page = PAGE.match(spot.text, gap.end()) if gap else None
    book = spot.book_after(page.end() if page else match.end())
    if book and not book[1]:
        return external(start, book[0])
    for targets in [book[1]] if book and book[1] else [spot.own, *spot.others]:
        length, target = _resolve(
            targets, spot, name, is_whole=bool(match["quoted"]), loosely=is_sure or is_marked
        )
        if target:
            return reference_to(start, page.end() if page and not match["quoted"] else start + length, target)
    if page and is_sure:
        return page_reference(spot, page, start)
    if not (is_sure and is_marked):
        return None
    if not match["quoted"]:
        end = start + len(_forms(name)[-1])
    return external(start, end) if words[0] in _BOOKS else reference_to(start, end, None)


def _forms(name: str) -> list[str]:
    """From the longest. Running text may follow a title: « voir Récolte pour le détail »."""
    cuts = [word.start() for word in WORD.finditer(name) if word.start() and word_key(word[0]) in _RESUMES]
    return [name[:cut].rstrip() for cut in (len(name), *reversed(cuts))]


def _is_numbered(text: str, at: int) -> bool:
    """« voir le chapitre III » cites a number, and no title."""
    return bool(_NUMERAL.match(text, at)) and not DIVISIONS.isdisjoint(key(text[max(0, at - 12) : at])[-1:])


def _is_number(name: str) -> bool:
    second = WORD.findall(name)[1:2]
    return bool(second) and (second[0][0].isdigit() or (second[0].isupper() and len(second[0]) < 5))


def _resolve(
    targets: Targets, spot: Spot, name: str, is_whole: bool, loosely: bool
) -> tuple[int, Rule | None]:
    """How much of `name` is a title, and whose."""
    source = spot.source_in(targets)
    forms = [name] if is_whole else _forms(name)
    for form in forms:
        outer, _, inner = form.rpartition(" : ")
        for words in (identity(form), identity(inner)):
            if words in targets.titles:
                scope = targets.titles.nearest(identity(outer), source) if outer else None
                inside = targets.titles.within(words, scope) if scope else []
                return len(form), inside[0] if len(inside) == 1 else targets.titles.nearest(words, source)
    for form in forms if loosely else []:
        if content(identity(form)) and (target := targets.near_title(identity(form), source)):
            return len(form), target
    return 0, None


def named_steps(spot: Spot) -> Iterator[Reference]:
    """Only from outside the step: within it, its name is no reference."""
    tree = spot.own.tree
    for match in _NAMED_STEP.finditer(spot.text) if spot.has(_STEP_WORDS) else ():
        name, start = match["name"], match.start("name")
        for word in reversed(list(WORD.finditer(name))):
            end = start + word.end()
            forms = (identity(spot.text[match.start() : end]), identity(name[: word.end()]))
            words = next((form for form in forms if form in spot.own.titles), None)
            if words and word_key(word[0]) not in SMALL_WORDS:
                target = spot.own.titles.nearest(words, spot.rule)
                is_step = target and (target.number or key(target.title or "")[:1] == forms[0][:1])
                if target and (is_step or len(forms[1]) > 1) and not tree.holds(target, spot.rule):
                    yield reference_to(match.start(), end, target)
                break
