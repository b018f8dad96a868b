"""The passages that a query's operators and type allow."""

from itertools import islice, product

from arbitre_kb.index.game_index import CARD, GameIndex
from arbitre_search import lookup
from arbitre_search.concepts import impacts, resolve
from arbitre_search.query import Condition, Word
from arbitre_search.results import HitType

_MOST_READINGS = 32


def _holding(index: GameIndex, words: tuple[Word, ...], mend: bool) -> set[int]:
    choices = [[term for term, share in resolve(index, word).items() if share == 1] for word in words]
    if len(words) > 1:
        return {
            each for terms in islice(product(*choices), _MOST_READINGS) for each in index.passages_with(terms)
        }
    if mend and not choices[0] and (found := lookup.correction(index, words[0].folded, in_sentence=False)):
        return set(impacts(index, found.terms)[0])
    return {passage for term in choices[0] for passage in index.impacts_of(term)}


def _meeting(index: GameIndex, condition: Condition, among: set[int], mend: bool = True) -> set[int]:
    if condition.kind == "passages":
        return among & condition.passages
    if condition.kind == "words":
        return among & _holding(index, condition.words, mend) if among else among
    if condition.kind == "all":
        for part in condition.parts:
            among = _meeting(index, part, among, mend)
        return among
    wanted = condition.kind == "any"
    met = {passage for part in condition.parts for passage in _meeting(index, part, among, mend and wanted)}
    return met if wanted else among - met


def allowed(index: GameIndex, condition: Condition | None, type: HitType | None) -> set[int] | range:
    passages: set[int] | range = range(index.searched[0])
    if type == "term":
        passages = range(index.searched[0], len(index.flags))
    elif type:
        passages = {each for each in passages if bool(index.flags[each] & CARD) == (type == "card")}
    return _meeting(index, condition, set(passages)) if condition else passages
