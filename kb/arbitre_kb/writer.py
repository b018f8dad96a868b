"""What the server may ask of `arbitre.Library`, and what it gets back.

The command line hands the library over, so the site can write without importing `ingest`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, Self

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
    rule: str | None
    """None for a general ruling."""
    about: str | None
    citation: str
    report: BuildReport


@dataclass(frozen=True, slots=True, kw_only=True)
class Binned:
    """A game, or one of its documents, in the bin."""

    id: str
    date: str
    game_title: str
    document: str | None
    document_title: str | None


@dataclass(frozen=True, slots=True)
class QuestionPrompt:
    """Asks a model for the questions that some passages of a game answer."""

    game: str
    text: str
    passages: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Anticipated:
    added: int
    dropped: dict[str, int]
    """By cause: `duplicate`, `not_french`, `unknown_passage` or `malformed`."""
    remaining: int
    """How many passages no reply has dealt with yet."""
    stopped: str | None
    """Why the model could not be asked to the end. What it had written is kept."""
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
        private: bool = False,
    ) -> Added: ...

    def remove(self, name: str) -> Removed: ...

    def without_building(self) -> Self: ...

    def refresh_game(self, game: str) -> BuildReport: ...

    def record_ruling(
        self,
        ref: str | None,
        text: str,
        *,
        author: str | None = None,
        house: bool = False,
        game: str | None = None,
        event: str | None = None,
        table: str | None = None,
    ) -> Recorded: ...

    def edit_ruling(
        self,
        game: str,
        key: str,
        text: str,
        *,
        by: str | None = None,
        event: str | None = None,
        table: str | None = None,
    ) -> BuildReport: ...

    def withdraw_ruling(self, game: str, key: str, *, by: str | None = None) -> BuildReport: ...

    def close_event(self, event: str, *, by: str | None = None, reopen: bool = False) -> list[str]: ...

    def pin(
        self, question: str, ref: str, *, by: str, game: str | None = None, line: str | None = None
    ) -> BuildReport: ...

    def question_prompts(self, game: str | None = None, *, pasted: bool = True) -> list[QuestionPrompt]: ...

    def anticipate(self, game: str | None = None) -> Anticipated: ...

    def import_questions(self, *replies: str, game: str | None = None) -> Anticipated: ...

    def name_club(self, name: str) -> BuildReport: ...

    def describe_game(self, game: str, **keys: object) -> BuildReport: ...

    def describe_document(self, document: str, **keys: object) -> BuildReport: ...

    def correct(self, document: str, key: str, **entry: object) -> BuildReport: ...

    def name_icons(self, game: str, names: Mapping[str, str | None]) -> BuildReport: ...

    def set_cover(self, game: str, picture: str | Path) -> BuildReport: ...

    def can_undo(self, game: str) -> bool: ...

    def undo(self, game: str) -> BuildReport: ...

    def bin(self) -> list[Binned]: ...

    def restore(self, id: str) -> BuildReport: ...

    def delete(self, id: str) -> None: ...

    def back_up(self, path: str | Path) -> None: ...
