"""Short texts that name something: titles, labels, callouts, divisions and page numbers."""

import re
from collections.abc import Sequence

from arbitre_ingest.french.letters import letter_count
from arbitre_ingest.french.sentences import ends_sentence, opens_sentence
from arbitre_kb.folding import plain

DIVISION = re.compile(
    r"^(?i:chapitre|partie|livre|titre|section|annexe|étape|phase|chapter|part|appendix)"
    r" (?:\d{1,2}|[IVX]{1,5}|[A-H]|(?i:premier))\b[ .:]*"
)
COVER_LINE = re.compile(
    r"\W?(?:(?:Version|Édition|Révision|V\.?) ?\d|Mise à jour (?:du|le) |Tradu\w+ (?:par|de) [A-Z]"
    r"|Un jeu (?:de [A-Z]|d['’][A-Z]|pour \d)|(?i:(?:pour |de )?\d+ ?[à–-] ?\d+ joueurs.* ans\b))"
)
"""The edition, the author or the age: what a cover says besides the title."""
MIN_FIELD_REPEATS = 3
"""A label that a document uses this often is the name of a field, and no title."""
WEB_ADDRESS = re.compile(r"https?://|www\.|\w@\w|\w\.(?:com|fr|org|net)\b")
PICTURES = "\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
"""Emoji and their like, for a character class."""

_LEADER = re.compile(r"(?:[.·_…] ?){3}\s*\d{1,4}$")
_LEADER_TAIL_CHARACTERS = 40
_CONTENTS_LABELS = {"sommaire", "table des matieres", "contents", "table of contents"}
_PICTURE = re.compile(f"[{PICTURES}]")
_LABEL = re.compile(r"([A-ZÀ-ÖØ-ÞŒ«][^:=.!?;,\[]{0,47}?) ?[:=](?: |$)")
_CALLOUT_WORD = (
    r"(?:très )?important|attention|notes?|nota|n\.? ?b|remarques?|rappel|exceptions?|précision|astuce"
    r"|conseil|ex|ex[ae]mples?|warning|reminder|tip"
)
_CALLOUT = re.compile(rf"(?i)(?:{_CALLOUT_WORD})\.?(?: importante?)? ?[:!.]?")
_ASIDE = re.compile(rf"(?i)(?:{_CALLOUT_WORD}|voir|see|pourquoi|résultat|source|alias)\b")
_OUT_OF = r"(?: ?(?:/|sur|of) ?\d{1,4})?"
_PAGE_LABELS = (
    re.compile(rf"(?:.{{1,70}} [-–—|•·] +|.{{1,70}}\S {{3,}})?page (\d{{1,4}}){_OUT_OF}", re.IGNORECASE),
    re.compile(rf"page (\d{{1,4}}){_OUT_OF} +[-–—|•·] .{{1,70}}(?<![.:])", re.IGNORECASE),
    re.compile(r"[-–—] ?(\d{1,4}) ?[-–—]"),
)
_BARE_PAGE_NUMBER = re.compile(rf"(?:p\. ?)?(\d{{1,4}}){_OUT_OF}")
_MAX_TITLE_CHARACTERS = 100
_MAX_PAGE_LABEL_CHARACTERS = 120
_MIN_CAPITALS_SHARE = 0.85


def label_of(text: str) -> str | None:
    """The few words before the colon in « Terme : ... »."""
    found = _LABEL.match(text)
    if not found or found[1].count(" ") > 5 or found[1].count("(") != found[1].count(")"):
        return None
    return found[1]


def is_callout(text: str) -> bool:
    """A word such as « Attention », which flags a paragraph without naming its subject."""
    return bool(_CALLOUT.fullmatch(text.strip()))


def is_aside(text: str) -> bool:
    """It opens with a callout, or with a word such as « Voir »."""
    return bool(_ASIDE.match(text))


def is_title_like(text: str) -> bool:
    """Short, and with no final punctuation."""
    if not text or len(text) > _MAX_TITLE_CHARACTERS or "\n" in text or text.endswith((":", ";", ",")):
        return False
    return not ends_sentence(text) and ". " not in text.partition("(")[0]


def in_capitals(text: str) -> bool:
    """A title in capitals, perhaps followed by a parenthesis in small letters."""
    head = text[:_MAX_TITLE_CHARACTERS].partition("(")[0]
    letters = letter_count(head)
    return letters >= 3 and sum(map(str.isupper, head)) >= _MIN_CAPITALS_SHARE * letters


def has_leader(text: str) -> bool:
    """Dots lead it to a page number, as in a table of contents."""
    return bool(_LEADER.search(text[-_LEADER_TAIL_CHARACTERS:]))


def is_contents_label(text: str) -> bool:
    return plain(text) in _CONTENTS_LABELS


def may_be_header(cells: Sequence[str]) -> bool:
    """By its words alone, the first row of a table names its columns."""
    return not (cells[0][:1].isdigit() or ends_sentence(cells[-1]))


def opens_with_picture(text: str) -> bool:
    return bool(_PICTURE.match(text))


def labelled_page(line: str) -> int | None:
    """The number in a line that can only be a page's label: « Page 3/12 », « Titre - page 3 », « - 3 - »."""
    line = line.strip()
    if len(line) > _MAX_PAGE_LABEL_CHARACTERS or not (
        line.endswith(("-", "–", "—")) or "page " in line.lower()
    ):
        return None
    return next((int(found[1]) for label in _PAGE_LABELS if (found := label.fullmatch(line))), None)


def printed_page(line: str) -> int | None:
    """The page number in a line that stands at the edge of its page."""
    found = _BARE_PAGE_NUMBER.fullmatch(line.strip())
    return int(found[1]) if found else labelled_page(line)


def is_lead_in(text: str) -> bool:
    """A sentence that announces what follows, as « Il y a trois façons de gagner : » does."""
    return text.endswith(":") and opens_sentence(text) and text.rstrip(" :").count(" ") > 4
