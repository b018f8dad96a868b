"""What the name of a field or of a column says of its content, in French or in English."""

import re
from functools import lru_cache
from typing import Literal

from arbitre_kb.folding import plain

FieldRole = Literal[
    "name", "title", "term", "text", "question", "answer", "number", "id", "type", "group", "page",
    "rules", "cards", "face", "table", "trait", "flavour", "translations", "language", "technical", "change",
]  # fmt: skip

# Within a role, the likelier name comes first. Names are folded, without spaces.
_NAMES: dict[FieldRole, str] = {
    "name": "printedname nom name cardname nomcarte nomdecarte nomdelacarte cardtitle titredelacarte "
    "fullname displayname carte card designation",
    "title": "titre title intitule heading header libelle label sujet subject",
    "term": "terme term motcle keyword mot word notion expression",
    "text": "printedtext texte text fulltext gametext oracletext cardtext ruletext rulestext "
    "textedejeu textedelacarte texteregle textederegle effet effect effets effects regle rule "
    "description desc definition contenu content body corps paragraphe paragraph explication "
    "explanation pouvoir pouvoirs capacite capacites ability abilities abilitytext backtext "
    "texteverso",
    "question": "question q questions",
    "answer": "reponse answer r a acceptedanswer reponses answers response",
    "number": "numero number num no n nr article numeroderegle rulenumber ref reference etape step",
    "id": "id code slug key cle anchor ancre identifiant cardid uuid",
    "type": "type cardtype typedecarte typecarte typecard typeline printedtypeline typename typecode "
    "types supertype",
    "group": "section chapitre chapter categorie category rubrique theme partie part",
    "page": "page pages p",
    "rules": "rules regles sections subsections soussections subrules sousregles children enfants "
    "chapters chapitres articles paragraphs paragraphes parties parts steps etapes items "
    "entries entrees faq faqs lexique reglement rulebook glossary glossaire definitions "
    "errata mainentity",
    "cards": "cards cartes deck decks paquet paquets",
    "face": "front back recto verso faces cardfaces sides attributes attributs stats fields champs",
    "table": "table tableau rows lignes row ligne cells cellules",
    "trait": "cout cost manacost prix price rarete rarity faction force power puissance attaque attack "
    "defense strength health sante pv hp vie traits soustype subtype quantite quantity "
    "exemplaires illustrateur illustrator artist artiste valeur value points niveau level "
    "couleur color famille",
    "flavour": "flavor flavour flavortext flavourtext lore story ambiance textedambiance citation backflavor",
    "translations": "translations traductions i18n locales localizations foreigndata foreignnames",
    "language": "langue language lang locale",
    "technical": "schema context image images img imageurl imageuris url uri href icon thumbnail style css "
    "order ordre position sort createdat updatedat created updated",
    "change": "correction erratum avant apres before after ancientexte nouveautexte oldtext newtext "
    "textecorrige texteoriginal",
}
_ROLES: dict[str, tuple[FieldRole, int]] = {
    name: (role, rank) for role, names in _NAMES.items() for rank, name in enumerate(names.split())
}
_LANGUAGES = {
    "fr": "fr fra fre frfr frca francais french vf",
    "en": "en eng enus engb anglais english vo",
    **{code: code for code in ("de", "es", "it", "pt", "nl", "pl", "ru", "ja", "ko", "zh", "cs", "sv")},
}
_LANGUAGE_CODES = {name: code for code, names in _LANGUAGES.items() for name in names.split()}
_ALSO_TRAITS = {"Ordre", "Order", "Position", "Style"}
"""With a capital, a person wrote the name, and not a program."""
_TEXT_WORDS = {"texte", "text", "effet", "effect", "description", "regle", "regles", "pouvoir", "capacite"}
_SECTIONS = {"phases", "deroulement", "tourdejeu", "miseenplace", "setup", "variantes", "variants"}
_FLAVOUR_WORDS = {"flavor", "flavour", "ambiance", "lore"}
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_CAMEL_WORD = re.compile(r"(?<=\w[a-zà-ÿ])[A-Z](?=[a-zà-ÿ])")
_LANGUAGE_MARK = re.compile(r"(.*?[^\W_])(?:[ _.:(\[-]+|(?<=[a-z])(?=[A-Z]))([^\W\d_]{2,8})[)\]]?")
_ORIGINAL_MARK = re.compile(r"(?:real|original|english)_(\w+)")
_MAX_NAME_CHARACTERS = 60


def role_of(name: str) -> FieldRole | None:
    return _lookup(name)[0]


def announced_by(name: str) -> FieldRole | None:
    """`cards` or `rules`, where the name of a file or of a sheet says one and not the other."""
    words = words_of(name)
    roles = {role_of(word) for word in words} & {"cards", "rules"}
    if not roles and "".join(words) in _SECTIONS:
        return "rules"
    return roles.pop() if len(roles) == 1 else None


def names_text(name: str) -> bool:
    """Whether a longer name, such as `main_effect`, speaks of a card's text."""
    words = set(words_of(name))
    return bool(words & _TEXT_WORDS) and not words & _FLAVOUR_WORDS


def stem_of(name: str) -> str:
    """What `effet1` and `effet_2` share."""
    return name.rstrip("0123456789").rstrip(" _-")


def spaced(name: str) -> str:
    """`miseEnPlace` and `mise_en_place` as words."""
    if name[:1].islower() and " " not in name:
        name = _CAMEL_WORD.sub(lambda initial: f" {initial[0].lower()}", name)
    return name.replace("_", " ")


def rank_of(name: str) -> int:
    return _lookup(name)[1]


@lru_cache(maxsize=4096)
def split_language(name: str) -> tuple[str, str]:
    """`nom_fr` or `Nom (FR)` as `nom` and `fr`. The language is empty where the name has none."""
    if (original := _ORIGINAL_MARK.fullmatch(name)) and role_of(original[1]):
        return original[1], "en"
    marked = _LANGUAGE_MARK.fullmatch(name) if len(name) < _MAX_NAME_CHARACTERS else None
    if marked and (language := language_of(marked[2])) and (language in ("fr", "en") or role_of(marked[1])):
        return marked[1], language
    return name, ""


@lru_cache(maxsize=4096)
def language_of(name: str) -> str | None:
    """The code of the language that `fr`, `fr-FR` or `French` names."""
    return _LANGUAGE_CODES.get("".join(words_of(name)))


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    return tuple(plain(_CAMEL_HUMP.sub(" ", name.replace("º", ""))).split())


@lru_cache(maxsize=4096)
def _lookup(name: str) -> tuple[FieldRole | None, int]:
    if name == "#":
        return "number", 0
    words = words_of(name) if len(name) < _MAX_NAME_CHARACTERS else ()
    if name in _ALSO_TRAITS:
        return None, 0
    if known := _ROLES.get("".join(words)):
        return known
    if len(words) == 2 and words[0] in ("question", "reponse", "answer") and words[1] not in _ROLES:
        return _ROLES[words[0]] if words[1].isalpha() else (None, 0)
    return None, 0
