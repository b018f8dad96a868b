"""Words to index terms. Only a build and Datasette's table search load the dictionary behind this."""

import re
import threading
from functools import cache, lru_cache
from typing import Any

import Stemmer

from arbitre_kb.analysis import dictionary
from arbitre_kb.analysis.wordlists import distinct_words, folded_function_words, function_words
from arbitre_kb.folding import fold
from arbitre_kb.model import Language

_SHORTEST_STEM = 3
_LONGEST_WORD = 40
# The dictionary has « produit » and « joueuse » as words of their own, and so does the stemmer.
_DERIVED = {
    **{"du": "dre", "ttu": "ttre", "aincu": "aincre", "solu": "soudre", "enu": "enir", "çu": "cevoir"},
    **{"uit": "uire", "crit": "crire", "dit": "dire", "fait": "faire", "int": "indre", "ert": "rir"},
    **{"mis": "mettre", "pris": "prendre", "quis": "quérir", "clus": "clure", "uivi": "uivre", "pli": "plir"},
    **{"ffr": "ffrir", "eus": "eur", "tric": "teur"},
}
_DERIVED_ENDING = re.compile(f"({'|'.join(_DERIVED)})e?$")
# A stemmer holds state, so threads take turns.
_stemming = threading.Lock()


@cache
def _stemmer(language: Language) -> Any:
    return Stemmer.Stemmer(language, 0)


def _lemma(form: str) -> str:
    lemma = dictionary.lemma(form, "fr")
    if lemma is None and form.startswith("e"):
        # Capitals are often printed without their accent.
        lemma = dictionary.lemma("é" + form[1:], "fr")
    if lemma is None and len(form) > _SHORTEST_STEM:
        lemma = form.removesuffix("s")
    return lemma.lower().replace("œ", "oe") if lemma and lemma.isalpha() else form


def _head_of_family(lemma: str) -> str:
    """A participle's verb, or a feminine noun's masculine."""
    ending = _DERIVED_ENDING.search(lemma)
    head = lemma[: ending.start()] + _DERIVED[ending[1]] if ending else lemma
    return head if dictionary.lemma(head, "fr") else lemma


@lru_cache(maxsize=1 << 17)
def analyse(form: str, language: Language = "fr") -> tuple[str, str]:
    """The dictionary form of a word, and the index term that it shares with its family."""
    if form in function_words() or not form.isalpha() or len(form) > _LONGEST_WORD:
        return form, fold(form) or form
    distinct = distinct_words() if language == "fr" else {}
    if form in distinct:
        return form, distinct[form]
    lemma = _lemma(form) if language == "fr" else form
    if lemma in distinct:
        return lemma, distinct[lemma]
    if lemma in function_words():
        lemma = form
    if language == "fr":
        lemma = _head_of_family(lemma)
    with _stemming:
        stem = fold(_stemmer(language).stemWord(lemma))
    if len(stem) < _SHORTEST_STEM or stem in folded_function_words():
        stem = fold(lemma)
    # « sûr » must not fall in with « sur ».
    return lemma, stem + "0" if stem in folded_function_words() else stem or form
