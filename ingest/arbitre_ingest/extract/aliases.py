"""Pairs of names for one thing: a translation or an abbreviation, in a parenthesis or after a colon."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from arbitre_ingest.extract.declared import abbreviated, in_english, or_initials, words_before
from arbitre_ingest.extract.tree import Tree
from arbitre_ingest.french.language import is_english, is_french, is_unknown, may_be_french, only_english
from arbitre_ingest.french.words import (
    ARTICLES,
    DETERMINERS,
    DIVISIONS,
    MODES,
    PARENTHESIS,
    REMARKS,
    SMALL_WORDS,
    WORD,
    Key,
    bare,
    content,
    identity,
    is_sentence_start,
    key,
    keys,
    opens_with_verb,
    without_article,
    word_key,
)

PIECES = keys("carte jeton tuile cube pion marqueur plateau paquet pile fiche icône")
_NAME_ALONE = re.compile(r"[^\W\d_][\w'’ -]{1,50}(?: : [^\W\d][\w ]{0,19})?")
_ENUMERATION_GAP = re.compile(r",\s[\w -]{1,30}")
_QUOTE_MARK = re.compile(r"«\s?|\s?»|[“”\"]")
_OPENS_NO_NAME = (SMALL_WORDS - {"the"}) | REMARKS | DIVISIONS
_BEFORE_A_NAME = (DETERMINERS - {"de", "d", "du"}) | PIECES
_COMMENT_WORDS = MODES | keys(
    "uniquement seulement only français allemand espagnol italien french german spanish italian"
)
_APPEARANCE_WORDS = keys(
    "blanc blanche bleu bleue gris grise jaune marron noir noire orange rose rouge vert verte violet "
    "violette clair claire foncé foncée grand grande petit petite rond ronde carré carrée recto verso"
)
"""Words that describe a piece, and do not translate its name."""
_MAX_NAME_WORDS = 4
_MIN_BILINGUAL_PAIRS = 3


@dataclass(frozen=True, slots=True)
class Pair:
    name: str
    alias: str
    rule: str
    sure: bool = True
    """False where both names could be French, which only a text that often translates makes good."""
    is_declared: bool = False
    """The initials, or the text's own words, show that the names are one."""


def pairs(tree: Tree, skipped: set[str]) -> list[Pair]:
    found: list[Pair] = []
    for rule in tree.rules:
        if rule.kind == "header" or rule.id in skipped:
            continue
        for text in (rule.title or "", rule.text):
            found += [Pair(*names, rule.id, is_declared=True) for names in or_initials(text)]
            if "(" in text:
                found += _in_parentheses(_QUOTE_MARK.sub("", text), rule.id, tree.document.language == "fr")
        # A document's first heading reads « Game : subtitle ».
        if rule is not tree.rules[0] and (pair := _around_colon(rule.title or "", rule.id)):
            found.append(pair)
    translations = {identity(pair.name) for pair in found if pair.sure and not pair.is_declared}
    is_bilingual = len(translations) >= _MIN_BILINGUAL_PAIRS
    return _confirmed([pair for pair in found if pair.sure or is_bilingual])


def _confirmed(found: list[Pair]) -> list[Pair]:
    """Without capitals, nothing shows where a name starts: the text must pair the same words again."""
    votes = Counter(frozenset((identity(pair.name), identity(pair.alias))) for pair in found)
    best: dict[Key, int] = {}
    for names, count in votes.items():
        best |= {name: max(count, best.get(name, 0)) for name in names}

    def stands(pair: Pair) -> bool:
        names = frozenset((identity(pair.name), identity(pair.alias)))
        is_marked = pair.is_declared or pair.name[0].isupper() or pair.alias[0].isupper()
        return is_marked or (votes[names] > 1 and all(votes[names] == best[name] for name in names))

    return list(filter(stands, found))


def _around_colon(title: str, rule: str) -> Pair | None:
    left, _, right = map(bare, title.partition(":"))
    if not right[:1].isalpha() or "(" in title or abs(len(content(key(left))) - len(content(key(right)))) > 1:
        return None
    is_pair = (may_be_french(right) and only_english(left)) or (may_be_french(left) and only_english(right))
    return Pair(left, right, rule) if is_pair and not REMARKS.intersection(key(left)[:1]) else None


def _in_parentheses(text: str, rule: str, translates: bool) -> Iterator[Pair]:
    """In « A (a), B (b), C (c) », the parentheses are all of one nature: most must be translations."""
    series: list[list[Pair | None]] = []
    end = -1
    for match in PARENTHESIS.finditer(text):
        if end < 0 or not _ENUMERATION_GAP.fullmatch(text, end, match.start()):
            series.append([])
        end = match.end()
        inside = match[1].strip()
        before = words_before(text, match.start())
        pair = None
        if before and _NAME_ALONE.fullmatch(inside):
            pair = _declared(before, inside, rule)
            if translates and not pair:
                pair = _translation(before, inside, rule)
        series[-1].append(pair)
    for members in series:
        found = [pair for pair in members if pair]
        if 2 * len(found) >= len(members):
            yield from found


def _declared(before: str, inside: str, rule: str) -> Pair | None:
    names = abbreviated(before, inside)
    if (english := in_english(inside)) and (french := _french_name(before, len(content(key(english))))):
        names = without_article(french), english
    return Pair(*names, rule, is_declared=True) if names else None


def _translation(before: str, inside: str, rule: str) -> Pair | None:
    inside = without_article(inside)
    words = key(inside)
    if (
        not 0 < len(content(words)) <= _MAX_NAME_WORDS
        or len(inside) < 3
        or (inside.isupper() and len(inside) < 4)
    ):
        return None
    if (
        (words[0] in _OPENS_NO_NAME and "-" not in inside.split()[0])
        or _COMMENT_WORDS.intersection(words)
        or "- " in inside
        or (inside.islower() and _APPEARANCE_WORDS.issuperset(words))
    ):
        return None
    names: tuple[str, str] | None
    french = _french_name(before, len(content(key(inside))))
    if french and only_english(inside):
        # A capital that only opens the sentence marks nothing.
        is_label = french == before and len(key(french)) <= _MAX_NAME_WORDS
        names = (french if is_label or inside[0].isupper() else french.lower(), inside)
        names = names if may_be_french(french) else None
    else:
        names = _from_english(before, inside) if may_be_french(inside) else None
    if not names or identity(names[0]) == identity(names[1]) or MODES.intersection(key(names[0])):
        return None
    return Pair(*names, rule, sure=any(map(only_english, names)))


def _from_english(before: str, french: str) -> tuple[str, str] | None:
    """The English name before a French parenthesis, unless that only comments on it."""
    last = WORD.findall(before)[-2:]
    capitalised = french[0].isupper() and bool(last) and last[-1][0].isupper()
    if not capitalised and all(map(is_french, last)):
        return None
    words = content(key(french))
    english = _english_name(before, len(words))
    if not english or not (only_english(english) or (capitalised and not _may_be_english(french))):
        return None
    # A longer parenthesis comments on the name.
    extra = len(words) - len(content(key(english)))
    return (english, french) if extra <= 0 or (extra == 1 and capitalised) else None


def _may_be_english(name: str) -> bool:
    return all(map(is_english, WORD.findall(name)))


def _english_name(before: str, size: int) -> str | None:
    """The English words that end a text, from a capital if they have one."""
    words = list(WORD.finditer(before))
    run: list[re.Match[str]] = []
    for word in reversed(words[-_MAX_NAME_WORDS - 2 :]):
        if (
            word_key(word[0]) in PIECES
            or not is_english(word[0])
            or (run and _is_upper_case(run[0][0]) and not _is_upper_case(word[0]))
        ):
            break
        if run and _is_upper_case(word[0]) and not _is_upper_case(run[0][0]):
            break
        run.append(word)
    capitals = [word for word in run if word[0][0].isupper()]
    if capitals:
        # « Placer Sword (Épée) » : a French word that opens the sentence is no part of the name.
        while (
            len(capitals) > size
            and is_sentence_start(before, capitals[-1].start())
            and is_french(capitals[-1][0])
        ):
            capitals.pop()
        name = before[capitals[-1].start() :]
        return name if run[0][0][0].isupper() or not is_french(run[0][0]) or run[0][0] == "to" else None
    foreign = [word for word in run[:size] if not is_french(word[0])]
    return before[foreign[-1].start() :] if foreign else None


def _is_upper_case(word: str) -> bool:
    return len(word) > 2 and word.isupper()


def _french_name(before: str, size: int) -> str | None:
    """The last `size` meaningful words, or one more or one fewer if that makes a whole noun phrase."""
    words = list(WORD.finditer(before))
    folded = [word_key(word[0]) for word in words]
    if not words or folded[-1] in SMALL_WORDS:
        return None
    options = []
    count = 0
    for place in reversed(range(len(words))):
        if folded[place] in SMALL_WORDS:
            if folded[place] not in ARTICLES and folded[place] not in ("a", "en"):
                break
            continue
        count += 1
        if count > size + 1 or (count > 1 and folded[place] in PIECES):
            break
        previous = folded[place - 1] if place else None
        is_label = previous is None and words[0][0][0].isupper()
        if previous is None and opens_with_verb(before):
            break
        is_capitalised = words[place][0][0].isupper()
        starts_phrase = previous is None or previous in _BEFORE_A_NAME or is_capitalised
        glued = before[words[place].start() - 1 : words[place].start()] == "-"
        if not glued and count >= size - 1 and not (count > size and is_unknown(words[place][0])):
            penalty = abs(count - size) + (0 if starts_phrase else 1.5) - (1.2 if is_label else 0)
            options.append((penalty, -count, before[words[place].start() :]))
    return min(options)[2] if options else None
