"""A TOML table that people typed: values in the type that is wanted, and errors that give the line."""

import datetime
import difflib
import re
import tomllib
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from arbitre_ingest.profile.lines import KeyPath, key_lines
from arbitre_ingest.read.decoding import load_text
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import plain
from arbitre_kb.model import Finding

Choice = TypeVar("Choice", bound=str)

_ERROR_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_ISO_DATE = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?)(?:[T ]\d.*)?)?)?")
_CURLY_QUOTED_VALUE = re.compile(r"[=\[,]\s*[“”«‘’]")
_BARE_VALUE = re.compile(r"=\s*[^\s\"'\[{]")
_ACCENTED_BARE_KEY = re.compile(r"\s*[^\"'=#\[]*(?:[^\x00-\x7f]|\w +\w)[^\"'=]*=")
_FLAGS = {"true": True, "false": False}


def open_table(path: Path) -> "Table":
    text = load_text(path)
    try:
        # Floats stay as typed, so that edition 1.10 is not read as 1.1.
        values = tomllib.loads(text, parse_float=str)
        return Table(path, key_lines(text), values)
    except RecursionError as error:
        raise ArbitreError(f"{path}: values are nested too deeply") from error
    except ValueError as error:
        raise _syntax_error(path, text, str(error)) from error


def _syntax_error(path: Path, text: str, message: str) -> ArbitreError:
    lines = text.rstrip("\n").split("\n")
    place = _ERROR_PLACE.search(message)
    number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    cause, line = _ERROR_PLACE.sub("", message), lines[number - 1]
    cause = cause[:1].lower() + cause[1:]
    if line.startswith("```"):
        cause += "; remove the lines of ``` that were copied with it"
    elif _CURLY_QUOTED_VALUE.search(line):
        cause += '; use straight quotes (") around a text'
    elif line.count("{") > line.count("}"):
        cause += "; close the { with a } on the same line"
    elif _ACCENTED_BARE_KEY.match(line):
        cause += '; put a key that has accents or spaces between quotes (")'
    elif _BARE_VALUE.search(line):
        cause += '; put a text between quotes (")'
    return ArbitreError(f"{path}, line {number}: not valid TOML: {cause}")


@dataclass(slots=True)
class Table:
    """Remembers the keys that were asked for, so that it can report the others."""

    path: Path
    lines: dict[KeyPath, int]
    values: dict[str, Any]
    place: KeyPath = ()
    known: list[str] = field(default_factory=list)
    inner: list["Table"] = field(default_factory=list)

    @property
    def shown_path(self) -> str:
        return Path(self.path.parent.name, self.path.name).as_posix()

    def line(self, key: str | None = None) -> int | None:
        return self.lines.get((*self.place, key or ""), self.lines.get(self.place))

    def error(self, key: str | None, message: str) -> ArbitreError:
        return ArbitreError(f"{self.path}, line {self.line(key) or 1}: {message}")

    def names(self) -> list[str]:
        return list(self.values)

    def text(self, key: str) -> str | None:
        value = self._get(key)
        return None if value is None else self._text(key, value) or None

    def optional_words(self, key: str) -> str | None:
        text = self.text(key)
        if text and not plain(text):
            raise self.error(key, f"{key} needs at least one word")
        return text

    def words(self, key: str) -> str:
        if text := self.optional_words(key):
            return text
        table = ".".join(name for name in self.place if isinstance(name, str))
        raise self.error(key, f"[[{table}]] needs the key {key}")

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(text for item in self._list(key) if (text := self._text(key, item)))

    def grid(self, key: str) -> tuple[tuple[str, ...], ...]:
        lists = self._list(key)
        if not all(isinstance(items, list) for items in lists):
            raise self.error(key, f'{key} must be a list of lists, as in [["a", "b"], ["c", "d"]]')
        return tuple(tuple(self._text(key, item) for item in items) for items in lists)

    def integer(self, key: str) -> int | None:
        text = self.text(key)
        try:
            return None if text is None else int(text.removesuffix(".0"))
        except ValueError:
            raise self.error(key, f"{key} must be a whole number, not {text!r}") from None

    def flag(self, key: str) -> bool:
        value = self._get(key)
        flag = False if value is None else _FLAGS.get(str(value).strip().lower())
        if flag is None:
            raise self.error(key, f"{key} must be true or false, not {value!r}")
        return flag

    def choice(self, key: str, choices: Sequence[Choice]) -> Choice | None:
        text = self.text(key)
        chosen = next((choice for choice in choices if text and choice == text.lower()), None)
        if text and not chosen:
            raise self.error(key, f"{key} must be one of {', '.join(choices)}, not {text!r}")
        return chosen

    def date(self, key: str) -> str | None:
        text = self.text(key)
        if text is None:
            return None
        error = self.error(key, f"write the date year first, as 2025, 2025-03 or 2025-03-14, not {text!r}")
        if not (match := _ISO_DATE.fullmatch(text)):
            raise error
        try:
            datetime.date(*(int(part or 1) for part in match.groups()))
        except ValueError:
            raise error from None
        return "-".join(part.zfill(2) for part in match.groups() if part)

    def tables(self, key: str) -> list["Table"]:
        """The tables under a key, whether they were written `[key]` or `[[key]]`."""
        items = self._list(key)
        if not all(isinstance(item, dict) for item in items):
            raise self.error(key, f"{key} must be a table: see docs/game-toml.md")
        is_array = isinstance(self.values.get(key), list)
        tables = [
            Table(self.path, self.lines, item, (*self.place, key, index) if is_array else (*self.place, key))
            for index, item in enumerate(items)
        ]
        self.inner += tables
        return tables

    def unknown_keys(self, misplaced: Container[str] = ()) -> Iterator[Finding]:
        for key in self.values:
            if key not in self.known:
                close = difflib.get_close_matches(key.lower(), self.known, n=1, cutoff=0.7)
                hint = f" (did you mean {close[0]!r}?)" if close else ""
                hint = ': it goes below [[document]] and its file = "…"' if key in misplaced else hint
                message, line = f"unknown key {key!r}{hint}", self.line(key)
                yield Finding(
                    "profile", message, line, path=self.shown_path, topic="unknown_key", subject=key
                )
        for table in self.inner:
            yield from table.unknown_keys()

    def _get(self, key: str) -> Any:
        self.known.append(key)
        return self.values.get(key)

    def _list(self, key: str) -> list[Any]:
        value = self._get(key)
        return [] if value is None else value if isinstance(value, list) else [value]

    def _text(self, key: str, value: object) -> str:
        if isinstance(value, bool | list | dict):
            raise self.error(key, f"{key} must be a text between quotes")
        return " ".join(str(value).split())
