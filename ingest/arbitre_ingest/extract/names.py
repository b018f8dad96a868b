"""Can these words be the name of a term?"""

import re

from arbitre_ingest.french.words import (
    ARTICLES,
    MODES,
    REMARKS,
    SMALL_WORDS,
    content,
    key,
    keys,
    opens_with_verb,
)

_PLAIN_NAME = re.compile(r"[^\W\d_][\w'’ -]+")
_NOUN_PHRASE_LINKS = ARTICLES | keys("à en et")
_PARTS_OF_ANY_RULEBOOK = keys(
    "but jeu partie règle joueur mise place matériel contenu introduction préparation déroulement fin début "
    "principe général description présentation résumé sommaire aperçu objectif gagnant vainqueur durée âge "
    "nombre premier première deuxième second seconde dernier suivant particulier information info faq "
    "chose fait façon manière problème idée raison total valeur reste seul seule différence "
    "action tour manche plateau difficulté égalité"
)
_OPENS_NO_NAME = REMARKS | keys("nouveau nouvelle")
_MAX_NAME_WORDS = 4


def is_name(name: str, verbs: bool = False, generic: bool = False) -> bool:
    """A short noun phrase. Unless `generic`, it has a word that not every rulebook has."""
    words = key(name)
    meaningful = content(words)
    return bool(
        _PLAIN_NAME.fullmatch(name)
        and 0 < len(meaningful) <= _MAX_NAME_WORDS
        and len(name) > 2
        and SMALL_WORDS.isdisjoint((words[0], words[-1]))
        and all(word in _NOUN_PHRASE_LINKS or word not in SMALL_WORDS for word in words)
        and words[0] not in _OPENS_NO_NAME
        and MODES.isdisjoint(words)
        and (
            generic
            or not _PARTS_OF_ANY_RULEBOOK.issuperset(word for word in meaningful if not word.isdigit())
        )
        and (verbs or not opens_with_verb(name))
    )
