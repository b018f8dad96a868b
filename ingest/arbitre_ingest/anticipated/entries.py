"""Reading `anticipated.jsonl`, and adding to it."""

import json
import re
from collections.abc import Container, Iterable, Iterator, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from arbitre_ingest.atomic import write_bytes
from arbitre_ingest.corpus.layout import ANTICIPATED
from arbitre_ingest.read.decoding import load_text, tidy
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import plain
from arbitre_kb.locking import locked_folder
from arbitre_kb.model import MODEL, Finding

FORMAT = 1
MAX_QUESTION_CHARACTERS = 400
_ASKED = "asked"
_KEYS = ("question", "at", "rule", "document", "by")
# What surrounds the entries of a JSON array, a pasted code block or an unresolved git merge.
_NO_ENTRY = re.compile(r"(?:[\s,\[\]]+|(?:```|<{7}|\|{7}|={7}|>{7}|#|//).*)*")
_LAST_COMMA = re.compile(r",\s*+\}[\s,]*+$")


@dataclass(frozen=True, slots=True)
class Entry:
    question: str
    at: str | None = None
    """A few words of the rule that answers: of its deciding sentence, at best."""
    rule: str | None = None
    """The rule's address, with or without its game."""
    document: str | None = None
    """The id, as in game.toml, of the only document that the entry is for."""
    by: str = MODEL
    line: int | None = field(default=None, compare=False)


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each JSON value with its line, or None for a damaged line. A value may span several lines."""
    decoder = json.JSONDecoder()
    offset, line, counted = 0, 1, 0
    while (gap := _NO_ENTRY.match(text, offset)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, offset = decoder.raw_decode(text, start)
        except (ValueError, RecursionError):
            value, offset = _without_last_comma(text, start)
        if not isinstance(value, dict):
            value, offset = None, text.find("\n", start) + 1 or len(text)
        yield line, value


def _without_last_comma(text: str, start: int) -> tuple[Any, int]:
    """A line edited by hand often ends with `,}`."""
    end = text.find("\n", start) + 1 or len(text)
    try:
        return json.loads(_LAST_COMMA.sub("}", text[start:end])), end
    except (ValueError, RecursionError):
        return None, end


def _entry(value: dict[str, Any] | None, line: int) -> Entry:
    if value is None:
        raise ArbitreError("this line is not a JSON object")
    given = {key: value[key] for key in _KEYS if value.get(key) is not None}
    if wrong := [key for key, text in given.items() if not isinstance(text, str)]:
        raise ArbitreError(f"{wrong[0]!r} must be a text")
    texts = {key: tidied for key, text in given.items() if (tidied := tidy(text))}
    if not plain(texts.get("question", "")):
        raise ArbitreError("it has no 'question'")
    if len(texts["question"]) > MAX_QUESTION_CHARACTERS:
        raise ArbitreError(f"the question is longer than {MAX_QUESTION_CHARACTERS} characters")
    if not plain(texts.get("at", "")) and "rule" not in texts:
        raise ArbitreError("it needs 'at', a few words of the rule, or 'rule', its address")
    if texts.get("by", "").lower() == MODEL:
        texts["by"] = MODEL
    return Entry(**texts, line=line)


def skipped(cause: object, line: int | None) -> Finding:
    return Finding("anticipated", f"question skipped: {cause}", line=line)


def parse(text: str) -> tuple[list[Entry], list[Finding]]:
    entries, findings = [], []
    for line, value in _values(text):
        if value and "format" in value and "question" not in value:
            if str(value["format"]).removesuffix(".0") != str(FORMAT):
                raise ArbitreError(f"this version of Arbitre reads format {FORMAT}, not {value['format']}")
            continue
        if value and _ASKED in value and "question" not in value:
            continue
        try:
            entries.append(_entry(value, line))
        except ArbitreError as error:
            findings.append(skipped(error, line))
    return entries, findings


def load(path: Path) -> tuple[list[Entry], list[Finding]]:
    """The entries, and a finding for each damaged line. A file that cannot be read at all is an error."""
    if not path.exists() or not path.stat().st_size:
        return [], []
    text = load_text(path)
    try:
        return parse(text)
    except ArbitreError as error:
        raise ArbitreError(f"{path}: {error}") from error


def _line(entry: Entry) -> str:
    values = {key: tidy(value) for key in _KEYS if (value := getattr(entry, key))}
    _entry(values, 0)
    return json.dumps(values, ensure_ascii=False)


def _text(path: Path) -> str:
    return load_text(path) if path.exists() and path.stat().st_size else ""


def asked_passages(path: Path) -> set[str] | None:
    """The codes of the passages that a model has been asked about; None if the file keeps no such record."""
    records = [value[_ASKED] for _, value in _values(_text(path)) if value and _ASKED in value]
    return {code for codes in records for code in str(codes).split()} if records else None


def append(folder: Path, entries: Iterable[Entry], asked: Set[str] = frozenset()) -> list[Entry]:
    """Add to a game's file the entries that it lacks, and return those. Its other lines stay as they are."""
    path = folder / ANTICIPATED
    with locked_folder(folder):
        known = set(map(_line, load(path)[0]))
        added = {line: entry for entry in entries if (line := _line(entry)) not in known}
        codes = asked and sorted(asked - (asked_passages(path) or set()))
        lines = [*added, json.dumps({_ASKED: " ".join(codes)})] if codes else list(added)
        if lines:
            before = _text(path).rstrip() or json.dumps({"format": FORMAT})
            write_bytes(path, "".join(f"{line}\n" for line in (before, *lines)).encode())
    return list(added.values())


def remove_models(folder: Path, numbers: Container[int | None]) -> bool:
    """Take out those of these lines that hold one entry of a model's, and say whether there were any."""
    path = folder / ANTICIPATED
    with locked_folder(folder):
        lines = _text(path).split("\n")
        kept = [
            line
            for number, line in enumerate(lines, 1)
            if number not in numbers or [entry.by for entry in parse(line)[0]] != [MODEL]
        ]
        if kept != lines:
            write_bytes(path, "\n".join(kept).encode())
    return kept != lines
