"""`arbitre check`."""

import sys
from collections import Counter
from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.output import counted, print_json, say
from arbitre.cli.staleness import warn_if_stale
from arbitre_kb.database import Database, game_id
from arbitre_kb.model import Finding
from arbitre_kb.schema import select


@click.command()
@click.option("--strict", is_flag=True, help="Exit with status 1 if anything is listed.")
@options.game
@options.db
@options.as_json
def check(strict: bool, game: str | None, db: Path, as_json: bool) -> None:
    """List what a person should look at, with file and line."""
    with Database(db).reading() as connection:
        condition = ("game = ?", game_id(connection, game)) if game else ("1",)
        findings = in_file_order(select(connection, Finding, *condition))
    if as_json:
        print_json({"findings": findings})
    else:
        print_findings(findings)
        kinds = ", ".join(
            f"{count} {kind}" for kind, count in Counter(f.kind for f in findings).most_common()
        )
        say(
            f"{counted(len(findings), 'point')} to look at: {kinds}." if findings else "Nothing to look at.",
            bold=True,
        )
    warn_if_stale(db)
    sys.exit(1 if strict and findings else 0)


def in_file_order(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (finding.path, finding.line or 0, finding.page or 0))


def print_findings(findings: list[Finding]) -> None:
    for finding in findings:
        say(f"{finding.sentence()} [{finding.kind}]")
