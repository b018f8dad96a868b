"""An answer's quotations: the rule, what amends it, what is needed to read it, and other candidates."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import islice
from typing import NamedTuple

from arbitre_kb.citation import shorten
from arbitre_kb.index.records import Link
from arbitre_kb.model import Span
from arbitre_search.ask.authority import Source, covers, overriding, sources, why
from arbitre_search.ask.claims import Claim
from arbitre_search.ask.context import definitions, exceptions
from arbitre_search.ask.lines import Place, lines_of
from arbitre_search.ask.reasons import KINDS, QUOTED, REASONS
from arbitre_search.hits import Excerpts
from arbitre_search.results import Hit, Passage, Role

_MOST_OF_A_ROLE = 2
_MAX_CLAIM_CHARACTERS = 90
_HIT_FIELDS = [field.name for field in fields(Hit)]


class Quotation(NamedTuple):
    hit: Hit
    place: Place
    shifts: dict[int, int]
    """As in `Excerpt`."""


class AnswerBuilder:
    def __init__(self, excerpts: Excerpts, lang: str) -> None:
        self.excerpts = excerpts
        self.lang = lang
        self.passages: list[Passage] = []
        self._deciding: list[Place] = []

    def reason(self, name: str, **values: object) -> str:
        return REASONS[self.lang][name].format(**values)

    def _name(self, quotation: Quotation) -> str:
        return QUOTED[self.lang].format(shorten(quotation.hit.title))

    def quote(self, passage: int, within: Span | None = None, joining: bool = False) -> Quotation:
        """The passage whole, with the line that best answers the question `within` offsets."""
        record = self.excerpts.record(passage)
        excerpt = self.excerpts.cut(passage, joining, within, whole=True)
        since = max(excerpt.since, record.sentences[excerpt.sentence - 1][0] if excerpt.sentence else 0)
        line = next((span for span in record.lines if span[1] > since), (since, len(record.text)))
        return Quotation(excerpt.hit, Place(passage, line), excerpt.shifts)

    def _quote_linked(self, passage: int, others: Sequence[int]) -> Quotation:
        """A passage reached by a link is read at the rule that the link concerns."""
        links = self.excerpts.record(passage).links
        return self.quote(
            passage, next(((each.start, each.end) for each in links if each.passage in others), None)
        )

    def add(self, quotation: Quotation, role: Role, reason: str, marked: bool = True) -> None:
        hit, place, shifts = quotation
        start, end = (offset + shifts[place.passage] for offset in place.line)
        record = self.excerpts.record(place.passage)
        self.passages.append(
            Passage(
                **{name: getattr(hit, name) for name in _HIT_FIELDS},
                role=role,
                reason=reason,
                deciding=(start, end) if marked else None,
                conditions=record.part_at(place.line[0]).conditions,
                lines=[
                    line for each in shifts for line in lines_of(self.excerpts.record(each), shifts[each])
                ],
                overridden_by=overriding(self.excerpts, place),
            )
        )

    def add_candidate(self, passage: int, claim: Claim | None, role: Role, marked: bool = True) -> None:
        reason = self.claim_reason(claim, "also" if marked else "nearest")
        self.add(self.quote(passage, joining=True), role, reason, marked)

    def claim_reason(self, claim: Claim | None, otherwise: str) -> str:
        if claim:
            return self.reason("claim", claim=shorten(claim.text, _MAX_CLAIM_CHARACTERS))
        return self.reason(otherwise)

    def _standing(self, ranked: list[Source], quotations: list[Quotation], rank: int) -> str:
        """Why an amendment stands where it does: above the next source, or below the text that it amends."""
        source, kinds = ranked[rank], KINDS[self.lang]
        original = next(place for place, each in enumerate(ranked) if not each.amends)
        if not source.on_point:
            return self.reason("same_rule", other=self._name(quotations[original]))
        if rank < original:
            # Not over its equals, of the same kind and date.
            unlike = (
                place
                for place in range(rank, original)
                if (ranked[place].kind, ranked[place].date) != (source.kind, source.date)
            )
            other = next(unlike, original)
            higher, lower = source, ranked[other]
            name = why(higher, lower)
        else:
            other, higher, lower = original, ranked[original], source
            name = "comments" if higher.kind != lower.kind else "older"
        ranks = {"kind": kinds[higher.kind], "lower": kinds[lower.kind]}
        return self.reason(name, other=self._name(quotations[other]), date=source.date, **ranks)

    def add_rule(self, own: Quotation, reason: str) -> None:
        """Adds a deciding line, with the passages that amend it or that it amends, by their authority."""
        self._deciding.append(own.place)
        ranked = sources(self.excerpts, own.place)
        linked = [source.passage for source in ranked]
        quotations = [
            own if each == own.place.passage else self._quote_linked(each, linked) for each in linked
        ]
        for rank, (source, quotation) in enumerate(zip(ranked, quotations, strict=True)):
            if source.amends:
                self.add(quotation, "amends", self._standing(ranked, quotations, rank))
            else:
                amended = self.reason("amended", other=self._name(own))
                self.add(quotation, "governs", reason if quotation is own else amended)

    def _links(self, kind: str) -> Iterator[Link]:
        """Those that start from the rule of a deciding line."""
        for passage, (start, _) in self._deciding:
            links = self.excerpts.record(passage).links
            yield from (link for link in links if link.kind == kind and covers(link, start))

    def _unseen(self, links: Iterable[Link]) -> Iterator[tuple[int, str]]:
        scores = self.excerpts.scores.of
        for link in sorted(links, key=lambda each: -scores.get(each.passage or 0, 0.0)):
            if link.passage is not None and self.excerpts.is_new(link.passage):
                yield link.passage, link.label

    def add_exceptions(self) -> None:
        for passage, link in islice(exceptions(self.excerpts, self._deciding[0]), _MOST_OF_A_ROLE):
            reason = self.reason("exception", label=link.label)
            self.add(self.quote(passage, (link.start, link.end)), "exception", reason)

    def add_references(self) -> None:
        deciding = [place.passage for place in self._deciding]
        roles: tuple[Role, ...] = "cites", "cited_by"
        for role in roles:
            for passage, label in islice(self._unseen(self._links(role)), _MOST_OF_A_ROLE):
                self.add(self._quote_linked(passage, deciding), role, self.reason(role, label=label))

    def add_definitions(self) -> None:
        for passage, name in islice(definitions(self.excerpts), _MOST_OF_A_ROLE):
            self.add(self.quote(passage), "definition", self.reason("definition", label=name))

    def elsewhere(self) -> list[str]:
        """The pages of other books that the quoted rules point to."""
        return list(dict.fromkeys(link.label for link in self._links("elsewhere")))
