"""The library of the current folder, and what every command that builds says of its build."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arbitre.cli.output import complain, say
from arbitre.cli.progress import progress_bar
from arbitre.library import Library
from arbitre_ingest.build import is_stale
from arbitre_ingest.corpus.layout import CORPUS
from arbitre_kb.writer import BuildReport


class CurrentLibrary(Library):
    """Its paths stay as they were typed, for messages to show them so."""

    def __init__(self, db: Path) -> None:
        super().__init__()
        self.corpus, self.db = CORPUS, db

    def source_paths(self) -> list[Path]:
        return self._sources().all_paths()

    def has_sources(self) -> bool:
        return all(path.exists() for path in self._sources().roots())

    def is_stale(self) -> bool:
        return is_stale(self._sources(), self.db)


@contextmanager
def open_library(db: Path) -> Iterator[CurrentLibrary]:
    library = CurrentLibrary(db)
    with progress_bar() as library.progress:
        yield library


def announce(report: BuildReport) -> None:
    complain(*report.errors)
    for game in report.kept:
        say(f"{game}: kept as it was at the last build, until that file is mended or deleted.", err=True)
    for path in report.removed_documents:
        say(f"No longer in the database: {path}", fg="yellow", err=True)
