"""Definitions as French rules write them, outside any glossary."""

import re
from collections import Counter
from collections.abc import Iterator

from arbitre_ingest.extract.aliases import Pair
from arbitre_ingest.extract.draft import Origin, TermDraft, opening
from arbitre_ingest.extract.names import is_name
from arbitre_ingest.extract.statements import statements
from arbitre_ingest.extract.tree import Tree, labelled, wording
from arbitre_ingest.french.words import (
    MODES,
    PARENTHESIS,
    REMARKS,
    WORD,
    bare,
    content,
    identity,
    key,
    keys,
    opens_with_verb,
    sentences,
    without_article,
)
from arbitre_kb.model import Rule

_NAME_THEN_DASH = re.compile(r"([\w'’ -]{3,40}(?: \([^()]{1,40}\))?) [–—] (?=\w+\W)")
_NAME_AND_TRANSLATION = re.compile(r"([^()]{3,60}\([^()]{2,60}\))(?:\.| [–—-]) ")
_LISTS_OF_CASES = MODES | keys(
    "victoire défaite conditions crédits remerciements variante option exemple conseil astuce scénario"
)
_NUMBERED = re.compile(r".* (?:\d+|[A-Z]|[IVX]+)")
_OPENS_NO_DEFINITION = re.compile(r"[\[\d]|(?:voir|cf)\b", re.IGNORECASE)
_GENUS = re.compile(
    r"(?:Une? )?(?:\w+ )?(?:type|terme|sorte|caractéristique|catégorie|classe|mot-clé|état|action)"
    r" (?:\w+ )?(?:de|des|d|en|qui)\b",
    re.IGNORECASE,
)
_BEFORE_A_SUBJECT = keys("le la les l un une chaque")
_MAX_TITLE_WORDS = 6
_MIN_DEFINITION_WORDS = 4
_MIN_LOWER_CASE_SHARE = 0.5
_MIN_OPENING_CHARS = 40
_MIN_SERIES_RULES = 3


def definitions(tree: Tree, skipped: set[str]) -> Iterator[TermDraft]:
    rules = [
        rule for rule in tree.rules if rule.id not in skipped and rule.kind not in ("header", "question")
    ]
    yield from _labels(tree, rules)
    for rule in rules:
        if rule.kind == "section" and (draft := _heading(tree, rule)):
            yield draft
        yield from statements(tree, rule)


def headed(tree: Tree, pairs: list[Pair]) -> Iterator[TermDraft]:
    """What « Name (Translation) » opens explains that name. Under a title, it must also speak of it."""
    for pair in pairs:
        rule = tree.by_id[pair.rule]
        names = {identity(f"{pair.name} {pair.alias}"), identity(f"{pair.alias} {pair.name}")}
        definition = ""
        if rule.title and any(identity(rule.title)[-len(words) :] == words for words in names):
            definition = opening(tree, rule, rule.text)
            definition = "" if set(content(min(names))).isdisjoint(key(definition)) else definition
        elif not rule.cells and (lead := _NAME_AND_TRANSLATION.match(rule.text)):
            definition = opening(tree, rule, rule.text[lead.end() :]) if identity(lead[1]) in names else ""
        if _explains(definition):
            yield TermDraft(pair.name, Origin.ASIDE, definition, rule.id, (pair.alias,))


def _heading(tree: Tree, rule: Rule) -> TermDraft | None:
    """A heading is a term if what follows speaks of it, rather than merely standing under it."""
    title = bare(PARENTHESIS.sub("", rule.title or "").partition(" : ")[0])
    name = without_article(title)
    inner = tree.children(rule)[:4]
    lead = rule if rule.text else next((child for child in inner if not _is_aside(child)), None)
    if not lead or (lead is not rule and lead.kind != "paragraph") or len(key(name)) > _MAX_TITLE_WORDS:
        return None
    definition = opening(tree, lead, rule.text or wording(lead))
    if len(definition) < _MIN_OPENING_CHARS and inner[:1] == [lead]:
        definition = opening(tree, rule, "")
    if not is_name(name) or key(name)[0] == "regle" or not _explains(definition):
        return None
    if _GENUS.match(definition):
        return TermDraft(name, Origin.HEADING, definition, rule.id)
    if _is_defined_by(name, sentences(definition)[0]):
        return TermDraft(name, Origin.HEADING, definition, rule.id, uses=2)
    is_named = set(identity(name)) <= set(key(definition))
    return TermDraft(name, Origin.ASIDE, definition, rule.id, uses=None) if is_named else None


def _is_defined_by(name: str, sentence: str) -> bool:
    """The name is the sentence's subject, or an action that it names, or what « X quand… » describes."""
    words, own = key(sentence), key(name)
    for start in range(len(words)):
        if words[start : start + len(own)] == own:
            before, after = words[:start], words[start + len(own) :][:1]
            is_subject = len(before) < 2 and _BEFORE_A_SUBJECT.issuperset(before)
            if is_subject or before[-1:] == ("action",) or after in (("quand",), ("lorsque",), ("lorsqu",)):
                return True
    return False


def _explains(text: str) -> bool:
    """A sentence, rather than people's names, figures, a picture's caption or a cross-reference."""
    words = WORD.findall(text)
    lower_case = sum(word.islower() for word in words)
    is_prose = len(words) >= _MIN_DEFINITION_WORDS and lower_case >= _MIN_LOWER_CASE_SHARE * len(words)
    return is_prose and not _OPENS_NO_DEFINITION.match(text)


def _is_aside(rule: Rule) -> bool:
    """« Source : … », « (4 pions) » and the like, between a heading and its first paragraph."""
    parts = labelled(rule)
    return bool(PARENTHESIS.fullmatch(rule.text) or (parts and REMARKS.issuperset(key(parts[0]))))


def _run_in(tree: Tree, rule: Rule) -> tuple[str, str] | None:
    """A label before a colon or a dash, or a bold one that is a sentence of its own."""
    for strong in tree.markup(rule).strong[:1]:
        label = strong.rstrip(". ")
        if not rule.title and rule.text.startswith(f"{label}. "):
            return label, rule.text[len(label) + 2 :]
    if not rule.title and (dashed := _NAME_THEN_DASH.match(rule.text)):
        return dashed[1], rule.text[dashed.end() :]
    return labelled(rule)


def _labels(tree: Tree, rules: list[Rule]) -> Iterator[TermDraft]:
    """« Terme : … ». A label that keeps coming back introduces cases or values, and defines nothing."""
    found = []
    for rule in rules:
        if rule.kind not in ("section", "row", "table") and (parts := _run_in(tree, rule)):
            name = bare(PARENTHESIS.sub("", parts[0]))
            name = without_article(name) if rule.title else name
            is_term = name[:1].isupper() and is_name(name, verbs=True) and not _NUMBERED.fullmatch(name)
            if is_term and not _lists_cases(tree.parent(rule)):
                found.append((rule, name, opening(tree, rule, parts[1])))
    texts = {(identity(name), definition[:30]) for _, name, definition in found}
    repeats = Counter(name for name, _ in texts)
    series = Counter(rule.parent for rule, _, _ in found if rule.kind == "paragraph" and not rule.number)
    cases = {rule.parent for rule, name, _ in found if rule.kind == "item" and repeats[identity(name)] > 1}
    for rule, name, definition in found:
        is_case = repeats[identity(name)] > 1 or (rule.kind == "item" and rule.parent in cases)
        if is_case or not _explains(definition):
            continue
        in_series = rule.kind == "paragraph" and series[rule.parent] >= _MIN_SERIES_RULES
        if in_series or not opens_with_verb(name):
            yield TermDraft(name, Origin.LABEL, definition, rule.id, uses=0 if in_series else 2)


def _lists_cases(section: Rule | None) -> bool:
    """Under « Conditions de victoire », « Pirates : … » says how they win, and not what they are."""
    return bool(section and not _LISTS_OF_CASES.isdisjoint(key(section.title or "")))
