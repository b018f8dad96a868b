"""A club's folder with an invented game, and ways to run Arbitre in it."""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from arbitre.cli import main

ARBITRE = str(Path(sys.executable).with_name("arbitre"))

RULEBOOK = """\
# Les Phares

## 1. Mise en place

Chaque gardien reçoit trois lanternes et une barque de sa couleur.

## 2. Navigation

### 2.1 Marée

La marée monte d'une case au début de chaque manche.

### 2.2 Tempête

Pendant une tempête, une barque ne peut pas quitter le port (voir 2.1).

## 3. Victoire

Le premier gardien qui allume cinq phares gagne la partie.

## Glossaire

- **Amer** (*Landmark*) : repère visible depuis la mer.
- **Récif** (*Reef*) : case où une barque s'échoue.
"""
OTHER_RULEBOOK = "# Les Vergers\n\n## Récolte\n\nUn cueilleur ramasse deux pommes par arbre.\n"


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def run_json(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def refusal(*arguments):
    """The one line that a command prints when it fails."""
    [line] = run(*arguments, status=1).stderr.splitlines()
    return line


def rows(sql, *arguments, db="kb.db"):
    with closing(sqlite3.connect(f"file:{db}?mode=ro", uri=True)) as connection:
        return connection.execute(sql, arguments).fetchall()


def rule_id(words, db="kb.db"):
    [(found,)] = rows(
        "select rules.id from rules join documents on document = documents.id "
        "where superseded_by is null and documents.kind = 'rulebook' and (text like ? or rules.title = ?)",
        f"%{words}%",
        words,
        db=db,
    )
    return found
