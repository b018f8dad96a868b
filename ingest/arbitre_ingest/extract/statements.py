"""Sentences that define a word: « Un X est un… », « on appelle X… », « … est dit X »."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from arbitre_ingest.extract.draft import Origin, TermDraft, opening, shortened
from arbitre_ingest.extract.names import is_name
from arbitre_ingest.extract.tree import Tree
from arbitre_ingest.french.words import identity, keys, sentences, tokens
from arbitre_kb.model import Rule

_NAME = r"(?P<name>[^\W\d_][\w'’-]*(?: [\w'’-]+){0,3}?)"
_QUOTED = r"[«\"“]\s?(?P<quoted>[^«»\"“”]{2,40}?)\s?[»\"”]"
_STATE = r"(?:«\s?)?(?P<name>\w+)(?:\s?»)?"
_CLAUSE_END = r"(?=\s?[,.;:()]|$)"
_IF = r" (?:si\b|s['’]|quand|lorsqu)"
_SAID = r" (?:est|sont) (?:considérée?s? comme(?: étant)?|dite?s?) "
_SUBJECT = rf"(?:«\s?)?{_NAME}(?:\s?»)?(?: \([^()]{{1,40}}\))?,? "
_MEANS = (
    r"(?:est|sont|is|are) (?:une?|des|an?) "
    r"|(?:désignen?t?|représenten?t?(?! \d)|consisten?t?|se produit|se définit|correspond à)\b"
)
_IS_THE = r"(?:est|sont|is|are) (?:(?:les?|la|the) |l['’])"
# « Le donneur est le joueur qui… » defines, and « Les feuilles sont la propriété de… » does not.
_WHICH = r"[\w-]+(?: [\w'’-]+){0,3},? (?:qu[ie']|où|dont|who|that|which)"
_POINTS_BACK = re.compile(
    r"(?:Ce|Cet|Cette|Ces|Cela|Ceci|Ils?|Elles?|On les|Une? tel(?:le)?)\b|C['’]|On l['’]"
)


class _Phrasing(NamedTuple):
    cues: frozenset[str]
    """Words of which a text needs one, to spare the others a slow search."""
    pattern: re.Pattern[str]
    uses: int
    """How many other rules must use the name: more where the phrasing often defines nothing."""


def _phrasing(cues: str, pattern: str, uses: int = 0) -> _Phrasing:
    return _Phrasing(keys(cues), re.compile(pattern), uses)


_IS_CUES = (
    "est sont is are désigne désignent représente représentent consiste consistent produit définit correspond"
)
_SAID_CUES = "considéré considérée dit dits dite"
_PHRASINGS = (
    _phrasing(_IS_CUES, rf"\A(?:Une?|An?) {_SUBJECT}(?:{_MEANS}|{_IS_THE})", uses=1),
    _phrasing(_IS_CUES, rf"\A(?:Les? |La |L['’]|The ){_SUBJECT}(?:{_MEANS}|{_IS_THE}{_WHICH})", uses=2),
    _phrasing(_SAID_CUES, rf"\A(?:Une?|Les?|La) (?P<noun>\w+){_SAID}{_STATE}{_IF}"),
    _phrasing("deux", rf"\ADeux (?P<noun>\w+) sont (?:considérée?s comme |dite?s )?{_STATE}{_IF}"),
    _phrasing(
        "désigne signifie dire réfère référence",
        rf"\A(?:(?:Le (?:terme|mot|mot-clé|verbe)|L['’]expression) )?{_QUOTED}"
        r" (?:désigne|signifie|veut dire|se réfère|fait référence)\b",
    ),
    _phrasing(
        "entend entendons entendre",
        rf"\APar (?:{_QUOTED}|{_NAME}),? (?:on entend|nous entendons|il faut entendre)\b",
    ),
    _phrasing(
        "appelle appellera nomme",
        rf"\AOn (?:appelle|appellera|nomme) (?:{_QUOTED}|{_NAME}) (?=une? |les? |la |l['’]|tout)",
    ),
    _phrasing(
        "appelé appelée nommé nommée appelle appellent appellera appellerons",
        r"\b(?:(?<!fois )(?<!joueur )(?<!\ba )(?<!\bont )(?<!avoir )"
        r"(?:appel|nomm)ée?s?(?! \w+ée?s? (?:à|aux?|par) )"
        r"|s['’]appellen?t?|[Nn]ous appellerons"
        r"|(?:on |On (?=l|\w+ ce[lc]))(?:l['’]|les )?appelle(?:ra)?(?: cela| ceci)?) "
        rf"(?:une? |les? |la |l['’])?(?:{_QUOTED}|{_NAME}{_CLAUSE_END})",
    ),
    _phrasing(
        "forme forment former formeront constitue constituent constituer constitueront",
        r"\b(?:form|constitu)e(?:nt|r|ront)? (?:le |la |l['’])"
        rf"(?:{_QUOTED}|{_NAME}{_CLAUSE_END})",
        uses=2,
    ),
)


def statements(tree: Tree, rule: Rule) -> Iterator[TermDraft]:
    """A definition runs from its sentence to the one that defines something else."""
    text = rule.text
    found = list(_defining(text))
    for name, start, own_start, uses in found:
        later = (s for other, s, _, _ in found if s > own_start and identity(other) != identity(name))
        quoted = text[start : next(later, len(text))].rstrip()
        definition = opening(tree, rule, quoted) if quoted.endswith(":") else shortened(quoted)
        yield TermDraft(name, Origin.SENTENCE, definition, rule.id, uses=uses)


def _defining(text: str) -> Iterator[tuple[str, int, int, int]]:
    """Each name, where its definition starts, where its own sentence does, and the uses that it needs."""
    words = tokens(text)[0]
    phrasings = [phrasing for phrasing in _PHRASINGS if not phrasing.cues.isdisjoint(words)]
    previous = end = 0
    for sentence in sentences(text) if phrasings else ():
        start = text.find(sentence, end)
        end = start + len(sentence)
        for _, pattern, uses in phrasings:
            if match := pattern.search(sentence):
                name = " ".join(filter(None, map(match.groupdict().get, ("noun", "name", "quoted"))))
                if is_name(name):
                    # « Cette carte est appelée… » means nothing without the sentence before it.
                    yield name, previous if _POINTS_BACK.match(sentence) else start, start, uses
        previous = start
