"""A field's readable name and its part on a card, and its value as a number or as a list."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from arbitre_kb.folding import plain

Role = Literal["subtitle", "type", "traits", "cost", "rulings", "flavour", "code", "set", "cards", "other"]


class UsualField(NamedTuple):
    role: Role
    french: str
    english: str
    others: str = ""
    """Its other names, as `field_key` writes them."""


_USUAL = (
    UsualField("subtitle", "Sous-titre", "Subtitle", "subname"),
    UsualField("type", "Type", "Type"),
    UsualField("traits", "Sous-type", "Subtype", "subtypes subtypecode subtypename"),
    UsualField("traits", "Traits", "Traits", "trait"),
    UsualField("traits", "Caractéristiques", "Characteristics"),
    UsualField("traits", "Mots-clés", "Keywords", "motcle keyword"),
    UsualField("cost", "Coût", "Cost", "manacost"),
    UsualField("cost", "Prix", "Price"),
    UsualField("rulings", "Décisions", "Rulings", "ruling arbitrage"),
    UsualField("rulings", "Précisions", "Clarifications", "precision clarification extra"),
    UsualField("rulings", "FAQ", "FAQ"),
    UsualField("rulings", "Erratum", "Erratum", "errata erratanotes erratatext"),
    UsualField("flavour", "Ambiance", "Flavour", "flavor flavortext flavourtext lore textedambiance"),
    UsualField("flavour", "Ambiance du verso", "Back flavour", "backflavor"),
    UsualField("code", "Code", "Code"),
    UsualField("code", "Numéro", "Number", "no num collectornumber"),
    UsualField("set", "Extension", "Set", "setname setcode expansion pack packname packcode"),
    UsualField("set", "Édition", "Edition"),
    UsualField("set", "Impressions", "Printings"),
    UsualField("other", "Faction", "Faction", "factioncode factionname"),
    UsualField("other", "Camp", "Side"),
    UsualField("other", "Couleur", "Colour", "couleurs color colors"),
    UsualField("other", "Rareté", "Rarity"),
    UsualField("other", "Unicité", "Uniqueness", "unique isunique"),
    UsualField("other", "Icônes", "Icons"),
    UsualField("other", "Emplacement", "Slot"),
    UsualField("other", "Niveau", "Level"),
    UsualField("other", "Puissance", "Power"),
    UsualField("other", "Force", "Strength"),
    UsualField("other", "Attaque", "Attack"),
    UsualField("other", "Défense", "Defence", "defense"),
    UsualField("other", "Endurance", "Toughness"),
    UsualField("other", "Armure", "Armour", "armor"),
    UsualField("other", "Vie", "Health", "hp"),
    UsualField("other", "Dégâts", "Damage"),
    UsualField("other", "Portée", "Range"),
    UsualField("other", "Vitesse", "Speed"),
    UsualField("other", "Manœuvre", "Manoeuvre", "maneuver"),
    UsualField("other", "Déploiement", "Deploy"),
    UsualField("other", "Capacité", "Ability"),
    UsualField("other", "Valeur", "Value"),
    UsualField("other", "Victoire", "Victory"),
    UsualField("other", "Exemplaires", "Quantity", "quantite copies"),
    UsualField("other", "Illustration", "Illustrator", "illustrateur artist artiste"),
    UsualField("other", "Image", "Image", "img imageurl imageuri imageuris imagesrc"),
    UsualField("other", "Abréviation", "Abbreviation", "abbr"),
    UsualField("other", "Texte additionnel", "Extra text"),
    UsualField("other", "Date de l’erratum", "Errata date"),
    UsualField("cards", "Annule", "Cancels"),
    UsualField("cards", "Annulée par", "Cancelled by", "canceledby"),
    UsualField("cards", "Équivalent", "Counterpart"),
)
DIE = re.compile(r"(?:\d ?)?d ?\d{1,3}|de|des|die|dice")
"""The plain name of a table's column of die rolls."""

_CAMEL_WORD = re.compile(r"(?<=[a-zà-ÿ])[A-Z](?=[a-zà-ÿ])")
_NUMBER = re.compile(r"[$€]?([-+]?[0-9]{1,15}(?:[.,][0-9]{1,6})?)[^0-9]{0,12}")
_THOUSANDS_GAP = re.compile(r"(?<=\d)\s(?=\d{3}\b)")
_DOTTED_LIST = re.compile(r"(?:[^.,:]{1,30}\.(?: |$))+")


def field_key(name: str) -> str:
    """What `Sous-titre`, `sous_titre` and `sousTitre` share."""
    return plain(name).replace(" ", "")


def _keys(usual: UsualField) -> tuple[str, ...]:
    return field_key(usual.french), field_key(usual.english), *usual.others.split()


_BY_KEY = {key: usual for usual in _USUAL for key in _keys(usual)}


def field_keys(name: str) -> list[str]:
    """The keys that a query may call a field by: `cost` is also `cout`."""
    usual = _BY_KEY.get(key := field_key(name))
    return list(dict.fromkeys((key, *(_keys(usual) if usual else ()))))


@lru_cache(maxsize=1 << 12)
def is_usual(name: str) -> bool:
    return field_key(name) in _BY_KEY


@lru_cache(maxsize=1 << 12)
def role(name: str) -> Role:
    usual = _BY_KEY.get(field_key(name))
    return usual.role if usual else "cost" if DIE.fullmatch(plain(name)) else "other"


@lru_cache(maxsize=1 << 12)
def label(name: str, lang: str = "fr") -> str:
    """A usual field in the reader's language; another one as words: `pulledBy` is « Pulled by »."""
    if usual := _BY_KEY.get(field_key(name)):
        return usual.french if lang == "fr" else usual.english
    words = _CAMEL_WORD.sub(lambda initial: f" {initial[0].lower()}", name).replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def number(value: str) -> float | None:
    """The 3 of `3`, `+3`, `3+` and `3 pièces`."""
    match = _NUMBER.fullmatch(_THOUSANDS_GAP.sub("", value.replace("−", "-")))
    return float(match[1].replace(",", ".")) if match else None


def joined(members: list[str]) -> str:
    """A list as one value, which `members` can take apart again."""
    if all(member.endswith(".") for member in members):
        return " ".join(members)
    return (" ; " if any(", " in member for member in members) else ", ").join(members)


def members(value: str) -> list[str]:
    """Of « Objet. Arme. », « Objet, Arme » or « Objet ; Arme »."""
    if _DOTTED_LIST.fullmatch(value):
        return value.removesuffix(".").split(". ")
    return value.split(" ; " if " ; " in value else ", ")
