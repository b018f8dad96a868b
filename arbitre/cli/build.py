"""`arbitre build`."""

import sys
from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.library import announce, open_library
from arbitre.cli.output import counted, print_json, say
from arbitre_ingest.corpus.layout import own_corpus
from arbitre_kb.database import read_once
from arbitre_kb.model import Finding
from arbitre_kb.schema import select
from arbitre_kb.writer import BuildReport

_LINES_LISTED = 20


@click.command()
@click.argument("paths", nargs=-1, type=options.PATH, metavar="[PATH]...")
@click.option("--game", metavar="ID", help="The game that loose files belong to.")
@click.option("--no-profiles", is_flag=True, help="Ignore every game.toml.")
@click.option(
    "--semantic/--no-semantic",
    default=None,
    help="Add vectors, to search by meaning too (needs arbitre[semantic]), or drop them. "
    "Later builds keep this choice.",
)
@options.db
@options.as_json
def build(
    paths: tuple[Path, ...],
    game: str | None,
    no_profiles: bool,
    semantic: bool | None,
    db: Path,
    as_json: bool,
) -> None:
    """Build the database from folders or files.

    The default is ./corpus, else the bundled corpus. Each subfolder is a game.
    """
    report = run_build(paths, db, game, not no_profiles, semantic)
    if as_json:
        print_json(report)
    else:
        print_report(report, db)
    sys.exit(1 if report.errors else 0)


def run_build(
    paths: tuple[Path, ...],
    db: Path,
    game: str | None = None,
    profiles: bool = True,
    semantic: bool | None = None,
) -> BuildReport:
    if not paths and not own_corpus().is_dir():
        say("There is no ./corpus here, so the bundled games are used.", err=True)
    with open_library(db) as library:
        report = library.build(paths, game=game, profiles=profiles, semantic=semantic)
    announce(report)
    return report


def print_report(report: BuildReport, db: Path) -> None:
    with read_once(db) as connection:
        for game in report.built[:_LINES_LISTED]:
            (title,) = connection.execute("select title from games where id = ?", (game,)).fetchone()
            counts = (
                counted(
                    connection.execute(f"select count(*) from {noun}s where game = ?", (game,)).fetchone()[0],
                    noun,
                )
                for noun in ("document", "rule", "term", "card")
            )
            say(f"{game} ({title}): {', '.join(counts)}")
        mistakes = select(connection, Finding, "kind in ('profile', 'corpus') or topic = 'needs_ocr'")
        (findings,) = connection.execute("select count(*) from findings").fetchone()
    if len(report.built) > _LINES_LISTED:
        say(f"… and {len(report.built) - _LINES_LISTED:,} more")
    if report.embedded:
        say(f"Made the vectors of {counted(report.embedded, 'passage')}.")
    for line in [*report.withheld, *(mistake.sentence() for mistake in mistakes[:_LINES_LISTED])]:
        say(line)
    if report.skipped:
        say(f"Skipped, as not documents: {_some(report.skipped)}")
    if report.removed:
        say(f"Removed, as no longer in the sources: {_some(report.removed)}")
    unchanged = len(report.games) - len(report.built)
    summary = f"{db}: {counted(len(report.games), 'game')}" + (
        f" ({unchanged:,} unchanged)." if unchanged else "."
    )
    say(
        summary + (f" `arbitre check` lists {counted(findings, 'point')} to look at." if findings else ""),
        bold=True,
    )


def _some(names: list[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
