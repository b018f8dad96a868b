"""Bringing a database up to date. It is done to a copy: a build's draft, or a reader's own."""

import sqlite3
import struct
from collections.abc import Iterator

from arbitre_kb import index, schema
from arbitre_kb.checksums import checksum
from arbitre_kb.model import Card, Synonym, Term
from arbitre_kb.semantic import vectors


def is_current(connection: sqlite3.Connection) -> bool:
    return (
        _format(connection) == schema.FORMAT_VERSION
        and schema.is_complete(connection)
        and index.is_current(connection)
    )


def upgrade(connection: sqlite3.Connection) -> None:
    stored_format = _format(connection)
    schema.create_tables(connection)
    if stored_format == 1:
        _from_format_1(connection)
    if not index.is_current(connection):
        _index_again(connection)
    connection.commit()


def _format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("pragma user_version").fetchone()[0])


def _index_again(connection: sqlite3.Connection) -> None:
    """A passage that reads as before keeps its vector. The next build embeds the others."""
    index.drop(connection, kept=vectors.TABLES)
    connection.commit()
    connection.execute("vacuum")  # free pages may hold text that was deleted long ago
    index.create(connection)
    for (game,) in connection.execute("select id from games order by id").fetchall():
        index.write(connection, index.prepare(schema.load_game(connection, game)))
        if vectors.model(connection):
            keys = list(map(vectors.key, vectors.wordings(connection, game)))
            vectors.write(connection, game, keys, vectors.by_key(connection, game))
    index.finish(connection)


def _from_format_1(connection: sqlite3.Connection) -> None:
    """Take from its private tables what the public ones did not hold."""
    for (game,) in connection.execute("select id from games").fetchall():
        schema.insert(connection, Synonym, _format_1_synonyms(connection, game))
    connection.execute("update addresses set label = '' where id not in (select id from rules)")
    if vectors.model(connection):
        connection.create_function("checksum_of", 2, lambda *values: checksum(values))
        connection.execute("alter table index_vectors add column checksum")
        connection.execute("update index_vectors set checksum = checksum_of(keys, vectors)")


def _format_1_synonyms(connection: sqlite3.Connection, game: str) -> Iterator[Synonym]:
    """Format 1 kept `[words]` only among the aliases of its index, as numbered stems."""
    from arbitre_kb.analysis.stemming import analyse  # slow to import
    from arbitre_kb.analysis.tokens import forms
    from arbitre_kb.analysis.wordlists import function_words

    def stems(phrase: str) -> tuple[str, ...]:
        return tuple(analyse(word, "fr")[1] for word in forms(phrase) if word not in function_words())

    sql = "select spellings, word_terms, links from index_games where game = ?"
    for spellings, word_terms, links in connection.execute(sql, (game,)).fetchall():
        numbers = (number for (number,) in struct.iter_unpack(f"<{word_terms[:1].decode()}", word_terms[1:]))
        # Of the spellings of one stem, the shortest is the nearest to its dictionary form.
        words = sorted(
            zip(numbers, spellings.replace("\r", "").split("\n"), strict=False), key=_longest_first
        )
        spelt = {str(number): word for number, word in words}
        entries: list[Term | Card] = [
            *schema.select(connection, Term, "game = ?", game),
            *schema.select(connection, Card, "game = ?", game),
        ]
        names = [set(map(stems, (entry.name, *entry.aliases))) for entry in entries if entry.aliases]
        pairs = set()
        for line in links.replace("\r", "").splitlines():
            *phrases, kind = line.split("\t")
            if kind == "alias":
                pairs.add(tuple(sorted(" ".join(spelt[term] for term in each.split()) for each in phrases)))
        for word, other in sorted(pairs):
            both = {stems(word), stems(other)}
            if not any(both <= own for own in names):
                yield Synonym(game, word, other)


def _longest_first(numbered: tuple[int, str]) -> int:
    return -len(numbered[1])
