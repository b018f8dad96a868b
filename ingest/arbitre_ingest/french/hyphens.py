"""Words that the end of a line cut in two."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from arbitre_kb.analysis.dictionary import is_known

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LETTERS = re.compile(r"[^\W\d_]*")
_SPACED_HYPHEN = re.compile(r"(?<=[^\W\d_]{2})- (?!(?:et|ou|and|or)\b)(?=[a-zà-ÿœ]{2})")
_COMPOUND = re.compile(
    r"""(?:lui|elles?|eux|soi|moi|toi|nous|vous)-mêmes?
    | (?:celui|celles?|ceux|cas|moment|tour|fois|jusque)-(?:ci|là)
    | (?:ci|au|par|là)-(?:dessus|dessous|contre|après|delà|dedans|bas)
    | \w+(?:ez|ons)-(?:les?|la|en|y|lui|leur|vous|nous|moi)
    | \w*[td]-(?:ils?|elles?) | \w+[si]-(?:je|tu)
    | (?:t|peut|doit|faut)-on | \w+-t | est-ce | peut-être | \w+-à | à-\w+
    | (?:demi|semi|non|mi(?=-(?:temps|tour|partie|chemin|jeu))|dix|vingt|nord|sud)-\w{3,}
    | (?:blanc|bleu|noir|rouge|vert|jaune|gris)-(?:blanc|bleu|noir|rouge|vert|jaune|gris)""",
    re.VERBOSE,
)
_LONE_LETTERS = frozenset("bcdfghjlmnpqrstvéè")
_MAX_WORD_LETTERS = 40


class Vocabulary:
    """A document's own words, which show how it spells those that it cuts. They are counted on first use."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = list(texts)

    @cached_property
    def counts(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for token, count in Counter("\n".join(self._texts).lower().split()).items():
            for word in [token] if token.isalpha() else _WORD.findall(token):
                counts[word] += count
        return counts


def line_end(left: str, right: str, vocabulary: Vocabulary) -> str:
    """A line, ready for the next to follow: with a space, with its hyphen, or without."""
    if not ends_with_hyphen(left):
        return f"{left} "
    return left if keeps_hyphen(left, right, vocabulary) else left[:-1]


def ends_with_hyphen(text: str) -> bool:
    return text.endswith("-") and text[-2:-1].isalnum()


def keeps_hyphen(left: str, right: str, vocabulary: Vocabulary) -> bool:
    head, tail = _last_letters(left[-_MAX_WORD_LETTERS:-1]), _first_letters(right)
    if not head or not tail:
        return True
    whole, compound = (head + tail).lower(), f"{head}-{tail}".lower()
    counts = vocabulary.counts
    if counts[whole] != counts[compound]:
        return counts[compound] > counts[whole]
    if (tail[0].isupper() and not head.isupper()) or _COMPOUND.fullmatch(compound):
        return True
    if is_word(whole):
        return False
    if left[: -len(head) - 1].endswith("-"):
        return True
    return all(len(part) > 2 and (counts[part] > 1 or is_word(part)) for part in (head.lower(), tail.lower()))


def close_hyphens(text: str, vocabulary: Vocabulary) -> str:
    """Mend the hyphens at a paragraph's own line ends, and in « dépla- cement », where a line once ended."""
    if "-\n" in text:
        lines = text.split("\n")
        ends = (
            line_end(line, below, vocabulary) if ends_with_hyphen(line) else f"{line}\n"
            for line, below in pairwise(lines)
        )
        text = "".join(ends) + lines[-1]

    def mended(found: re.Match[str]) -> str:
        head = _last_letters(text[max(found.start() - _MAX_WORD_LETTERS, 0) : found.start()]).lower()
        tail = _first_letters(text[found.end() : found.end() + _MAX_WORD_LETTERS])
        if vocabulary.counts[f"{head}-{tail}"] or _COMPOUND.fullmatch(f"{head}-{tail}"):
            return "-"
        return "" if vocabulary.counts[head + tail] or is_word(head + tail) else found[0]

    return _SPACED_HYPHEN.sub(mended, text) if "- " in text else text


def is_split_word(left: str, right: str, vocabulary: Vocabulary) -> bool:
    """A line ends inside a word, with no hyphen to show it."""
    head = left[-_MAX_WORD_LETTERS:].rpartition(" ")[2]
    if not head.isalpha() or not right[0].islower():
        return False
    head, tail, counts = head.lower(), _first_letters(right), vocabulary.counts
    if counts.get(tail) != 1:
        return False
    if head in _LONE_LETTERS and left[-1].islower():
        return bool(counts[head + tail]) or is_word(head + tail)
    return bool(counts[head + tail]) and not (is_word(head) and is_word(tail))


def _first_letters(text: str) -> str:
    found = _LETTERS.match(text[:_MAX_WORD_LETTERS])
    return found[0] if found else ""


def _last_letters(text: str) -> str:
    return _first_letters(text[::-1])[::-1]


def is_word(word: str) -> bool:
    return is_known(word, "fr")
