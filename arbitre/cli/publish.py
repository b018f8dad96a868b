"""`arbitre publish`."""

from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.output import counted, say
from arbitre.cli.staleness import warn_if_stale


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
    counts = f"{counted(len(publication.games), 'game')}, {counted(publication.pages, 'page')}"
    say(f"{out}: {counts}. Open {out / 'index.html'}")
    if publication.private:
        say(f"Left out, as private: {', '.join(publication.private)}")
    if not (base_url or "").startswith(("http://", "https://")):
        say("For a sitemap and QR codes, give the site's address: --base-url https://…")
    warn_if_stale(db)
