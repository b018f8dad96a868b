"""What the wording of a line says of its place: it opens an item, ends a sentence, or breaks off."""

import re

from arbitre_ingest.read.pdf.characters import ICON

_BULLETS = f"•●○◦▪▫■□‣⁃∙·►▶▸▹➢➣➤➔→⇒✓✔✦✧★☆❖♦◇{ICON}"
BULLET = re.compile(rf"(?:[{_BULLETS}]\s*|[-–—−*>]\s+|o\s+(?=[A-ZÀ-Ý]))(?=\S)")
_COUNTER = r"(?:\d{1,3}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})"
_NUMBER = rf"(?:\d{{1,3}}(?:\.\d{{1,3}})+[a-z]?\.?|\(?{_COUNTER}(?:\)|\.|°\)?|/| ?[-–](?= )))"
NUMBER = re.compile(rf"{_NUMBER}(?:\s+(?=\S)|(?<=\d[.)])(?=[A-ZÀ-Ý]))")
LONE_MARKER = re.compile(rf"[-–—−*o{_BULLETS}]|{_NUMBER}|[QRA]\d{{0,3}}:")
QUESTION_MARKER = re.compile(r"(?:Q|Question) ?\d{0,3} ?[:.)–-]\s*(?=\S)")
ANSWER_MARKER = re.compile(r"(?:R|A|Réponse|Answer) ?\d{0,3} ?:\s*(?=\S)")
DIVISION = re.compile(
    r"^(?i:chapitre|partie|livre|titre|section|annexe|étape|phase|chapter|part|appendix)"
    r" (?:\d{1,2}|[IVX]{1,5}|[A-H]|(?i:premier))\b[ .:]*"
)
LEADER = re.compile(r"(?:[.·_…] ?){4}\s*\d{1,4}$")
ADDRESS = re.compile(r"https?://|www\.|\w@\w|\w\.(?:com|fr|org|net)\b")

_CLOSERS = " )]»”\"'’*"
_OPENERS = " ([«“\"'‘"
_LINKING_WORDS = frozenset(
    """à au aux avec ce ces cet cette chaque d dans de des du en entre est et l la le les leur leurs mais
    ne ni ou par pour qu que qui sa sans se ses si son sont sous sur un une vers vos votre
    a an and by for from in of on or the to with your""".split()  # noqa: SIM905
)


def ends_sentence(text: str) -> bool:
    return text.rstrip(_CLOSERS).endswith((".", "!", "?", "…", ":"))


def breaks_off(text: str) -> bool:
    """The text cannot end here: it stops on a comma, a hyphen or a linking word."""
    last = text.rpartition(" ")[2]
    return last.endswith((",", "-", "/", "«", "(", "’", "&")) or last in _LINKING_WORDS


def starts_small(text: str) -> bool:
    return text.lstrip(_OPENERS)[:1].islower() or text.startswith((",", ";", ":", "»", ")", "!", "?"))


def in_capitals(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    return letters >= 3 and sum(map(str.isupper, text)) >= 0.85 * letters


def is_lead_in(text: str) -> bool:
    """A few words and a colon."""
    return text.rstrip().endswith(":") and text.count(" ") <= 8
