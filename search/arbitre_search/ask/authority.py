"""Between a text and those that amend it: which prevails, and why."""

from collections.abc import Iterable
from typing import NamedTuple

from arbitre_kb.model import AUTHORITY, DocumentKind


class Voice(NamedTuple):
    """A passage that speaks on one point."""

    passage: int
    kind: DocumentKind
    date: str | None
    amends: bool


def by_authority(voices: Iterable[Voice]) -> list[Voice]:
    """The higher authority first, then the later date, then the amendment, then the later written."""
    latest = sorted(voices, key=lambda voice: (voice.date or "", voice.amends, voice.passage), reverse=True)
    return sorted(latest, key=lambda voice: AUTHORITY.index(voice.kind))


def why(higher: Voice, lower: Voice) -> str:
    """The key of the reason in `REASONS`."""
    if higher.kind != lower.kind:
        return "prevails"
    return "later" if higher.date and higher.date != lower.date else "corrects"
