"""Definitions as French rules write them, outside any glossary."""

import re
from collections import Counter
from collections.abc import Iterator

from arbitre_ingest.extract.aliases import Pair
from arbitre_ingest.extract.draft import Source, TermDraft, opening
from arbitre_ingest.extract.names import is_name
from arbitre_ingest.extract.statements import statements
from arbitre_ingest.extract.tongue import only_english
from arbitre_ingest.extract.tree import Tree, labelled, wording
from arbitre_ingest.extract.words import (
    CAPITAL,
    PARENTHESIS,
    REMARKS,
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

_VERBLESS_DEFINITION = re.compile(r"Une? (?:\w+ )?(?:type|terme|sorte|caractéristique|catégorie|classe)\b")
_EXPLAINED_MEMBER = re.compile(rf"(?:^|, | et )([{CAPITAL}]\w+(?: [{CAPITAL}]\w+)?) \([^()]+\)")
_TWO_NAMES = re.compile(rf"([{CAPITAL}]\w+) et ([{CAPITAL}]\w+)")
_ALIAS = re.compile(r"(?:Alias|VO|En anglais|Nom anglais) ?: ?(.{2,80})$")
_WORD_AS_SENTENCE = re.compile(rf"([{CAPITAL}][a-zà-ÿ]{{2,}})(?<!ez)\. (?=[{CAPITAL}])")
_NAME_THEN_DASH = re.compile(r"([\w'’ -]{3,40}(?: \([^()]{1,40}\))?) [–—] (?=\w+\W)")
_NAME_AND_TRANSLATION = re.compile(r"([^()]{3,60}\([^()]{2,60}\))(?:\.| [–—-]) ")
_LISTS_OF_CASES = keys("victoire défaite conditions crédits remerciements")
_LONGEST_TITLE = 6
_SHORTEST_DEFINITION = 4
_SHORTEST_OPENING = 40
_SHORTEST_SERIES = 3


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
        if len(key(definition)) >= _SHORTEST_DEFINITION:
            yield TermDraft(pair.name, Source.ASIDE, definition, rule.id, (pair.alias,))


def _heading(tree: Tree, rule: Rule) -> TermDraft | None:
    """A heading is a term if what follows speaks of it, rather than merely standing under it."""
    title = bare(PARENTHESIS.sub("", rule.title or "").partition(" : ")[0])
    name = without_article(title)
    inner = tree.children(rule)[:4]
    aliases = tuple(bare(PARENTHESIS.sub("", m[1])) for child in inner if (m := _ALIAS.match(wording(child))))
    lead = rule if rule.text else next((child for child in inner if not _is_aside(child)), None)
    if not lead or (lead is not rule and lead.kind != "paragraph") or len(key(name)) > _LONGEST_TITLE:
        return None
    definition = opening(tree, lead, rule.text or wording(lead))
    if len(definition) < _SHORTEST_OPENING and inner[:1] == [lead]:
        definition = opening(tree, rule, "")
    if tree.document.language == "fr" and " " in name and not name.isupper() and only_english(name):
        return TermDraft(name, Source.HEADING, definition, rule.id)
    first = sentences(definition)[0]
    if f"action {name}".lower() in definition.lower():
        return TermDraft(name, Source.HEADING, definition, rule.id, aliases)
    if not is_name(name) or key(name)[0] == "regle":
        return None
    if _VERBLESS_DEFINITION.match(first):
        return TermDraft(name, Source.HEADING, definition, rule.id, aliases)
    if f" {' '.join(identity(name))} " in f" {' '.join(identity(first))} ":
        return TermDraft(name, Source.HEADING, definition, rule.id, aliases, uses=2)
    return TermDraft(name, Source.ASIDE, definition, rule.id, aliases, uses=2 if aliases else None)


def _is_aside(rule: Rule) -> bool:
    """« Source : … » and the like, which may stand between a heading and its first paragraph."""
    parts = labelled(rule)
    return bool(parts and (REMARKS.issuperset(key(parts[0])) or _ALIAS.match(wording(rule))))


def _run_in(tree: Tree, rule: Rule) -> tuple[str, str] | None:
    """A label before a colon or a dash, or one that is a sentence of its own: bold, or a single word."""
    for strong in tree.markup(rule).strong[:1]:
        label = strong.rstrip(". ")
        if not rule.title and rule.text.startswith(f"{label}. "):
            return label, rule.text[len(label) + 2 :]
    if rule.kind == "paragraph" and not rule.title and (word := _WORD_AS_SENTENCE.match(rule.text)):
        return word[1], rule.text[word.end() :]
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
            if name[:1].isupper() and is_name(name, verbs=True) and not _lists_cases(tree.parent(rule)):
                found.append((rule, name, parts[1]))
    texts = {(identity(name), text[:30]) for _, name, text in found}
    repeats = Counter(name for name, _ in texts)
    series = Counter(rule.parent for rule, _, _ in found if rule.kind == "paragraph" and not rule.number)
    cases = {rule.parent for rule, name, _ in found if rule.kind == "item" and repeats[identity(name)] > 1}
    for rule, name, text in found:
        definition = opening(tree, rule, text)
        is_case = repeats[identity(name)] > 1 or (rule.kind == "item" and rule.parent in cases)
        if is_case or len(key(definition)) < _SHORTEST_DEFINITION:
            continue
        in_series = rule.kind == "paragraph" and series[rule.parent] >= _SHORTEST_SERIES
        if in_series or not opens_with_verb(name):
            for own, aliases in _names_in(name):
                yield TermDraft(own, Source.LABEL, definition, rule.id, aliases, uses=0 if in_series else 1)
        members = list(_EXPLAINED_MEMBER.finditer(text))
        if len(members) >= _SHORTEST_SERIES:
            for member in members:
                quoted = text[member.start(1) : member.end()]
                label = f"{name} : … " if member.start() else f"{name} : "
                yield TermDraft(member[1], Source.ASIDE, label + quoted, rule.id)


def _names_in(label: str) -> list[tuple[str, tuple[str, ...]]]:
    """« Étape Récolte » defines « Récolte », and « Ports et Navires » two terms."""
    first, _, rest = label.partition(" ")
    if key(first)[0] in ("etape", "phase") and rest.istitle():
        return [(rest, (label,))]
    if two := _TWO_NAMES.fullmatch(label):
        return [(two[1], (label,)), (two[2], ())]
    return [(label, ())]


def _lists_cases(section: Rule | None) -> bool:
    """Under « Conditions de victoire », « Pirates : … » says how they win, and not what they are."""
    return bool(section and not _LISTS_OF_CASES.isdisjoint(key(section.title or "")))
