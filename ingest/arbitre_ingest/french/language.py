"""Is a word French, English, both or neither? Each dictionary loads the first time that it is asked."""

from arbitre_ingest.french.words import SMALL_WORDS, WORD, keys, word_key
from arbitre_kb.analysis.dictionary import is_known

_MIN_COMPOUND_PART_CHARS = 4
_SMALL_ENGLISH = keys("the of to and or in for with")
_SMALL_FRENCH = SMALL_WORDS - _SMALL_ENGLISH
_NEVER_ENGLISH = _SMALL_FRENCH - keys("a on")
# The dictionary lists words by their inflected forms, and so lacks many that have none.
_UNINFLECTED_WORDS = """
accès avis bas bois bonus bras chaos choix colis concours corps cours croix décès discours dos envers
focus fois gaz héros malus marais max min mois nez oasis os palais paradis parcours pays poids prix processus
progrès puits refus repas repos secours sens stop succès tapis taux tech techs temps tiers univers virus
voix ici jamais toujours encore ensemble bien mal très trop
"""
_UNINFLECTED = frozenset(_UNINFLECTED_WORDS.split())


def is_french(word: str, strictly: bool = False) -> bool:
    """Unless `strictly`, a word with an accent is French, as English has none."""
    if len(word) == 1 or word.isdigit() or not (strictly or word.isascii()):
        return True
    if word.lower() in _SMALL_ENGLISH:
        return False
    return word.lower() in _UNINFLECTED or word_key(word) in _SMALL_FRENCH or is_known(word.lower(), "fr")


def is_english(word: str) -> bool:
    """Two words in one count, as games coin them freely."""
    word = word.lower()
    if not word.isascii() or len(word) > 24:
        return False
    cuts = range(_MIN_COMPOUND_PART_CHARS, len(word) - _MIN_COMPOUND_PART_CHARS + 1)
    return (
        word.isdigit()
        or (is_known(word, "en") and word_key(word) not in _NEVER_ENGLISH)
        or (
            not is_french(word)
            and any(is_known(word[:cut], "en") and is_known(word[cut:], "en") for cut in cuts)
        )
    )


def is_unknown(word: str) -> bool:
    """In neither dictionary: a proper name, or a misprint."""
    return not is_french(word) and not is_english(word)


def only_english(text: str) -> bool:
    """English, and not French as well. Proper names belong to both."""
    words = WORD.findall(text)
    return any(not is_french(word) and is_english(word) for word in words) and all(
        is_english(word) or (word[0].isupper() and is_unknown(word)) for word in words
    )


def may_be_french(text: str) -> bool:
    words = WORD.findall(text)
    return any(len(word) > 2 and is_french(word) for word in words) and all(
        is_french(word) or (word[0].isupper() and not is_known(word.lower(), "en")) for word in words
    )
