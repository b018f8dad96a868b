"""`arbitre remove`."""

import sys
from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.library import announce, open_library
from arbitre.cli.output import counted, print_json, say


@click.command()
@click.argument("name")
@options.db
@options.as_json
def remove(name: str, db: Path, as_json: bool) -> None:
    """Move a game or a document to the corpus's bin, and build.

    NAME is a game's id, or a document's id or file name.
    """
    with open_library(db) as library:
        removed = library.remove(name)
    announce(removed.report)
    if as_json:
        print_json({"files": list(map(str, removed.files)), "bin": str(removed.bin)})
    else:
        say(f"Moved {counted(len(removed.files), 'file')} to {removed.bin}. Delete it to be rid of them.")
    sys.exit(1 if removed.report.errors else 0)
