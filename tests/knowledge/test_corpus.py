import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from arbitre import build

CORPUS = Path(__file__).resolve().parents[2] / "corpus"


def rows(db, sql):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(sql).fetchall()


def test_the_bundled_corpus(tmp_path):
    db = tmp_path / "kb.db"
    build([CORPUS], db=db)
    assert rows(db, "select id from games order by id") == [
        ("rebellion",),
        ("saga",),
        ("swccg",),
        ("voidfall",),
    ]
    assert rows(db, "select count(*) from cards where type = 'Maison'") == [(14,)]
    assert rows(db, "select count(*) from cards where game = 'saga' group by type") == [(6,)] * 5
    assert rows(db, "select label from refs where status = 'unresolved'") == []
    assert rows(db, "select message from findings where kind = 'profile'") == []


@pytest.mark.shared
@pytest.mark.parametrize(("profiles", "share"), [(True, "1.0"), (False, "0.75")])
def test_the_four_texts(shared, real_db, profiles, share):
    db = real_db("sources", profiles)
    command = [sys.executable, shared / "checks" / "structure.py", db, "--at-least", share]
    check = subprocess.run(command, capture_output=True, text=True)
    assert check.returncode == 0, check.stdout + check.stderr
    assert rows(db, "select message from findings where kind = 'profile'") == []
    if profiles:
        cells = "select count(distinct entry) from refs join rules on source = id where rules.kind = 'row'"
        assert rows(db, f"{cells} and refs.kind = 'card' and refs.game = 'saga'") == [(30,)]
        assert rows(db, "select count(*) from findings where kind = 'guess' and game = 'saga'") == [(23,)]
