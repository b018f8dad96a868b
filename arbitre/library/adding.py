"""Copying a file into the corpus, with what the user says of it written in game.toml."""

import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import tomlkit

from arbitre.library.base import Base
from arbitre_ingest.atomic import replacing, write_bytes
from arbitre_ingest.cache import Cache
from arbitre_ingest.corpus.companions import copy_companions
from arbitre_ingest.corpus.digests import sha256
from arbitre_ingest.corpus.discover import (
    GameSource,
    SourceFile,
    discover,
    is_left_out,
    printable,
    recognising_game,
)
from arbitre_ingest.corpus.history import recall
from arbitre_ingest.corpus.layout import PROFILE, bundled_profiles, make_id
from arbitre_ingest.corpus.sources import Sources
from arbitre_ingest.editions.succession import cited_editions, in_succession
from arbitre_ingest.pipeline.compare import find_document
from arbitre_ingest.pipeline.documents import read_documents
from arbitre_ingest.pipeline.metadata import game_title
from arbitre_ingest.profile import FORMAT, load_profile
from arbitre_ingest.profile.editing import describe_document, set_keys
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import plain
from arbitre_kb.locking import locked_folder
from arbitre_kb.model import AMENDING_KINDS, AUTHORITY, Document
from arbitre_kb.writer import Added, AddedFile


class Adding(Base):
    def add(
        self,
        *files: str | Path,
        game: str | None = None,
        kind: str | None = None,
        replaces: str | None = None,
        private: bool = False,
    ) -> Added:
        """Copy documents into the corpus. It raises only if none of them could be.

        `private` makes their game so, before any build shows them.
        """
        if replaces and len(files) > 1:
            raise ArbitreError(f"{replaces}: only one file can replace it")
        if kind and kind not in AUTHORITY:
            raise ArbitreError(f"unknown kind {kind!r}. Known kinds: {', '.join(AUTHORITY)}")
        added, refused = [], []
        for file in files:
            try:
                added.append(self._add_file(Path(file), game, kind, replaces, private))
            except ArbitreError as error:
                refused.append(str(error))
        if not added:
            raise ArbitreError("\n".join(refused) or "no file to add")
        return Added(files=added, refused=refused, report=self._rebuild(self._own_sources()))

    def _own_sources(self) -> Sources:
        """What was built before stays, beside the corpus. The bundled games were only examples."""
        sources = self._sources()
        present = tuple(path for path in sources.paths if path.exists())
        sources = replace(sources, paths=present)
        return sources.with_corpus() if self.corpus.is_dir() else sources

    def _add_file(
        self, file: Path, game: str | None, kind: str | None, replaces: str | None, private: bool
    ) -> AddedFile:
        """Nothing is copied unless the file can be read."""
        if file.is_dir():
            raise ArbitreError(f"{file}: is a folder. Name the files in it.")
        cache = Cache.beside(self.db)
        sources = self._own_sources()
        games = {} if sources.is_bundled else self._games(sources)
        game_id = _existing(game, games) if game else None
        digest = sha256(file)
        old = None
        if replaces:
            old = _replaced(replaces, [games[game_id]] if game_id else list(games.values()), digest, cache)
            game_id = old.game
        [source] = discover([file], game_id or game, cache=cache, progress=self.progress).games.values()
        holders = [other.id for other in games.values() if any(kept.sha256 == digest for kept in other.files)]
        if not game and not old:
            source.id = holders[0] if holders else _recognising(source.files[0], games, cache) or source.id
        documents = read_documents(source, profiles=True, cache=cache)
        if not documents.outlines:
            raise ArbitreError("\n".join(f"{file}: {finding.message}" for finding in documents.findings))

        known = games.get(source.id)
        folder = known.home if known and known.home else self.corpus / source.id
        folder.mkdir(parents=True, exist_ok=True)
        with locked_folder(folder):
            held = (kept.path for kept in (known.files if known else ()) if kept.sha256 == digest)
            copy = next((path for path in held if path.is_relative_to(folder)), None)
            path = copy or _free_path(file, folder, is_edition=bool(old))
            if (not copy or kind or old or private) and not (folder / PROFILE).exists():
                typed = game if game and game != game.lower() else None  # capitals are a title's own
                title = None if known else typed or game_title(game, [documents.outlines[0].document])
                write_bytes(folder / PROFILE, _first_profile(source.id, title))
            if private:
                set_keys(folder / PROFILE, {"private": True})
            if not copy:
                with replacing(path) as draft:
                    shutil.copyfile(file, draft)
                copy_companions(file, path, source.files[0].read(cache))
            if not copy or kind or old:
                _describe(self._games(self._own_sources())[source.id], digest, kind, old, self.db)
        also_in = [key for key in holders if key != source.id]
        return AddedFile(
            file=path, game=source.id, sha256=digest, is_new=not copy, is_new_game=not known, also_in=also_in
        )


def _existing(name: str, games: dict[str, GameSource]) -> str | None:
    if make_id(name) in games:
        return make_id(name)
    profiles = ((key, load_profile(source.profile)) for key, source in games.items() if source.profile)
    return next((key for key, profile in profiles if plain(profile.title or "") == plain(name)), None)


def _recognising(file: SourceFile, games: dict[str, GameSource], cache: Cache) -> str | None:
    known = {
        key: (source.profile, load_profile(source.profile)) for key, source in games.items() if source.profile
    }
    return recognising_game(file, known, cache)


def _replaced(name: str, games: Sequence[GameSource], digest: str, cache: Cache) -> Document:
    likely = [
        source
        for source in games
        if name.startswith(f"{source.id}/")
        or any(make_id(Path(name).stem) in make_id(f.path.name) for f in source.files)
    ]
    read = (read_documents(source, profiles=True, cache=cache) for source in likely or games)
    documents = {
        tree.document.id: tree.document
        for one in read
        for tree in in_succession(one.outlines, one.profile)[0]
    }
    if not documents:
        raise ArbitreError(f"{name}: the corpus has no document to replace. Add the older edition first.")
    old = find_document(list(documents.values()), name)
    if old.sha256 == digest:
        raise ArbitreError(f"{old.path}: the same file cannot replace itself")
    if old.superseded_by and documents[old.superseded_by].sha256 != digest:
        raise ArbitreError(f"{old.id} is already replaced. Use --replaces {old.superseded_by}")
    return old


def _free_path(file: Path, folder: Path, is_edition: bool) -> Path:
    name = Path(printable(f"{folder.name}-{file.name}" if is_left_out(file) else file.name))
    path = folder / name
    if path.exists() and not is_edition:
        raise ArbitreError(
            f"{path}: a different file has this name. Rename yours or, if it is a new edition, "
            f"add it with --replaces {path.name}"
        )
    copy = 1
    while path.exists():
        copy += 1
        path = folder / f"{name.stem}-{copy}{name.suffix}"
    return path


def _first_profile(game: str, title: str | None) -> bytes:
    if game in bundled_profiles():
        return bundled_profiles()[game][0].read_bytes()
    return tomlkit.dumps({"format": FORMAT, **({"title": title} if title else {})}).encode()


def _describe(source: GameSource, digest: str, kind: str | None, old: Document | None, db: Path) -> None:
    """Give the file a table in game.toml, which is also where its corrections will go."""
    assert source.home
    profile = source.home / PROFILE
    past = recall(source, db if db.is_file() else None)
    read = read_documents(source, profiles=True, cache=Cache.beside(db), past=past)
    documents = [tree.document for tree in in_succession(read.outlines, read.profile)[0]]

    def describe(document: Document, keys: dict[str, object]) -> None:
        file = document.path.split("/", 1)[-1]
        given = {key: value for key, value in keys.items() if value}
        describe_document(profile, _own_id(document), file, given)

    new = next((document for document in documents if document.sha256 == digest), None)
    if old and not old.superseded_by:
        # The errata that are already there cite the old edition's numbers and pages.
        for document in documents:
            amends = read.profile.entry(document.id).amends
            is_errata = document.kind in ("errata", "faq") and old.kind not in AMENDING_KINDS
            if is_errata and document is not new and old.id in cited_editions(documents, amends):
                describe(document, {"amends": list(dict.fromkeys([*amends, _own_id(old)]))})
    if new:
        describe(new, {"kind": kind or (old and old.kind), "replaces": old and _own_id(old)})


def _own_id(document: Document) -> str:
    return document.id.partition("/")[2]
