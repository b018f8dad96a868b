"""Where a sentence starts, ends, or cannot end."""

import re
from itertools import chain
from math import ceil

from arbitre_ingest.french.markers import is_marked
from arbitre_kb.analysis.tokens import ABBREVIATIONS, sentences
from arbitre_kb.model import MAX_RULE_CHARACTERS

DANGLING_WORDS = frozenset(
    """
    à au aux avec ce ces cet cette chaque chez contre d dans de depuis des dont du en entre et jusqu l la
    le les leur leurs mais ne ni nos notre ou où par parmi pendant pour qu que qui sa sans selon ses si
    son sous sur un une vers voir vos votre and for from of or that the to with your
    """.split()  # noqa: SIM905
)
"""No sentence ends with one of these."""

OPENING_WORDS = frozenset(
    """
    à a afin ainsi alors après au aucun aucune aux avant avec c ce cela celle celui cependant certaines
    certains ces cet cette chacun chaque comme d dans de depuis des dès durant elle elles en enfin ensuite
    il ils l la le les lors lorsqu lorsque mais n ne nous on par pendant pour puis quand s sa sans ses
    seul seuls si sinon soit son sur tous tout toute toutefois toutes un une voici vos votre vous after an
    at before each if in it on once the then there these they this to when you your
    """.split()  # noqa: SIM905
)
"""With a capital, these open a sentence rather than a name."""

_FIRST_WORD = re.compile(r"[«“\"(\[ ]{0,4}([^\W\d_]*)")
_CLOSERS = " \"'»”’)]*†"
_CONNECTORS = (",", "(", "«", "/", "→", "=", "&", "'", "’")
_DANGLING_IN_SMALL_LETTERS = frozenset({"est", "sont", "se", "a", "an", "by", "in", "on", "n°"})
_ABBREVIATIONS = frozenset(word.lower() for word in ABBREVIATIONS if len(word) > 2 or word.islower())
_LESSER_GAPS = (re.compile(r"(?<=[.;:|]) "), re.compile(r"(?<=,) "), re.compile(" "))


def ends_sentence(text: str) -> bool:
    is_stopped = text.rstrip(_CLOSERS).endswith((".", "!", "?", "…"))
    return is_stopped and not _ends_with_abbreviation(text)


def is_closed(text: str) -> bool:
    """It ends a sentence, or announces what follows."""
    return ends_sentence(text) or text.rstrip(_CLOSERS).endswith(":")


def dangles(text: str) -> bool:
    """The text stops where no sentence can."""
    word = _last_word(text)
    if _ends_with_abbreviation(text) or word in _DANGLING_IN_SMALL_LETTERS or text.endswith(_CONNECTORS):
        return True
    return word in DANGLING_WORDS or (len(word) > 1 and word.lower() in DANGLING_WORDS)


def breaks_off(line: str) -> bool:
    """A line dangles, or stops inside a word."""
    return dangles(line) or line.endswith("-")


def starts_small(text: str) -> bool:
    return _first_word(text)[:1].islower() or text.startswith((",", ")", "»", ";", ":", "!", "?"))


def opens_sentence(text: str) -> bool:
    word = _first_word(text)
    return word[:1].isupper() and word.lower() in OPENING_WORDS and not text.startswith("(")


def runs_over(before: str, after: str) -> bool:
    """A line break that someone typed between these two stands inside a sentence."""
    if not before or not after or is_marked(after):
        return False
    is_open = before[-1] not in ".!?:;" or _ends_with_abbreviation(before)
    return after[0] in "»),;" or (is_open and (after[0].islower() or dangles(before)))


def split_text(text: str) -> list[str]:
    """Pieces of about one length, that fit a rule. Only a sentence that is itself too long is cut inside."""
    pieces = []
    start = 0
    while (left := len(text) - start) > MAX_RULE_CHARACTERS:
        end = start + _cut(
            text[start : start + MAX_RULE_CHARACTERS + 2], left // ceil(left / MAX_RULE_CHARACTERS)
        )
        pieces.append(text[start:end].strip())
        start = end + text[end].isspace()
    return [*pieces, text[start:].strip()]


def _cut(text: str, ideal: int) -> int:
    lesser = ([found.start() for found in gap.finditer(text, 1)] for gap in _LESSER_GAPS)
    for gaps in chain([[end for _, end in sentences(text)]], lesser):
        if places := [place for place in gaps if place <= MAX_RULE_CHARACTERS]:
            return min(places, key=lambda place: abs(place - ideal))
    return MAX_RULE_CHARACTERS


def _ends_with_abbreviation(text: str) -> bool:
    return _last_word(text).lower() in _ABBREVIATIONS


def _first_word(text: str) -> str:
    found = _FIRST_WORD.match(text)
    return found[1] if found else ""


def _last_word(text: str) -> str:
    return text[-24:].rpartition(" ")[2].lstrip("(")
