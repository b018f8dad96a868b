"""What the first and last words of a text say about its sentence."""

import re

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
_LABEL = re.compile(r"([A-ZÀ-ÖØ-ÞŒ«][^:=.!?;,\[]{0,47}?) ?[:=](?: |$)")
_ASIDE = re.compile(
    r"(?:notes?|n\.?b|ex|exemples?|examples?|rappel|attention|important|exceptions?|remarques?|précision"
    r"|conseil|astuce|voir|see|pourquoi|résultat|source|alias)\b",
    re.IGNORECASE,
)
PICTURES = "\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
"""Emoji and their like, for a character class."""
_PICTURE = re.compile(f"[{PICTURES}]")
_LONGEST_TITLE = 100
_CLOSERS = " \"'»”’)]*†"
_CONNECTORS = (",", "(", "«", "/", "→", "=", "&", "'", "’")
_ABBREVIATIONS = frozenset({"p.", "pp.", "cf.", "ex.", "art.", "n°", "fig.", "chap."})


def ends_sentence(text: str) -> bool:
    return (
        text.rstrip(_CLOSERS).endswith((".", "!", "?", "…"))
        and _last_word(text).lower() not in _ABBREVIATIONS
    )


def dangles(text: str) -> bool:
    """The text stops where no sentence can."""
    word = _last_word(text)
    if word.lower() in _ABBREVIATIONS or text.endswith(_CONNECTORS):
        return True
    return word in DANGLING_WORDS or (len(word) > 1 and word.lower() in DANGLING_WORDS)


def starts_small(text: str) -> bool:
    return _first_word(text)[:1].islower() or text.startswith((",", ")", "»", ";", ": "))


def opens_sentence(text: str) -> bool:
    word = _first_word(text)
    return word[:1].isupper() and word.lower() in OPENING_WORDS and not text.startswith("(")


def opens_with_picture(text: str) -> bool:
    return bool(_PICTURE.match(text))


def label_of(text: str) -> str | None:
    """The few words before the colon in « Terme : ... »."""
    found = _LABEL.match(text)
    if not found or found[1].count(" ") > 5 or found[1].count("(") != found[1].count(")"):
        return None
    return found[1]


def is_aside(text: str) -> bool:
    """It opens with « Exemple », « Attention » or the like, which name no rule."""
    return bool(_ASIDE.match(text))


def is_title_like(text: str) -> bool:
    """Short, and with no final punctuation."""
    if not text or len(text) > _LONGEST_TITLE or "\n" in text or text.endswith((":", ";", ",")):
        return False
    return not ends_sentence(text) and ". " not in text.partition("(")[0]


def in_capitals(text: str) -> bool:
    """A title in capitals, perhaps followed by a parenthesis in small letters."""
    head = text.partition("(")[0]
    return head.isupper() and sum(map(str.isalpha, head[:40])) >= 3


def _first_word(text: str) -> str:
    found = _FIRST_WORD.match(text)
    return found[1] if found else ""


def _last_word(text: str) -> str:
    return text[-24:].rpartition(" ")[2].lstrip("(")
