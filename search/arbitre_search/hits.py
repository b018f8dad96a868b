"""Choose the hits: from scored passages to the excerpts that a player reads, none repeating another."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arbitre_kb.citation import shorten
from arbitre_kb.index import load_passage
from arbitre_kb.index.game_index import AMENDED, TERM
from arbitre_kb.index.records import Part, PassageRecord
from arbitre_kb.model import Span
from arbitre_search import weights
from arbitre_search.matching import Matcher
from arbitre_search.results import Amended, Hit, HitType
from arbitre_search.scoring import Scores


class Excerpt(NamedTuple):
    hit: Hit
    passage: int
    sentence: int
    """The one that holds most of the query, from 1; 0 if none holds more than the title."""
    since: int
    """The offset from which that sentence was sought."""
    skipped: int
    """How many characters of the passage's start were left out, as an earlier hit shows them."""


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

    def _with_neighbours(self, main: int) -> list[int]:
        bm25, sections = self.scores.bm25, self.index.sections
        passages = [main]
        floor = weights.JOINS * bm25.get(main, 0.0)
        while floor:
            beside = [
                each
                for each in (passages[-1] + 1, passages[0] - 1)
                if each in self.scores.of
                and bm25.get(each, 0.0) >= floor
                and sections[each] == sections[main]
            ]
            beside = sorted(filter(self.is_new, beside), key=lambda each: -bm25[each])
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

    def _focus(self, passage: int, emphasis: Sequence[float], within: Span) -> tuple[int, Part]:
        """The weightiest sentence between two offsets, and the rule that it stands in."""
        record, matcher = self.record(passage), self.matcher
        held = matcher.sentence_weights(passage, emphasis)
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

    def _text(self, passages: list[int], start: int) -> tuple[str, list[Span]]:
        text = ""
        highlights: list[Span] = []
        for passage in passages:
            record = self.record(passage)
            if text:
                text, start = text + "\n", record.body
            moved = len(text) - start
            text += record.text[start:]
            spans = record.spans(self.matcher.marked(passage))
            highlights += [(begin + moved, end + moved) for begin, end in spans if begin >= start]
        return dedented(text, highlights)

    def cut(
        self,
        main: int,
        joining: bool = False,
        emphasis: Sequence[float] = (),
        within: Span | None = None,
        whole: bool = False,
    ) -> Excerpt:
        """`emphasis` weighs the concepts, for a caller that wants the deciding sentence, `within` offsets.

        With `whole`, the passage keeps its opening lines even if an earlier one shows them.
        """
        record = self.record(main)
        passages = self._with_neighbours(main) if joining else [main]
        title, path = record.title, record.path
        skipped = self._already_shown(record) if self._shown and not whole else 0
        if skipped:
            title, path = shorten(_lines(record.text[: skipped - 1])[-1], 90), [*path, title]
        text, highlights = self._text(passages, skipped)
        self._taken.update(passages)
        self._shown.update(_lines(text))

        start, end = within or (0, len(record.text))
        start = max(start, skipped, record.body)
        if emphasis or record.has_parts:
            sentence, part = self._focus(main, emphasis or self.matcher.weights, (start, end))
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
        return Excerpt(hit, main, sentence, start, skipped)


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
