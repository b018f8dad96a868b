"""`arbitre search`."""

from pathlib import Path
from typing import get_args

import click

from arbitre.cli import options
from arbitre.cli.output import print_json, quote, say
from arbitre_search import KnowledgeBase
from arbitre_search.results import Hit, HitType


# Unknown options are words of the query, as in `combat -tir`.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("words", nargs=-1, required=True, metavar="QUERY", callback=options.query_words)
@options.game
@click.option("--type", "hit_type", type=click.Choice(get_args(HitType)), help="Only results of this type.")
@click.option(
    "--limit", type=click.IntRange(min=1), default=10, show_default=True, metavar="N", help="How many."
)
@options.db
@options.as_json
def search(
    words: str, game: str | None, hit_type: HitType | None, limit: int, db: Path, as_json: bool
) -> None:
    """Find the passages that match a query.

    A query may hold "phrases", prefix*, ET, OU, SAUF, -word, jeu: and type:, and conditions on a
    card's fields, such as "coût<=2" and traits:allié.
    """
    results = KnowledgeBase(db).results(words, game=game, limit=limit, type=hit_type)
    if as_json:
        print_json(results)
        return
    if notice := results.notice:
        known = f"Fields: {', '.join(notice.known)}." if notice.known else "There are no cards here."
        say(f"No card has a field {' or '.join(notice.unknown)}: searched as words. {known}\n", italic=True)
    if results.suggestion:
        say(f"Did you mean: {results.suggestion}\n", italic=True)
    if not results.hits:
        say("No result. Try fewer words, or other ones.")
    for rank, hit in enumerate(results.hits, 1):
        say(f"{rank}. {heading(hit)}", bold=True)
        quote(hit.text, hit.highlights)
        print_source(hit)


def heading(hit: Hit) -> str:
    titles = hit.path if hit.path[-1:] == [hit.title] else [*hit.path, hit.title]
    return " › ".join(filter(None, titles)) + ("" if hit.type == "rule" else f" ({hit.type})")


def print_source(hit: Hit) -> None:
    for amendment in hit.amended:
        say(
            f"   Amended: {', '.join(filter(None, (amendment.kind, amendment.date)))} [{amendment.id}]",
            fg="red",
        )
    say(f"   {hit.citation}", dim=True)
    say(f"   [{hit.id}]\n", dim=True)
