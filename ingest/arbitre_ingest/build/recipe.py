"""What a database was built from, kept in it so that `serve` and `ruling` can build it again."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from arbitre_ingest.corpus.layout import CORPUS, default_corpus
from arbitre_kb.damage import DamagedDatabaseError


@dataclass(frozen=True, slots=True)
class Recipe:
    paths: tuple[Path, ...] = ()
    """Empty for the default corpus."""
    game: str | None = None
    profiles: bool = True

    def sources(self) -> tuple[Path, ...]:
        return self.paths or (default_corpus(),)

    def dump(self, db: Path) -> str:
        """Paths are relative to the database, so that a folder that holds both can be moved."""
        given = self.paths or ((CORPUS,) if CORPUS.is_dir() else ())
        paths = [_relative(path, db.absolute().parent) for path in given]
        return json.dumps({"paths": paths, "game": self.game, "profiles": self.profiles})

    @classmethod
    def load(cls, text: str, db: Path) -> "Recipe":
        try:
            values = json.loads(text)
            paths = tuple(Path(os.path.normpath(db.parent / path)) for path in values["paths"])
            return cls(paths, values["game"], values["profiles"])
        except (ValueError, KeyError, TypeError) as error:
            raise DamagedDatabaseError(db, "its list of sources cannot be decoded") from error


def _relative(path: Path, folder: Path) -> str:
    return os.path.relpath(path, folder) if path.absolute().drive == folder.drive else str(path.absolute())
