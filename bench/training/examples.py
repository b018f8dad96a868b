"""The books and the labelled questions that the ranking is fitted on.

In `books/`, a line `? question` follows the sentence that decides it, and `! question` has no answer.
`anticipated/` has a second writer's questions for some of them, as `words of the rule | question | …`.
`real_books.jsonl` asks about books of `../shared`, which may not be copied: a phrase of evidence is its
number of words and its CRC-32. All were written by models that had seen none of the sets in `../shared`.
"""

import json
import random
import re
import shutil
import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from table import Pair

from arbitre import build
from arbitre_ingest.anticipated.entries import Entry, append
from arbitre_kb import index, schema
from arbitre_kb.database import Snapshot
from arbitre_kb.folding import plain, slug
from arbitre_kb.index import related
from arbitre_kb.index.vocabulary import read, terms_of
from arbitre_kb.model import GameContent, Question
from arbitre_search.hits import Excerpts
from arbitre_search.query import plain_query
from arbitre_search.searching import search_game

HERE = Path(__file__).resolve().parent
_MARKUP = re.compile(r"^[\s#*-]*(?:\d[\d.]*\s)?")
_MIN_PIECE_CHARACTERS = 15

Case = dict[str, Any]


class Sentence(NamedTuple):
    passage: int
    rank: int
    words: str
    """Plain, between spaces."""


class Book:
    """One game, indexed with a table of related words."""

    def __init__(self, content: GameContent, table: Sequence[related.Row]) -> None:
        self._connection = sqlite3.connect(":memory:", factory=Snapshot)
        schema.create_tables(self._connection)
        index.create(self._connection)
        schema.insert_game(self._connection, schema.game_rows(content))
        with patch.object(related, "table", lambda: table):
            related.by_term.cache_clear()
            index.write(self._connection, index.prepare(content))
        loaded = index.load(self._connection, content.game.id)
        assert loaded is not None
        self.index = loaded
        self.records = [
            index.load_passage(self._connection, loaded, each) for each in range(loaded.searched[0])
        ]
        self.sentences = [
            Sentence(passage, rank, f" {plain(record.text[start:end])} ")
            for passage, record in enumerate(self.records)
            for rank, (start, end) in enumerate(record.sentences)
            if start >= record.body
        ]

    def search(self, question: str) -> Excerpts:
        return search_game(self._connection, self.index, plain_query(question), None, False, thorough=True)

    def deciding(self, case: Case) -> list[Sentence]:
        if "line" not in case:
            phrases = [phrase for group in case["evidence"] for phrase in group]
            return [each for each in self.sentences if any(_holds(each.words, one) for one in phrases)]
        words = f" {plain(_MARKUP.sub('', case['line']))} "
        if case["line"].startswith("#"):
            titled = (place for place, each in enumerate(self.records) if words in f" {plain(each.title)} ")
            first = next(titled, None)
            return [each for each in self.sentences if each.passage == first]
        return [each for each in self.sentences if words in each.words] or [
            each
            for each in self.sentences
            if len(each.words) >= _MIN_PIECE_CHARACTERS and each.words in words
        ]

    def pairs(self, cases: Sequence[Case]) -> Iterator[Pair]:
        terms = {}
        for each in self.sentences:
            record = self.records[each.passage]
            terms[each] = set(
                terms_of(read(f"{record.title} {record.text[slice(*record.sentences[each.rank])]}"))
            )
        counts = Counter(term for held in terms.values() for term in held)
        for case in cases:
            for sentence in self.deciding(case)[:1]:
                answer = {term: counts[term] for term in sorted(terms[sentence])}
                yield Pair(self.index.game, case["query"], answer, len(terms))

    def terms(self) -> set[str]:
        return {term for term, spread in zip(self.index.terms, self.index.spread, strict=True) if spread}


def _holds(text: str, phrase: str | list[int]) -> bool:
    if isinstance(phrase, str):
        return f" {plain(phrase)} " in text
    words, (count, checksum) = text.split(), phrase
    runs = (" ".join(words[start : start + count]) for start in range(len(words) - count + 1))
    return any(zlib.crc32(run.encode()) == checksum for run in runs)


def _invented(path: Path) -> tuple[str, list[Case]]:
    lines, cases, last = [], [], ""
    for line in path.read_text(encoding="utf-8").splitlines():
        case = {"game": path.stem, "query": line[2:]}
        if line.startswith("? "):
            cases.append(case | {"kind": "question", "line": last})
        elif line.startswith("! "):
            cases.append(case | {"kind": "unanswerable", "evidence": []})
        else:
            lines.append(line)
            last = line if line.strip() else last
    return "\n".join(lines), cases


def _anticipated(path: Path) -> list[Entry]:
    rows = [line.split("|") for line in path.read_text(encoding="utf-8").splitlines()]
    return [Entry(question.strip(), at) for at, *questions in rows for question in questions]


def _as_cases(game: str, entries: Sequence[Entry | Question]) -> list[Case]:
    return [
        {"game": game, "kind": "question", "query": each.question, "evidence": [[each.at]]}
        for each in entries
    ]


def _write_invented(corpus: Path) -> None:
    for path in sorted((HERE / "books").glob("*.md")):
        (folder := corpus / path.stem).mkdir(parents=True, exist_ok=True)
        (folder / path.name).write_text(_invented(path)[0], encoding="utf-8")
    for path in sorted((HERE / "anticipated").glob("*.txt")):
        append(corpus / path.stem, _anticipated(path))


def _cases(path: Path) -> list[Case]:
    cases = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [case for case in cases if case["kind"] in ("question", "unanswerable")]


def _loosely_pointed(content: GameContent) -> GameContent:
    """As some writers make them: `at` is any words of the rule."""
    chance, lengths = random.Random(0), {rule.id: len(rule.text) for rule in content.rules}
    moved = [replace(each, start=chance.randrange(lengths[each.rule] or 1)) for each in content.questions]
    return replace(content, questions=moved)


@dataclass(frozen=True)
class Examples:
    games: dict[str, GameContent]
    sets: dict[str, list[Case]]


def load(shared: Path, work: Path) -> Examples:
    """The books are read once, into `work`."""
    second = sorted((HERE / "anticipated").glob("*.txt"))
    sets = {
        "invented": [case for path in sorted((HERE / "books").glob("*.md")) for case in _invented(path)[1]],
        "second writer": [case for path in second for case in _as_cases(path.stem, _anticipated(path))],
        "real books": _cases(HERE / "real_books.jsonl"),
        "queries.jsonl": _cases(shared / "checks/queries.jsonl"),
        "handball.jsonl, odd lines": _cases(shared / "checks/handball.jsonl")[::2],
    }
    if not (db := work / "kb.db").exists():
        _write_invented(corpus := work / "corpus")
        wanted = {case["game"] for cases in sets.values() for case in cases}
        for path in [*(shared / "outside").iterdir(), *(shared / "rulebooks").iterdir()]:
            if (game := slug(path.stem)) in wanted:
                (corpus / game).mkdir(exist_ok=True)
                shutil.copyfile(path, corpus / game / path.name)
                (corpus / game / "game.toml").write_text("pictures = false\n")
        build([corpus, shared / "sources"], db=db)
    with closing(sqlite3.connect(db)) as connection:
        schema.create_tables(connection)
        names = [name for (name,) in connection.execute("select id from games order by id")]
        games = {name: schema.load_game(connection, name) for name in names}
    sources = dict.fromkeys(case["game"] for case in sets["queries.jsonl"])
    sets["bundled questions"] = [case for game in sources for case in _as_cases(game, games[game].questions)]
    return Examples(games | {path.stem: _loosely_pointed(games[path.stem]) for path in second[::2]}, sets)
