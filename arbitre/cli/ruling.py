"""`arbitre ruling`."""

from dataclasses import asdict
from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.library import announce, open_library
from arbitre.cli.output import print_json, say
from arbitre_kb.citation import shorten
from arbitre_kb.database import game_id, read_once
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import fold
from arbitre_kb.model import Ruling
from arbitre_kb.schema import select

_ARGUMENTS = {None: "REF TEXT", "--general": "TEXT", "--edit": "TEXT"}


@click.command()
@click.argument("words", nargs=-1, metavar="REF TEXT")
@click.option("--by", "author", metavar="NAME", help="Who decided.")
@click.option("--house", is_flag=True, help="A house rule, which prevails over everything else.")
@click.option("--event", metavar="NAME", help="The event that it was given at, and ends with.")
@click.option("--table", metavar="N", help="The table that it was given at.")
@click.option("--general", is_flag=True, help="A ruling on no rule: give only TEXT.")
@click.option("--list", "listing", is_flag=True, help="List the rulings, with their keys.")
@click.option("--edit", metavar="KEY", help="Give that ruling a new TEXT.")
@click.option("--withdraw", metavar="KEY", help="Withdraw that ruling. It stays in its file.")
@click.option("--close", metavar="EVENT", help="Close an event: its rulings stop prevailing.")
@click.option("--reopen", metavar="EVENT", help="Open a closed event again.")
@options.game
@options.db
@options.as_json
def ruling(
    words: tuple[str, ...],
    author: str | None,
    house: bool,
    event: str | None,
    table: str | None,
    general: bool,
    listing: bool,
    edit: str | None,
    withdraw: str | None,
    close: str | None,
    reopen: str | None,
    game: str | None,
    db: Path,
    as_json: bool,
) -> None:
    """Record a judge's decision on a rule. REF is as for `show`."""
    modes = {
        "--general": general,
        "--list": listing,
        "--edit": edit,
        "--withdraw": withdraw,
        "--close": close,
        "--reopen": reopen,
    }
    _check_usage([name for name, given in modes.items() if given], words)
    if listing:
        return _list(_rulings(db, game), event, as_json)
    result: dict[str, object]
    with open_library(db) as library:
        if name := close or reopen:
            games = library.close_event(name, by=author, reopen=not close)
            result, line = (
                {"games": games},
                f"{'Closed' if close else 'Reopened'} {name}, in: {', '.join(games)}",
            )
            report = library.refresh()
        elif key := edit or withdraw:
            game = game or next((each.game for each in _rulings(db, None) if each.key == key), None)
            if not game:
                raise ArbitreError(f"no ruling has the key {key!r}. See `arbitre ruling --list`.")
            if edit:
                report = library.edit_ruling(game, key, words[0], by=author, event=event, table=table)
            else:
                report = library.withdraw_ruling(game, key, by=author)
            result, line = {"game": game}, f"{'Edited' if edit else 'Withdrew'} the ruling, in {game}"
        else:
            recorded = library.record_ruling(
                None if general else words[0],
                words[-1],
                author=author,
                house=house,
                game=game,
                event=event,
                table=table,
            )
            result = {"file": str(recorded.file), "rule": recorded.rule, "citation": recorded.citation}
            line, report = f"Recorded in {recorded.file}, on: {recorded.citation}", recorded.report
    if as_json:
        print_json(result)
    else:
        say(line)
    announce(report)


def _check_usage(modes: list[str], words: tuple[str, ...]) -> None:
    if len(modes) > 1:
        raise click.UsageError(f"{modes[0]} and {modes[1]} cannot go together.")
    mode = modes[0] if modes else None
    expected = _ARGUMENTS.get(mode, "")
    if len(words) != len(expected.split()):
        raise click.UsageError(
            f"{mode or 'ruling'} takes {expected or 'no argument'}. Put a text between quotes."
        )


def _rulings(db: Path, game: str | None) -> list[Ruling]:
    with read_once(db) as connection:
        return select(connection, Ruling, "game = ? or ?", game and game_id(connection, game), not game)


def _list(rulings: list[Ruling], event: str | None, as_json: bool) -> None:
    rulings = [each for each in rulings if not event or fold(each.event or "") == fold(event)]
    if as_json:
        return print_json({"rulings": list(map(asdict, rulings))})
    for each in rulings:
        table = each.table and f"table {each.table}"
        facts = (each.game, each.about or "general", each.date, each.author, each.event, table, each.state)
        say(f"{each.key}  {' · '.join(filter(None, facts))}")
        say(f"    {shorten(' '.join(each.text.split()), 100)}")
    if not rulings:
        say("No rulings.")
