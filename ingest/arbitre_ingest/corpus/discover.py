"""Which files are there, and which game does each belong to?"""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from arbitre_ingest.corpus.layout import (
    ANTICIPATED,
    LEDGER,
    PROFILE,
    bundled_profiles,
    is_game_folder,
    make_id,
)
from arbitre_ingest.profile import Profile, load_profile
from arbitre_ingest.profile.identify import recognised
from arbitre_ingest.read import SUFFIXES, read
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import plain

_ABOUT_THE_FOLDER = re.compile(r"(?:readme|lisez ?moi|licen[cs]e|copying)(?: \w\w)?")
_NOT_THE_USERS = (".", "~$", "__MACOSX")
_CHUNK = 1 << 16


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: Path
    relative: str
    """As stored and shown: from the game's folder, which it includes, or the bare name of a loose file."""
    sha256: str
    """Empty if the file cannot be opened."""


@dataclass(slots=True)
class GameSource:
    id: str
    name: str | None = None
    """What the folder or `--game` calls the game; None to take the title of its document."""
    folder: Path | None = None
    profile: Path | None = None
    profile_sha256: str = ""
    files: list[SourceFile] = field(default_factory=list)


@dataclass(slots=True)
class Discovery:
    games: dict[str, GameSource] = field(default_factory=dict)
    skipped: list[Path] = field(default_factory=list)
    """Files in a folder that are of no format that Arbitre reads."""


def discover(paths: Sequence[Path], game: str | None = None, profiles: bool = True) -> Discovery:
    found = Discovery()
    loose: list[Path] = []
    for path in paths:
        try:
            if not path.exists():
                raise ArbitreError(f"{path}: no such file or folder")
            if not path.is_dir():
                loose.append(path)
            elif is_game_folder(path):
                _add_folder(found, path, profiles)
            else:
                children = _children(path)
                for folder in filter(Path.is_dir, children):
                    _add_folder(found, folder, profiles)
                loose += _documents(found, [child for child in children if not child.is_dir()])
        except OSError as error:
            raise ArbitreError(f"{error.filename or path}: {error.strerror}") from error
    known = _known_profiles(found) if loose and profiles else {}
    for path in loose:
        _add_file(_owner(found, path, game, known), path, path.name)
    found.games = {key: source for key, source in sorted(found.games.items()) if source.files}
    for source in found.games.values():
        source.profile_sha256 = sha256(source.profile) if source.profile else ""
    if not found.games:
        where = ", ".join(map(str, paths))
        raise ArbitreError(f"{where}: no documents. Arbitre reads {' '.join(sorted(SUFFIXES))}")
    return found


def _children(folder: Path) -> list[Path]:
    return sorted(
        child
        for child in folder.iterdir()
        if not child.name.startswith(_NOT_THE_USERS) and not (child.name.startswith("_") and child.is_dir())
    )


def _files_below(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if (real := folder.resolve()) in above:
        return
    for child in _children(folder):
        if child.is_dir():
            yield from _files_below(child, above | {real})
        else:
            yield child


def is_left_out(path: Path) -> bool:
    """In a folder, a file of this name is not a document."""
    is_own = path.name.lower() in (PROFILE, LEDGER, ANTICIPATED) or path.name.startswith(_NOT_THE_USERS)
    return is_own or bool(_ABOUT_THE_FOLDER.fullmatch(plain(path.stem)))


def _documents(found: Discovery, files: Sequence[Path]) -> Iterator[Path]:
    for path in files:
        if is_left_out(path):
            continue
        if path.suffix.lower() in SUFFIXES:
            yield path
        else:
            found.skipped.append(path)


def _add_folder(found: Discovery, folder: Path, profiles: bool) -> None:
    name = printable(Path(os.path.abspath(folder)).name)  # noqa: PTH100 (a link keeps its own name)
    source = found.games.setdefault(make_id(name), GameSource(make_id(name), name))
    source.folder = source.folder or folder
    if profiles and not source.profile and (folder / PROFILE).exists():
        source.profile = folder / PROFILE
    for path in _documents(found, list(_files_below(folder))):
        _add_file(source, path, f"{name}/{path.relative_to(folder).as_posix()}")


def _add_file(source: GameSource, path: Path, relative: str) -> None:
    file = SourceFile(path, printable(relative), sha256(path))
    if not any(other.sha256 == file.sha256 and other.path.name == path.name for other in source.files):
        source.files.append(file)


def printable(name: str) -> str:
    """A file name in another encoding holds surrogates, which SQLite and terminals refuse."""
    try:
        name.encode()
    except UnicodeEncodeError:
        return os.fsencode(name).decode("cp1252", errors="replace")
    return name


def sha256(path: Path) -> str:
    try:
        if not path.is_file():
            return ""
        digest = hashlib.sha256()
        # `hashlib.file_digest` clears a buffer that is larger than most documents, for each one.
        with path.open("rb", buffering=0) as file:
            while chunk := file.read(_CHUNK):
                digest.update(chunk)
        return digest.hexdigest()
    except OSError:
        return ""


def _known_profiles(found: Discovery) -> dict[str, tuple[Path, Profile]]:
    known = dict(bundled_profiles())
    for source in found.games.values():
        if source.profile:
            try:
                known[source.id] = source.profile, load_profile(source.profile)
            except ArbitreError:
                continue  # reported when its game is built
    return known


def _owner(
    found: Discovery, path: Path, game: str | None, known: dict[str, tuple[Path, Profile]]
) -> GameSource:
    if game:
        titled = (key for key, (_, profile) in known.items() if plain(profile.title or "") == plain(game))
        key = next(titled, make_id(game))
        return found.games.setdefault(key, GameSource(key, printable(game)))
    if owner := recognising_game(path, known):
        source = found.games.setdefault(owner, GameSource(owner, owner))
        source.profile = source.profile or known[owner][0]
        return source
    key = make_id(path.stem)
    return found.games.setdefault(key, GameSource(key))


def recognising_game(path: Path, known: dict[str, tuple[Path, Profile]]) -> str | None:
    if not known:
        return None
    try:
        reading = read(path)
    except ArbitreError:
        return None  # reported when its game is built
    return recognised(reading, {key: profile for key, (_, profile) in known.items()})
