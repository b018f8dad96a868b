"""What a database is built from. It is kept in it, so that any later write can build the same again."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from arbitre_ingest.cache import Cache
from arbitre_ingest.corpus.discover import Discovery, discover
from arbitre_ingest.corpus.layout import (
    ANTICIPATED,
    HOUSE_RULES,
    LEDGER,
    PROFILE,
    RULINGS,
    absolute,
    bundled_corpus,
)
from arbitre_kb.damage import DamagedDatabaseError
from arbitre_kb.errors import ArbitreError
from arbitre_kb.writer import Progress


@dataclass(frozen=True, slots=True)
class Sources:
    corpus: Path
    paths: tuple[Path, ...] = ()
    """Empty for the corpus; or, while there is none, the bundled one."""
    game: str | None = None
    """The game of the loose files."""
    profiles: bool = True
    extra: tuple[tuple[str, Path], ...] = ()
    """Games, each with one more folder or file: its rulings in the corpus, or its rulebook outside it."""

    @property
    def is_bundled(self) -> bool:
        return not self.paths and not self.corpus.is_dir()

    def roots(self) -> tuple[Path, ...]:
        return self.paths or (bundled_corpus() if self.is_bundled else self.corpus,)

    def all_paths(self) -> list[Path]:
        return [*self.roots(), *(path for _, path in self.extra)]

    def discover(self, cache: Cache, progress: Progress | None = None) -> Discovery:
        return discover(self.roots(), self.game, self.profiles, self.corpus, self.extra, cache, progress)

    def with_corpus(self) -> "Sources":
        if not self.paths or absolute(self.corpus) in map(absolute, self.paths):
            return self
        return replace(self, paths=(*self.paths, self.corpus))

    def keeping_games_whole(self, last: "Sources", cache: Cache) -> "Sources":
        """A game that was partly in the corpus and partly outside keeps both parts, if one is asked for."""
        if set(map(absolute, last.all_paths())) <= set(map(absolute, self.all_paths())):
            return self
        before = {}
        with suppress(ArbitreError):
            present = tuple(path for path in last.roots() if path.exists())
            before = replace(last, paths=present).discover(cache).games
        extra = list(self.extra)
        for game, source in self.discover(cache).games.items():
            old = before[game].origins if game in before else []
            new = set(map(absolute, source.origins))
            inside = [absolute(path).is_relative_to(absolute(self.corpus)) for path in old]
            if any(inside) and not all(inside) and new.intersection(map(absolute, old)):
                extra += [(game, path) for path in old if absolute(path) not in new]
        return replace(self, extra=tuple(extra))

    def with_rulings(self, found: Discovery) -> "Sources":
        """A folder of the corpus that holds only rulings goes with its game, wherever that is read from."""
        extra = list(self.extra)
        for game in (game for game, source in found.games.items() if not source.home):
            names = {path.name for path in (self.corpus / game).glob("[!.]*")} - {
                LEDGER,
                ANTICIPATED,
                PROFILE,
            }
            if names and names <= {RULINGS, HOUSE_RULES}:
                extra.append((game, self.corpus / game))
        return replace(self, extra=tuple(extra))

    def dump(self, db: Path) -> str:
        """Paths are relative to the database, so that a folder that holds both can be moved."""
        folder = db.absolute().parent
        paths = [] if self.is_bundled else [_relative(path, folder) for path in self.roots()]
        extra = [[game, _relative(path, folder)] for game, path in self.extra if path.exists()]
        return json.dumps({"paths": paths, "game": self.game, "profiles": self.profiles, "extra": extra})

    @classmethod
    def load(cls, text: str, db: Path, corpus: Path) -> "Sources":
        def beside(path: str) -> Path:
            return Path(os.path.normpath(db.parent / path))

        try:
            values = json.loads(text)
            extra = tuple((game, beside(path)) for game, path in values.get("extra", ()))
            return cls(corpus, tuple(map(beside, values["paths"])), values["game"], values["profiles"], extra)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise DamagedDatabaseError(db, "its list of sources cannot be decoded") from error


def _relative(path: Path, folder: Path) -> str:
    return os.path.relpath(path, folder) if path.absolute().drive == folder.drive else str(path.absolute())
