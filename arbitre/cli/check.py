"""`arbitre check`."""

import sys
from collections import defaultdict
from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.findings import in_file_order, listed, may_change_a_meaning, print_digest
from arbitre.cli.output import counted, print_json, say
from arbitre.cli.staleness import warn_if_stale
from arbitre_kb.database import Database, game_id
from arbitre_kb.model import Finding
from arbitre_kb.schema import select

_LINES_PER_GAME = 18


@click.command()
@click.option("--strict", is_flag=True, help="Exit with status 1 if anything is listed.")
@click.option("--all", "lists_all", is_flag=True, help="List every point, one a line, in the files' order.")
@options.game
@options.db
@options.as_json
def check(strict: bool, lists_all: bool, game: str | None, db: Path, as_json: bool) -> None:
    """List what a person should look at, with file and line."""
    with Database(db).reading() as connection:
        condition = ("game = ?", game_id(connection, game)) if game else ("1",)
        findings = in_file_order(select(connection, Finding, *condition))
    if as_json:
        print_json({"findings": findings})
    elif not findings:
        say("Nothing to look at.", bold=True)
    else:
        left_out = 0 if lists_all else _print_by_game(findings)
        for finding in findings if lists_all else ():
            say(listed(finding))
        grave = sum(map(may_change_a_meaning, findings))
        say(
            f"{counted(len(findings), 'point')} to look at; {grave or 'none'} may change a meaning.",
            bold=True,
        )
        if left_out:
            say(f"`arbitre check --all` also lists the {left_out:,} that are only counted here.")
    warn_if_stale(db)
    sys.exit(1 if strict and findings else 0)


def _print_by_game(findings: list[Finding]) -> int:
    games = defaultdict(list)
    for finding in findings:
        games[finding.game].append(finding)
    left_out = 0
    for game in sorted(games, key=lambda game: (not any(map(may_change_a_meaning, games[game])), game)):
        say(game or "The corpus", bold=True)
        left_out += print_digest(games[game], _LINES_PER_GAME)
        say()
    return left_out
