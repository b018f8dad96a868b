"""Likely errors of character recognition. They are reported, and the text is left as it is."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice, pairwise

from arbitre_ingest.blocks import Block, Reading
from arbitre_kb.model import Finding

_CONFUSIONS = {"v": "y", "rn": "m", "ii": "u", "cl": "d", "l": "i", "1": "l", "0": "o"}
_CONFUSABLE = re.compile("|".join(_CONFUSIONS))
_SMALL_WORD = re.compile("[a-zà-ÿ]{2,}")
_PUNCTUATION = '.,;:!?()«»"*'
_MAY_REPEAT = frozenset({"nous", "vous", "faire", "très"})
_MIN_COMMON_USES = 5
_MAX_FINDINGS = 20


def with_ocr_findings(reading: Reading) -> Reading:
    """A word seen once that one misread letter turns into a common one, a doubled word, a lost character."""
    return replace(reading, findings=[*reading.findings, *islice(_findings(reading.blocks), _MAX_FINDINGS)])


def _findings(blocks: list[Block]) -> Iterator[Finding]:
    tokens = [block.text.split() for block in blocks]
    counts: Counter[str] = Counter()
    spellings = Counter(chain.from_iterable(tokens))
    for token, count in spellings.items():
        counts[_word(token)] += count
    misread = {
        word: right for word, count in counts.items() if count == 1 and (right := _likely_word(word, counts))
    }
    suspects = {token for token in spellings if _word(token) in misread} if misread else set()
    for block, its_tokens in zip(blocks, tokens, strict=True):
        words = {_word(token) for token in suspects.intersection(its_tokens)}
        found = partial(Finding, "ocr", line=block.line, page=block.page)
        for word in sorted(words):
            message = f"« {word} » is probably « {misread[word]} »"
            yield found(message, topic="misread", subject=word, suggestion=misread[word])
        doubled = {word for word, following in pairwise(its_tokens) if word == following} - _MAY_REPEAT
        for word in sorted(filter(_SMALL_WORD.fullmatch, doubled)):
            yield found(
                f"« {word} » is written twice", topic="doubled", subject=f"{word} {word}", suggestion=word
            )
        if "\ufffd" in block.text:
            yield found("a character could not be read", topic="unknown_character")


def _word(token: str) -> str:
    return token.strip(_PUNCTUATION).lower()


def _likely_word(word: str, counts: Counter[str]) -> str | None:
    if not 5 <= len(word) <= 30:
        return None
    for found in _CONFUSABLE.finditer(word):
        right = word[: found.start()] + _CONFUSIONS[found[0]] + word[found.end() :]
        if counts[right] >= _MIN_COMMON_USES:
            return right
    return None
