"""Copying a file into the corpus, with what the user says of it written in game.toml."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import tomlkit

from arbitre_ingest.atomic import locked, replacing, write_bytes
from arbitre_ingest.corpus import PROFILE, bundled_profiles, make_id
from arbitre_ingest.describe import game_title
from arbitre_ingest.discover import GameSource, discover, printable, recognising_game, sha256
from arbitre_ingest.documents import read_documents
from arbitre_ingest.editions.compare import find_document
from arbitre_ingest.editions.succession import in_succession
from arbitre_ingest.profile import FORMAT, load_profile
from arbitre_ingest.read.decoding import load_text
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import plain
from arbitre_kb.model import Document


@dataclass(frozen=True, slots=True)
class Added:
    path: Path
    game: str
    sha256: str
    is_new: bool


def add_file(file: Path, corpus: Path, game: str | None, kind: str | None, replaces: str | None) -> Added:
    """Nothing is copied unless the file can be read."""
    if file.is_dir():
        raise ArbitreError(f"{file}: is a folder. Name the files in it.")
    games = _games(corpus)
    game_id = _existing(game, games) if game else None
    digest = sha256(file)
    old = None
    if replaces:
        old = _replaced(replaces, [games[game_id]] if game_id else list(games.values()), digest)
        game_id = old.game
    [source] = discover([file], game_id or game).games.values()
    if not game and not old:
        holders = (other for other in games.values() if any(kept.sha256 == digest for kept in other.files))
        source.id = next((other.id for other in holders), None) or _recognising(file, games) or source.id
    documents = read_documents(source, profiles=True)
    if not documents.outlines:
        raise ArbitreError("\n".join(f"{file}: {finding.message}" for finding in documents.findings))

    known = games.get(source.id)
    folder = known.folder if known and known.folder else corpus / source.id
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / PROFILE):
        copies = [kept.path for kept in (known.files if known else ()) if kept.sha256 == digest]
        path = copies[0] if copies else _copy(file, folder, is_edition=bool(old))
        if not (folder / PROFILE).exists() and not known:
            title = game_title(game, [documents.outlines[0].document])
            write_bytes(folder / PROFILE, _first_profile(source.id, title))
        facts = {"kind": kind or (old and old.kind), "replaces": old and old.id.partition("/")[2]}
        if any(facts.values()):
            _describe(folder, path, {key: value for key, value in facts.items() if value})
    return Added(path, source.id, digest, not copies)


def _games(corpus: Path) -> dict[str, GameSource]:
    try:
        return discover([corpus]).games
    except ArbitreError:
        return {}  # no corpus yet, or an empty one


def _existing(name: str, games: dict[str, GameSource]) -> str | None:
    if make_id(name) in games:
        return make_id(name)
    profiles = ((key, load_profile(source.profile)) for key, source in games.items() if source.profile)
    return next((key for key, profile in profiles if plain(profile.title or "") == plain(name)), None)


def _recognising(file: Path, games: dict[str, GameSource]) -> str | None:
    known = {
        key: (source.profile, load_profile(source.profile)) for key, source in games.items() if source.profile
    }
    return recognising_game(file, known)


def _replaced(name: str, games: Sequence[GameSource], digest: str) -> Document:
    likely = [
        source
        for source in games
        if name.startswith(f"{source.id}/")
        or any(make_id(Path(name).stem) in make_id(f.path.name) for f in source.files)
    ]
    read = (read_documents(source, profiles=True) for source in likely or games)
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


def _copy(file: Path, folder: Path, is_edition: bool) -> Path:
    path = folder / printable(file.name).lstrip(".")
    if path.exists() and not is_edition:
        raise ArbitreError(
            f"{path}: a different file has this name. Rename yours or, if it is a new edition, "
            f"add it with --replaces {path.name}"
        )
    copy = 1
    while path.exists():
        copy += 1
        path = folder / f"{printable(file.stem)}-{copy}{file.suffix}"
    with replacing(path) as draft:
        shutil.copyfile(file, draft)
    return path


def _first_profile(game: str, title: str) -> bytes:
    if game in bundled_profiles():
        return bundled_profiles()[game][0].read_bytes()
    return tomlkit.dumps({"format": FORMAT, "title": title}).encode()


def _describe(folder: Path, path: Path, facts: dict[str, str]) -> None:
    """Set keys of the file's `[[document]]` table, keeping the user's comments and layout."""
    target = folder / PROFILE
    text = load_text(target) if target.exists() else f"format = {FORMAT}\n"
    [source] = discover([folder]).games.values()
    read = read_documents(source, profiles=True)
    name = path.relative_to(folder).as_posix()
    own = next((t.document.id for t in read.outlines if t.document.sha256 == sha256(path)), "")
    entry = read.profile.entry(own)
    profile = tomlkit.parse(text)
    tables = profile.get("document", [])
    if isinstance(tables, dict):
        profile["document"] = tables = [tables]
    if source.profile and entry.id:
        tables[read.profile.documents.index(entry)].update(facts)
        edited = tomlkit.dumps(profile)
    else:
        table = {"file": name, "id": own.partition("/")[2] or make_id(path.stem), **facts}
        edited = f"{tomlkit.dumps(profile).rstrip()}\n\n{tomlkit.dumps({'document': [table]})}"
    if edited != text:
        write_bytes(target, edited.encode())
