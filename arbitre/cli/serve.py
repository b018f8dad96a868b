"""`arbitre serve`."""

from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.build import print_report, run_build
from arbitre_ingest.recipe import Recipe


@click.command()
@click.argument("paths", nargs=-1, type=options.PATH, metavar="[PATH]...")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8001, show_default=True, help="The port.")
@click.option(
    "--base-url", default="/", show_default=True, help="The path that a proxy serves the site under."
)
@options.lang
@options.db
def serve(paths: tuple[Path, ...], host: str, port: int, base_url: str, lang: str, db: Path) -> None:
    """Build if needed, then serve the site, the API and the tables."""
    from arbitre_site.serve import serve as run_server

    if paths or not db.exists():
        print_report(run_build(Recipe(paths), db), db)
    run_server(db, host, port, base_url, lang)
