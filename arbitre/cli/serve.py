"""`arbitre serve`."""

import os
from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.build import print_report, run_build
from arbitre.cli.library import CurrentLibrary, announce, open_library
from arbitre.cli.output import complain, say
from arbitre.cli.watch import rebuild_on_change
from arbitre.library import Library
from arbitre_kb.database import connect
from arbitre_kb.errors import ArbitreError


@click.command()
@click.argument("paths", nargs=-1, type=options.PATH, metavar="[PATH]...")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other devices in.")
@click.option("--port", type=click.IntRange(0, 65535), default=8001, show_default=True, help="The port.")
@click.option(
    "--base-url", default="/", show_default=True, help="The path that a proxy serves the site under."
)
@click.option("--watch", is_flag=True, help="Build again when a document or a game.toml changes.")
@click.option("--desk", is_flag=True, help="Let invited people sign in, give rulings and add documents.")
@options.lang
@options.db
def serve(
    paths: tuple[Path, ...], host: str, port: int, base_url: str, watch: bool, desk: bool, lang: str, db: Path
) -> None:
    """Build if needed, then serve the site, the API and the tables.

    Without PATH, a database that exists is brought up to date from what it was built from.
    """
    from arbitre_site.serve import serve as run_server

    library = CurrentLibrary(db)
    if paths or not db.exists():
        print_report(run_build(paths, db), db)
    else:
        connect(db).close()  # refuses a foreign or damaged file
        if os.access(db.absolute().parent, os.W_OK) and library.has_sources():
            _refresh(db)
    if watch:
        say(f"Watching {', '.join(map(str, library.source_paths()))}")
        rebuild_on_change(library, lambda: _refresh(db))
    run_server(db, host, port, base_url, lang, Library(library.corpus, db) if desk else None)


def _refresh(db: Path) -> None:
    """The last build is still worth serving when a new one fails."""
    try:
        with open_library(db) as library:
            report = library.refresh()
    except (ArbitreError, OSError) as error:
        complain(*str(error).splitlines())
    else:
        announce(report)
        if report.built or report.removed:
            print_report(report, db)
