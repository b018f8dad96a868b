"""What a precise question asks for, and its best passage lacks."""

from collections.abc import Sequence
from itertools import pairwise

from arbitre_kb.index.game_index import CUES, GameIndex
from arbitre_search.concepts import Concept
from arbitre_search.hits import Excerpts

_WHICH = {"quel", "quelle", "quels", "quelles", "combien"}
_HOW_MUCH = {"combien", "cout", "total", "valeur", "taille", "nombre"}
_SUBJECT_REACH = 3


def _subject(query: Sequence[Concept], content: Sequence[Concept]) -> Concept | None:
    """« cartes » in « Combien de cartes », « portée » in « Quelle est la portée »."""
    asking = [
        concept.place
        for concept, following in pairwise(query)
        if concept.word.folded in _WHICH and (concept.word.folded != "combien" or following.word.form == "de")
    ]
    return next(
        (each for each in content for place in asking if 0 < each.place - place <= _SUBJECT_REACH), None
    )


def _counts(index: GameIndex, passage: int, subject: Concept | None) -> bool:
    """It holds a quantity. « une » is one only before the thing that is counted."""
    if any(cues & CUES["quantity"] for cues in index.cues_of(passage)):
        return True
    ones = [term for one in ("un", "une") for term in index.terms.equal_to(one)]
    things = subject.options if subject else ()
    return any(passage in index.passages_with((one, *thing)) for one in ones for thing in things)


def _is_name(concept: Concept) -> bool:
    written = concept.word.written
    return concept.place > 0 and written[0].isupper() and written != written.upper()


def gaps(excerpts: Excerpts, passage: int, content: Sequence[Concept]) -> dict[str, bool]:
    query = excerpts.matcher.query
    subject, words = _subject(query, content), {concept.word.folded for concept in query}
    how_much = bool(words & _WHICH and words & _HOW_MUCH)
    return {
        "lacks_subject": subject is not None and passage not in subject.evidence,
        "lacks_name": any(_is_name(each) and passage not in each.evidence for each in content),
        "lacks_quantity": how_much and not _counts(excerpts.index, passage, subject),
    }
