"""Editing a game.toml. An edit that does not take effect is taken back, and the last one can be undone."""

import json
import shutil
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from arbitre.library.base import Base
from arbitre_ingest.atomic import replacing, write_bytes
from arbitre_ingest.cache import Cache
from arbitre_ingest.corpus.club import write_club_name
from arbitre_ingest.corpus.digests import sha256
from arbitre_ingest.corpus.layout import PROFILE
from arbitre_ingest.corpus.sources import Sources
from arbitre_ingest.pipeline.documents import read_documents
from arbitre_ingest.profile import FORMAT, editing, load_profile
from arbitre_kb import cache
from arbitre_kb.database import game_id, read_once
from arbitre_kb.errors import ArbitreError, RefusalError
from arbitre_kb.locking import locked_folder
from arbitre_kb.model import Document, Finding, GameContent
from arbitre_kb.schema import load_game, select
from arbitre_kb.writer import BuildReport

_UNDO = "undo"
_PICTURE_SUFFIXES = (".gif", ".jpeg", ".jpg", ".png", ".webp")


class Correcting(Base):
    def name_club(self, name: str) -> BuildReport:
        """An empty name removes it."""
        self._adopt_bundled_corpus()
        write_club_name(self.corpus, name)
        return self.refresh()

    def describe_game(self, game: str, **keys: object) -> BuildReport:
        """Set top-level keys of its game.toml, such as `title` or `private`. None removes one.

        A game that cannot be built still becomes private, though the other keys are taken back.
        """
        try:
            return self._edit(game, partial(editing.set_keys, keys=keys))
        except ArbitreError as error:
            if keys.get("private") is not True:
                raise
            folder, sources = self._game_folder(self._game_id(game))
            with locked_folder(folder):
                if not (folder / PROFILE).exists():
                    write_bytes(folder / PROFILE, self._first_profile(self._game_id(game), sources))
                editing.set_keys(folder / PROFILE, {"private": True})
            with suppress(ArbitreError):
                self._rebuild(sources)
            raise RefusalError(f"{error}\nThe game is private all the same.", "only_private") from error

    def describe_document(self, document: str, **keys: object) -> BuildReport:
        """The same for the table of a document, which is named by its id."""
        game, own_id, file = self._document(document)
        return self._edit(game, lambda path: editing.describe_document(path, own_id, file, keys))

    def correct(self, document: str, key: str, **entry: object) -> BuildReport:
        """Add an entry to a list of a document's corrections, such as `heading` or `term`."""
        game, own_id, file = self._document(document)
        return self._edit(
            game, lambda path: editing.add_correction(path, own_id, file, key, entry), must_show=True
        )

    def name_icons(self, game: str, names: Mapping[str, str | None]) -> BuildReport:
        """By `key`, as in the table `pictures`."""
        return self._edit(game, partial(editing.set_keys, keys=names, table="icons"))

    def set_cover(self, game: str, picture: str | Path) -> BuildReport:
        """The picture is copied into the game's folder."""
        picture = Path(picture)
        if picture.suffix.lower() not in _PICTURE_SUFFIXES or not (digest := sha256(picture)):
            raise RefusalError(
                f"{picture}: a cover is a picture: {' '.join(_PICTURE_SUFFIXES)}", "not_a_picture"
            )
        copied: list[Path] = []

        def edit(path: Path) -> None:
            copy = path.with_name(f"cover-{digest[:12]}{picture.suffix.lower()}")
            if not copy.exists():
                copied.append(copy)
                with replacing(copy) as draft:
                    shutil.copyfile(picture, draft)
            editing.set_keys(path, {"cover": copy.name})

        try:
            return self._edit(game, edit)
        except ArbitreError as error:
            for copy in copied:
                copy.unlink(missing_ok=True)
            raise RefusalError(str(error), "not_a_picture") from error

    def can_undo(self, game: str) -> bool:
        return self._last_edit(game) is not None

    def undo(self, game: str) -> BuildReport:
        """Take back the last edit of a game.toml, unless the file has been changed otherwise since."""
        folder, sources = self._game_folder(self._game_id(game))
        with locked_folder(folder):
            if (before := self._last_edit(game)) is None:
                raise RefusalError(f"{folder / PROFILE}: there is no edit to undo", "nothing_to_undo")
            _put_back(folder / PROFILE, before)
            self._undo_record(game).unlink()
        return self._rebuild(sources)

    def _game_id(self, name: str) -> str:
        with read_once(self.db) as connection:
            return game_id(connection, name)

    def _document(self, id: str) -> tuple[str, str, str]:
        with read_once(self.db) as connection:
            found = select(connection, Document, "id = ?", id)
        if not found:
            raise RefusalError(f"no document has the id {id!r}", "missing")
        return found[0].game, id.partition("/")[2], found[0].path.split("/", 1)[-1]

    def _undo_record(self, game: str) -> Path:
        return cache.folder(self.db) / _UNDO / f"{self._game_id(game)}.json"

    def _last_edit(self, game: str) -> bytes | None:
        """What the file held before it. Empty if there was no file."""
        with suppress(OSError, ValueError, KeyError):
            record = json.loads(self._undo_record(game).read_bytes())
            if sha256(Path(record["path"])) == record["after"]:
                return bytes.fromhex(record["before"])
        return None

    def _complaints(self, game: str) -> Counter[str]:
        with read_once(self.db) as connection:
            return Counter(
                each.message
                for each in select(connection, Finding, "game = ? and path like ?", game, f"%{PROFILE}")
            )

    def _content(self, game: str) -> GameContent:
        with read_once(self.db) as connection:
            return load_game(connection, game)

    def _first_profile(self, game: str, sources: Sources) -> bytes:
        """A text that Arbitre recognises has corrections already, which a new game.toml would hide."""
        source = self._games(sources).get(game)
        borrowed = source and read_documents(source, True, cache=Cache.beside(self.db)).profile_path
        return borrowed.read_bytes() if borrowed else f"format = {FORMAT}\n".encode()

    def _edit(self, game: str, edit: Callable[[Path], None], must_show: bool = False) -> BuildReport:
        game = self._game_id(game)
        folder, sources = self._game_folder(game)
        path, complaints = folder / PROFILE, self._complaints(game)
        content = self._content(game) if must_show and self._builds else None
        first = None if path.exists() else self._first_profile(game, sources)
        with locked_folder(folder):
            before = path.read_bytes() if path.exists() else b""
            try:
                if first and not before:
                    write_bytes(path, first)
                edit(path)
                load_profile(path)
            except ArbitreError:
                _put_back(path, before)
                raise
            after = path.read_bytes()
        try:
            report = self._rebuild(sources)
            if game in report.kept:
                raise RefusalError("\n".join(report.errors), "game_kept")
            if new := self._complaints(game) - complaints:
                raise ArbitreError(f"{path}: left as it was: {next(iter(new))}")
            if content and after != before and self._content(game) == content:
                raise RefusalError(f"{path}: left as it was: this correction changes nothing", "no_effect")
        except ArbitreError:
            with locked_folder(folder):
                if path.read_bytes() == after:
                    _put_back(path, before)
            with suppress(ArbitreError):
                self._rebuild(sources)
            raise
        if after != before:
            record = {"path": str(path.absolute()), "before": before.hex(), "after": sha256(path)}
            cache.create(cache.folder(self.db), _UNDO)
            write_bytes(self._undo_record(game), json.dumps(record).encode())
        return report


def _put_back(path: Path, content: bytes) -> None:
    if content:
        write_bytes(path, content)
    else:
        path.unlink(missing_ok=True)
