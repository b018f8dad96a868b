"""The passages' vectors in kb.db. These two tables exist only in a database built with `--semantic`."""

import sqlite3
from collections.abc import Mapping, Sequence

from arbitre_kb import index
from arbitre_kb.checksums import verified, with_checksum
from arbitre_kb.index.records import PassageRecord

TABLES = ("index_model", "index_vectors")
KEY_BYTES = 12
"""A key is a digest of a passage's wording."""


def wording(passage: PassageRecord) -> str:
    """What the models read of a passage."""
    return f"{' > '.join([*passage.path[-1:], passage.title])} : {' '.join(passage.text.split())}"


def wordings(connection: sqlite3.Connection, game: str) -> list[str]:
    """Those of the passages that are searched, in order."""
    tables = index.load(connection, game)
    assert tables is not None
    return [wording(index.load_passage(connection, tables, each)) for each in range(tables.searched[0])]


def key(text: str) -> bytes:
    import hashlib  # slow to import

    return hashlib.blake2b(text.encode(), digest_size=KEY_BYTES).digest()


def model(connection: sqlite3.Connection) -> str | None:
    """The identity of the encoder that made the vectors. None in a database that has none."""
    if not connection.execute("select 1 from sqlite_master where name = 'index_model'").fetchone():
        return None
    return str(connection.execute("select encoder from index_model").fetchone()[0])


def create(connection: sqlite3.Connection, encoder: str) -> None:
    connection.execute("create table index_model (encoder text not null)")
    connection.execute("insert into index_model values (?)", (encoder,))
    # A game that changed while the encoder was away is not `whole`: it keeps vectors only for a later build.
    connection.execute(
        "create table index_vectors (game text primary key, whole, keys blob, vectors blob, checksum)"
    )


def drop(connection: sqlite3.Connection) -> None:
    for table in TABLES:
        connection.execute(f"drop table if exists {table}")


def delete(connection: sqlite3.Connection, game: str) -> None:
    if model(connection):
        connection.execute("delete from index_vectors where game = ?", (game,))


def lacking(connection: sqlite3.Connection) -> list[str]:
    sql = "select id from games where id not in (select game from index_vectors where whole) order by id"
    return [game for (game,) in connection.execute(sql)]


def write(
    connection: sqlite3.Connection, game: str, keys: Sequence[bytes], vectors: Mapping[bytes, bytes]
) -> None:
    """`keys` are those of the game's passages, in order."""
    held = [each for each in keys if each in vectors]
    stored = with_checksum([b"".join(held), b"".join(map(vectors.__getitem__, held))])
    connection.execute(
        "insert or replace into index_vectors values (?, ?, ?, ?, ?)", (game, len(held) == len(keys), *stored)
    )


def by_key(connection: sqlite3.Connection, game: str) -> dict[bytes, bytes]:
    sql = "select keys, vectors, checksum from index_vectors where game = ?"
    row = connection.execute(sql, (game,)).fetchone()
    keys, vectors = verified(row, "index_vectors") if row else (b"", b"")
    if not keys:
        return {}
    count = len(keys) // KEY_BYTES
    size = len(vectors) // count
    return {
        keys[n * KEY_BYTES : (n + 1) * KEY_BYTES]: vectors[n * size : (n + 1) * size] for n in range(count)
    }


def load(connection: sqlite3.Connection, games: Sequence[str]) -> bytes | None:
    """One for each passage of each game, end to end; or none at all."""
    sql = "select keys, vectors, checksum from index_vectors where game = ? and whole"
    rows = [connection.execute(sql, (game,)).fetchone() for game in games]
    return b"".join([verified(row, "index_vectors")[1] for row in rows]) if all(rows) else None
