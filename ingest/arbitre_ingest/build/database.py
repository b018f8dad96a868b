"""Writing kb.db. Changes go into a draft copy, which replaces the database only once it is whole."""

import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from arbitre_ingest.atomic import flush, replacing
from arbitre_ingest.build.worker import Built
from arbitre_ingest.corpus.sources import Sources
from arbitre_kb import club, index
from arbitre_kb.damage import DamagedDatabaseError, reporting_damage
from arbitre_kb.database import format_version, read_once
from arbitre_kb.erasing import purge_full_text
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Finding
from arbitre_kb.private import private_games
from arbitre_kb.schema import create_tables, delete_game, insert_game, select
from arbitre_kb.semantic import vectors

_UNCHANGED = "left as it was"
_INDEXED_TEXTS = """
select title, text from rules where game = ?1
union all select name, aliases from terms where game = ?1
union all select name || aliases, fields from cards where game = ?1
"""
_BUILD_TABLES = """
create table builds (game text primary key references games(id), fingerprint text not null);
create table build_sources (recipe text not null);
"""


@dataclass(frozen=True, slots=True)
class Stored:
    """What the last build left."""

    fingerprints: dict[str, str] = field(default_factory=dict)
    documents: set[tuple[str, str]] = field(default_factory=set)
    """The game and the path of each."""
    games_by_content: dict[str, str] = field(default_factory=dict)
    """By the digest of each document's file."""
    failures: list[Finding] = field(default_factory=list)
    """About files that are in no game of the database."""
    sources: str = ""
    encoder: str | None = None
    """The model that made the vectors, if there are any."""
    lacks_vectors: bool = False
    upgraded_copy: Path | None = None
    """What the next build starts from, if the database is of an older layout."""
    club: str | None = None
    private: frozenset[str] = frozenset()

    def paths_by_game(self) -> dict[str, frozenset[str]]:
        paths = defaultdict(list)
        for game, path in self.documents:
            paths[game].append(path)
        return {game: frozenset(own) for game, own in paths.items()}


def last_build(db: Path) -> Stored | None:
    """None if there is no database to start from. A file that is not Arbitre's is an error."""
    if not db.exists() or (db.is_file() and db.stat().st_size == 0):
        return None
    if format_version(db) is None:
        raise ArbitreError(
            f"{db}: not an Arbitre database, so it is left alone. Delete it, or use another --db."
        )
    try:
        with read_once(db) as connection:
            encoder = vectors.model(connection)
            return Stored(
                dict(connection.execute("select game, fingerprint from builds")),
                set(connection.execute("select game, path from documents")),
                dict(connection.execute("select sha256, game from documents")),
                select(connection, Finding, "game is null"),
                connection.execute("select recipe from build_sources").fetchone()[0],
                encoder,
                bool(encoder and vectors.lacking(connection)),
                None if connection.file == db else connection.file,
                club.name(connection),
                private_games(connection),
            )
    except DamagedDatabaseError:
        return None


def last_sources(db: Path, corpus: Path) -> Sources | None:
    stored = last_build(db)
    return Sources.load(stored.sources, db, corpus) if stored else None


class Draft:
    def __init__(self, connection: sqlite3.Connection, games: Iterable[str]) -> None:
        self.connection = connection
        self._games = set(games)
        self._has_lost_text = False

    def remove(self, game: str) -> None:
        self._has_lost_text = True
        self._delete(game)

    def put(self, built: Built) -> None:
        before = self._texts(built.game) if built.game in self._games else set()
        if built.game in self._games:
            self._delete(built.game)
        insert_game(self.connection, built.rows)
        index.write(self.connection, built.index)
        self.connection.execute("insert into builds values (?, ?)", (built.game, built.fingerprint))
        self._has_lost_text |= bool(before and before - self._texts(built.game))

    def make_private(self, games: Iterable[str]) -> None:
        """They lose their fingerprints, so that the next build reads their game.toml whatever it says."""
        for game in games:
            self.connection.execute("update games set private = 1, llm = 0 where id = ?", (game,))
            self.connection.execute("update builds set fingerprint = '' where game = ?", (game,))
        self.connection.commit()

    def _delete(self, game: str) -> None:
        index.delete(self.connection, game)
        vectors.delete(self.connection, game)
        self.connection.execute("delete from builds where game = ?", (game,))
        delete_game(self.connection, game)

    def _texts(self, game: str) -> set[tuple[str, str]]:
        return set(self.connection.execute(_INDEXED_TEXTS, (game,)))

    def close(self, failures: Sequence[Finding], sources: str, club_name: str | None) -> None:
        club.write_name(self.connection, club_name)
        self.connection.execute("delete from findings where game is null")
        self.connection.executemany(
            "insert into findings (kind, message, path) values (?, ?, ?)",
            [(failure.kind, failure.message, failure.path) for failure in failures],
        )
        self.connection.execute("delete from build_sources")
        self.connection.execute("insert into build_sources values (?)", (sources,))
        index.finish(self.connection)
        if self._has_lost_text:
            purge_full_text(self.connection)
        self.connection.commit()


@contextmanager
def drafting(db: Path, stored: Stored | None) -> Iterator[Draft]:
    with replacing(db) as path:
        if stored:
            shutil.copyfile(stored.upgraded_copy or db, path)
            flush(path)  # now, while the workers are busy, which leaves little for the end
        with ExitStack() as stack:
            stack.enter_context(reporting_damage(db, outcome=_UNCHANGED))
            connection = stack.enter_context(closing(sqlite3.connect(path)))
            stack.enter_context(reporting_damage(db, connection, _UNCHANGED))
            # A draft that fails is thrown away, so it needs no journal.
            connection.executescript(
                "pragma journal_mode = off; pragma synchronous = off; pragma cache_size = -64000; "
                "pragma secure_delete = on"
            )
            if not stored:
                create_tables(connection)
                connection.executescript(_BUILD_TABLES)
                index.create(connection)
            yield Draft(connection, stored.fingerprints if stored else ())
