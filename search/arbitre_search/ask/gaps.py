"""What a precise question asks for, and its best passage lacks."""

import re
from collections.abc import Sequence

from arbitre_search.concepts import Concept
from arbitre_search.hits import Excerpts

_WHICH = {"quel", "quelle", "quels", "quelles", "combien"}
_HOW_MUCH = {"combien", "cout", "total", "valeur", "taille", "nombre"}
_SUBJECT_REACH = 3
# The digits are neither a rule's number nor a list's.
_QUANTITY = re.compile(
    r"(?<![\w.])\d+(?![\d)]|\.\d)"
    r"|\b(?:deux|trois|quatre|cinq|six|sept|huit|neuf|dix|douze|quinze|vingt|cent|autant|seule?|moitié|égale?)\b",
    re.IGNORECASE,
)


def _subject(query: Sequence[Concept], telling: Sequence[Concept]) -> Concept | None:
    """« cartes » in « Combien de cartes », « portée » in « Quelle est la portée »."""
    asking = [concept.place for concept in query if concept.word.folded in _WHICH]
    return next(
        (each for each in telling for place in asking if 0 < each.place - place <= _SUBJECT_REACH), None
    )


def _counts(game: Excerpts, passage: int, subject: Concept | None) -> bool:
    """It holds a quantity. « une » is one only before the thing that is counted."""
    if _QUANTITY.search(game.record(passage).text):
        return True
    ones = [term for one in ("un", "une") for term in game.index.terms.equal_to(one)]
    things = subject.options if subject else ()
    return any(passage in game.index.passages_with((one, *thing)) for one in ones for thing in things)


def gaps(game: Excerpts, best: int, telling: Sequence[Concept]) -> int:
    """One each for its subject, for a name, and for a quantity."""
    query = game.matcher.query
    subject, words = _subject(query, telling), {concept.word.folded for concept in query}
    names = [each for each in telling if each.place and each.known and each.word.written[0].isupper()]
    return (
        bool(subject and best not in subject.evidence)
        + any(best not in name.evidence for name in names)
        + bool(words & _WHICH and words & _HOW_MUCH and not _counts(game, best, subject))
    )
