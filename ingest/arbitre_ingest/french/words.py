"""Words and names, compared without case, accents or plural."""

import re
from functools import lru_cache
from itertools import accumulate

from arbitre_ingest.french.letters import CAPITALS
from arbitre_kb.analysis.tokens import sentences as sentence_spans
from arbitre_kb.folding import fold

Key = tuple[str, ...]

WORD = re.compile(r"\w+")
_WORD_OR_GAP = re.compile(r"(\w+)")
CAPITAL = f"{CAPITALS}Ÿ"
PARENTHESIS = re.compile(r"\s?\(([^()]{1,200})\)")
_LEADING_ARTICLE = re.compile(r"(?:l['’]\s?|(?:le|la|les|un|une|des)\s)(?=\w)", re.IGNORECASE)
_INFINITIVE_OR_ORDER = re.compile(r"\w{2,}(?:er|ez|ir|dre) ")
_OUTER_MARKS = ' \u00a0\u202f«»“”"*:.,;'


@lru_cache(maxsize=1 << 16)
def word_key(word: str) -> str:
    folded = fold(word)
    if len(folded) < 4:
        # Accents are all that tells short words apart: « dé » from « de », « où » from « ou ».
        return "dé" if word.lower() in ("dé", "dés") else folded
    if folded.endswith("aux") and not folded.endswith("eaux") and len(folded) > 4:
        return folded[:-3] + "al"
    return folded[:-1] if folded[-1] in "sx" and not folded.endswith("ss") else folded


@lru_cache(maxsize=1 << 12)
def key(text: str) -> Key:
    return tuple(map(word_key, WORD.findall(text)))


@lru_cache(maxsize=1 << 11)
def tokens(text: str) -> tuple[Key, list[int]]:
    """A text's key, and where its words start and end, in turn. Each stage asks for the same texts."""
    pieces = _WORD_OR_GAP.split(text)
    return tuple(map(word_key, pieces[1::2])), list(accumulate(map(len, pieces)))


def keys(words: str) -> frozenset[str]:
    return frozenset(key(words))


ARTICLES = keys("le la les l un une des du de d au aux the of")
DETERMINERS = ARTICLES - {"the", "of"} | keys(
    "ce cet cette ces son sa ses votre vos leur leurs notre nos mon ma mes chaque tout toute tous "
    "aucun aucune plusieurs quel quelle quelques certains certaines autre même deux trois quatre cinq six"
)
SMALL_WORDS = DETERMINERS | keys(
    "à en et ou où ni mais donc car si sinon soit que qu qui quoi dont quand lorsque lorsqu puis ensuite "
    "alors pour par sur sous dans avec sans vers chez entre avant après pendant durant lors selon contre "
    "depuis sauf hors dès comme ne n pas plus moins y il elle ils on vous nous je tu se s c ça cela ceci "
    "lui est sont ont a peut peuvent doit doivent non oui aussi enfin to and or in for with"
)
"""Words that name nothing."""

REMARKS = keys(
    "note nb remarque exemple ex rappel important attention exception astuce conseil précision variante "
    "option optionnel optionnelle facultatif obligatoire question réponse q r résultat pourquoi quoi extra "
    "cas voir source auteur traduction version édition alias illustration crédits nota ps explication "
    "remember example see warning"
)
"""Words that announce an aside."""

DIVISIONS = keys(
    "étape phase section chapitre annexe appendice article règle paragraphe partie page step rule chapter"
)
MODES = keys("solo coop coopératif coopération compétition compétitif multijoueur campagne")


def content(words: Key) -> Key:
    return tuple(word for word in words if word not in SMALL_WORDS)


@lru_cache(maxsize=1 << 12)
def identity(name: str) -> Key:
    """What two spellings of one name have in common."""
    words = key(name)
    return tuple(word for word in words if word not in ARTICLES) or words


def bare(name: str) -> str:
    """A name without the quotes, stars and punctuation around it."""
    name = " ".join(name.split())
    inner = name.strip(_OUTER_MARKS)
    return inner if "«" not in inner and "»" not in inner else name.strip(" *:.,;")


def without_article(name: str) -> str:
    article = _LEADING_ARTICLE.match(name)
    return name[article.end() :] if article else name


def opens_with_verb(name: str) -> bool:
    """An infinitive or an order, then its object: « Lancer un sort »."""
    second = key(name)[1:2]
    return bool(_INFINITIVE_OR_ORDER.match(name) and second and second[0] in ARTICLES - {"de", "d", "du"})


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)] or [""]


def is_sentence_start(text: str, start: int) -> bool:
    before = text[max(0, start - 4) : start].rstrip(' \u00a0\u202f«“"(')
    return not before or before[-1] in ".!?:\n•"
