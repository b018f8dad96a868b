"""Bringing a database up to date. It is done to a copy: a build's draft, or a reader's own."""

import sqlite3

from arbitre_kb import schema


def is_current(connection: sqlite3.Connection) -> bool:
    (version,) = connection.execute("pragma user_version").fetchone()
    return bool(version == schema.FORMAT_VERSION and schema.is_complete(connection))


def upgrade(connection: sqlite3.Connection) -> None:
    schema.create_tables(connection)
    connection.commit()
