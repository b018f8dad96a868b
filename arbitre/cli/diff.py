"""`arbitre diff`."""

from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.output import print_json, quote, say
from arbitre_ingest.pipeline.compare import (
    Difference,
    Edition,
    Side,
    compare,
    edition_in_database,
    edition_in_file,
)
from arbitre_kb.citation import shorten
from arbitre_kb.database import Database
from arbitre_kb.errors import ArbitreError


@click.command()
@click.argument("old")
@click.argument("new")
@options.db
@options.as_json
def diff(old: str, new: str, db: Path, as_json: bool) -> None:
    """Show what changed between two editions.

    OLD and NEW are each a file, or a document's id.
    """
    differences = compare(_edition(old, "old", db), _edition(new, "new", db))
    if as_json:
        print_json(differences)
        return
    for kind, listed in differences.items():
        if listed:
            say(f"{kind.capitalize()} ({len(listed)})", bold=True, underline=True)
            _print(kind, listed)
            say()
    counts = ", ".join(f"{len(listed)} {kind}" for kind, listed in differences.items())
    say(f"{counts}." if any(differences.values()) else "No change.", bold=True)


def _edition(name: str, side: str, db: Path) -> Edition:
    if Path(name).is_file():
        return edition_in_file(Path(name), side)
    if not db.exists():
        raise ArbitreError(f"{name}: no such file, and no {db} to look for a document in")
    with Database(db).reading() as connection:
        return edition_in_database(connection, name)


def _place(side: Side) -> str:
    return (
        " › ".join(filter(None, [*side.path, " ".join(filter(None, (side.number, side.title)))])) or "(top)"
    )


def _print(kind: str, differences: list[Difference]) -> None:
    whole = {side.id for difference in differences for side in (difference.old, difference.new) if side}
    for old, new in ((difference.old, difference.new) for difference in differences):
        if old and new and kind == "moved":
            say(f"  {shorten(new.text)}\n    from {_place(old)}\n    to   {_place(new)}")
        elif old and new:
            say(f"  {_place(new)}", bold=True)
            _quote("-", old)
            _quote("+", new)
        elif side := old or new:
            if side.parent not in whole:
                say(f"  {_place(side)}", bold=True)
            if side.text != side.title or side.parent in whole:
                _quote("-" if old else "+", side)


def _quote(sign: str, side: Side) -> None:
    marks = [(start + 2, end + 2) for start, end in side.marks]
    colour, brackets = ("red", ("[-", "-]")) if sign == "-" else ("green", ("{+", "+}"))
    quote(f"{sign} {side.text}", marks, 4, colour, brackets)
