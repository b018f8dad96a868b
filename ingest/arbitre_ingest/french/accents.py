"""Give a title back the accents that its font, or its file's name, could not hold."""

import re
from collections import Counter
from itertools import product

from arbitre_ingest.french.hyphens import is_word
from arbitre_ingest.french.language import only_english
from arbitre_kb.folding import fold

_WORD = re.compile(r"[^\W\d_]{4,}")
_UNTIL = re.compile(r"(?<=\b[Jj]usqu['’])a\b")
_LETTER_FORMS = {"e": "eéèê", "a": "aâ", "i": "iî", "o": "oô", "c": "cç"}
_MAX_ACCENTABLE_LETTERS = 6


class Accents:
    """How one text spells its words."""

    def __init__(self, text: str) -> None:
        self._uses = Counter(_WORD.findall(text.lower()))
        words = (word for word, _ in reversed(self._uses.most_common()))
        self._accented = {fold(word): word for word in words if not word.isascii()}

    def restore(self, title: str, by_dictionary: bool = False) -> str:
        """A word takes the accents that the text gives it, unless it is a French word without them.

        `by_dictionary`, one that the text lacks takes the only accents that make it French.
        """
        # One English word may be a French one without its accents; several make an English title.
        may_guess = by_dictionary and bool(self._accented) and not (" " in title and only_english(title))

        def spelt(found: re.Match[str]) -> str:
            written: str = found[0]
            bare = written.lower()
            # Capitals are often printed without their accents on purpose.
            if written.isupper():
                return written
            word: str = self._accented.get(bare, "")
            if may_guess and not word and not self._uses[bare]:
                word = _only_spelling(bare)
            elif self._uses[bare] >= self._uses[word]:
                return written
            if len(word) != len(bare) or is_word(bare):
                return written
            return word.capitalize() if written[0].isupper() else word

        return _UNTIL.sub("à", _WORD.sub(spelt, title))


def _only_spelling(bare: str) -> str:
    forms = [_LETTER_FORMS.get(letter, letter) for letter in bare]
    if sum(len(each) > 1 for each in forms) > _MAX_ACCENTABLE_LETTERS or is_word(bare):
        return ""
    known = [word for word in map("".join, product(*forms)) if is_word(word)]
    return known[0] if len(known) == 1 else ""
