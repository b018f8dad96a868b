"""Options that several commands take."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path, readable=False)

db = click.option("--db", type=PATH, default="kb.db", show_default=True, help="The database.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
game = click.option("--game", metavar="ID", help="A game's id or title.")
lang = click.option(
    "--lang", type=click.Choice(["fr", "en"]), default="fr", show_default=True, help="The site's language."
)


def query_words(context: click.Context, _: click.Parameter, words: tuple[str, ...]) -> str:
    """Join a query typed without quotes. A mistyped long option is not a word of it."""
    if words == ("-h",):
        click.echo(context.get_help())
        context.exit()
    for word in words:
        if word.startswith("--") and word[2:3].isalpha() and " " not in word:
            raise click.NoSuchOption(word, ctx=context)
    return " ".join(words)
