"""`arbitre ruling`."""

from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.library import announce, open_library
from arbitre.cli.output import print_json, say


@click.command()
@click.argument("ref")
@click.argument("text")
@click.option("--by", "author", metavar="NAME", help="Who decided.")
@click.option("--house", is_flag=True, help="A house rule, which prevails over everything else.")
@options.game
@options.db
@options.as_json
def ruling(
    ref: str, text: str, author: str | None, house: bool, game: str | None, db: Path, as_json: bool
) -> None:
    """Record a judge's decision on a rule. REF is as for `show`."""
    with open_library(db) as library:
        recorded = library.record_ruling(ref, text, author=author, house=house, game=game)
    if as_json:
        print_json({"file": str(recorded.file), "rule": recorded.rule, "citation": recorded.citation})
    else:
        say(f"Recorded in {recorded.file}, on: {recorded.citation}")
    announce(recorded.report)
