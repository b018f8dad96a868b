"""Learn the table from players' words to rulebooks' words.

The model is a translation model, as IBM's first: a word of the question picks the deciding sentence through
one of that sentence's terms, or at random. A pair's figure is how often it did, among the questions with that
word in books that print the term. The word lists are its prior.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy

from arbitre_kb.analysis.stemming import analyse
from arbitre_kb.analysis.tokens import forms
from arbitre_kb.analysis.wordlists import base_forms, folded_function_words, function_words, synonyms
from arbitre_kb.folding import fold

LEXICON = Path(__file__).with_name("lexicon.txt")
MIN_BOOKS = 2
PRIOR = 0.2
OWN_PRIOR = 0.4
PRIOR_QUESTIONS = 10
DISCOUNT = 0.6
AT_RANDOM = 0.6
SMOOTHING = 1.5
ROUNDS = 4
MIN_FIGURE = {1: 0.025, 2: 0.055}
"""For a word, and for a pair of words."""
MOST_TARGETS = 12
_MEANINGFUL_FUNCTION_WORDS = {"ne", "pas", "si", "ou"}

Key = tuple[str, ...]
"""The terms of a player's word, or of two."""


class Pair(NamedTuple):
    book: str
    question: str
    answer: dict[str, int]
    """The terms of the deciding sentence and its title, each with the number of sentences that hold it."""
    sentences: int


def _term(form: str) -> str:
    return form if form in function_words() else analyse(form)[1]


def _is_content(term: str) -> bool:
    return fold(term) not in folded_function_words()


def _keys(question: str) -> set[Key]:
    terms = list(map(_term, forms(question)))
    return {(term,) for term in terms if term not in function_words()} | set(pairwise(map(fold, terms)))


def _listed() -> Iterator[tuple[str, str]]:
    yield from synonyms()
    for line in LEXICON.read_text(encoding="utf-8").splitlines():
        sources, _, targets = line.partition(">")
        if targets and not line.startswith("#"):
            yield from ((source, target) for source in sources.split(",") for target in targets.split(","))


def _listed_key(source: str) -> Key | None:
    """A longer phrase is known by its last two words, if it has one other content word at most."""
    terms = list(map(_term, forms(source)))
    if len(terms) == 2 and terms[0] == "se":
        terms = terms[1:]
    if not any(map(_is_content, terms[-2:])) or sum(map(_is_content, terms)) > 2:
        return None
    return tuple(map(fold, terms[-2:]))


def _priors() -> dict[tuple[Key, str], float]:
    priors: dict[tuple[Key, str], float] = {}
    for source, target in _listed():
        terms = list(filter(_is_content, map(_term, forms(target))))
        if key := _listed_key(source):
            for term in set(terms) - set(key):
                priors[key, term] = max(priors.get((key, term), 0.0), PRIOR / len(terms))
    return priors


def _figures(pairs: Sequence[Pair], printed: dict[str, set[str]]) -> dict[tuple[Key, str], float]:
    priors, keys = _priors(), [_keys(pair.question) for pair in pairs]
    uses: dict[Key, Counter[str]] = defaultdict(Counter)
    for pair, own in zip(pairs, keys, strict=True):
        for key in own:
            uses[key][pair.book] += 1
    listed = {key for key, _ in priors}
    priors |= {(key, key[0]): OWN_PRIOR for key in uses if len(key) == 1 and _is_content(key[0])}
    books: dict[tuple[Key, str], set[str]] = defaultdict(set)
    events = []
    for pair, own in zip(pairs, keys, strict=True):
        # A term that the question has itself is explained by that word, and by no other.
        others = [
            term
            for term in pair.answer
            if (term,) not in own
            and term.isalpha()
            and (_is_content(term) or term in _MEANINGFUL_FUNCTION_WORDS)
        ]
        for key in sorted(own):
            if len(uses[key]) >= MIN_BOOKS or key in listed:
                terms = [*others, *(key if len(key) == 1 and key[0] in pair.answer else ())]
                events.append((pair, key, terms))
                for term in terms:
                    books[key, term].add(pair.book)
    links = [*priors, *(link for link in books if len(books[link]) >= MIN_BOOKS and link not in priors)]
    places = {link: place for place, link in enumerate(links)}
    event, link, lift = map(
        numpy.array,
        zip(
            *(
                (number, places[key, term], pair.sentences / (pair.answer[term] + SMOOTHING))
                for number, (pair, key, terms) in enumerate(events)
                for term in terms
                if (key, term) in places
            ),
            strict=True,
        ),
    )
    chances = numpy.array(
        [sum(n for book, n in uses[key].items() if term in printed[book]) for key, term in links]
    )
    prior = numpy.array([priors.get(each, 0.0) for each in links])
    figures = numpy.maximum(prior, 0.01)
    for _ in range(ROUNDS):
        share = figures[link] * lift
        counts = numpy.bincount(link, share / (numpy.bincount(event, share) + AT_RANDOM)[event], len(links))
        counts = numpy.maximum(counts - DISCOUNT * (prior == 0), 0)
        figures = (counts + PRIOR_QUESTIONS * prior) / (chances + PRIOR_QUESTIONS)
    known = {key for key in uses if len(uses[key]) >= MIN_BOOKS}
    return {
        (key, term): float(figure)
        for (key, term), figure in zip(links, figures, strict=True)
        if (key in known if key == (term,) else figure >= MIN_FIGURE[len(key)])
    }


def _spellings(texts: Iterable[str]) -> tuple[dict[str, str], dict[str, set[str]]]:
    """By term: the dictionary form that names it, and the forms that were seen."""
    lemmas: dict[str, Counter[str]] = defaultdict(Counter)
    seen = defaultdict(set)
    for form in (form for text in texts for form in forms(text)):
        lemma, term = analyse(form)
        if form not in function_words():
            lemmas[term][lemma if fold(lemma) in folded_function_words() else fold(lemma)] += 1
            seen[term].add(form if fold(form) in folded_function_words() else fold(form))
    return {term: counts.most_common(1)[0][0] for term, counts in lemmas.items()}, seen


def learn(pairs: Sequence[Pair], printed: dict[str, set[str]]) -> list[str]:
    """The lines of `related_words.txt`. `printed` gives each book's terms."""
    names, seen = _spellings([*(pair.question for pair in pairs), *(source for source, _ in _listed())])
    by_key: dict[Key, dict[str, int]] = defaultdict(dict)
    for (key, term), figure in _figures(pairs, printed).items():
        by_key[key][term] = max(round(100 * figure), 1)
    keys = {" ".join(names.get(term, term) for term in key): key for key in sorted(by_key)}
    lines, taken = [], set(keys)
    for word, key in sorted(keys.items()):
        figures, others, own = by_key[key], [], ""
        if len(key) == 1:
            for form in sorted(seen.get(key[0], set()) - taken):
                if next((base for base in base_forms(form) if base in keys), None) != word:
                    others.append(form)
            taken.update(others)
            own = f"{key[0]} {figures.pop(key[0], '')}".rstrip()
        best = sorted(figures.items(), key=lambda each: (-each[1], each[0]))[:MOST_TARGETS]
        targets = " ".join(f"{term} {figure}" for term, figure in best)
        lines.append(f"{','.join([word, *others])}\t{own}\t{targets}")
    return lines
