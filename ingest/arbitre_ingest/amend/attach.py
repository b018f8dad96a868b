"""Walking errata, FAQs and rulings, entry by entry, to attach each to its rule."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain

from arbitre_ingest.amend.corrections import stated_targets
from arbitre_ingest.amend.kinds import kind_named
from arbitre_ingest.amend.rulings import author_in, ruled_address
from arbitre_ingest.amend.targets import Cited, Targets, cites_numbers, cites_page
from arbitre_ingest.blocks import Outline
from arbitre_ingest.editions.succession import cited_editions
from arbitre_ingest.french.dates import find_date
from arbitre_ingest.markup import NO_MARKUP
from arbitre_ingest.profile import Profile
from arbitre_kb.addresses import follow
from arbitre_kb.citation import label
from arbitre_kb.folding import fold
from arbitre_kb.model import AMENDING_KINDS, CELL_GAP, Amendment, Card, DocumentKind, Finding, Rule

_ERRATUM = re.compile(r"[^.!?]*\b[eE]rrat(?:a|as|um)\b[^.!?]*")
_UPDATE = re.compile(r"(?:\w+ )?(?:version|v ?\d|mise?s? a jour|maj\b|revision|ajouts?\b|publie|date|update)")
_HEAD_END = re.compile(r":|(?<=\w{3})[.?!]\s")
_MAX_SECTION_NAME_CHARACTERS = 40
_MAX_DATE_LINE_CHARACTERS = 80
_OPENING_RULES = 3


@dataclass(slots=True)
class Attachments:
    amendments: list[Amendment] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def attach(
    editions: Sequence[Outline], cards: Sequence[Card], addresses: Mapping[str, str | None], profile: Profile
) -> Attachments:
    """`editions` include the superseded ones, and `addresses` lead retired ids to the rules in force."""
    found = Attachments()
    documents = [tree.document for tree in editions]
    outlines = [tree for tree in editions if not tree.document.superseded_by]
    amending = {
        tree.document.id: dict(_amending_parts(tree, profile.entry(tree.document.id).kind))
        for tree in editions
    }
    remarks = {tree.document.id: list(filter(_announcement, tree.rules)) for tree in outlines}
    is_stated = any(entry.amendments for entry in profile.documents)
    if not (any(amending.values()) or any(remarks.values()) or is_stated):
        return found
    amendable = [rule for tree in editions for rule in tree.rules if rule.id not in amending[rule.document]]
    amendable_ids = {rule.id for rule in amendable}
    cards = [card for card in cards if card.rule in amendable_ids]
    current = {**addresses, **{rule.id: rule.id for tree in outlines for rule in tree.rules}}

    @cache
    def targets_in(cited: frozenset[str]) -> Targets:
        return Targets(documents, [rule for rule in amendable if rule.document in cited], cards)

    for tree in outlines:
        kinds = amending[tree.document.id]
        if not amendable and tree.document.kind in ("errata", "faq"):
            message = "the game has no rulebook to attach these entries to: add one"
            found.findings.append(
                Finding("unattached", message, path=tree.document.path, topic="no_rulebook")
            )
            continue
        entry = profile.entry(tree.document.id)
        others = sorted((each for each in outlines if each is not tree), key=_amends_others)
        stated, problems = stated_targets(tree, others, entry, current)
        found.findings += problems
        walk = _Walk(tree, targets_in(cited_editions(documents, entry.amends)), current, kinds, stated, found)
        tops = [rule for rule in tree.rules if rule.id in kinds and rule.parent not in kinds]
        dates = filter(None, map(walk.stated_date, tree.rules[:_OPENING_RULES]))
        walk.entries(tops, tree.document.date or next(dates, None), covered=False)
        remarked = {rule.id for rule in remarks[tree.document.id]}
        for rule in tree.rules:
            if rule.id not in kinds and (rule.id in remarked or rule.id in stated):
                walk.remark(rule)
    return found


def _amends_others(tree: Outline) -> bool:
    return tree.document.kind in AMENDING_KINDS


def _amending_parts(tree: Outline, stated: DocumentKind | None) -> Iterator[tuple[str, DocumentKind]]:
    """The whole of an amending document; in another, the sections called « Errata » or « FAQ ».

    A kind that the user `stated` holds for all of an amending document, and against any document's own title.
    """
    kinds: dict[str | None, DocumentKind | None] = {
        None: tree.document.kind if _amends_others(tree) else None
    }
    for rule in tree.rules:
        kind = kinds[rule.parent]
        is_settled = stated and (_amends_others(tree) or rule is tree.rules[0])
        if (
            rule.kind == "section"
            and rule.title
            and len(rule.title) < _MAX_SECTION_NAME_CHARACTERS
            and not is_settled
        ):
            named = kind_named(rule.title)
            kind = named if named in ("errata", "faq") and kind in (None, "errata", "faq") else kind
        kinds[rule.id] = kind
        if kind:
            yield rule.id, kind


def _announcement(rule: Rule) -> str:
    """The rule's sentences that speak of an erratum."""
    text = f"{rule.title} : {rule.text}" if rule.title and rule.text else rule.text
    return " ".join(_ERRATUM.findall(text)) if "rrat" in text else ""


def _date_in(text: str) -> str | None:
    date = find_date(fold(text))
    return date.iso if date and not date.may_be_a_rule_number else None


def _row_as_entry(header: str, row: str) -> tuple[str, str]:
    """Under « Page », `6` is « Page 6 ». Any cell may be the wording that is corrected."""
    cells = row.split(CELL_GAP)
    named = zip(header.split(CELL_GAP), cells[:2], strict=False)
    head = " : ".join(
        f"{name} {cell}" if cell[:1].isdecimal() else cell
        for name, cell in named
        if len(cell) < _MAX_SECTION_NAME_CHARACTERS
    )
    return head, "Remplacer " + " ".join(cell if "«" in cell else f"« {cell} »" for cell in cells)


class _Walk:
    def __init__(
        self,
        tree: Outline,
        targets: Targets,
        current: Mapping[str, str | None],
        kinds: Mapping[str, DocumentKind],
        stated: Mapping[str, list[str]],
        found: Attachments,
    ) -> None:
        self.tree, self.targets, self.current, self.kinds, self.found = tree, targets, current, kinds, found
        self.stated = stated
        self.children = defaultdict(list)
        for rule in tree.rules:
            self.children[rule.parent].append(rule)
        self.numbers_are_its_own = any(cites_numbers(rule.title) for rule in tree.rules if rule.title)

    def stated_date(self, rule: Rule) -> str | None:
        """That of a line such as « Mise à jour du 3 mars 2025 », which cites nothing."""
        if (
            rule.kind != "paragraph"
            or rule.title
            or not _UPDATE.match(fold(rule.text[:_MAX_DATE_LINE_CHARACTERS]))
        ):
            return None
        date = _date_in(rule.text[:_MAX_DATE_LINE_CHARACTERS])
        return date if date and not self._cited(rule, "") else None

    def entries(self, rules: Sequence[Rule], date: str | None, covered: bool) -> None:
        for rule in rules:
            if dated := self.stated_date(rule):
                date = dated
                self.entries(self.children[rule.id], date, covered)
            elif rule.kind != "header":
                self._entry(rule, date, covered)

    def _entry(self, rule: Rule, date: str | None, covered: bool) -> None:
        """`covered` says that an entry above this one is attached already."""
        date = _date_in(rule.title or "") or date
        if (address := ruled_address(self.tree.markup.get(rule.id, NO_MARKUP))) is not None:
            if address:  # a general ruling has none
                self._record(rule, ("address", [f"{rule.game}/{address}"]), date, author_in(rule.title or ""))
            return
        if self._holds_entries(rule):
            # A chapter's title is only a topic, unless it cites a number.
            cited = self._cited(rule, "") if cites_numbers(rule.title or "") else None
            if rule.id in self.stated:
                cited = "address", self.stated[rule.id]
            self._record(rule, cited, date)
            parts = [child for child in self.children[rule.id] if child.title or not cited]
            self.entries(parts, date, covered or bool(cited))
        elif said := [self.stated[each.id] for each in self._subtree(rule) if each.id in self.stated]:
            self._record(rule, ("address", list(chain.from_iterable(said))), date)
        elif cited := self._cited(rule, "\n".join(self._below(rule))):
            self._record(rule, cited, date)
        elif not covered and self._is_expected_to_attach(rule):
            self._unattached(rule, "no rule found for", "no_rule_found")

    def _holds_entries(self, rule: Rule) -> bool:
        """Whether its children are entries, or only the rest of this one."""
        children = self.children[rule.id]
        if rule.kind == "question" or not children:
            return False
        if not rule.title and rule.kind != "table":
            return not self._cited(rule, "") and self._lists_entries(rule)
        if cites_page(rule.title or "") and not any(cites_page(child.title or "") for child in children):
            return self._lists_entries(rule)
        kinds = {child.kind for child in children}
        if kinds & {"section", "question", "row"} or self._lists_entries(rule):
            return True
        nested = any(self._holds_entries(child) or self.stated_date(child) for child in children)
        return nested and not self._cited(rule, "")

    def _lists_entries(self, section: Rule) -> bool:
        """A section whose paragraphs each cite their own rule, or that only says what it holds."""
        if kind_named(section.title or "") in AMENDING_KINDS and not self._cited(section, ""):
            return True
        cited = [self._cited(child, "") for child in self.children[section.id]]
        cites_apart = len({tuple(found[1]) for found in cited if found}) > 1
        most_cite = 2 * sum(map(bool, cited)) > len(cited)
        return cites_apart and most_cite and (self._cited(section, "") or ("name",))[0] != "number"

    def _subtree(self, rule: Rule) -> Iterator[Rule]:
        yield rule
        for child in self.children[rule.id]:
            yield from self._subtree(child)

    def _below(self, rule: Rule) -> list[str]:
        return [
            text
            for each in self._subtree(rule)
            if each is not rule
            for text in (each.title, each.text)
            if text
        ]

    def _cited(self, rule: Rule, below: str) -> Cited | None:
        if rule.kind == "row" and (header := self.children[rule.parent][0]).kind == "header":
            head, body = _row_as_entry(header.text, rule.text)
        elif rule.title:
            head, body = rule.title, rule.text
        else:
            cut = _HEAD_END.search(rule.text)
            head, body = (rule.text[: cut.end()], rule.text[cut.end() :]) if cut else (rule.text, "")
        if rule.number and " " in rule.number:  # « Règle 4.2 » or « Page 3 », read as the entry's number
            head = f"{rule.number} : {head}"
        return self.targets.cited(
            head,
            f"{body}\n{below}",
            bool(rule.title) or rule.kind == "row",
            rule.number if self._number_is_cited(rule) else None,
        )

    def _number_is_cited(self, rule: Rule) -> bool:
        """« 4.2 » is an entry's own number if the document counts its entries, as with a 4.1 before it."""
        number = (rule.number or "").rstrip(".)")
        if "." not in number or not (targets := self.targets.numbered(number)):
            return False
        if rule.title and rule.title == self.targets.rules[targets[0]].title:
            return True
        family = [
            (sibling.number or "").rstrip(".)") for sibling in self.children[rule.parent] if sibling.number
        ]
        stem = number.rpartition(".")[0]
        counted = len(family) > 2 and family == [f"{stem}.{rank}" for rank in range(1, len(family) + 1)]
        return not counted and not self.numbers_are_its_own

    def _is_expected_to_attach(self, rule: Rule) -> bool:
        """A rulebook's own FAQ needs no rule, and neither does a preamble."""
        if self.kinds[rule.id] != "faq":
            return True
        if self.tree.document.kind not in AMENDING_KINDS:
            return False
        if rule.number or rule.kind == "question":
            return True
        return not self.numbers_are_its_own and bool(rule.title or rule.kind != "paragraph")

    def remark(self, rule: Rule) -> None:
        """An erratum that a rulebook gives in passing."""
        said = self.stated.get(rule.id)
        cited: Cited | None = (
            self.targets.announced(_announcement(rule)) if said is None else ("address", said)
        )
        if cited:
            self._record(
                rule, (cited[0], [key for key in cited[1] if key != rule.id]), self.tree.document.date
            )

    def _record(self, rule: Rule, cited: Cited | None, date: str | None, author: str | None = None) -> None:
        if not cited or not cited[1]:
            return
        kind = self.kinds.get(rule.id, "errata")
        targets = dict.fromkeys(filter(None, (follow(self.current, each) for each in cited[1])))
        self.found.amendments += [
            Amendment(rule.id, key, rule.game, kind, cited[0], date, author) for key in targets
        ]
        if not targets:
            self._unattached(rule, "the rule is gone, and this is kept without it:", "rule_gone")

    def _unattached(self, rule: Rule, cause: str, topic: str) -> None:
        name, path = label(rule), self.tree.document.path
        details = {"topic": topic, "subject": name, "rule": rule.id}
        self.found.findings.append(
            Finding("unattached", f"{cause} « {name} »", rule.line, rule.page, path, **details)
        )
