"""`arbitre publish`."""

from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.output import counted, say


@click.command()
@click.argument("out", type=options.PATH, default="_site")
@click.option("--base-url", metavar="URL", help="The site's public address, for the sitemap and QR codes.")
@click.option("--game", "games", metavar="ID", multiple=True, help="Publish only this game. May be repeated.")
@options.lang
@options.db
def publish(out: Path, base_url: str | None, games: tuple[str, ...], lang: str, db: Path) -> None:
    """Write the static site into OUT (default: _site)."""
    from arbitre_site.publish import publish as write_site

    publication = write_site(db, out, base_url, games, lang)
    say(f"{out}: {publication.games} games, {counted(publication.pages, 'page')}. Open {out / 'index.html'}")
