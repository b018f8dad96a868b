"""Long text, cut between sentences."""

import re
from math import ceil

from arbitre_kb.model import LONGEST_RULE

_SENTENCE_GAP = re.compile(
    r"\n|(?:(?<=[.!?…])|(?<=[.!?…][)\"”])|(?<=[.!?…] »))"
    r"(?<!\bp\.)(?<!\bcf\.)(?<!\bex\.)(?<!\bM\.) (?=[A-ZÀ-ÖØ-ÞŒ«(\"“\[•])"
)
_GAPS = (_SENTENCE_GAP, re.compile(r"(?<=[.;:|]) "), re.compile(r"(?<=,) "), re.compile(" "))


def split_text(text: str) -> list[str]:
    """Pieces of about the same length. Only a sentence that is itself too long is cut inside."""
    pieces = []
    start = 0
    while (left := len(text) - start) > LONGEST_RULE:
        end = _cut(text, start, start + left // ceil(left / LONGEST_RULE))
        pieces.append(text[start:end].strip())
        start = end + text[end].isspace()
    return [*pieces, text[start:].strip()]


def _cut(text: str, start: int, ideal: int) -> int:
    for gap in _GAPS:
        places = [found.start() for found in gap.finditer(text, start + 1, start + LONGEST_RULE + 2)]
        if places := [place for place in places if place <= start + LONGEST_RULE]:
            return min(places, key=lambda place: abs(place - ideal))
    return start + LONGEST_RULE
