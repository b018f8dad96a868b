"""What the server may ask of `arbitre.Library`, and what it gets back.

The command line hands the library over, so the site can write without importing `ingest`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

Progress = Callable[[str, int, int], None]
"""Called with what is being worked on, the steps done, and the steps in all."""


@dataclass(frozen=True, slots=True, kw_only=True)
class BuildReport:
    games: list[str]
    """Every game in the database."""
    built: list[str]
    """Those that were new or had changed."""
    kept: list[str]
    """Those left as they were, because one of their files can no longer be read."""
    removed: list[str]
    errors: list[str]
    """One line for each file that could not be read."""
    withheld: list[str]
    """One line for each place where personal details were left out."""
    skipped: list[str]
    """Files of a format that Arbitre does not read."""
    embedded: int
    """How many passages were given a vector."""
    removed_documents: list[str] = field(default_factory=list)
    """The file of each document that left the database, those of removed games included."""


@dataclass(frozen=True, slots=True, kw_only=True)
class AddedFile:
    file: Path
    """The copy in the corpus."""
    game: str
    sha256: str
    is_new: bool
    is_new_game: bool
    also_in: list[str]
    """Other games that have the same file, as a slip in the game's name would bring about."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Added:
    files: list[AddedFile]
    refused: list[str]
    """Why each of the other files was not copied."""
    report: BuildReport


@dataclass(frozen=True, slots=True, kw_only=True)
class Removed:
    files: list[Path]
    """Where they were."""
    bin: Path
    """The folder that now holds them, laid out as the corpus is."""
    report: BuildReport


@dataclass(frozen=True, slots=True, kw_only=True)
class Recorded:
    file: Path
    rule: str
    citation: str
    report: BuildReport


class Writer(Protocol):
    """It can be pickled, to run in another process. Whatever a user can mend raises `ArbitreError`."""

    corpus: Path
    db: Path
    progress: Progress | None

    def refresh(self) -> BuildReport: ...

    def add(
        self,
        *files: str | Path,
        game: str | None = None,
        kind: str | None = None,
        replaces: str | None = None,
    ) -> Added: ...

    def remove(self, name: str) -> Removed: ...

    def record_ruling(
        self, ref: str, text: str, *, author: str | None = None, house: bool = False, game: str | None = None
    ) -> Recorded: ...
