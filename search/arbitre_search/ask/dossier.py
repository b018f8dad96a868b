"""Lay the quotations on the table: what governs, what amends it, and what is needed to read it."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import islice, takewhile
from operator import mul

from arbitre_kb.citation import shorten
from arbitre_kb.index.game_index import EXCEPTION, key, rows
from arbitre_kb.index.records import Link
from arbitre_kb.model import Span
from arbitre_search import weights
from arbitre_search.ask.authority import Voice, by_authority, why
from arbitre_search.ask.choosing import governing, is_dispute
from arbitre_search.ask.claims import Claim, claims
from arbitre_search.ask.reasons import KINDS, QUOTED, REASONS
from arbitre_search.hits import Excerpt, Excerpts, dedented
from arbitre_search.results import Hit, Passage, Role

_MOST_IN_A_DISPUTE = 8
_MOST_FOR_A_QUESTION = 4
_EXCEPTIONS_SOUGHT = 12
_MOST_NEAREST = 3
_MOST_OF_A_ROLE = 2
_MOST_AMENDMENTS = 4
_MOST_WORDS_NAMED = 4
_BINDING = ("house", "ruling", "errata")
_HIT_FIELDS = [field.name for field in fields(Hit)]


class Dossier:
    def __init__(self, game: Excerpts, lang: str) -> None:
        self.game = game
        self.lang = lang
        self.passages: list[Passage] = []
        self._governing: list[Excerpt] = []
        self._best = max(game.scores.of.values(), default=0.0)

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

    def _is_relevant(self, passage: int) -> bool:
        return self.game.scores.of.get(passage, 0.0) >= weights.RELEVANT * self._best

    def _links(self, excerpt: Excerpt, *kinds: str) -> list[tuple[Link, bool]]:
        """An excerpt's links, each with whether it starts from the rule of the deciding sentence."""
        links = [link for link in self.game.record(excerpt.passage).links if link.kind in kinds]
        deciding = self._sentence(excerpt)[0] if links else 0
        return [(link, link.start <= deciding < link.end) for link in links]

    def _voices(self, excerpt: Excerpt) -> list[Voice]:
        """The passages on the same point as this one, itself included, from the one that prevails."""
        game = self.game
        amending = self._links(excerpt, "amends")
        own = amending[0][0] if amending else None
        record = game.record(excerpt.passage)
        voices = {
            excerpt.passage: Voice(excerpt.passage, own.authority or record.authority, own.date, True)
            if own
            else Voice(excerpt.passage, record.authority, record.date, False)
        }
        links = self._links(excerpt, "amended_by")
        if own and own.passage is not None and game.is_new(own.passage):
            amended = game.record(own.passage)
            voices[own.passage] = Voice(own.passage, amended.authority, amended.date, False)
            spans = [link[1:3] for link in amended.links if link.label == own.label]
            links += [(link, link[1:3] in spans) for link in amended.links if link.kind == "amended_by"]
        others = [
            Voice(link.passage, link.authority, link.date, True)
            for link, deciding in links
            if link.passage is not None and link.authority and game.is_new(link.passage)
            if (deciding and link.authority in _BINDING) or self._is_relevant(link.passage)
        ]
        for voice in by_authority(others)[:_MOST_AMENDMENTS]:
            voices.setdefault(voice.passage, voice)
        return by_authority(voices.values())

    def _cut(self, passage: int, claim: Claim | None = None, linked_to: Sequence[int] = ()) -> Excerpt:
        """A passage reached by a link is read at the rule that the link concerns."""
        matcher = self.game.matcher
        own = {concept.identity for concept in (claim.concepts if claim else matcher.concepts)}
        shares = (1 if concept.identity in own else weights.OTHER_CLAIM for concept in matcher.concepts)
        links = self.game.record(passage).links if linked_to else []
        within = next(((link.start, link.end) for link in links if link.passage in linked_to), None)
        return self.game.cut(passage, emphasis=list(map(mul, matcher.weights, shares)), within=within)

    def _govern(self, passage: int, claim: Claim | None) -> None:
        """Lay a passage, and with it those that amend it or that it amends."""
        name = "claim" if claim else "also" if self._governing else "governs"
        reason = self._reason(
            name, words=self._words(passage), claim=shorten(claim.text, 90) if claim else ""
        )
        own = self._cut(passage, claim)
        self._governing.append(own)
        voices = self._voices(own)
        excerpts = [
            own if voice.passage == passage else self._cut(voice.passage, linked_to=[passage])
            for voice in voices
        ]
        original = next((place for place, voice in enumerate(voices) if not voice.amends), len(voices))
        kinds = KINDS[self.lang]
        for place, (voice, excerpt) in enumerate(zip(voices, excerpts, strict=True)):
            if place > original:
                other, kind = excerpts[original].hit.citation, kinds[voices[original].kind]
                name = "comments" if voices[original].kind != voice.kind else "also"
                words = self._words(voice.passage)
                self._lay(
                    excerpt,
                    "amends",
                    self._reason(name, other=other, kind=kind, lower=kinds[voice.kind], words=words),
                )
            elif voice.amends and place + 1 < len(voices):
                lower, other = voices[place + 1], excerpts[place + 1].hit.citation
                values = {
                    "other": other,
                    "kind": kinds[voice.kind],
                    "lower": kinds[lower.kind],
                    "date": voice.date,
                }
                self._lay(excerpt, "amends", self._reason(why(voice, lower), **values))
            elif excerpt is own or not place:
                self._lay(excerpt, "governs", reason)
            else:
                self._lay(excerpt, "governs", self._reason("amended", other=excerpts[place - 1].hit.citation))

    def _exception(self, passage: int) -> tuple[int, str] | None:
        """A sentence that makes an exception and, with the one before it, speaks of the question; and how."""
        game = self.game
        if not game.index.flags[passage] & EXCEPTION:
            return None
        record = game.record(passage)
        held = game.matcher.sentence_weights(passage, game.matcher.weights)
        places = {start: place for place, (start, _) in enumerate(record.sentences, 1)}
        excepting = {places[link.start]: link.label for link in record.links if link.kind == "exception"}

        def bearing(sentence: int) -> float:
            return max(held.get(sentence, 0.0), held.get(sentence - 1, 0.0))

        best = max(excepting, key=bearing)
        return (
            (best, excepting[best]) if bearing(best) >= weights.EXCEPTION_BEARS * max(held.values()) else None
        )

    def _add_exceptions(self) -> None:
        game = self.game
        added = 0
        for passage in takewhile(self._is_relevant, game.scores.ranked()[:_EXCEPTIONS_SOUGHT]):
            if added < _MOST_OF_A_ROLE and (found := self._exception(passage)) and game.is_new(passage):
                reason = self._reason("exception", label=found[1], words=self._words(passage))
                self._lay(self._cut(passage)._replace(sentence=found[0]), "exception", reason)
                added += 1

    def _add_references(self, role: Role) -> None:
        links = [each for excerpt in self._governing[:3] for each in self._links(excerpt, role)]
        scores = self.game.scores.of
        links.sort(key=lambda each: (not each[1], -scores.get(each[0].passage or 0, 0.0)))
        added = 0
        for link, deciding in links:
            if link.passage is None or added == _MOST_OF_A_ROLE or not self.game.is_new(link.passage):
                continue
            if deciding or self._is_relevant(link.passage):
                self._lay(
                    self._cut(link.passage, linked_to=[each.passage for each in self._governing]),
                    role,
                    self._reason(role, label=link.label),
                )
                added += 1

    def _add_definitions(self) -> None:
        """Those of the question's terms, the longest and rarest names first."""
        game = self.game
        content = [concept for concept in game.matcher.query if concept.weight and concept.term is not None]
        runs = [
            content[start : start + size] for size in (3, 2, 1) for start in range(len(content) - size + 1)
        ]
        runs.sort(key=lambda run: -sum(concept.weight for concept in run))
        added = 0
        for run in runs:
            for kind, place, _, name in rows(game.index.names, key(concept.term or 0 for concept in run)):
                passage = int(place)
                if kind == "term" and passage < game.index.searched[0] and game.is_new(passage):
                    self._lay(self._cut(passage), "definition", self._reason("definition", label=name))
                    added += 1
                    if added == _MOST_OF_A_ROLE:
                        return

    def add_ruling(self, text: str) -> None:
        game = self.game
        said = claims(text, game.matcher.query)
        dispute = is_dispute(game, said)
        room = weights.LONGEST_RULING
        for passage, claim in islice(
            governing(game, said), _MOST_IN_A_DISPUTE if dispute else _MOST_FOR_A_QUESTION
        ):
            if self._governing and not dispute and self._exception(passage):
                continue
            self._govern(passage, claim)
            room -= len(self._governing[-1].hit.text)
            if room < 0:
                break
        self._add_exceptions()
        self._add_references("cites")
        self._add_references("cited_by")
        self._add_definitions()

    def add_nearest(self) -> None:
        for passage in islice(self.game.ranked(), _MOST_NEAREST):
            self._governing.append(excerpt := self._cut(passage))
            self._lay(excerpt, "nearest", self._reason("nearest", words=self._words(passage)))

    def elsewhere(self) -> list[str]:
        labels = (
            link.label for excerpt in self._governing[:3] for link, _ in self._links(excerpt, "elsewhere")
        )
        return list(dict.fromkeys(labels))
