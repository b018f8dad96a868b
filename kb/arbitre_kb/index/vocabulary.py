"""A game's words and terms, and where the word lists lead in it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import Literal, NamedTuple

from arbitre_kb.analysis.stemming import analyse
from arbitre_kb.analysis.tokens import form, word_spans
from arbitre_kb.analysis.wordlists import distinct_words, function_words, synonyms
from arbitre_kb.folding import fold
from arbitre_kb.model import Language

Word = tuple[str, str, str]
"""Folded, with its accents, and its term."""
Phrase = tuple[Word, ...]

END: Word = ("", "", "")
_LONGEST_PHRASE = 8
_CACHED_CHUNKS = 60_000


class _Chunks(dict[str, tuple[tuple[Word, int], ...]]):
    """The words between two spaces, with their offsets. Most chunks recur, and are analysed once."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def __missing__(self, chunk: str) -> tuple[tuple[Word, int], ...]:
        spelt = [(form(chunk[start:end]), start) for start, end in word_spans(chunk)]
        words = tuple(
            ((fold(each) or each, each, analyse(each, self.language)[1]), start) for each, start in spelt
        )
        if len(self) >= _CACHED_CHUNKS:
            self.clear()
        self[chunk] = words
        return words


_chunks = cache(_Chunks)


def read(text: str, language: Language = "fr") -> list[Word]:
    chunks = _chunks(language)
    return [word for chunk in text.split() for word, _ in chunks[chunk]]


def word_starts(text: str, language: Language) -> list[int]:
    chunks, pieces = _chunks(language), text.replace("\n", " ").split(" ")
    starts = accumulate([len(piece) + 1 for piece in pieces], initial=0)
    return [
        start + offset for piece, start in zip(pieces, starts, strict=False) for _, offset in chunks[piece]
    ]


def terms_of(words: Iterable[Word]) -> tuple[str, ...]:
    return tuple(map(itemgetter(2), words))


def content_words(words: Iterable[Word]) -> Phrase:
    ignored = function_words()
    return tuple(word for word in words if word[1] not in ignored)


@lru_cache(maxsize=_CACHED_CHUNKS)
def dictionary_form(word: Word) -> Word:
    lemma = analyse(word[1], "fr")[0]
    return fold(lemma) or lemma, lemma, word[2]


class Synonym(NamedTuple):
    """A phrase, with its terms, that leads to others."""

    source: Phrase
    terms: tuple[str, ...]
    target: tuple[str, ...]
    kind: Literal["alias", "synonym"]


@cache
def _general_list() -> dict[tuple[str, ...], list[Synonym]]:
    """By their targets."""
    found = defaultdict(list)
    for source, target in synonyms():
        words = tuple(read(source))
        link = Synonym(words, terms_of(words), terms_of(read(target)), "synonym")
        if link.terms != link.target:
            found[link.target].append(link)
    return found


@cache
def _general_words() -> frozenset[Word]:
    listed = (word for group in _general_list().values() for each in group for word in each.source)
    return frozenset([*listed, *read(" ".join(distinct_words()))])


def general_words(terms: Iterable[str]) -> set[Word]:
    """The word list's own spellings for these terms."""
    known = set(terms)
    return {word for word in _general_words() if word[2] in known}


class Phrases:
    """Tells whether a game prints a sequence of terms."""

    def __init__(self, stream: tuple[str, ...]) -> None:
        self._terms = set(stream)
        self._pairs = set(pairwise(stream))

    def __contains__(self, terms: tuple[str, ...]) -> bool:
        if len(terms) == 1:
            return terms[0] in self._terms
        return bool(terms) and all(pair in self._pairs for pair in pairwise(terms))


def links(aliases: Iterable[tuple[str, str]], printed: Phrases) -> Iterator[Synonym]:
    """Each phrase that leads to another that the game prints."""
    for target, group in _general_list().items():
        if target in printed:
            yield from group
    for name, other in aliases:
        target, words = terms_of(read(other)), tuple(read(name))
        if target in printed and len(words) <= _LONGEST_PHRASE and terms_of(words) != target:
            sources = filter(None, {words, content_words(words)})
            yield from (Synonym(source, terms_of(source), target, "alias") for source in sources)
