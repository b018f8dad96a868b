"""Likely errors of character recognition. They are reported, and the text is left as it is."""

import re
from collections import Counter
from itertools import pairwise

from arbitre_ingest.blocks import Block
from arbitre_kb.model import Finding

_CONFUSIONS = (("v", "y"), ("rn", "m"), ("ii", "u"), ("cl", "d"), ("l", "i"), ("1", "l"), ("0", "o"))
_WORD = re.compile(r"\w+")
_MAY_REPEAT = frozenset({"nous", "vous", "faire", "très"})
_COMMON = 5
_MOST_FINDINGS = 20


def ocr_findings(blocks: list[Block]) -> list[Finding]:
    """A word seen once that one misread letter turns into a common one, a doubled word, a lost character."""
    words = [_WORD.findall(block.text.lower()) for block in blocks]
    counts = Counter(word for block in words for word in block)
    misread = {
        word: right for word, count in counts.items() if count == 1 and (right := _meant(word, counts))
    }
    findings = []
    for block, its_words in zip(blocks, words, strict=True):
        messages = [
            f"« {word} » is probably « {misread[word]} »" for word in sorted(misread.keys() & its_words)
        ]
        messages += [
            f"« {word} » is written twice"
            for word, following in pairwise(its_words)
            if word == following and len(word) > 1 and word.isalpha() and word not in _MAY_REPEAT
            if f"{word} {word}" in block.text
        ][:_MOST_FINDINGS]
        if "\ufffd" in block.text:
            messages.append("a character could not be read")
        findings += [Finding("ocr", message, block.line, block.page) for message in messages]
        if len(findings) >= _MOST_FINDINGS:
            break
    return findings[:_MOST_FINDINGS]


def _meant(word: str, counts: Counter[str]) -> str | None:
    if not 5 <= len(word) <= 30:
        return None
    for seen, meant in _CONFUSIONS:
        if seen in word and counts[right := word.replace(seen, meant, 1)] >= _COMMON:
            return right
    return None
