"""The « terms » that a document keeps quoting, and the shorthand that defines some of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from arbitre_ingest.extract.definitions import is_name
from arbitre_ingest.extract.draft import Source, TermDraft, opening
from arbitre_ingest.extract.tree import Tree, wording
from arbitre_ingest.extract.words import PARENTHESIS, Key, content, identity, key
from arbitre_kb.model import Rule

QUOTED = re.compile(r"«\s?([^«»\n]{2,50}?)\s?»|“([^“”\n]{2,50})”")
_LOGIC = re.compile(r"(?:(?:SINON|SOIT|SI|OU|ET)\b\s?)+")
_QUOTED_LEAD = re.compile(r"«\s?([^«»]{2,50}?)\s?»\s?(?:[→=:]\s?|$)")
_OUTCOME = re.compile(r"(?:→|:)\s?(\w+ )?«\s?([^«»]{2,50}?)\s?»$")
_PLACE = re.compile(r"\b(?:dans|sous|sur|vers) (?:l[ae] )?«\s?([^«»]{2,50}?)\s?»", re.IGNORECASE)
_CONDITION = re.compile(r"(?:SINON )?S[Ii]\b|Sinon\b")
_QUOTES_OF_A_HABIT = 20
_RULES_PER_QUOTE = 3


def quoted_lead(rule: Rule) -> tuple[str, str] | None:
    """A rule that is « Name » alone, or « Name » → text."""
    text = wording(rule)
    if "«" not in text:
        return None
    if aside := PARENTHESIS.match(text):
        text = text[aside.end() :].lstrip()
    if logic := _LOGIC.match(text):
        text = text[logic.end() :]
    match = _QUOTED_LEAD.match(text)
    return (match[1], text[match.end() :]) if match else None


def quoted(tree: Tree, skipped: set[str]) -> Iterator[TermDraft]:
    spellings: dict[Key, Counter[str]] = defaultdict(Counter)
    for rule in tree.rules:
        for match in QUOTED.finditer(wording(rule)):
            if is_name(name := match[1] or match[2], verbs=True):
                spellings[identity(name)][name] += 1
    total = sum(names.total() for names in spellings.values())
    is_habit = total >= _QUOTES_OF_A_HABIT and total * _RULES_PER_QUOTE >= len(tree.rules)
    for names in spellings.values():
        name = min(names, key=lambda name: (name[0].islower(), _plurals(name), -names[name]))
        if is_habit and name[0].isupper():
            yield TermDraft(name, Source.USE, uses=0 if names.total() > 1 else 2)
        elif names.total() > (1 if name[0].isupper() else 2):
            yield TermDraft(name, Source.USE, uses=2)
    if is_habit:
        yield from _shorthand(tree, [rule for rule in tree.rules if rule.id not in skipped])


def _plurals(name: str) -> int:
    return sum(word.endswith(("s", "x")) for word in name.split())


def _shorthand(tree: Tree, rules: list[Rule]) -> Iterator[TermDraft]:
    places = {identity(name) for rule in tree.rules for name in _PLACE.findall(wording(rule))}
    for rule in rules:
        text = wording(rule)
        if lead := quoted_lead(rule):
            if is_name(lead[0], verbs=True) and (definition := opening(tree, rule, lead[1])):
                yield TermDraft(lead[0], Source.LABEL, definition, rule.id)
        elif outcome := _OUTCOME.search(text):
            # An arrow also moves pieces: « → « Stock » » defines nothing.
            name, cause = outcome[2], text[: outcome.start()]
            names_a_state = len(key(name)) > 1 and key(name)[0] in key(cause) and cause.startswith("«")
            if (names_a_state or _CONDITION.match(cause)) and identity(name) not in places:
                if is_name(name, verbs=True):
                    yield TermDraft(name, Source.ASIDE, opening(tree, rule, text), rule.id)
        elif tree.children(rule) and rule.kind == "item":
            name = PARENTHESIS.sub("", text).strip(" :")
            if name[:1].isupper() and len(content(key(name))) <= 2 and is_name(name):
                yield TermDraft(name, Source.LABEL, opening(tree, rule, ""), rule.id, uses=2)
