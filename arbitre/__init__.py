"""Arbitre: a knowledge base and rules search service for tabletop games."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from arbitre_kb.errors import ArbitreError

if TYPE_CHECKING:
    from arbitre.library import Library
    from arbitre_kb.writer import BuildReport
    from arbitre_search import KnowledgeBase
    from arbitre_search.results import Answer, Hit, Passage

__all__ = ["Answer", "ArbitreError", "Hit", "KnowledgeBase", "Library", "Passage", "build"]

_LAZY = {
    "Answer": "arbitre_search.results",
    "Hit": "arbitre_search.results",
    "KnowledgeBase": "arbitre_search",
    "Library": "arbitre.library",
    "Passage": "arbitre_search.results",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Each is imported when it is first named, so that neither search nor a build loads the other."""
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)

    def __dir__() -> list[str]:
        return [*globals(), *_LAZY]


def build(
    paths: str | Path | Iterable[str | Path] = (),
    db: str | Path = "kb.db",
    *,
    game: str | None = None,
    profiles: bool = True,
    semantic: bool | None = None,
) -> "BuildReport":
    """`Library.build`, with the corpus of the current folder."""
    from arbitre.library import Library
    from arbitre_ingest.corpus.layout import CORPUS, own_corpus

    library = Library(CORPUS if paths else own_corpus(), db)
    return library.build(paths, game=game, profiles=profiles, semantic=semantic)
