"""Definitions as French rules write them, outside any glossary."""

import re
from collections import Counter
from collections.abc import Iterator

from arbitre_ingest.extract.draft import Source, TermDraft, opening, shortened
from arbitre_ingest.extract.tongue import only_english
from arbitre_ingest.extract.tree import Tree, labelled, wording
from arbitre_ingest.extract.words import (
    ARTICLES,
    CAPITAL,
    MODES,
    PARENTHESIS,
    REMARKS,
    SMALL_WORDS,
    bare,
    content,
    identity,
    key,
    keys,
    opens_with_verb,
    sentences,
    without_article,
)
from arbitre_kb.model import Rule

_NAME = r"[^\W\d_][\w'’-]*(?: [\w'’-]+){0,3}?"
_IS_A = re.compile(
    rf"(?P<article>Une? |Les? |La |L['’]|An? |The )(?:«\s?)?(?P<name>{_NAME})(?:\s?»)?"
    r"(?: \([^()]{1,40}\))?,? "
    r"(?:(?:est|sont|is|are) (?:une?|des|an?|(?P<the>les?|la|the)) |est (?P<elided>l)['’]"
    r"|(?:désignen?t?|représenten?t?|consisten?t?|se produit|se définit|correspond à)\b)"
)
_CALLED = re.compile(
    r"\b(?:(?<!fois )appelée?s?|nommée?s?|s['’]appellen?t?|[Oo]n (?:l['’])?appelle(?: cela| ceci)?) "
    r"(?P<article>une? |les? |la |l['’])?"
    rf"(?:[«\"“]\s?(?P<quoted>[^«»\"“”]{{2,40}}?)\s?[»\"”]|(?P<name>{_NAME})(?=\s?[,.;:()]|$))"
)
_CONSIDERED = re.compile(
    r"(?:Une?|Les?|La) (?P<noun>\w+) (?:est|sont) (?:considérée?s? comme|dite?s?) "
    r"(?:«\s?)?(?P<state>\w+)(?:\s?»)? "
    r"(?:si|s['’]|quand|lorsqu)"
)
_VERBLESS_DEFINITION = re.compile(r"Une? (?:\w+ )?(?:type|terme|sorte|caractéristique|catégorie|classe)\b")
_EXPLAINED_MEMBER = re.compile(rf"(?:^|, | et )([{CAPITAL}]\w+(?: [{CAPITAL}]\w+)?) \([^()]+\)")
_TWO_NAMES = re.compile(rf"([{CAPITAL}]\w+) et ([{CAPITAL}]\w+)")
_ALIAS = re.compile(r"(?:Alias|VO|En anglais|Nom anglais) ?: ?(.{2,80})$")
_WORD_AS_SENTENCE = re.compile(rf"([{CAPITAL}][a-zà-ÿ]{{2,}})(?<!ez)\. (?=[{CAPITAL}])")
_PLAIN_NAME = re.compile(r"[^\W\d_][\w'’ -]+")
_NOUN_PHRASE_LINKS = ARTICLES | keys("à en et")
_PARTS_OF_ANY_RULEBOOK = keys(
    "but jeu partie règle joueur mise place matériel contenu introduction préparation déroulement fin début "
    "principe général description présentation résumé sommaire aperçu objectif gagnant vainqueur durée âge "
    "nombre premier première deuxième second seconde dernier suivant particulier information info faq "
    "chose fait façon manière problème idée raison total valeur reste seul seule différence "
    "action tour manche"
)
_LISTS_OF_CASES = keys("victoire défaite conditions crédits remerciements")
_OPENS_NO_NAME = REMARKS | keys("nouveau nouvelle alias")
_MOST_WORDS = 4
_SHORTEST_DEFINITION = 4
_SHORTEST_OPENING = 40
_SHORTEST_SERIES = 3


def definitions(tree: Tree, skipped: set[str]) -> Iterator[TermDraft]:
    rules = [
        rule for rule in tree.rules if rule.id not in skipped and rule.kind not in ("header", "question")
    ]
    yield from _labels(tree, rules)
    for rule in rules:
        if rule.kind == "section" and (draft := _heading(tree, rule)):
            yield draft
        yield from _sentences(tree, rule)


def is_name(name: str, verbs: bool = False, generic: bool = False) -> bool:
    """A short noun phrase. Unless `generic`, it has a word that not every rulebook has."""
    words = key(name)
    meaningful = content(words)
    return bool(
        _PLAIN_NAME.fullmatch(name)
        and 0 < len(meaningful) <= _MOST_WORDS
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


def _heading(tree: Tree, rule: Rule) -> TermDraft | None:
    """A heading is a term if what follows speaks of it, rather than merely standing under it."""
    title = bare(PARENTHESIS.sub("", rule.title or "").partition(" : ")[0])
    name = without_article(title)
    inner = tree.children(rule)[:4]
    aliases = tuple(bare(PARENTHESIS.sub("", m[1])) for child in inner if (m := _ALIAS.match(wording(child))))
    lead = rule if rule.text else next((child for child in inner if not _is_aside(child)), None)
    if not lead or (lead is not rule and lead.kind != "paragraph") or len(key(name)) > _MOST_WORDS + 2:
        return None
    definition = opening(tree, lead, rule.text or wording(lead))
    if len(definition) < _SHORTEST_OPENING and inner[:1] == [lead]:
        definition = opening(tree, rule, "")
    if tree.document.language == "fr" and " " in name and not name.isupper() and only_english(name):
        return TermDraft(name, Source.HEADING, definition, rule.id)
    first = sentences(definition)[0]
    if not is_name(name) or key(name)[0] == "regle":
        return None
    if _VERBLESS_DEFINITION.match(first):
        return TermDraft(name, Source.HEADING, definition, rule.id, aliases)
    if f" {' '.join(identity(name))} " in f" {' '.join(identity(first))} ":
        return TermDraft(name, Source.HEADING, definition, rule.id, aliases, uses=2)
    return TermDraft(name, Source.ASIDE, definition, rule.id, aliases, uses=2 if aliases else None)


def _is_aside(rule: Rule) -> bool:
    """« Source : … » and the like, which may stand between a heading and its first paragraph."""
    parts = labelled(rule)
    return bool(parts and (REMARKS.issuperset(key(parts[0])) or _ALIAS.match(wording(rule))))


def _run_in(tree: Tree, rule: Rule) -> tuple[str, str] | None:
    """A label before a colon, or one that is a sentence of its own: bold, or a single word."""
    for strong in tree.markup(rule).strong[:1]:
        label = strong.rstrip(". ")
        if not rule.title and rule.text.startswith(f"{label}. "):
            return label, rule.text[len(label) + 2 :]
    if rule.kind == "paragraph" and not rule.title and (word := _WORD_AS_SENTENCE.match(rule.text)):
        return word[1], rule.text[word.end() :]
    return labelled(rule)


def _labels(tree: Tree, rules: list[Rule]) -> Iterator[TermDraft]:
    """« Terme : … ». A label that keeps coming back introduces cases or values, and defines nothing."""
    found = []
    for rule in rules:
        if rule.kind not in ("section", "row", "table") and (parts := _run_in(tree, rule)):
            name = bare(PARENTHESIS.sub("", parts[0]))
            if name[:1].isupper() and is_name(name, verbs=True) and not _lists_cases(tree.parent(rule)):
                found.append((rule, name, parts[1]))
    texts = {(identity(name), text[:30]) for _, name, text in found}
    repeats = Counter(name for name, _ in texts)
    series = Counter(rule.parent for rule, _, _ in found if rule.kind == "paragraph" and not rule.number)
    for rule, name, text in found:
        definition = opening(tree, rule, text)
        if repeats[identity(name)] > 1 or len(key(definition)) < _SHORTEST_DEFINITION:
            continue
        in_series = rule.kind == "paragraph" and series[rule.parent] >= _SHORTEST_SERIES
        if in_series or not opens_with_verb(name):
            for own, aliases in _names_in(name):
                yield TermDraft(own, Source.LABEL, definition, rule.id, aliases, uses=0 if in_series else 1)
        members = list(_EXPLAINED_MEMBER.finditer(text))
        if len(members) >= _SHORTEST_SERIES:
            for member in members:
                yield TermDraft(member[1], Source.ASIDE, text[member.start(1) : member.end()], rule.id)


def _names_in(label: str) -> list[tuple[str, tuple[str, ...]]]:
    """« Étape Récolte » defines « Récolte », and « Ports et Navires » two terms."""
    first, _, rest = label.partition(" ")
    if key(first)[0] in ("etape", "phase") and rest.istitle():
        return [(rest, (label,))]
    if two := _TWO_NAMES.fullmatch(label):
        return [(two[1], (label,)), (two[2], ())]
    return [(label, ())]


def _lists_cases(section: Rule | None) -> bool:
    """Under « Conditions de victoire », « Pirates : … » says how they win, and not what they are."""
    return bool(section and not _LISTS_OF_CASES.isdisjoint(key(section.title or "")))


def _sentences(tree: Tree, rule: Rule) -> Iterator[TermDraft]:
    end = 0
    for sentence in sentences(rule.text):
        start = rule.text.find(sentence, end)
        end = start + len(sentence)
        onwards = rule.text[start:]
        if (match := _IS_A.match(sentence)) and is_name(name := match["name"]):
            is_generic = match["article"].startswith(("Un", "A"))
            definition = opening(tree, rule, onwards) if onwards.endswith(":") else shortened(onwards)
            yield TermDraft(name, Source.SENTENCE, definition, rule.id, uses=1 if is_generic else 2)
        elif match := _CONSIDERED.match(sentence):
            yield TermDraft(f"{match['noun']} {match['state']}", Source.SENTENCE, sentence, rule.id)
        for match in _CALLED.finditer(sentence) if "appel" in sentence or "nommé" in sentence else ():
            if is_name(name := match["quoted"] or match["name"]):
                # « Cette carte est appelée… » means nothing without the sentence before it.
                whole = rule.text if len(rule.text[:start]) < 300 else onwards
                yield TermDraft(name, Source.SENTENCE, shortened(whole), rule.id)
