"""Choose the hits: from scored passages to the excerpts that a player reads, none repeating another."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from arbitre_kb.citation import shorten
from arbitre_kb.index import load_passage
from arbitre_kb.index.game_index import AMENDED, TERM
from arbitre_kb.index.records import Part, PassageRecord
from arbitre_kb.model import AMENDING_KINDS, Span
from arbitre_search import weights
from arbitre_search.matching import Matcher
from arbitre_search.results import Amended, Hit, HitType
from arbitre_search.scoring import Scores


class Excerpt(NamedTuple):
    hit: Hit
    passage: int
    sentence: int
    """The one that best answers the query, from 1; 0 if none stands out."""
    since: int
    """The offset from which that sentence was sought."""
    shifts: dict[int, int]
    """By passage shown: what to add to an offset in its text to get one in the hit's, if that is `whole`."""


class Excerpts:
    """Cuts the excerpts of one query, and remembers what it has already shown."""

    def __init__(self, connection: sqlite3.Connection, matcher: Matcher, scores: Scores) -> None:
        self._connection = connection
        self.index = matcher.index
        self.matcher = matcher
        self.scores = scores
        self._records: dict[int, PassageRecord] = {}
        self._taken: set[int] = set()
        self._shown: set[str] = set()

    def record(self, passage: int) -> PassageRecord:
        record = self._records.get(passage)
        if record is None:
            record = self._records[passage] = load_passage(self._connection, self.index, passage)
        return record

    def is_new(self, passage: int) -> bool:
        if passage in self._taken:
            return False
        record = self.record(passage)
        # Two cards may print the same text, and are still two cards.
        return bool(record.entry) or not self._shown.issuperset(_lines(record.text[record.body :]))

    def ranked(self) -> Iterator[int]:
        """The passages not shown yet, best first."""
        return filter(self.is_new, self.scores.ranked())

    def _may_join(self, passage: int) -> bool:
        """An amended passage is shown apart, so that it is clear which text is overridden."""
        return (
            not self.index.flags[passage] & AMENDED and self.record(passage).authority not in AMENDING_KINDS
        )

    def with_neighbours(self, main: int) -> list[int]:
        """The passage, and those beside it under the same heading that may well hold the answer."""
        ranking, sections = self.scores.ranking, self.index.sections
        worth = ranking.probabilities if ranking else self.scores.bm25
        floor = (weights.JOINS_A_QUESTION if ranking else weights.JOINS) * worth.get(main, 0.0)
        passages = [main]
        while floor and (not ranking or self._may_join(main)):
            beside = [
                each
                for each in (passages[-1] + 1, passages[0] - 1)
                if each in self.scores.of
                and worth.get(each, 0.0) >= floor
                and sections[each] == sections[main]
                if self.is_new(each) and (not ranking or self._may_join(each))
            ]
            beside.sort(key=lambda each: -worth[each])
            longer = (sorted([*passages, each]) for each in beside)
            fitting = next((each for each in longer if self._length(each) <= weights.LONGEST_HIT), None)
            if not fitting:
                break
            passages = fitting
        return passages

    def _length(self, passages: list[int]) -> int:
        records = list(map(self.record, passages))
        return records[0].body + sum(len(record.text) - record.body + 1 for record in records) - 1

    def _already_shown(self, record: PassageRecord) -> int:
        """The length of the opening lines that introduce the rest, and that an earlier hit shows."""
        text, start = record.text, 0
        while (end := text.find("\n", start)) > 0 and text[start:end].lstrip(" •") in self._shown:
            if start >= record.body and not text.startswith(" " * (_indent(text[start:end]) + 1), end + 1):
                break
            start = end + 1
        return start

    def _focus(self, passage: int, within: Span) -> tuple[int, Part]:
        """The sentence that best answers between two offsets, and the rule that it stands in."""
        record, matcher = self.record(passage), self.matcher
        if ranking := self.scores.ranking:
            scores, spans = ranking.sentence_scores(passage), record.sentences
            ranks = [rank for rank, (start, end) in enumerate(spans) if within[0] < end and start < within[1]]
            if ranks:
                best = max(ranks, key=scores.__getitem__)
                return best + 1, record.part_at(spans[best][1] - 1)
        held = matcher.sentence_weights(passage)
        for sentence in sorted(held, key=held.__getitem__, reverse=True):
            if held[sentence] <= held[0]:
                break
            rank = next(match[0] for match in matcher.matches(passage) if match[1] == sentence)
            if within[0] <= (offset := record.spans([(rank, rank)])[0][0]) < within[1]:
                return sentence, record.part_at(offset)
        return 0, record.part_at(within[0] if within[0] > record.body else -1)

    def _amended(self, passages: list[int]) -> list[Amended]:
        amended = [each for each in passages if self.index.flags[each] & AMENDED]
        if not amended:
            return []
        links = {
            link.label: link
            for each in amended
            for link in self.record(each).links
            if link.kind == "amended_by"
        }
        return [Amended(rule, link.authority, link.date) for rule, link in links.items() if link.authority]

    def _text(self, passages: list[int], start: int) -> tuple[str, list[Span], dict[int, int]]:
        text, shifts = "", {}
        highlights: list[Span] = []
        for passage in passages:
            record = self.record(passage)
            if text:
                text, start = text + "\n", record.body
            moved = shifts[passage] = len(text) - start
            text += record.text[start:]
            spans = record.spans(self.matcher.marked(passage))
            highlights += [(begin + moved, end + moved) for begin, end in spans if begin >= start]
        return *dedented(text, highlights), shifts

    def cut(
        self, main: int, joining: bool = False, within: Span | None = None, whole: bool = False
    ) -> Excerpt:
        """The deciding sentence is sought `within` offsets.

        With `whole`, the passage keeps its opening lines even if an earlier one shows them.
        """
        record = self.record(main)
        passages = self.with_neighbours(main) if joining else [main]
        title, path = record.title, record.path
        skipped = self._already_shown(record) if self._shown and not whole else 0
        if skipped:
            title, path = shorten(_lines(record.text[: skipped - 1])[-1], 90), [*path, title]
        text, highlights, shifts = self._text(passages, skipped)
        self._taken.update(passages)
        self._shown.update(_lines(text))

        start, end = within or (0, len(record.text))
        start = max(start, skipped, record.body)
        if whole or record.has_parts:
            sentence, part = self._focus(main, (start, end))
        else:
            sentence, part = 0, record.part_at(0)
        if numbered := self.scores.rules.get(main):
            part = next((each for each in record.parts if each.rule == numbered), part)
        type: HitType = "term" if self.index.flags[main] & TERM else "card" if record.entry else "rule"
        name = record.entry or part.rule or ""
        if type == "rule" and main in self.scores.terms:
            type, (name, term) = "term", self.scores.terms[main]
            if term.casefold() not in title.casefold():
                title, path = term, [*path, title]
        hit = Hit(
            id=name,
            game=self.index.game,
            type=type,
            title=title,
            path=path,
            text=text,
            highlights=highlights,
            citation=part.citation,
            score=round(self.scores.of.get(main, 0.0), 4),
            rule=part.rule,
            amended=self._amended(passages),
            rules=list(dict.fromkeys(rule for each in passages for rule in self.record(each).rules)),
        )
        return Excerpt(hit, main, sentence, start, shifts)


def dedented(text: str, spans: list[Span]) -> tuple[str, list[Span]]:
    """A list's items stand at the margin when the line that introduces them is left out."""
    if not text.startswith(" "):
        return text, spans
    lines = text.split("\n")
    margin = min(map(_indent, lines))

    def moved(offset: int) -> int:
        return offset - margin * (text.count("\n", 0, offset) + 1)

    return "\n".join(line[margin:] for line in lines), [(moved(start), moved(end)) for start, end in spans]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _lines(text: str) -> list[str]:
    return [line.lstrip(" •") for line in text.split("\n")]
