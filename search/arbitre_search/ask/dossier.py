"""Lay the quotations on the table: what governs, what amends it, and what is needed to read it."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from itertools import islice
from operator import mul

from arbitre_kb.citation import shorten
from arbitre_kb.index.records import Link
from arbitre_kb.model import Span
from arbitre_search import weights
from arbitre_search.ask.authority import Voice, voices, why
from arbitre_search.ask.choosing import governing, is_dispute
from arbitre_search.ask.claims import Claim, claims
from arbitre_search.ask.context import definitions, exceptions, exempting, is_relevant
from arbitre_search.ask.reasons import KINDS, QUOTED, REASONS
from arbitre_search.hits import Excerpt, Excerpts, dedented
from arbitre_search.results import Hit, Passage, Role

_MOST_IN_A_DISPUTE = 8
_MOST_FOR_A_QUESTION = 4
_MOST_NEAREST = 3
_MOST_OF_A_ROLE = 2
_MOST_WORDS_NAMED = 4
_MOST_FOLLOWED = 3
"""How many governing passages have their references followed."""
_HIT_FIELDS = [field.name for field in fields(Hit)]


class Dossier:
    def __init__(self, game: Excerpts, lang: str) -> None:
        self.game = game
        self.lang = lang
        self.passages: list[Passage] = []
        self._governing: list[Excerpt] = []

    def _words(self, passage: int) -> str:
        """The question's weightiest words that the passage holds."""
        held = [concept for concept in self.game.matcher.concepts if passage in concept.evidence]
        held = [concept for concept in held if concept.emphasis > weights.LIGHT_WORD] or held
        held = sorted(held, key=lambda concept: -concept.evidence[passage])[:_MOST_WORDS_NAMED]
        words = [each.correction or each.word.written for each in sorted(held, key=lambda each: each.place)]
        return ", ".join(map(QUOTED[self.lang].format, words or [self.game.record(passage).title]))

    def _reason(self, name: str, **values: object) -> str:
        return REASONS[self.lang][name].format(**values)

    def _sentence(self, excerpt: Excerpt) -> Span:
        """The deciding sentence, in the passage's own text: its first, if none stands out."""
        record = self.game.record(excerpt.passage)
        own = (span for span in record.sentences[max(excerpt.sentence - 1, 0) :] if span[0] >= excerpt.since)
        start, end = next(own, (excerpt.since, len(record.text)))
        return end - len(record.text[start:end].lstrip()), end

    def _lay(self, excerpt: Excerpt, role: Role, reason: str) -> None:
        record, skipped = self.game.record(excerpt.passage), excerpt.skipped
        start, end = self._sentence(excerpt)
        _, (deciding,) = dedented(record.text[skipped:], [(start - skipped, end - skipped)])
        self.passages.append(
            Passage(
                **{name: getattr(excerpt.hit, name) for name in _HIT_FIELDS},
                role=role,
                reason=reason,
                deciding=None if role == "nearest" else deciding,
                conditions=record.part_at(start).conditions,
            )
        )

    def _links(self, excerpt: Excerpt, kind: str) -> list[tuple[Link, bool]]:
        """An excerpt's links, each with whether it starts from the rule of the deciding sentence."""
        links = [link for link in self.game.record(excerpt.passage).links if link.kind == kind]
        deciding = self._sentence(excerpt)[0] if links else 0
        return [(link, link.start <= deciding < link.end) for link in links]

    def _cut(self, passage: int, claim: Claim | None = None, linked_to: Sequence[int] = ()) -> Excerpt:
        """A passage reached by a link is read at the rule that the link concerns."""
        matcher = self.game.matcher
        own = {concept.identity for concept in (claim.concepts if claim else matcher.concepts)}
        shares = (1 if concept.identity in own else weights.OTHER_CLAIM for concept in matcher.concepts)
        links = self.game.record(passage).links if linked_to else []
        within = next(((link.start, link.end) for link in links if link.passage in linked_to), None)
        return self.game.cut(passage, emphasis=list(map(mul, matcher.weights, shares)), within=within)

    def _name(self, excerpt: Excerpt) -> str:
        return QUOTED[self.lang].format(shorten(excerpt.hit.title))

    def _standing(self, said: list[Voice], excerpts: list[Excerpt], place: int) -> str:
        """Why an amendment stands where it does: above the next voice, or below the text that it amends."""
        voice, kinds = said[place], KINDS[self.lang]
        original = next(rank for rank, each in enumerate(said) if not each.amends)
        if place < original:
            # Not over its equals, of the same kind and date.
            unlike = (
                rank
                for rank in range(place, original)
                if (said[rank].kind, said[rank].date) != (voice.kind, voice.date)
            )
            below = next(unlike, original)
            lower, other = said[below], self._name(excerpts[below])
            return self._reason(
                why(voice, lower),
                other=other,
                kind=kinds[voice.kind],
                lower=kinds[lower.kind],
                date=voice.date,
            )
        higher, other = said[original], self._name(excerpts[original])
        name = "comments" if higher.kind != voice.kind else "older"
        return self._reason(name, other=other, kind=kinds[higher.kind], lower=kinds[voice.kind])

    def _govern(self, passage: int, claim: Claim | None) -> None:
        """Lay a passage, and with it those that amend it or that it amends."""
        name = "claim" if claim else "also" if self._governing else "governs"
        reason = self._reason(
            name, words=self._words(passage), claim=shorten(claim.text, 90) if claim else ""
        )
        own = self._cut(passage, claim)
        self._governing.append(own)
        said = voices(self.game, passage, self._sentence(own)[0])
        linked = [voice.passage for voice in said]
        excerpts = [own if each == passage else self._cut(each, linked_to=linked) for each in linked]
        for place, (voice, excerpt) in enumerate(zip(said, excerpts, strict=True)):
            if voice.amends:
                self._lay(excerpt, "amends", self._standing(said, excerpts, place))
            else:
                self._lay(
                    excerpt,
                    "governs",
                    reason if excerpt is own else self._reason("amended", other=self._name(own)),
                )

    def _references(self, role: Role) -> Iterator[tuple[int, str]]:
        """Those of the deciding rules first; those of the rules beside them if they speak of the question."""
        game = self.game
        links = [each for excerpt in self._governing[:_MOST_FOLLOWED] for each in self._links(excerpt, role)]
        links.sort(key=lambda each: (not each[1], -game.scores.of.get(each[0].passage or 0, 0.0)))
        for link, deciding in links:
            passage = link.passage
            if passage is not None and (deciding or is_relevant(game, passage)) and game.is_new(passage):
                yield passage, link.label

    def _add_context(self) -> None:
        for passage, sentence, word in islice(exceptions(self.game), _MOST_OF_A_ROLE):
            reason = self._reason("exception", label=word, words=self._words(passage))
            self._lay(
                self.game.cut(passage, emphasis=self.game.matcher.weights, within=sentence),
                "exception",
                reason,
            )
        governing_passages = [each.passage for each in self._governing]
        roles: tuple[Role, ...] = "cites", "cited_by"
        for role in roles:
            for passage, label in islice(self._references(role), _MOST_OF_A_ROLE):
                self._lay(
                    self._cut(passage, linked_to=governing_passages), role, self._reason(role, label=label)
                )
        for passage, name in islice(definitions(self.game), _MOST_OF_A_ROLE):
            self._lay(self._cut(passage), "definition", self._reason("definition", label=name))

    def add_ruling(self, text: str) -> None:
        game = self.game
        said = claims(text, game.matcher.query)
        dispute = is_dispute(game, said)
        most = _MOST_IN_A_DISPUTE if dispute else _MOST_FOR_A_QUESTION
        for passage, claim in islice(governing(game, said), most):
            if self._governing and not dispute and exempting(game, passage):
                continue
            self._govern(passage, claim)
            if sum(len(each.hit.text) for each in self._governing) > weights.LONGEST_RULING:
                break
        self._add_context()

    def add_nearest(self) -> None:
        for passage in islice(self.game.ranked(), _MOST_NEAREST):
            self._governing.append(excerpt := self._cut(passage))
            self._lay(excerpt, "nearest", self._reason("nearest", words=self._words(passage)))

    def elsewhere(self) -> list[str]:
        links = (
            each for excerpt in self._governing[:_MOST_FOLLOWED] for each in self._links(excerpt, "elsewhere")
        )
        return list(dict.fromkeys(link.label for link, _ in links))
