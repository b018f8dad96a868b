"""Taking a document or a game out of the corpus. Its files go to a bin, which no build reads."""

import datetime
import json
import shutil
from itertools import count
from pathlib import Path

from arbitre.library.bin import BIN, FORMAT, LABEL, Bin
from arbitre_ingest.atomic import write_bytes
from arbitre_ingest.corpus.discover import GameSource
from arbitre_ingest.corpus.layout import PROFILE
from arbitre_ingest.pipeline.compare import find_document
from arbitre_ingest.profile.editing import forget_document
from arbitre_ingest.read.tesseract import transcript_path
from arbitre_kb.database import read_once
from arbitre_kb.errors import ArbitreError
from arbitre_kb.locking import locked_folder
from arbitre_kb.model import Document, Game
from arbitre_kb.schema import select
from arbitre_kb.writer import Removed


class Removing(Bin):
    def remove(self, name: str) -> Removed:
        """`name` is a game's id, or else a document's id or file name."""
        with read_once(self.db) as connection:
            documents = select(connection, Document)
            titles = {game.id: game.title for game in select(connection, Game)}
        is_game = any(document.game == name for document in documents)
        document = None if is_game else find_document(documents, name)
        game = document.game if document else name
        sources = self._sources()
        self._adopt_bundled_corpus()
        source = self._games(sources).get(game)
        files = [
            file.path
            for file in (source.files if source else ())
            if not document or file.relative == document.path
        ]
        if not source or not files:
            raise ArbitreError(f"{name}: its files are not in {self.corpus}")
        for file in files:
            if not file.absolute().is_relative_to(self.corpus.absolute()):
                raise ArbitreError(f"{file}: not in {self.corpus}. Move or delete it yourself, then build.")
        bin = self._new_bin(game, titles[game], document)
        if source.home and not document:
            self._move(source.home, bin)
        elif source.home and document:
            self._remove_document(source, files[0], document, bin)
        for file in filter(Path.exists, files):  # those that lie loose in the corpus
            self._move(file, bin)
        return Removed(files=files, bin=bin, report=self._rebuild(sources))

    def _remove_document(self, source: GameSource, file: Path, document: Document, bin: Path) -> None:
        """The bin also gets game.toml as it was, with the document's corrections."""
        assert source.home
        with locked_folder(source.home):
            profile = source.home / PROFILE
            if profile.exists():
                shutil.copyfile(profile, self._place_in(bin, profile))
            for path in filter(Path.exists, (file, transcript_path(file))):
                self._move(path, bin)
            if profile.exists():
                forget_document(profile, document.id.partition("/")[2])

    def _new_bin(self, game: str, title: str, document: Document | None) -> Path:
        now = datetime.datetime.now()
        names = (f"{now:%Y%m%d-%H%M%S}-{number}-{game}" for number in count(1))
        bin = next(bin for name in names if not (bin := self.corpus / BIN / name).exists())
        label = {
            "format": FORMAT,
            "date": now.date().isoformat(),
            "game_title": title,
            "document": document and document.id,
            "document_title": document and document.title,
        }
        bin.mkdir(parents=True)
        write_bytes(bin.with_name(".gitignore"), b"*\n")
        write_bytes(bin / LABEL, json.dumps(label).encode())
        return bin

    def _place_in(self, bin: Path, path: Path) -> Path:
        place = bin / path.absolute().relative_to(self.corpus.absolute())
        place.parent.mkdir(parents=True, exist_ok=True)
        return place

    def _move(self, path: Path, bin: Path) -> None:
        try:
            path.rename(self._place_in(bin, path))
        except OSError as error:
            raise ArbitreError(f"{path}: cannot be moved to the bin: {error.strerror}") from error
