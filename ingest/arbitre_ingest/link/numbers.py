"""« règle 4.2.1 », « étape N », « phase A », and dotted numbers on their own."""

import re
from collections.abc import Iterator

from arbitre_ingest.extract.tree import wording
from arbitre_ingest.french.words import DIVISIONS, content, identity, key, keys, word_key
from arbitre_ingest.link.spot import Reference, Spot, external, reference_to
from arbitre_ingest.link.targets import Targets
from arbitre_kb.folding import plain
from arbitre_kb.model import Rule

_NUMBER = r"(?:[A-Z]?\d{1,3}(?:\.\d{1,3}){0,8}[a-z]?|[IVX]{1,5}|[A-Z])(?![\w'’]|[.,]\d)"
_NOT_A_QUANTITY = (
    r"(?!\s?(?:%|(?:m|cm|mm|km|kg|s|fois|mètres?|secondes?|minutes?|joueurs?|points?|cartes?)(?![\w'’])))"
)
_NUMBERED = re.compile(
    r"(?P<word>\b(?i:[ée]tape|phase|section|chapitre|annexe|appendice|article|règle|paragraphe|annotation"
    rf"|step|rule|chapter)(?P<plural>[sS])?|§§?)\s?(?:n°\s?)?(?<![^\s§°])(?P<number>{_NUMBER}){_NOT_A_QUANTITY}"
)
_ANOTHER = re.compile(rf"\.?(?:\s?[-–]\s?|, | (?:et|ou|à|and|or|to) )({_NUMBER}){_NOT_A_QUANTITY}")
_GO_TO_LETTER = re.compile(
    r"\b(?:passe[rz]|retourne[rz]|reven(?:ir|ez)|alle[rz]) (?:à|en) ([A-Z])(?=[).,;]|$)"
)
_DOTTED = re.compile(rf"(?<![\w.,/+×-])\d{{1,3}}(?:\.\d{{1,3}}){{1,8}}(?![\w/]|[.,]\d){_NOT_A_QUANTITY}")
_CUE = re.compile(r"(?:\(|\b(?:[Vv]oir(?: aussi)?|[Cc]f\.?|[Ss]elon|[Ss]ee|point|d['’]après) )$")
_VERSION = re.compile(r"\b(?:[Vv](?:ersion|\.)?|[ÉéEe]dition|[Ll]icen[cs]e|CC[ -]BY\S*) $")
_TITLE_BEFORE = re.compile(r"([\w'’ -]{3,60})(?: \(|, )(?:à l['’])?$")
_TITLE_AFTER = re.compile(r" (?:de la|de l['’]|du|des|de) ?([\w'’ -]{3,60})")
_CITING = (DIVISIONS - {"partie", "page"}) | {"annotation"}
_DOT_THEN_DIGIT = re.compile(r"\.\d")
_GOING = keys("passer passez retourner retournez revenir revenez aller allez")
_WHOLE_PARTS = ("chapitre", "chapter", "annexe", "appendice")
_STEPS = ("etape", "phase", "step")


def numbers(spot: Spot) -> Iterator[Reference]:
    if not (spot.has(_CITING) or "§" in spot.text):
        return
    for match in _NUMBERED.finditer(spot.text):
        if match.start() == 0 and spot.text is spot.rule.title:
            continue
        cited = [(match.start(), match.end(), match["number"])]
        while match["plural"] and (another := _ANOTHER.match(spot.text, cited[-1][1])):
            cited.append((*another.span(1), another[1]))
        yield from _cited(spot, word_key(match["word"]), cited)


def letters(spot: Spot) -> Iterator[Reference]:
    """« passer à C »."""
    for match in _GO_TO_LETTER.finditer(spot.text) if spot.has(_GOING) else ():
        if target := spot.own.numbers.nearest(match[1].lower(), spot.rule):
            yield reference_to(*match.span(), target)


def _cited(spot: Spot, word: str, cited: list[tuple[int, int, str]]) -> Iterator[Reference]:
    first, last = cited[0][0], cited[-1][1]
    is_own = word == "annotation" or (word in _STEPS and cited[0][2].lower() in spot.own.numbers)
    targets = spot.own if is_own and not (word in _STEPS and spot.own.tree.is_commentary) else spot.cited
    if book := spot.book_after(last):
        targets = book[1]
    scope = _named_scope(spot, targets, first, last) if targets and word in _STEPS else None
    for start, end, number in cited:
        target = _numbered(targets, word, plain(number), spot.source_in(targets), scope) if targets else None
        if target and not scope and _is_of_another_list(spot, word, last, target):
            target = None
        # A chapter that is not here is in the rest of the book.
        is_elsewhere = not targets or (not target and word in _WHOLE_PARTS)
        yield external(start, end) if is_elsewhere else reference_to(start, end, target)


def _is_of_another_list(spot: Spot, word: str, end: int, target: Rule) -> bool:
    """« l'étape 3 du duel », far from any list and with no section called « Duel », may be any step 3."""
    if word not in _STEPS or " " in plain(target.number or "") or not _TITLE_AFTER.match(spot.text, end):
        return False
    tree = spot.own.tree
    if any(target.parent == rule.id for rule in tree.lineage(spot.rule)):
        return False
    named = set(content(key(spot.text[end : end + 60]))[:3])
    return all(named.isdisjoint(key(wording(rule)[:160])) for rule in tree.lineage(target))


def _numbered(
    targets: Targets, word: str, number: str, source: Rule | None, scope: Rule | None
) -> Rule | None:
    index = targets.numbers
    if scope and (found := index.within(number, scope)):
        return found[0] if len(found) == 1 else None
    if word in ("annexe", "appendice"):
        return index.nearest(("annexe", number), source) or index.nearest(("appendice", number), source)
    if word in ("section", "chapitre", "chapter") and (word, number) not in index:
        # A list item nearby is no chapter.
        target = index.nearest(number, None)
        return target if target and (target.title or " " in number) else None
    nearest = index.nearest(number, source)
    is_beside = nearest and source and any(nearest.parent == rule.id for rule in targets.tree.lineage(source))
    return index.nearest((word, number), source) if (word, number) in index and not is_beside else nearest


def _named_scope(spot: Spot, targets: Targets, start: int, end: int) -> Rule | None:
    """The section in « phase Récolte (étape 2) » and in « étape 2 de la Récolte »."""
    names = []
    if after := _TITLE_AFTER.match(spot.text, end):
        words = identity(after[1])
        names += [
            words[skip:length] for length in range(len(words), 0, -1) for skip in (0, words[0] == "phase")
        ]
    if before := _TITLE_BEFORE.search(spot.text[max(0, start - 64) : start]):
        words = identity(before[1])
        names += [
            words[skip:] for skip in range(len(words)) if words[skip - 1] in _STEPS or len(words) - skip > 1
        ]
    name = next((name for name in names if name in targets.titles), None)
    return targets.titles.nearest(name, spot.source_in(targets)) if name else None


def dotted_numbers(spot: Spot) -> Iterator[Reference]:
    """A number with one dot may be a decimal: it needs a cue, or a rule that bears it."""
    for match in _DOTTED.finditer(spot.text) if _DOT_THEN_DIGIT.search(spot.text) else ():
        before = spot.text[max(0, match.start() - 14) : match.start()]
        is_own_number = not before and not spot.own.tree.is_commentary
        if is_own_number or _VERSION.search(before):
            continue
        is_cued = bool(_CUE.search(before))
        is_sure = match[0].count(".") > 1 or (is_cued and not before.endswith("("))
        targets, number = spot.cited, plain(match[0])
        if targets and number in targets.numbers:
            yield reference_to(*match.span(), targets.numbers.nearest(number, spot.source_in(targets)))
        elif targets and is_sure:
            yield reference_to(*match.span(), None)
        elif not targets and (is_sure or is_cued):
            yield external(*match.span())
