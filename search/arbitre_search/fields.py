"""Conditions on a card's fields: `coût<=2`, `traits:allié`. `engine/fields.js` does the same."""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from arbitre_kb.cards.fields import field_key
from arbitre_kb.database import Snapshot, Stamp
from arbitre_kb.folding import plain
from arbitre_kb.index.game_index import GameIndex
from arbitre_search.card_table import CardTable, Directory, Value, card_table, comparable, field_directory
from arbitre_search.query import TYPES, Condition, FieldTest, Query
from arbitre_search.results import FieldNotice

MAY_HAVE_FIELDS = re.compile(r"\S[:=<>≤≥]\S")
QUERY_NUMBER = re.compile(r"^[-+−]?[0-9]{1,15}(?:[.,][0-9]{1,6})?$")

# A phrase comes first, so that nothing inside it is read as a field.
_TEST = re.compile(
    r'"[^"]*"|(?:(?<![^\s(])|(?<=(?<![^\s(])-))(?P<name>[^\W\d_][\w-]*)(?P<operator><=|>=|!=|[:=<>≤≥])'
    r'(?P<value>"[^"]*"|[^\s()":/=][^\s()"]*)'
)
_QUOTES = str.maketrans(dict.fromkeys("«»“”", '"'))
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    **{"<": operator.lt, "<=": operator.le, "≤": operator.le},
    **{">": operator.gt, ">=": operator.ge, "≥": operator.ge},
    **{":": operator.eq, "=": operator.eq, "!=": operator.ne},
}
_MAX_CACHED_TABLES = 16


def _tests(text: str, typing: bool) -> Iterator[FieldTest]:
    """Without `jeu:…` and `type:carte`, which are about passages."""
    for match in _TEST.finditer(text.translate(_QUOTES)):
        name, value = match["name"], match["value"]
        if not name or not plain(value):
            continue
        is_kind = name.lower() == "type" and plain(value).removesuffix("s") in TYPES
        if not (match["operator"] == ":" and (is_kind or name.lower() in ("jeu", "game"))):
            is_unfinished = typing and match.end() == len(text) and not value.endswith('"')
            is_prefix = is_unfinished or value.endswith("*")
            yield FieldTest(name, match["operator"], value.strip('"').strip(), is_prefix, *match.span())


def _predicate(test: FieldTest) -> Callable[[Value], bool]:
    words = comparable(test.value)
    is_number = QUERY_NUMBER.match(test.value)
    number = float(test.value.replace(",", ".").replace("−", "-")) if is_number else None

    def holds(value: Value) -> bool:
        if number is not None and value.number is not None:
            return _COMPARISONS[test.operator](value.number, number)
        whole = " ".join(value.members)
        if test.operator == ":":
            return f" {words}{'' if test.is_prefix else ' '}" in f" {whole} "
        is_equal = words == whole or words in value.members
        return is_equal if test.operator == "=" else test.operator == "!=" and not is_equal

    return holds


def _bound(condition: Condition, table: CardTable, names: dict[str, list[str]]) -> Condition:
    if not (test := condition.test):
        return replace(condition, parts=tuple(_bound(part, table, names) for part in condition.parts))
    key, holds = field_key(test.name), _predicate(test)
    values = (value for name, keys in names.items() if key in keys for value in table.columns.get(name, []))
    cards = (card for value in filter(holds, values) for card in value.cards)
    return Condition("passages", passages=frozenset(each for card in cards for each in table.passages[card]))


class FieldSearch:
    """Keeps the fields of the build in use, and the cards of the games searched last."""

    def __init__(self) -> None:
        self._directories: dict[Stamp, Directory] = {}
        self._tables: dict[tuple[Stamp, str], CardTable] = {}

    def _directory(self, connection: Snapshot) -> Directory:
        if (found := self._directories.get(connection.stamp)) is None:
            found = field_directory(connection)
            self._directories = {connection.stamp: found}
        return found

    def _table(self, connection: Snapshot, index: GameIndex) -> CardTable:
        name = connection.stamp, index.game
        if (table := self._tables.get(name)) is None:
            table = card_table(connection, index)
            # Replaced and never changed, as threads share it.
            self._tables = dict([*self._tables.items(), (name, table)][-_MAX_CACHED_TABLES:])
        return table

    def read(
        self, connection: Snapshot, query: Query, game: str | None, typing: bool
    ) -> tuple[Query, FieldNotice | None]:
        """The query with its conditions on fields. A field that no card has stays as words."""
        tests = list(_tests(query.text, typing)) if MAY_HAVE_FIELDS.search(query.text) else []
        if not tests:
            return query, None
        scope = {each: names for each, names in self._directory(connection).items() if game in (None, each)}
        keys = {each: {key for own in names.values() for key in own} for each, names in scope.items()}
        known = [test for test in tests if any(field_key(test.name) in own for own in keys.values())]
        unknown = list(dict.fromkeys(test.name for test in tests if test not in known))
        names = sorted({name for own in scope.values() for name in own}, key=lambda name: (plain(name), name))
        notice = FieldNotice(unknown, names) if unknown else None
        if not known:
            return query, notice
        from arbitre_search.syntax import parse_syntax  # slow to import

        games = [each for each, own in keys.items() if any(field_key(test.name) in own for test in known)]
        parsed = parse_syntax(query.text, known)
        return replace(parsed, card_games=tuple(games)) if parsed else query, notice

    def in_game(self, connection: Snapshot, index: GameIndex, query: Query) -> Query:
        """With the passages that meet each condition on a field. Without words, it lists each card once."""
        if not query.card_games or not query.condition:
            return query
        table = self._table(connection, index)
        condition = _bound(query.condition, table, self._directory(connection).get(index.game, {}))
        if not query.words:
            firsts = Condition("passages", passages=frozenset(own[0] for own in table.passages if own))
            condition = Condition("all", parts=(firsts, condition))
        return replace(query, condition=condition)
