"""On which line does each key of a TOML file stand? `tomllib` does not say."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator

KeyPath = tuple[str | int, ...]

_TOKEN = re.compile(
    r'''#[^\n]*|"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[\[\]{},=\n]'''
    r"""|[^\s\[\]{},=#"']+""",
    re.DOTALL,
)
_Tokens = Iterator[tuple[str, int]]


def key_lines(text: str) -> dict[KeyPath, int]:
    """The line of each key, table and array item of a valid TOML text."""
    lines: dict[KeyPath, int] = {}
    array_lengths: Counter[KeyPath] = Counter()
    table: KeyPath = ()
    tokens = _tokens(text)
    for token, line in tokens:
        if token == "[":
            header = _until("\n", tokens)
            table = ()
            *parents, last = _names([part for part in header if part not in "[]"])
            for name in parents:
                table = (*table, name)
                if table in array_lengths:
                    table = (*table, array_lengths[table] - 1)
            table = (*table, last)
            if header[0] == "[":
                lines.setdefault(table, line)
                array_lengths[table] += 1
                table = (*table, array_lengths[table] - 1)
            lines[table] = line
        elif token != "\n":
            _pair(table, token, line, tokens, lines)
            _until("\n", tokens)
    return lines


def _tokens(text: str) -> _Tokens:
    line = 1
    for token in _TOKEN.findall(text):
        if not token.startswith("#"):
            yield token, line
        line += token.count("\n")


def _until(last: str, tokens: _Tokens) -> list[str]:
    taken = []
    for token, _ in tokens:
        if token == last:
            break
        taken.append(token)
    return taken


def _names(key: list[str]) -> list[str]:
    names = []
    nested = tomllib.loads("".join(key) + "=0")
    while nested:
        [(name, nested)] = nested.items()
        names.append(name)
    return names


def _pair(table: KeyPath, first: str, line: int, tokens: _Tokens, lines: dict[KeyPath, int]) -> None:
    for name in _names([first, *_until("=", tokens)]):
        table = (*table, name)
        lines.setdefault(table, line)
    _value(table, next(tokens)[0], tokens, lines)


def _value(path: KeyPath, first: str, tokens: _Tokens, lines: dict[KeyPath, int]) -> None:
    if first not in ("[", "{"):
        return
    index, expected = 0, True
    for token, line in tokens:
        if token in ("]", "}"):
            return
        if token == ",":
            index, expected = index + 1, True
        elif expected and token != "\n":
            expected = False
            if first == "{":
                _pair(path, token, line, tokens, lines)
            else:
                lines[(*path, index)] = line
                _value((*path, index), token, tokens, lines)
