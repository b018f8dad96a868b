"""The club's name. Its table has one row at most, and is absent from older databases."""

import sqlite3


def name(connection: sqlite3.Connection) -> str | None:
    if not connection.execute("select 1 from sqlite_master where name = 'build_club'").fetchone():
        return None
    return next((str(found) for (found,) in connection.execute("select name from build_club")), None)


def write_name(connection: sqlite3.Connection, name: str | None) -> None:
    connection.execute("create table if not exists build_club (name text not null)")
    connection.execute("delete from build_club")
    if name:
        connection.execute("insert into build_club values (?)", (name,))
