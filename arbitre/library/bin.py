"""What `remove` put in the bin: listing it, getting it back, and deleting it for good. Also the backup."""

import json
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

from arbitre.library.base import Base
from arbitre_ingest.atomic import replacing
from arbitre_ingest.corpus.discover import files_below
from arbitre_ingest.corpus.layout import PROFILE
from arbitre_ingest.profile.editing import restore_document
from arbitre_kb.errors import ArbitreError, RefusalError
from arbitre_kb.locking import locked_folder
from arbitre_kb.writer import Binned, BuildReport

BIN = ".bin"
LABEL = ".removed.json"
FORMAT = 1


class Bin(Base):
    def bin(self) -> list[Binned]:
        """The latest first."""
        found = []
        for label in sorted((self.corpus / BIN).glob(f"*/{LABEL}"), reverse=True):
            with suppress(OSError, ValueError, TypeError, KeyError):
                values = json.loads(label.read_bytes())
                if values.pop("format") == FORMAT:
                    found.append(Binned(id=label.parent.name, **values))
        return found

    def restore(self, id: str) -> BuildReport:
        """Nothing is overwritten: if a file has taken the place of one, all stay in the bin."""
        binned, folder = self._binned(id)
        tops = [path for path in folder.iterdir() if path.name != LABEL]
        moves: dict[Path, Path] = {}
        profiles: dict[Path, Path] = {}
        for top in tops:
            is_whole = not top.is_dir() or not (self.corpus / top.name).exists()
            if binned.document and not is_whole:
                moves |= {path: self.corpus / path.relative_to(folder) for path in files_below(top)}
                if moves.pop(top / PROFILE, None):
                    profiles[top / PROFILE] = self.corpus / top.name / PROFILE
            else:
                moves[top] = self.corpus / top.name
        if taken := [place for place in moves.values() if place.exists()]:
            raise RefusalError(f"{taken[0]}: exists again, so nothing was restored", "place_taken")
        try:
            # Before the files, so that a private game's book is never built without its game.toml.
            for saved, profile in profiles.items():
                with locked_folder(profile.parent):
                    restore_document(profile, saved, (binned.document or "").partition("/")[2])
            for path, place in moves.items():
                place.parent.mkdir(parents=True, exist_ok=True)
                path.rename(place)
        except OSError as error:
            raise ArbitreError(f"{error.filename}: cannot be restored: {error.strerror}") from error
        self.delete(id)
        return self._rebuild(self._sources().with_corpus())

    def delete(self, id: str) -> None:
        """For good."""
        folder = self._binned(id)[1]
        try:
            shutil.rmtree(folder)
        except OSError as error:
            raise ArbitreError(f"{error.filename}: cannot be deleted: {error.strerror}") from error

    def back_up(self, path: str | Path) -> None:
        """Write the corpus as a zip, without its bin and its other hidden files."""
        if not self.corpus.is_dir():
            raise RefusalError(f"{self.corpus}: there is no corpus to back up yet", "no_corpus")
        files = {*files_below(self.corpus), *filter(Path.is_file, self.corpus.rglob("*"))}
        with (
            replacing(Path(path)) as draft,
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
        ):
            for file in sorted(files):
                name = file.relative_to(self.corpus)
                if not any(part.startswith(".") for part in name.parts):
                    archive.write(file, "corpus" / name)

    def _binned(self, id: str) -> tuple[Binned, Path]:
        if found := [each for each in self.bin() if each.id == id]:
            return found[0], self.corpus / BIN / id
        raise RefusalError(f"{self.corpus / BIN}: holds nothing called {id!r}", "missing")
