"""Arbitre: a knowledge base and rules search service for tabletop games."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from arbitre_kb.errors import ArbitreError

if TYPE_CHECKING:
    from arbitre_ingest.build import BuildReport
    from arbitre_search import KnowledgeBase
    from arbitre_search.results import Answer, Hit, Passage

__all__ = ["Answer", "ArbitreError", "Hit", "KnowledgeBase", "Passage", "build"]

_FROM_SEARCH = {
    "Answer": "arbitre_search.results",
    "Hit": "arbitre_search.results",
    "KnowledgeBase": "arbitre_search",
    "Passage": "arbitre_search.results",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Search is imported when it is first named, so that a build never loads it."""
        if name not in _FROM_SEARCH:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_FROM_SEARCH[name]), name)

    def __dir__() -> list[str]:
        return [*globals(), *_FROM_SEARCH]


def build(
    paths: str | Path | Iterable[str | Path] = (),
    db: str | Path = "kb.db",
    *,
    game: str | None = None,
    profiles: bool = True,
    semantic: bool | None = None,
) -> "BuildReport":
    """Build `db` from folders or files, as `arbitre build` does.

    A file that cannot be read is listed in the report's `errors`. If nothing can be built,
    `ArbitreError` is raised and the last database stays as it was.

    `semantic` adds the passages' vectors, or drops them. By default a database that has them keeps them.
    """
    # Imported here, so that a program that only searches never loads the readers.
    from arbitre_ingest.build import build as build_database
    from arbitre_ingest.build.recipe import Recipe

    given = [paths] if isinstance(paths, str | Path) else paths
    return build_database(Recipe(tuple(map(Path, given)), game, profiles), Path(db), semantic=semantic)
