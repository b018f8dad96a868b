"""Choose the hits: from scored passages to the excerpts that a player reads, none repeating another."""

import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from arbitre_kb.analysis.tokens import word_spans
from arbitre_kb.citation import shorten
from arbitre_kb.index import load_passage
from arbitre_kb.index.game_index import BREAK, TERM
from arbitre_kb.index.records import PassageRecord
from arbitre_kb.model import Span
from arbitre_search import weights
from arbitre_search.results import Amended, Hit, HitType
from arbitre_search.scoring import Scorer, Scores


@dataclass(frozen=True, slots=True)
class Excerpt:
    hit: Hit
    passages: list[int]
    """In reading order. `main` is the one that was ranked."""
    main: int
    sentence: Span
    """The sentence that holds most of the query, in the main passage's own text."""
    deciding: Span
    """The same, in the hit's text."""


class Excerpts:
    """Cuts the excerpts of one query, and remembers what it has already shown."""

    def __init__(self, connection: sqlite3.Connection, scorer: Scorer, scores: Scores) -> None:
        self._connection = connection
        self.index = scorer.index
        self.scorer = scorer
        self.scores = scores
        self._records: dict[int, PassageRecord] = {}
        self._taken: set[int] = set()
        self._lines: set[str] = set()

    def record(self, passage: int) -> PassageRecord:
        if passage not in self._records:
            self._records[passage] = load_passage(self._connection, self.index, passage)
        return self._records[passage]

    def is_new(self, passage: int) -> bool:
        if passage in self._taken:
            return False
        record = self.record(passage)
        # Two cards may print the same text, and are still two cards.
        return bool(record.entry) or not self._lines.issuperset(_lines(record.text[record.body :]))

    def ranked(self) -> Iterator[int]:
        """The passages not shown yet, best first."""
        return filter(self.is_new, self.scores.ranked())

    def _with_neighbours(self, main: int) -> list[int]:
        scores, sections = self.scores.bm25, self.index.sections
        passages = [main]
        floor = weights.JOINS * scores.get(main, 0.0)
        while floor:
            beside = [
                each
                for each in (passages[-1] + 1, passages[0] - 1)
                if each in self.scores.of
                and scores.get(each, 0.0) >= floor
                and sections[each] == sections[main]
                and self.is_new(each)
            ]
            longer = [sorted([*passages, each]) for each in sorted(beside, key=lambda each: -scores[each])]
            fitting = [each for each in longer if self._length(each) <= weights.LONGEST_HIT]
            if not fitting:
                break
            passages = fitting[0]
        return passages

    def _length(self, passages: list[int]) -> int:
        records = list(map(self.record, passages))
        return records[0].body + sum(len(record.text) - record.body + 1 for record in records) - 1

    def _marks(self, passage: int) -> list[Span]:
        scorer = self.scorer
        matches = [match for match in scorer.matches(passage) if match.sentence]
        strong = [match for match in matches if scorer.concepts[match.concept].emphasis > weights.LIGHT_WORD]
        if not matches:
            return []
        spans = word_spans(self.record(passage).text)
        start = self.index.stream_starts[passage]
        title = self.index.term_stream.index(BREAK, start) - start
        marks: list[Span] = []
        for match in strong or matches:
            first = match.position - title - match.sentence
            before, after = scorer.quoted_around(passage, match)
            begin, end = spans[first - before][0], spans[first + max(match.length - 1, after)][1]
            while marks and begin < marks[-1][1]:
                begin, end = min(begin, marks[-1][0]), max(end, marks.pop()[1])
            marks.append((begin, end))
        return marks

    def _best_sentence(self, passage: int, emphasis: Sequence[float]) -> tuple[Span, bool]:
        """And whether it holds more of the query than the title alone."""
        record = self.record(passage)
        held = self.scorer.sentence_weights(passage, emphasis)
        own = [
            (held.get(place, 0.0), span)
            for place, span in enumerate(record.sentences, 1)
            if span[0] >= record.body
        ]
        weight, (start, end) = max(
            own, key=lambda each: each[0], default=(0.0, (record.body, len(record.text)))
        )
        indent = len(record.text[start:end]) - len(record.text[start:end].lstrip())
        return (start + indent, end), weight > held[0]

    def cut(
        self, main: int, joining: bool = False, emphasis: Sequence[float] = (), sentence: Span | None = None
    ) -> Excerpt:
        """The deciding `sentence` is given, or is the weightiest, by `emphasis` if there is one."""
        record = self.record(main)
        passages = self._with_neighbours(main) if joining else [main]
        opening = self.record(passages[0])
        title, path = record.title, record.path
        lead = opening.text[: opening.body]
        if lead and self._lines.issuperset(_lines(lead)):
            title, path, lead = shorten(_lines(lead)[-1], 90), [*path, title], ""

        text, shift = "", 0
        highlights: list[Span] = []
        amended: dict[str, Amended] = {}
        for passage in passages:
            each = self.record(passage)
            start = 0 if lead and not text else each.body
            text += "\n" * bool(text)
            moved = len(text) - start
            text += each.text[start:]
            highlights += [
                (begin + moved, end + moved) for begin, end in self._marks(passage) if begin >= start
            ]
            shift = moved if passage == main else shift
            for link in each.links:
                if link.kind == "amended_by" and link.authority:
                    amended[link.label] = Amended(link.label, link.authority, link.date)
        self._taken.update(passages)
        self._lines.update(_lines(text))

        sentence, telling = (
            (sentence, True) if sentence else self._best_sentence(main, emphasis or self.scorer.weights)
        )
        text, (deciding, *highlights) = _dedented(
            text, [(sentence[0] + shift, sentence[1] + shift), *highlights]
        )
        part = record.part_at(sentence[0]) if telling else record.parts[0]
        part = next((each for each in record.parts if each.rule == self.scores.rules.get(main, "")), part)
        type: HitType = "term" if self.index.flags[main] & TERM else "card" if record.entry else "rule"
        name = record.entry or part.rule or ""
        if type == "rule" and main in self.scores.terms:
            type, name = "term", self.scores.terms[main][0]
            if (term := self.scores.terms[main][1]).casefold() not in title.casefold():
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
            amended=list(amended.values()),
        )
        return Excerpt(hit, passages, main, sentence, deciding)


def _dedented(text: str, spans: list[Span]) -> tuple[str, list[Span]]:
    """A list's items stand at the margin when the line that introduces them is left out."""
    if not text.startswith(" "):
        return text, spans
    lines = text.split("\n")
    margin = min(len(line) - len(line.lstrip(" ")) for line in lines)

    def moved(offset: int) -> int:
        return offset - margin * (text.count("\n", 0, offset) + 1)

    return "\n".join(line[margin:] for line in lines), [(moved(start), moved(end)) for start, end in spans]


def _lines(text: str) -> list[str]:
    return [line.lstrip(" •") for line in text.splitlines()]
