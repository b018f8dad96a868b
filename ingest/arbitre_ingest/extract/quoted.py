"""The « terms » that a document keeps quoting, and the shorthand that defines some of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from arbitre_ingest.extract.draft import Source, TermDraft, opening
from arbitre_ingest.extract.names import is_name
from arbitre_ingest.extract.tree import Tree, wording
from arbitre_ingest.extract.words import CAPITAL, PARENTHESIS, Key, content, identity, key
from arbitre_kb.model import Rule

QUOTED = re.compile(r"«\s?([^«»\n]{2,50}?)\s?»|“([^“”\n]{2,50})”")
_LOGIC = re.compile(r"(?:(?:SINON|SOIT|SI|OU|ET)\b\s?)+")
_QUOTED_LEAD = re.compile(r"«\s?([^«»]{2,50}?)\s?»\s?(?:[→=:]\s?|$)")
_OUTCOME = re.compile(r"(?:→|:)\s?(?:\w+ )?«\s?([^«»]{2,50}?)\s?»$")
_PLACE = re.compile(r"\b(?:dans|sous|sur|vers) (?:l[ae] )?«\s?([^«»]{2,50}?)\s?»", re.IGNORECASE)
_CONDITION = re.compile(r"(?:SINON )?S[Ii]\b|Sinon\b")
_VERB_BEFORE_NAME = re.compile(rf"^\w+(?:er|ir|dre) (?=[{CAPITAL}]\w+ \w)")
_QUOTES_OF_A_HABIT = 20
_RULES_PER_QUOTE = 3


class Lead(NamedTuple):
    """A line that is « Name » alone, or « Name » → text."""

    name: str
    text: str
    is_case: bool
    """It comes after SI, SINON or SOIT."""


def quoted_lead(line: str) -> Lead | None:
    if "«" not in line:
        return None
    if aside := PARENTHESIS.match(line):
        line = line[aside.end() :].lstrip()
    logic = _LOGIC.match(line)
    match = _QUOTED_LEAD.match(line, logic.end() if logic else 0)
    return Lead(match[1], line[match.end() :], bool(logic)) if match else None


def quoted(tree: Tree, skipped: set[str]) -> Iterator[TermDraft]:
    spellings: dict[Key, Counter[str]] = defaultdict(Counter)
    for rule in tree.rules:
        for match in QUOTED.finditer(wording(rule)) if rule.kind != "record" else ():
            is_cited = match.string.endswith(("voir ", "Voir "), 0, match.start())
            if is_name(name := match[1] or match[2], verbs=True, generic=True) and not is_cited:
                spellings[identity(name)][name] += 1
    total = sum(names.total() for names in spellings.values())
    is_habit = total >= _QUOTES_OF_A_HABIT and total * _RULES_PER_QUOTE >= len(tree.rules)
    for names in spellings.values():
        name = min(names, key=lambda name: (name[0].islower(), _plurals(name), -names[name]))
        if _VERB_BEFORE_NAME.match(name):
            continue
        if is_habit and name[0].isupper():
            yield TermDraft(name, Source.USE, uses=0 if names.total() > 1 else 2)
        elif names.total() > (1 if name[0].isupper() else 2):
            yield TermDraft(name, Source.USE, uses=2)
    if is_habit:
        found = _shorthand(tree, [rule for rule in tree.rules if rule.id not in skipped])
        # Lines in a row that open with one name make one definition.
        for _, run in groupby(found, lambda draft: (draft.name, tree.by_id[draft.rule or ""].parent)):
            first, *others = run
            yield replace(first, definition="\n".join(draft.definition or "" for draft in (first, *others)))


def _plurals(name: str) -> int:
    return sum(word.endswith(("s", "x")) for word in name.split())


def _shorthand(tree: Tree, rules: list[Rule]) -> Iterator[TermDraft]:
    quoting = [text for rule in tree.rules if "«" in (text := wording(rule))]
    places = {identity(name) for text in quoting for name in _PLACE.findall(text)}
    for rule in rules:
        lines = wording(rule).split("\n")
        for line in lines:
            if found := _defined(line, places, has_children=bool(tree.children(rule))):
                name, text, source, uses = found
                definition = opening(tree, rule, text) if len(lines) == 1 else text
                if definition and is_name(name, verbs=True):
                    yield TermDraft(name, source, definition, rule.id, uses=uses)


def _defined(line: str, places: set[Key], has_children: bool) -> tuple[str, str, Source, int] | None:
    """A name, the start of its definition, its source, and the uses that it needs."""
    if lead := quoted_lead(line):
        return lead.name, line if lead.text else "", Source.LABEL, 0
    if line.endswith("»") and (outcome := _OUTCOME.search(line)):
        # An arrow also moves pieces: « → « Réserve » » defines nothing.
        name, cause = outcome[1], line[: outcome.start()]
        names_a_state = len(key(name)) > 1 and key(name)[0] in key(cause) and cause.startswith("«")
        if (names_a_state or _CONDITION.match(cause)) and identity(name) not in places:
            return _VERB_BEFORE_NAME.sub("", name), line, Source.ASIDE, 0
        return None
    name = PARENTHESIS.sub("", line).strip(" :") if has_children else ""
    if name[:1].isupper() and len(content(key(name))) <= 2 and is_name(name):
        return name, "", Source.LABEL, 2
    return None
