"""`arbitre ruling`."""

import datetime
import shutil
from dataclasses import replace
from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.build import run_build
from arbitre.cli.output import print_json, say
from arbitre_ingest.amend.rulings import record_ruling
from arbitre_ingest.build.recipe import Recipe
from arbitre_ingest.build.store import last_recipe
from arbitre_ingest.corpus.discover import discover
from arbitre_ingest.corpus.layout import CORPUS, bundled_corpus, is_game_folder
from arbitre_kb.database import Database, game_id
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Rule
from arbitre_kb.schema import select
from arbitre_search.entry import show
from arbitre_search.locate import locate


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
    with Database(db).reading() as connection:
        found = locate(connection, ref, game_id(connection, game) if game else None, titles_first=True)
        entry = show(connection, found.id)
        rules = select(connection, Rule, "id = ?", entry.rule)
    if not rules:
        raise ArbitreError(f"{entry.title}: no rule defines it. Name one of the rules that use it.")
    if not text.strip():
        raise ArbitreError("a ruling needs a text")
    before = last_recipe(db) or Recipe()
    folder, recipe = _home(entry.game, before)
    path = record_ruling(folder, rules[0], text, author, house, datetime.date.today())
    if as_json:
        print_json({"file": str(path), "rule": entry.rule, "citation": entry.citation})
    else:
        say(f"Recorded in {path}, on: {entry.citation}")
    if recipe != before:
        say(f"From now on, build with: arbitre build {' '.join(map(str, recipe.paths))}", err=True)
    run_build(recipe, db)


def _home(game: str, recipe: Recipe) -> tuple[Path, Recipe]:
    """The game's folder in the user's corpus, and a recipe that reads it."""
    if not recipe.paths and not CORPUS.is_dir():
        # The bundled corpus is not the user's to write in, and a new ./corpus would hide it.
        shutil.copytree(bundled_corpus(), CORPUS, dirs_exist_ok=True, copy_function=shutil.copyfile)
    source = discover(recipe.sources(), recipe.game, recipe.profiles).games.get(game)
    if source and source.folder and is_game_folder(source.folder):
        return source.folder, recipe
    folder = CORPUS / game
    folder.mkdir(parents=True, exist_ok=True)
    return folder, replace(recipe, paths=(*recipe.sources(), folder))
