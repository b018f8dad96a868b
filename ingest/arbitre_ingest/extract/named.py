"""Cards that a document names without setting them out."""

import re
from collections import Counter

from arbitre_ingest.extract.draft import CardDraft
from arbitre_ingest.extract.tree import Tree
from arbitre_ingest.french.words import (
    CAPITAL,
    SMALL_WORDS,
    Key,
    identity,
    key,
    keys,
    tokens,
    word_key,
)

_CAPITALISED = rf"[{CAPITAL}][\w-]+"
_TITLE = rf"{_CAPITALISED}(?: (?:(?:the|of|to) )*{_CAPITALISED}){{0,5}}(?: \d{{2,4}}\b)?"
_AFTER_CARD = re.compile(
    r"\b(?:[Cc]arte(?P<plural>s)?|(?P<deck>[Pp]aquets?|[Pp]iles?|[Dd]ecks?|[Dd]éfausse))"
    r"(?: :| (?P<called>appelée|nommée|intitulée))? "
    rf"(?:«\s?(?P<quoted>[{CAPITAL}][^«»]{{1,50}}?)\s?»|(?P<name>{_TITLE})|\w+ \((?P<original>{_TITLE})\))"
)
_COMPLEMENT = re.compile(
    rf" (?:de |d['’]|(?:du |des |de la |de l['’])(?=[{CAPITAL}]))(?!la |l['’])(\w{{3,}})"
)
_WHICH_ONE = re.compile(
    r" (?:du (?:dessus|dessous|joueur)|de (?:votre|sa|son|leur) (?:couleur|choix)|en cours"
    r"|suivante|précédente|actuelle|correspondante|choisie|piochée|tirée|révélée)\b"
)
_QUALIFIER = re.compile(rf"\b[{CAPITAL}]\w{{3,}}(?<!Carte) (?=({_CAPITALISED}))")
_CARD_WORDS = keys("carte paquet pile deck défausse")
_MIN_QUALIFIER_USES = 3
_MIN_NAMED_CARDS = 3


def named_cards(tree: Tree, skipped: set[str]) -> list[CardDraft]:
    """« la carte X » names a card, unless « une carte X » or « le paquet X » shows that X is a type."""
    texts = [rule.text for rule in tree.rules if rule.id not in skipped]
    names: dict[Key, str] = {}
    as_card: Counter[Key] = Counter()
    as_type: set[Key] = set()
    everything = "\n".join(texts)
    for text in texts:
        if _CARD_WORDS.isdisjoint(tokens(text)[0]):
            continue
        for match in _AFTER_CARD.finditer(text):
            name = match["quoted"] or match["original"] or _whole_name(match, everything)
            before = "".join(text[max(0, match.start() - 12) : match.start()].lower().split()[-1:])
            if key(name)[0] in SMALL_WORDS - {"the"} and not match["quoted"]:
                continue
            names.setdefault(identity(name), name)
            is_one_of_many = match["deck"] or _WHICH_ONE.match(text, match.end())
            if match["called"] or (before == "la" and not is_one_of_many):
                as_card[identity(name)] += 1
            elif not (match["plural"] and (before.isdigit() or before in ("deux", "trois"))):
                as_type.add(identity(name))
    type_words = {words[0] for words in as_type if len(words) == 1}
    # « Sort Majeur », « Objet Majeur » : a word that qualifies other names is none itself.
    qualifiers = Counter(
        identity(word) for text in (texts if as_card else []) for word in _QUALIFIER.findall(text)
    )
    cards = [
        CardDraft(names[words])
        for words in as_card
        if words not in as_type and words[0] not in type_words and qualifiers[words] < _MIN_QUALIFIER_USES
    ]
    # A text about named cards names several. One or two are more often a player aid or a figure of speech.
    return cards if len(cards) >= _MIN_NAMED_CARDS else []


def _whole_name(match: re.Match[str], everything: str) -> str:
    """« Vent de sable » and « Roi des Mers », unless the text also says « Vent » without « de sable »."""
    name = match["name"]
    tail = _COMPLEMENT.match(match.string, match.end())
    if not tail or match["plural"] or match["deck"] or word_key(tail[1]) in SMALL_WORDS:
        return name
    is_part = tail[1][0].isupper() or not re.search(rf"\b{name}\b(?!{tail[0]})", everything)
    return name + tail[0] if is_part else name
