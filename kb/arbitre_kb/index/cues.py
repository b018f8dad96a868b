"""What kind of sentence each one is: a quantity, a permission, an example, the lead of a list."""

import re
from collections.abc import Iterator

from arbitre_kb.analysis.tokens import sentences
from arbitre_kb.index.game_index import CUES, DEPTH_SHIFT
from arbitre_kb.index.records import Draft

_PATTERNS = {
    # The digits are neither a rule's number nor a list's.
    "quantity": r"(?<![\w.:])\d+(?![\d)]|[.:]\d|\. [a-zà-ÿ])"
    r"|\b(?:deux|trois|quatre|cinq|six|sept|huit|neuf|dix|douze|quinze|vingt|cent|autant|seule?|moitié)\b",
    "modal": r"\b(?:peu[tv]|pouv|pourr|doi[tv]|devez|faut\b|interdi|autoris|obligat|(?:im)?possible|droit\b)",
    "negation": r"\b(?:n['’]|(?:ne|jamais|aucune?|pas)\b)",
    "condition": r"\b(?:si\b|s['’]il|lorsqu|quand\b|en cas\b|dès qu)",
    "time": r"\b(?:avant|après|pendant|début|fin|moment|immédiatement|dès|jusqu\w*|ensuite|puis)\b",
    "restriction": r"\b(?:sauf|même|cependant|toutefois|mais|seulement|uniquement|que si)\b",
    "requirement": r"\b(?:au moins|minimum|présence|faut\b|doi[tv]|devez|condition|nécess|requi|exig|besoin)",
    "lead": r":\s*$",
    "fragment": r"[^.;:!?)»]\s*$",
}
_COMPILED = {CUES[name]: re.compile(pattern) for name, pattern in _PATTERNS.items()}
_EXAMPLE = re.compile(r"\W*(?:par )?(?:exemples?|ex)\b", re.IGNORECASE)
_MAX_SHORT_WORDS = 4
_MIN_LONG_WORDS = 22
_MAX_DEPTH = 7


def sentence_cues(record: Draft) -> Iterator[int]:
    """By sentence: its bits of `CUES`, and above them how deep it stands in a list."""
    text = record.text
    under_example = in_example = bool(_EXAMPLE.match(record.title))
    for rank, (start, end) in enumerate(sentences(text)):
        sentence = text[start:end].lower()
        line = text[text.rfind("\n", 0, start) + 1 : end]
        opens_line = line.lstrip(" ") == text[start:end].lstrip(" ")
        depth = min((len(line) - len(line.lstrip(" "))) // 2, _MAX_DEPTH)
        # An example runs to the end of its paragraph, and takes in the list that it opens.
        in_example = (
            under_example or bool(_EXAMPLE.match(sentence)) or (in_example and (depth > 0 or not opens_line))
        )
        words = len(sentence.split())
        marks = {
            "example": in_example,
            "repeated": start < record.body,
            "first": not rank,
            "short": words <= _MAX_SHORT_WORDS,
            "long": words >= _MIN_LONG_WORDS,
        }
        cues = sum(bit for bit, pattern in _COMPILED.items() if pattern.search(sentence))
        yield cues + sum(CUES[name] for name, holds in marks.items() if holds) + (depth << DEPTH_SHIFT)
