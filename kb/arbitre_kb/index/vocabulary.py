"""A game's words and terms, and where the word lists lead in it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate, pairwise
from operator import itemgetter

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


def dictionary_form(word: Word, language: Language) -> Word:
    lemma = analyse(word[1], language)[0]
    return fold(lemma) or lemma, lemma, word[2]


@cache
def _general_list() -> dict[tuple[str, ...], list[Phrase]]:
    """By the terms of a phrase, the phrases that lead to it."""
    sources = defaultdict(list)
    for source, target in synonyms():
        sources[terms_of(read(target))].append(tuple(read(source)))
    return sources


@cache
def _general_words() -> frozenset[Word]:
    listed = (word for phrases in _general_list().values() for phrase in phrases for word in phrase)
    return frozenset([*listed, *read(" ".join(distinct_words()))])


def general_words(terms: Iterable[str]) -> set[Word]:
    """The word list's own spellings for these terms."""
    known = set(terms)
    return {word for word in _general_words() if word[2] in known}


class Phrases:
    """Tells whether a game prints a sequence of terms."""

    def __init__(self, stream: list[str]) -> None:
        self._terms = set(stream)
        self._pairs = set(pairwise(stream))

    def __contains__(self, terms: tuple[str, ...]) -> bool:
        if len(terms) == 1:
            return terms[0] in self._terms
        return bool(terms) and all(pair in self._pairs for pair in pairwise(terms))


def links(
    aliases: Iterable[tuple[str, str]], printed: Phrases
) -> Iterator[tuple[Phrase, tuple[str, ...], str]]:
    """Each phrase that leads to another that the game prints, and whether as an alias or as a synonym."""
    for target, sources in _general_list().items():
        if target in printed:
            yield from ((source, target, "synonym") for source in sources if terms_of(source) != target)
    for name, other in aliases:
        target, words = terms_of(read(other)), tuple(read(name))
        if target in printed and len(words) <= _LONGEST_PHRASE and terms_of(words) != target:
            yield from ((source, target, "alias") for source in {words, content_words(words)} if source)
