"""The query language, parsed by Whoosh: "phrases", prefix*, ET / OU / SAUF, -mot, jeu: and type:."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal

from arbitre_search.query import SENTENCE, Condition, FieldTest, Query, Word, words_of

with warnings.catch_warnings():
    # Compiling Whoosh's source warns of its escapes: with a SyntaxWarning from Python 3.12 on.
    warnings.simplefilter("ignore", SyntaxWarning)
    warnings.simplefilter("ignore", DeprecationWarning)
    from whoosh.qparser import QueryParser, plugins, syntax

_QUOTES = str.maketrans(dict.fromkeys("«»“”", '"'))
_OPERATOR = r"\b(?:ET|OU|SAUF|AND|OR|NOT)\b"
_INFIX = r"\b(?:ET|OU|AND|OR)\b"
_PHRASE = re.compile(r'"[^"]*"')
_STRAY_OPERATOR = re.compile(
    rf"{_OPERATOR}(?=\s*(?:{_INFIX}|\)|$))|(?:^|(?<=\())\s*{_INFIX}|\b(?:SAUF|NOT)\b(?=\s*(?:{_OPERATOR}|-))"
)
_FIELDS = {"jeu": "game", "game": "game", "type": "type"}
_DEEPEST = 12
_MOST_PREFIXES = 12
_BARE = syntax.WordNode, plugins.PrefixPlugin.PrefixNode
_OPERATORS: dict[type, Literal["all", "any", "none"]] = {
    syntax.AndGroup: "all",
    syntax.OrGroup: "any",
    syntax.NotGroup: "none",
}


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
        plugins.PrefixPlugin(r"(?P<text>[^\s()\"*:-][^\s()\"*:]*)[*](?=[\s)]|$)"),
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
    bare: tuple[type, ...]
    """The kinds of node that only rank."""
    tests: dict[int, FieldTest]
    """By where they start."""
    words: list[Word] = field(default_factory=list)
    filters: dict[str, str] = field(default_factory=dict)
    prefixes: int = 0

    def leaf(self, node: Any, wanted: bool) -> Condition | None:
        if test := self.tests.get(node.startchar):
            return Condition("field", test=test)
        if name := _FIELDS.get((node.fieldname or "").lower()):
            self.filters[name] = node.text
            return None
        words = words_of(node.text, getattr(node, "textstartchar", node.startchar or 0))
        if words and isinstance(node, plugins.PrefixPlugin.PrefixNode) and self.prefixes < _MOST_PREFIXES:
            self.prefixes += 1
            words = (*words[:-1], replace(words[-1], prefix=True))
        if isinstance(node, plugins.PhrasePlugin.PhraseNode):
            words = tuple(replace(word, quoted=True) for word in words)
        if wanted:
            self.words += words
        return Condition("words", words) if words else None

    def only_ranks(self, node: Any) -> bool:
        return getattr(node, "startchar", None) not in self.tests and isinstance(node, self.bare)

    def read(self, node: Any, wanted: bool = True, operand: bool = False) -> Condition | None:
        if not isinstance(node, syntax.GroupNode):
            return self.leaf(node, wanted) if isinstance(node, syntax.TextNode) else None
        if kind := _OPERATORS.get(type(node)):
            parts = tuple(filter(None, (self.read(each, wanted != (kind == "none"), True) for each in node)))
            return Condition(kind, parts=parts) if parts else None
        # Side by side, bare words only rank. In brackets after an operator, one of them is needed.
        read = [(self.only_ranks(child), self.read(child, wanted, operand)) for child in node]
        optional = tuple(part for bare, part in read if part and bare)
        needed = tuple(part for bare, part in read if part and not bare)
        if optional and operand:
            needed += (Condition("any", parts=optional),)
        return Condition("all", parts=needed) if needed else None


def parse_syntax(text: str, tests: Sequence[FieldTest] = ()) -> Query | None:
    """None if the operators make no sense: the text is then searched as plain words."""
    cleaned = text.translate(_QUOTES)
    for test in tests:
        # An empty phrase of the same length stands for it, so that operators and brackets apply to it.
        cleaned = f'{cleaned[: test.start]}"{"." * (test.end - test.start - 2)}"{cleaned[test.end :]}'
    cleaned = _without_strays(cleaned)
    if cleaned.count("(") > _DEEPEST:
        cleaned = cleaned.replace("(", " ").replace(")", " ")
    # In a sentence, quotation marks report what was said at the table: they are not a filter.
    quoting = len(words_of(_PHRASE.sub("", cleaned))) >= SENTENCE
    bare = (*_BARE, plugins.PhrasePlugin.PhraseNode) if quoting else _BARE
    reader = _Reader(bare, {test.start: test for test in tests})
    try:
        condition = reader.read(_parser().process(cleaned))
    except (AssertionError, AttributeError, IndexError, NotImplementedError, RecursionError):
        return None
    if not reader.words and not reader.filters and not tests:
        return None
    return Query(text, tuple(reader.words), condition, reader.filters.get("game"), reader.filters.get("type"))
