"""Building, and what every other write needs: the games, a game's folder, and a build afterwards."""

import copy
import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Self

from arbitre_ingest.build import build
from arbitre_ingest.build.database import last_sources
from arbitre_ingest.cache import Cache
from arbitre_ingest.corpus.discover import GameSource
from arbitre_ingest.corpus.layout import bundled_corpus
from arbitre_ingest.corpus.sources import Sources
from arbitre_kb.locking import locked_folder
from arbitre_kb.renaming import draft_of
from arbitre_kb.writer import BuildReport, Progress


class Base:
    def __init__(
        self, corpus: str | Path = "corpus", db: str | Path = "kb.db", *, progress: Progress | None = None
    ) -> None:
        self.corpus = Path(corpus).absolute()
        self.db = Path(db).absolute()
        self.progress = progress
        self._builds = True

    def build(
        self,
        paths: str | Path | Iterable[str | Path] = (),
        *,
        game: str | None = None,
        profiles: bool = True,
        semantic: bool | None = None,
    ) -> BuildReport:
        """Build from the corpus, or the bundled one if there is none; or from other folders or files.

        A file that cannot be read is listed in the report's `errors`. If nothing can be built,
        `ArbitreError` is raised and the last database stays as it was.

        `semantic` adds the passages' vectors, or drops them. By default a database that has them keeps them.
        """
        given = [paths] if isinstance(paths, str | Path) else paths
        sources = Sources(self.corpus, tuple(map(Path, given)), game, profiles)
        return build(sources, self.db, self.progress, semantic)

    def refresh(self) -> BuildReport:
        """Build again from what the database was last built from."""
        return self._rebuild(self._sources())

    def without_building(self) -> Self:
        """A copy whose writes only change files. `refresh_game`, on this one, then builds what they wrote."""
        other = copy.copy(self)
        other._builds = False
        return other

    def refresh_game(self, game: str) -> BuildReport:
        """As `refresh`, and with the game's folder in the corpus, which a write may just have made."""
        return self._rebuild(self._game_folder(game)[1])

    def _sources(self) -> Sources:
        return last_sources(self.db, self.corpus) or Sources(self.corpus)

    def _rebuild(self, sources: Sources) -> BuildReport:
        if not self._builds:
            return BuildReport(
                games=[], built=[], kept=[], removed=[], errors=[], withheld=[], skipped=[], embedded=0
            )
        return build(sources, self.db, self.progress, may_be_empty=self.db.exists())

    def _games(self, sources: Sources) -> dict[str, GameSource]:
        return sources.discover(Cache.beside(self.db)).games

    def _adopt_bundled_corpus(self) -> None:
        """It is not the user's to write in, and a new corpus would hide it. The copy appears whole, once."""
        if not self._sources().is_bundled:
            return
        self.corpus.parent.mkdir(parents=True, exist_ok=True)
        with locked_folder(self.corpus.parent):
            if not self.corpus.is_dir():
                draft = draft_of(self.corpus)
                shutil.copytree(bundled_corpus(), draft, dirs_exist_ok=True, copy_function=shutil.copyfile)
                draft.rename(self.corpus)

    def _game_folder(self, game: str) -> tuple[Path, Sources]:
        """Where to write for a game, and the sources to give `_rebuild` so that it reads that folder."""
        sources = self._sources()
        self._adopt_bundled_corpus()
        source = self._games(sources).get(game)
        if source and source.home:
            return source.home, sources
        folder = self.corpus / game
        folder.mkdir(parents=True, exist_ok=True)
        return folder, replace(sources, extra=(*sources.extra, (game, folder)))
