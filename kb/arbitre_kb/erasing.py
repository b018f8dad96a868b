"""Leaving no trace of deleted rows. `pragma secure_delete` or `vacuum` does the rest."""

import sqlite3


def purge_full_text(connection: sqlite3.Connection) -> None:
    """Until its segments are merged, FTS5 keeps the words of the rows that it forgot, in their order."""
    sql = "select name from sqlite_master where type = 'table' and sql like '%using fts5 %'"
    for (table,) in connection.execute(sql).fetchall():
        connection.execute(f"insert into [{table}] ([{table}]) values ('optimize')")
