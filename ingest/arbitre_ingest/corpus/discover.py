"""Which files are there, and which game does each belong to?"""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from arbitre_ingest.blocks import Reading
from arbitre_ingest.cache import NO_CACHE, Cache
from arbitre_ingest.corpus.digests import sha256
from arbitre_ingest.corpus.layout import (
    ANTICIPATED,
    CLUB,
    LEDGER,
    PROFILE,
    SITE_MANIFEST,
    absolute,
    bundled_profiles,
    is_game_folder,
    make_id,
)
from arbitre_ingest.profile import Profile, load_profile
from arbitre_ingest.profile.identify import recognised
from arbitre_ingest.read import SUFFIXES, read, tesseract
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import plain
from arbitre_kb.writer import Progress

_ABOUT_THE_FOLDER = re.compile(r"(?:readme|lisez ?moi|licen[cs]e|copying)(?: \w\w)?")
_NOT_THE_USERS = (".", "~$", "__MACOSX")


@dataclass(frozen=True, slots=True)
class SourceFile:
    path: Path
    relative: str
    """As stored and shown: from the game's folder, which it includes, or the bare name of a loose file."""
    sha256: str
    """Empty if the file cannot be opened."""

    def read(self, cache: Cache, progress: Callable[[int, int], None] | None = None) -> Reading:
        def fresh() -> Reading:
            reading = read(self.path, progress)
            if sha256(self.path) != self.sha256:  # it would be cached as the reading of other bytes
                raise ArbitreError(f"{self.path}: it changed while it was being read. Build again.")
            return reading

        if self.path.suffix.lower() == ".txt":  # reading its lines is as quick as decoding them from a cache
            return read(self.path)
        return cache.get(self.sha256, f"reading {self.path.name}", self.ocr_state(), fresh)

    def ocr_state(self) -> tuple[str, bool] | None:
        """What a PDF's reading depends on, beside its bytes."""
        is_pdf = self.path.suffix.lower() == ".pdf"
        return (sha256(tesseract.transcript_path(self.path)), bool(tesseract.program())) if is_pdf else None


@dataclass(slots=True)
class GameSource:
    id: str
    name: str | None = None
    """What the folder or `--game` calls the game; None to take the title of its document."""
    folder: Path | None = None
    profile: Path | None = None
    profile_sha256: str = ""
    files: list[SourceFile] = field(default_factory=list)
    home: Path | None = None
    """The folder where Arbitre may write for this game. It leaves the others as it found them."""
    origins: list[Path] = field(default_factory=list)
    """Its folders and its loose files."""


@dataclass(slots=True)
class Discovery:
    games: dict[str, GameSource] = field(default_factory=dict)
    skipped: list[Path] = field(default_factory=list)
    """Files in a folder that are of no format that Arbitre reads."""
    emptied: list[GameSource] = field(default_factory=list)
    """Game folders with no document in them."""
    transcripts: list[Path] = field(default_factory=list)


def discover(
    paths: Sequence[Path],
    game: str | None = None,
    profiles: bool = True,
    corpus: Path | None = None,
    extra: Sequence[tuple[str, Path]] = (),
    cache: Cache = NO_CACHE,
    progress: Progress | None = None,
) -> Discovery:
    """`game` is that of the loose files. `extra` gives games one more folder or file each, if it exists."""
    found = Discovery()
    loose: list[Path] = []
    try:
        for path in paths:
            if not path.exists():
                raise ArbitreError(f"{path}: no such file or folder")
            if os.path.lexists(path / SITE_MANIFEST):
                raise ArbitreError(f"{path}: this is a site that Arbitre published. Build from its corpus.")
            if not path.is_dir():
                loose.append(path)
            elif is_game_folder(path, corpus):
                _add_folder(found, path, corpus)
            else:
                children = _children(path)
                for folder in filter(Path.is_dir, children):
                    _add_folder(found, folder, corpus)
                loose += _documents(found, [child for child in children if not child.is_dir()])
        known = _known_profiles(found) if loose and profiles else {}
        for path in loose:
            file = _source_file(path, path.name)
            if progress and known:
                # It is read here to know its game, and a scan takes a while. The cache keeps the reading.
                with suppress(ArbitreError):
                    file.read(cache, partial(progress, file.relative))
            _add_loose(_owner(found, file, game, known, cache), file)
        for key, path in extra:
            if path.is_dir():
                _add_folder(found, path, corpus, key)
            elif path.exists():
                _add_loose(found.games.setdefault(key, GameSource(key)), _source_file(path, path.name))
    except OSError as error:
        raise ArbitreError(f"{error.filename or paths[0]}: {error.strerror}") from error
    found.emptied = [source for source in found.games.values() if not source.files]
    found.games = {key: source for key, source in sorted(found.games.items()) if source.files}
    for source in found.games.values():
        source.profile = source.profile if profiles else None
        source.profile_sha256 = sha256(source.profile) if source.profile else ""
    return found


def _children(folder: Path) -> list[Path]:
    visible = (child for child in folder.iterdir() if not child.name.startswith(_NOT_THE_USERS))
    return sorted(child for child in visible if not (child.is_dir() and _is_set_aside(child)))


def _is_set_aside(folder: Path) -> bool:
    """By the user, or as Arbitre's own output: a published site, or a database's pictures."""
    return (
        folder.name.startswith("_") or folder.suffix == ".pictures" or os.path.lexists(folder / SITE_MANIFEST)
    )


def files_below(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if (real := folder.resolve()) in above:
        return
    for child in _children(folder):
        if child.is_dir():
            yield from files_below(child, above | {real})
        else:
            yield child


def is_left_out(path: Path) -> bool:
    """In a folder, a file of this name is not a document."""
    is_own = path.name.lower() in (CLUB, PROFILE, LEDGER, ANTICIPATED) or path.name.startswith(_NOT_THE_USERS)
    return is_own or bool(_ABOUT_THE_FOLDER.fullmatch(plain(path.stem)))


def _documents(found: Discovery, files: Sequence[Path]) -> Iterator[Path]:
    for path in files:
        if is_left_out(path):
            continue
        if path.name.endswith(tesseract.TRANSCRIPT_SUFFIX):
            found.transcripts.append(path)
        elif path.suffix.lower() in SUFFIXES:
            yield path
        else:
            found.skipped.append(path)


def _add_folder(found: Discovery, folder: Path, corpus: Path | None, key: str | None = None) -> None:
    name = printable(absolute(folder).name)
    key = key or make_id(name)
    source = found.games.setdefault(key, GameSource(key, name))
    if absolute(folder) in map(absolute, source.origins):
        return
    source.origins.append(folder)
    source.folder = source.folder or folder
    if not source.home and is_game_folder(folder, corpus):
        source.home = folder
    if not source.profile and (folder / PROFILE).exists():
        source.profile = folder / PROFILE
    for path in _documents(found, list(files_below(folder))):
        _add_file(source, _source_file(path, f"{name}/{path.relative_to(folder).as_posix()}"))


def _source_file(path: Path, relative: str) -> SourceFile:
    return SourceFile(path, printable(relative), sha256(path))


def _add_loose(source: GameSource, file: SourceFile) -> None:
    if _add_file(source, file):
        source.origins.append(file.path)


def _add_file(source: GameSource, file: SourceFile) -> bool:
    is_new = not any((file.sha256, file.path.name) == (each.sha256, each.path.name) for each in source.files)
    if is_new:
        source.files.append(file)
    return is_new


def in_game(relative: str) -> str:
    """A file's `relative` path, without the game's folder."""
    return relative.split("/", 1)[-1]


def printable(name: str) -> str:
    """A file name in another encoding holds surrogates, which SQLite and terminals refuse."""
    try:
        name.encode()
    except UnicodeEncodeError:
        return os.fsencode(name).decode("cp1252", errors="replace")
    return name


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
    found: Discovery, file: SourceFile, game: str | None, known: dict[str, tuple[Path, Profile]], cache: Cache
) -> GameSource:
    if game:
        titled = (key for key, (_, profile) in known.items() if plain(profile.title or "") == plain(game))
        key = next(titled, make_id(game))
        return found.games.setdefault(key, GameSource(key, printable(game)))
    if owner := recognising_game(file, known, cache):
        source = found.games.setdefault(owner, GameSource(owner, owner))
        source.profile = source.profile or known[owner][0]
        return source
    key = make_id(file.path.stem)
    return found.games.setdefault(key, GameSource(key))


def recognising_game(file: SourceFile, known: dict[str, tuple[Path, Profile]], cache: Cache) -> str | None:
    if not known:
        return None
    try:
        reading = file.read(cache)
    except ArbitreError:
        return None  # reported when its game is built
    return recognised(reading, {key: profile for key, (_, profile) in known.items()})
