"""The query language, parsed by Whoosh: "phrases", prefix*, ET / OU / SAUF, -mot, jeu: and type:."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from whoosh.qparser import QueryParser, plugins, syntax

from arbitre_search.query import Condition, Query, Word, words_of

_QUOTES = str.maketrans(dict.fromkeys("«»“”", '"'))
_OPERATOR = r"\b(?:ET|OU|SAUF|AND|OR|NOT)\b"
_INFIX = r"\b(?:ET|OU|AND|OR)\b"
_PHRASE = re.compile(r'"[^"]*"')
_STRAY_OPERATOR = re.compile(
    rf"{_OPERATOR}(?=\s*(?:{_INFIX}|\)|$))|(?:^|(?<=\())\s*{_INFIX}|\b(?:SAUF|NOT)\b(?=\s*(?:{_OPERATOR}|-))"
)
_FIELDS = {"jeu": "game", "game": "game", "type": "type"}
_DEEPEST = 12


@cache
def _parser() -> Any:
    operators = plugins.OperatorsPlugin(
        And=r"(?<=\s)(?:ET|AND)(?=\s)",
        Or=r"(?<=\s)(?:OU|OR)(?=\s)",
        Not=r"(?<![^\s(])(?:(?:SAUF|NOT)(?=\s)|-(?=[^\W\d]|[\"(]))",
        AndNot=None,
        AndMaybe=None,
        Require=None,
    )
    chosen = [
        plugins.PhrasePlugin(r'"(?P<text>[^"]*)"(?P<slop>(?!))?'),
        plugins.GroupPlugin(),
        plugins.PrefixPlugin(r"(?P<text>[^\s()\"*]+)[*](?=[\s)]|$)"),
        plugins.FieldsPlugin(r"(?<![^\s(])(?P<text>(?i:jeu|game|type)):(?=\S)", remove_unknown=False),
        operators,
    ]
    return QueryParser(None, None, plugins=chosen, group=syntax.OrderedGroup)


def _without_strays(text: str) -> str:
    """Blank the operators that join nothing, on which Whoosh raises. Offsets are kept."""
    masked = _PHRASE.sub(lambda phrase: "x" * len(phrase[0]), text)
    letters = list(text)
    while strays := list(_STRAY_OPERATOR.finditer(masked)):
        for stray in strays:
            letters[stray.start() : stray.end()] = " " * len(stray[0])
        masked = _STRAY_OPERATOR.sub(lambda stray: " " * len(stray[0]), masked)
    return "".join(letters)


@dataclass
class _Reader:
    words: list[Word] = field(default_factory=list)
    filters: dict[str, str] = field(default_factory=dict)

    def leaf(self, node: Any, wanted: bool) -> Condition | None:
        if name := _FIELDS.get((node.fieldname or "").lower()):
            self.filters[name] = node.text
            return None
        words = words_of(node.text, getattr(node, "textstartchar", node.startchar or 0))
        if words and isinstance(node, plugins.PrefixPlugin.PrefixNode):
            words = (*words[:-1], replace(words[-1], prefix=True))
        if wanted:
            self.words += words
        return Condition("words", words) if words else None

    def read(self, node: Any, wanted: bool = True, depth: int = 0) -> Condition | None:
        if not isinstance(node, syntax.GroupNode):
            return self.leaf(node, wanted) if isinstance(node, syntax.TextNode) else None
        negated = isinstance(node, syntax.NotGroup)
        read = [(child, self.read(child, wanted != negated, depth + 1)) for child in node]
        parts = tuple(part for _, part in read if part)
        if not parts:
            return None
        if negated or isinstance(node, syntax.OrGroup | syntax.AndGroup):
            kind = "none" if negated else "any" if isinstance(node, syntax.OrGroup) else "all"
            return Condition(kind, parts=parts)  # type: ignore[arg-type]
        # Side by side, bare words only rank. Between brackets, one of them is needed.
        bare = tuple(part for child, part in read if part and _is_bare(child))
        needed = tuple(part for child, part in read if part and not _is_bare(child))
        if bare and depth:
            needed += (Condition("any", parts=bare),)
        return Condition("all", parts=needed) if needed else None


def _is_bare(node: Any) -> bool:
    return isinstance(node, syntax.WordNode | plugins.PrefixPlugin.PrefixNode)


def parse_syntax(text: str) -> Query | None:
    """None if the operators make no sense: the text is then searched as plain words."""
    cleaned = _without_strays(text.translate(_QUOTES))
    if cleaned.count("(") > _DEEPEST:
        cleaned = cleaned.replace("(", " ").replace(")", " ")
    reader = _Reader()
    try:
        condition = reader.read(_parser().process(cleaned))
    except (AssertionError, AttributeError, IndexError, NotImplementedError, RecursionError):
        return None
    if not reader.words and not reader.filters:
        return None
    return Query(text, tuple(reader.words), condition, reader.filters.get("game"), reader.filters.get("type"))
