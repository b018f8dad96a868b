"""A game's passages, with their titles, citations and the links between them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from arbitre_kb.analysis.tokens import sentences
from arbitre_kb.citation import citation, label, lineage, shorten
from arbitre_kb.folding import plain
from arbitre_kb.index.records import Draft, Link, Part
from arbitre_kb.model import AUTHORITY, Card, GameContent, Language, Rule, Span, Term, by_precedence
from arbitre_kb.passages import Cut, cut, own_title

_CONDITION = re.compile(
    r"\W*(?:si|s['’]ils?|sinon|soit|sauf si|lorsqu\w*|quand|tant qu\w*|en cas|if)\b", re.I
)
_EXCEPTION_WORDS = (
    *("sauf", "à moins que", "à moins qu", "à moins d", "cependant", "toutefois", "néanmoins", "exception"),
    *("excepté", "hormis", "par contre", "en revanche", "contrairement", "unless", "except", "however"),
)
_EXCEPTION = re.compile(rf"\b(?:{'|'.join(_EXCEPTION_WORDS)})s?\b", re.IGNORECASE)
_LONGEST_CONDITION = 160
_MOST_LINKS = 24
_ICON_CONTEXT_CHARACTERS = 24


@dataclass(frozen=True, slots=True)
class Placed:
    """A passage, with the words around it that are indexed but not shown."""

    record: Draft
    language: Language
    section: int
    heading: str
    above: list[str] = field(default_factory=list)
    """Its headings, its card's fields, and the names and words of its pictures."""
    icons: list[str] = field(default_factory=list)
    """Their names, which count as words of the text."""


def _exceptions(text: str, body: int) -> list[Link]:
    lowered = text.lower()
    # Most passages have none, and this is ten times quicker than the pattern.
    if not any(word in lowered for word in _EXCEPTION_WORDS):
        return []
    words, spans = list(_EXCEPTION.finditer(text, body)), sentences(text)
    found = {(start, end): word[0] for word in words for start, end in spans if start <= word.start() < end}
    return [Link("exception", start, end, None, word) for (start, end), word in found.items()]


class Layout:
    def __init__(self, content: GameContent) -> None:
        self.game = content.game
        self.documents = {each.id: each for each in content.documents if not each.superseded_by}
        self.rules = {rule.id: rule for rule in content.rules if rule.document in self.documents}
        self.passages: list[Placed] = []
        self.ranges: dict[str, Span] = {}
        """By rule: the first and last passages that hold it or its descendants."""
        self._spans: dict[str, dict[int, Span]] = defaultdict(dict)
        self._sections: dict[str, int] = {}
        self._cards = {card.rule: card for card in content.cards if card.rule in self.rules}

        by_document: dict[str, list[Rule]] = defaultdict(list)
        for rule in self.rules.values():
            by_document[rule.document].append(rule)
        defining = {term.rule for term in content.terms if term.rule and term.definition}
        amending = {amendment.source for amendment in content.amendments}
        # Between equal scores the earlier passage wins, so the higher authorities come first.
        for document in sorted(self.documents.values(), key=lambda each: AUTHORITY.index(each.kind)):
            for piece in cut(by_document[document.id], defining, amending):
                self._place(piece)
        self.card_passages: dict[str, int] = {}
        for card in content.cards:
            own = self.ranges.get(card.rule or "")
            self.card_passages[card.id] = own[0] if own else self._place_entry(card, card.text)
        self.searched = len(self.passages)
        self.term_passages = {term.id: self._place_entry(term, term.definition) for term in content.terms}
        self._link(content)
        self._add_pictures(content)

    def _lineage(self, rule: Rule) -> list[Rule]:
        return lineage(rule, self.rules.__getitem__)

    def _part(self, start: int, steps: list[Rule]) -> Part:
        rule = steps[-1]
        above = (each.title or each.text for each in steps[:-1] if each.kind != "question")
        conditions = [shorten(text, _LONGEST_CONDITION) for text in above if _CONDITION.match(text)]
        return Part(start, rule.id, citation(self.game, self.documents[rule.document], steps), conditions)

    def _place(self, piece: Cut) -> None:
        number = len(self.passages)
        first = piece.body[0].rule
        document = self.documents[first.document]
        printed = piece.printed()
        body = start = sum(len(line) + 1 for line in printed[: len(piece.lead)])
        parts = []
        if piece.heading and piece.heading.id not in self.ranges and piece.heading is not first:
            parts.append(self._part(start, self._lineage(piece.heading)))
        for line, text in zip(piece.body, printed[len(piece.lead) :], strict=True):
            steps = self._lineage(line.rule)
            parts.append(self._part(start, steps))
            for rule in steps:
                self.ranges[rule.id] = self.ranges.get(rule.id, (number,))[0], number
                places = self._spans[rule.id]
                places[number] = places.get(number, (start,))[0], start + len(text)
            start += len(text) + 1

        steps = self._lineage(first)
        card = next((self._cards[rule.id] for rule in reversed(steps) if rule.id in self._cards), None)
        heading = piece.heading
        outer = self._lineage(heading)[:-1] if heading else []
        path = [label(rule) for rule in outer if rule.title and rule.title != document.title]
        title = label(heading) if heading and (heading.title or heading.number) else document.title
        name = (heading.title if heading else None) or ""
        if card and (not heading or card.rule == heading.id or not name):
            title, name = card.title, card.name
        shown = {line.rule.id for line in (*piece.lead, *piece.body)}
        above = [
            shorten(own_title(rule) or rule.text, _LONGEST_CONDITION)
            for rule in steps
            if rule is not heading and rule.id not in shown
        ]
        if card:
            above += [card.type or "", *card.aliases, *card.fields.values()]
        text = "\n".join(printed)
        entry = card.id if card else None
        record = Draft(
            title, path, text, body, parts, entry, document.kind, document.date, _exceptions(text, body)
        )
        section = self._sections.setdefault(heading.id if heading else document.id, number)
        self.passages.append(Placed(record, document.language, section, name, above))

    def _place_entry(self, entry: Term | Card, text: str | None) -> int:
        """A passage for a term, or for a card that stands in no document."""
        number = len(self.passages)
        text = text or " = ".join((entry.name, *entry.aliases))
        rule = self.rules.get(entry.rule or "")
        part = (
            self._part(0, self._lineage(rule))
            if rule
            else Part(0, None, f"{self.game.title}, {entry.name}", [])
        )
        document = self.documents[rule.document] if rule else None
        kind, date = (document.kind, document.date) if document else ("rulebook", None)
        record = Draft(entry.name, [], text, 0, [part], entry.id, kind, date, [])
        language = document.language if document else "fr"
        self.passages.append(Placed(record, language, number, entry.name, list(entry.aliases)))
        return number

    def passage_quoting(self, rule: str | None, words: str) -> int | None:
        """Of a rule's passages, the one that holds these words, or else its first."""
        if rule not in self.ranges:
            return None
        first, last = self.ranges[rule]
        nearby = range(first, min(last, first + _MOST_LINKS) + 1)
        return next((each for each in nearby if words[:60] in self.passages[each].record.text), first)

    def find(self, rule: str, words: str) -> tuple[int, int | None]:
        """The passage and the offset where a rule prints these words; or else its first passage."""
        for passage, (start, end) in self._spans[rule].items() if words else ():
            if (offset := self.passages[passage].record.text.find(words, start, end)) >= 0:
                return passage, offset
        return self.ranges[rule][0], None

    def _add(self, passage: int, link: Link) -> None:
        links = self.passages[passage].record.links
        crowded = link.authority is None and len(links) >= _MOST_LINKS
        if not crowded and link not in links:
            links.append(link)

    def _own_spans(self, rule: str) -> Iterator[tuple[int, Span]]:
        """A rule's place in each of its passages, short of the headings below it."""
        section = self.passages[self.ranges[rule][0]].section
        return (each for each in self._spans[rule].items() if self.passages[each[0]].section == section)

    def _add_pictures(self, content: GameContent) -> None:
        for picture in content.pictures:
            if picture.kind in ("figure", "icon") and picture.rule in self.ranges:
                beside = self.rules[picture.rule].text[picture.start :][:_ICON_CONTEXT_CHARACTERS]
                passage = self.passages[self.find(picture.rule, beside)[0]]
                passage.above.extend(filter(None, (picture.name, picture.words)))
                if picture.kind == "icon" and picture.name:
                    passage.icons.append(picture.name)

    def _link(self, content: GameContent) -> None:
        for ref in content.refs:
            source = self.passage_quoting(ref.source, ref.label) if ref.kind == "explicit" else None
            if source is None:
                continue
            span = self._spans[ref.source][source]
            if ref.status == "external":
                self._add(source, Link("elsewhere", *span, None, ref.label))
            elif ref.target in self.ranges and (target := self.ranges[ref.target][0]) != source:
                self._add(source, Link("cites", *span, target, ref.label))
                self._add(target, Link("cited_by", *self._spans[ref.target][target], source, ref.label))
        for each in by_precedence(content.amendments):
            if each.source not in self.ranges or each.target not in self.ranges:
                continue
            date = each.date or self.documents[self.rules[each.source].document].date
            ways = ("amended_by", each.target, each.source), ("amends", each.source, each.target)
            for kind, here, there in ways:
                for passage, (start, end) in self._own_spans(here):
                    link = Link(kind, start, end, self.ranges[there][0], each.source, each.kind, date)
                    self._add(passage, link)

    def rule_numbers(self) -> Iterator[str]:
        """Each number as printed, and after its parents' where it does not repeat them: `b` and `8.b`."""
        full: dict[str | None, str] = {}
        for rule in self.rules.values():
            outer, own = full.get(rule.parent, ""), plain(rule.number or "").replace(" ", ".")
            whole = f"{outer}.{own}" if outer and not own.startswith(f"{outer}.") and "." not in own else own
            full[rule.id] = whole if own else outer
            if own and rule.id in self.ranges:
                first, last = self.ranges[rule.id]
                yield from (f"{number}\t{first}\t{last}\t{rule.id}" for number in {own, whole})
