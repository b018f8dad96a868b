"""Cards that a document names without setting them out."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from arbitre_ingest.extract.draft import CardDraft
from arbitre_ingest.extract.quoted import QUOTED, quoted_lead
from arbitre_ingest.extract.records import type_from_heading
from arbitre_ingest.extract.tongue import is_coined, may_be_french, only_english
from arbitre_ingest.extract.tree import Tree, wording
from arbitre_ingest.extract.words import (
    CAPITAL,
    DETERMINERS,
    SMALL_WORDS,
    WORD,
    Key,
    bare,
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
_COPIES_OF = re.compile(rf"\b\d cartes «\s?([{CAPITAL}][^«»]{{1,50}}?)\s?»")
_WHICH_ONE = re.compile(
    r" (?:du (?:dessus|dessous|joueur)|de (?:votre|sa|son|leur) (?:couleur|choix)|en cours"
    r"|suivante|précédente|actuelle|correspondante|choisie|piochée|tirée|révélée)\b"
)
_LISTED = re.compile(rf"\bcartes (?:\w+ )?\(({_TITLE}(?:(?:, | et ){_TITLE}){{1,9}})\)")
_IS_A_CARD = re.compile(
    rf"(?:Le |La |L['’])?({_TITLE}) est (?:une|le premier|la première) (?:\w+ ){{0,4}}cartes?\b"
)
_ANY_TITLE = re.compile(rf"(?<![\w'’-]){_TITLE}")
_SPECIAL_CARDS = re.compile(
    r"\b(?:cartes? (?:\w+ )?|(?P<type>missions|objectifs|événements|sorts|personnages|actions) )"
    r"(?:particuli|spéci)",
    re.IGNORECASE,
)
_CARD_HANDLING = re.compile(r"\b(?:dans (?:la|sa|votre) main|en main|défauss)")
_WORD_BEFORE = re.compile(r"(\w+)['’ ]$")
_QUALIFIER = re.compile(rf"\b[{CAPITAL}]\w{{3,}}(?<!Carte) (?=({_CAPITALISED}))")
_CARD_WORDS = keys("carte paquet pile deck défausse")
_USES_OF_A_QUALIFIER = 3
_LONGEST_SECTION = 10
_CARDS_OF_AN_ENGLISH_GAME = 3


def named_cards(tree: Tree, skipped: set[str]) -> list[CardDraft]:
    texts = [rule.text for rule in tree.rules if rule.id not in skipped]
    cards = [*_introduced(texts), *_quoted(tree)]
    in_english = tree.document.language == "fr" and len(cards) >= _CARDS_OF_AN_ENGLISH_GAME
    if in_english and sum(only_english(card.name) for card in cards) >= _CARDS_OF_AN_ENGLISH_GAME:
        cards += _bare_titles(texts)
    return [*_sections(tree, skipped), *cards]


def _introduced(texts: list[str]) -> Iterator[CardDraft]:
    """« la carte X » names a card, unless « une carte X » or « le paquet X » shows that X is a type."""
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
        for match in _LISTED.finditer(text) if "(" in text else ():
            yield from (CardDraft(name) for name in _ANY_TITLE.findall(match[1]) if not may_be_french(name))
        if sentence := _IS_A_CARD.match(text):
            yield CardDraft(sentence[1])
    type_words = {words[0] for words in as_type if len(words) == 1}
    # « Sort Majeur », « Objet Majeur » : a word that qualifies other names is none itself.
    qualifiers = Counter(
        identity(word) for text in (texts if as_card else []) for word in _QUALIFIER.findall(text)
    )
    for words in as_card:
        if words not in as_type and words[0] not in type_words and qualifiers[words] < _USES_OF_A_QUALIFIER:
            yield CardDraft(names[words])


def _whole_name(match: re.Match[str], everything: str) -> str:
    """« Vent de sable » and « Roi des Mers », unless the text also says « Vent » without « de sable »."""
    name = match["name"]
    tail = _COMPLEMENT.match(match.string, match.end())
    if not tail or match["plural"] or match["deck"] or word_key(tail[1]) in SMALL_WORDS:
        return name
    is_part = tail[1][0].isupper() or not re.search(rf"\b{name}\b(?!{tail[0]})", everything)
    return name + tail[0] if is_part else name


def _quoted(tree: Tree) -> Iterator[CardDraft]:
    """« Name » → …, under a note on special cards, or where the name is quoted nowhere else and is held."""
    leads = [
        (rule, lead)
        for rule in tree.rules
        for line in wording(rule).split("\n")
        if (lead := quoted_lead(line)) and lead.name[0].isupper() and not lead.is_case
    ]
    if not leads:
        return
    quotes = Counter(identity(m[1] or m[2]) for rule in tree.rules for m in QUOTED.finditer(wording(rule)))
    for rule, (name, text, _) in leads:
        parent = tree.parent(rule)
        if parent and len(wording(parent)) < 60 and (special := _SPECIAL_CARDS.search(wording(parent))):
            yield CardDraft(name, rule.id, type=type_from_heading(special["type"] or ""))
        elif quotes[identity(name)] == 1 and len(key(name)) > 1 and _CARD_HANDLING.search(text):
            yield CardDraft(name)


def _bare_titles(texts: list[str]) -> Iterator[CardDraft]:
    """Where cards have English names, an English title that never takes an article is one of them."""
    uses: dict[Key, list[tuple[str, bool]]] = defaultdict(list)
    for text in texts:
        for match in _ANY_TITLE.finditer(text):
            before = _WORD_BEFORE.search(text[max(0, match.start() - 20) : match.start()])
            is_bare = not before or word_key(before[1]) in SMALL_WORDS - DETERMINERS
            is_gloss = text[match.start() - 1 : match.start()] == "(" or text.startswith(" (", match.end())
            uses[identity(match[0])].append((match[0], is_bare and not is_gloss))
    for found in uses.values():
        name = found[0][0]
        if " " in name and not name.isupper() and all(is_bare for _, is_bare in found) and only_english(name):
            yield CardDraft(name)


def _sections(tree: Tree, skipped: set[str]) -> Iterator[CardDraft]:
    """A short section about one card, whose name is its title."""
    for rule in tree.rules:
        if rule.kind == "section" and rule.id not in skipped and len(tree.span(rule)) < _LONGEST_SECTION:
            name, body = bare(rule.title or ""), tree.body(rule)
            if "carte" in body and (_counts_copies(body, name) or _is_proper_name(body, name)):
                yield CardDraft(name, rule.id)


def _counts_copies(body: str, name: str) -> bool:
    return any(key(quoted) == key(name) for quoted in _COPIES_OF.findall(body))


def _is_proper_name(body: str, name: str) -> bool:
    """A word of no dictionary, which the text uses without an article."""
    is_word = WORD.fullmatch(name) and name.istitle()
    return bool(is_word and re.search(rf"(?:^|\bde |[.\n] ?){name}\b", body) and is_coined(name))
