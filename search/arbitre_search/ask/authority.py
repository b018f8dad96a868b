"""Between a text and those that amend it: which prevails, and why."""

from collections.abc import Iterable
from typing import NamedTuple

from arbitre_kb.index.records import Link
from arbitre_kb.model import AUTHORITY, DocumentKind
from arbitre_search import weights
from arbitre_search.hits import Excerpts

_BINDING = ("house", "ruling", "errata")
_MOST_AMENDMENTS = 4


class Voice(NamedTuple):
    """A passage that speaks on one point."""

    passage: int
    kind: DocumentKind
    date: str | None
    amends: bool


def _by_authority(game: Excerpts, voices: Iterable[Voice]) -> list[Voice]:
    """The higher authority first, then the later date, then the amendment, then the later written.

    Answers of one FAQ do not overrule each other: the one nearest to the question comes first.
    """

    def standing(voice: Voice) -> tuple[int, str, bool, float, int]:
        relevance = 0.0 if voice.kind in _BINDING else game.scores.of.get(voice.passage, 0.0)
        return -AUTHORITY.index(voice.kind), voice.date or "", voice.amends, relevance, voice.passage

    return sorted(voices, key=standing, reverse=True)


def _original(game: Excerpts, passage: int) -> Voice:
    record = game.record(passage)
    return Voice(passage, record.authority, record.date, False)


def _amendments(game: Excerpts, passage: int, point: int, floor: float) -> list[Voice]:
    """A binding one is on the rule at the offset `point`, or speaks of the question. A FAQ does both."""

    def bears(link: Link, source: int) -> bool:
        tests = link.start <= point < link.end, game.scores.of.get(source, 0.0) >= floor
        return any(tests) if link.authority in _BINDING else all(tests)

    return [
        Voice(link.passage, link.authority, link.date, True)
        for link in game.record(passage).links
        if link.kind == "amended_by" and link.passage is not None and link.authority
        if bears(link, link.passage) and game.is_new(link.passage)
    ]


def _amending(links: list[Link], point: int) -> Link | None:
    amending = [link for link in links if link.kind == "amends"]
    return next((link for link in amending if link.start <= point < link.end), next(iter(amending), None))


def voices(game: Excerpts, passage: int, point: int) -> list[Voice]:
    """The passages on the same point as this one, itself included, from the one that prevails."""
    floor = weights.AMENDMENT_BEARS * game.scores.of[passage]
    found = {passage: _original(game, passage)}
    others = _amendments(game, passage, point, floor)
    link = _amending(game.record(passage).links, point)
    if link and link.authority and link.passage is not None and game.is_new(link.passage):
        found[passage] = Voice(passage, link.authority, link.date, True)
        found[link.passage] = _original(game, link.passage)
        for back in game.record(link.passage).links:
            if back.kind == "amended_by" and back.label == link.label:
                others += _amendments(game, link.passage, back.start, floor)
    for voice in _by_authority(game, set(others))[:_MOST_AMENDMENTS]:
        found.setdefault(voice.passage, voice)
    return _by_authority(game, found.values())


def why(higher: Voice, lower: Voice) -> str:
    """The key of the reason in `REASONS`."""
    if higher.kind != lower.kind:
        return "prevails"
    return "later" if higher.date and higher.date != lower.date else "corrects"
