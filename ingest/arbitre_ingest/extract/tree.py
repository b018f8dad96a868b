"""One document's rules, with the ways to walk them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from arbitre_ingest.blocks import Outline
from arbitre_ingest.markup import NO_MARKUP, Markup
from arbitre_ingest.profile.pointing import Pointer
from arbitre_kb.model import AMENDING_KINDS, Finding, Rule

_LABEL_THEN_TEXT = re.compile(r"((?:[^:=.!?()\n]|\([^()]{1,80}\)){1,100}?)\s?[:=](?:\s+|$)")
_CITED_NUMBER = re.compile(r"\(\d+(?:\.\d+)+\.?\)$")
_MIN_CITING_HEADINGS = 5


class Tree:
    def __init__(self, outline: Outline) -> None:
        self.document = outline.document
        self.rules = outline.rules
        self._markup = outline.markup
        self.by_id = {rule.id: rule for rule in self.rules}
        self.place = {rule.id: place for place, rule in enumerate(self.rules)}
        self.families: dict[str | None, list[Rule]] = defaultdict(list)
        self._ends: dict[str, int] = {}
        for rule in self.rules:
            self.families[rule.parent].append(rule)
        for rule in reversed(self.rules):
            end = self._ends.setdefault(rule.id, self.place[rule.id] + 1)
            if rule.parent:
                self._ends.setdefault(rule.parent, end)

    def markup(self, rule: Rule) -> Markup:
        return self._markup.get(rule.id, NO_MARKUP)

    def children(self, rule: Rule | None) -> list[Rule]:
        return self.families.get(rule.id if rule else None, [])

    def parent(self, rule: Rule) -> Rule | None:
        return self.by_id.get(rule.parent or "")

    def lineage(self, rule: Rule | None) -> Iterator[Rule]:
        """The rule, then its ancestors."""
        while rule:
            yield rule
            rule = self.parent(rule)

    def span(self, rule: Rule | None) -> range:
        """The places of a rule and its descendants, or of the whole document."""
        return range(self.place[rule.id], self._ends[rule.id]) if rule else range(len(self.rules))

    def below(self, rule: Rule) -> Iterator[Rule]:
        return (self.rules[place] for place in self.span(rule)[1:])

    def holds(self, outer: Rule, inner: Rule) -> bool:
        return inner.id in self.place and self.place[inner.id] in self.span(outer)

    def body(self, rule: Rule) -> str:
        """All that stands under a rule's title, one rule a line."""
        return "\n".join(filter(None, (rule.text, *map(wording, self.below(rule)))))

    def finding(
        self, kind: Literal["unresolved", "guess", "ocr"], rule: Rule, message: str, **details: str
    ) -> Finding:
        if not rule.line and not rule.page:
            message += f", in {rule.id}"
        return Finding(kind, message, rule.line, rule.page, self.document.path, rule=rule.id, **details)

    @cached_property
    def is_commentary(self) -> bool:
        """The document speaks of another one's rules: it says so, or its headings cite their numbers."""
        citing = sum(bool(_CITED_NUMBER.search(rule.title or "")) for rule in self.rules)
        return self.document.kind in AMENDING_KINDS or citing >= _MIN_CITING_HEADINGS

    @cached_property
    def pointer(self) -> Pointer:
        return Pointer([f"{rule.title or ''} {rule.text}" for rule in self.rules])


def wording(rule: Rule) -> str:
    if rule.title and rule.text:
        return f"{rule.title}{' ' if rule.title[-1] in '.:?!' else ' : '}{rule.text}"
    return rule.title or rule.text


def labelled(rule: Rule) -> tuple[str, str] | None:
    """A rule that reads « label : text », whether or not the outline made a title of its label."""
    if rule.title:
        return rule.title, rule.text.lstrip(":–—- \u00a0")
    match = _LABEL_THEN_TEXT.match(rule.text)
    return (match[1].strip(), rule.text[match.end() :]) if match else None
