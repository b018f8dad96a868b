"""`arbitre publish`: the whole site as static files, from one build of kb.db."""

import hashlib
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, urlsplit

from arbitre_kb.database import Database, Snapshot, Stamp, game_id, read_once
from arbitre_kb.errors import ArbitreError
from arbitre_kb.pictures import folder as picture_folder
from arbitre_kb.private import private_games
from arbitre_kb.schema import load_game
from arbitre_site import paths, site_files, staging, wording
from arbitre_site.gallery import stored_file, stored_sizes
from arbitre_site.renamed import redirections
from arbitre_site.rendering import Site
from arbitre_site.staging import Bundle, Manifest
from arbitre_site.workers import in_shares

_FEWEST_FOR_WORKERS = 8


@dataclass(frozen=True, slots=True)
class Publication:
    folder: Path
    pages: int
    games: list[str]
    private: tuple[str, ...] = ()
    """The games that were left out for being private."""


@dataclass(frozen=True, slots=True)
class _Job:
    db: Path
    build: Stamp
    site: Site
    stage: Path
    fingerprints: dict[str, str]


def _location(base_url: str | None) -> tuple[str | None, str | None]:
    """The site's full address and its path, each where `--base-url` gives it."""
    if not base_url:
        return None, None
    try:
        url = urlsplit(base_url.strip())
    except ValueError:
        url = urlsplit("")
    path = quote(url.path.removesuffix(f"/{paths.HOME}").rstrip("/"), safe="/%") + "/"
    if url.scheme in ("http", "https") and url.hostname and not (url.query or url.fragment or url.username):
        return f"{url.scheme}://{url.netloc}{path}", path
    if url.path.startswith("/") and url.path == base_url:
        return None, path
    raise ArbitreError(
        f"--base-url {base_url!r}: give the site's full address, such as https://club.example/regles/"
    )


def _recipe(site: Site) -> str:
    """Changes with anything, other than a game's content, that shapes its files."""
    search = find_spec("arbitre_search")  # not imported: that would hold the workers back
    assert search and search.origin
    digest = hashlib.sha256(repr(site).encode())
    for package in (Path(__file__).parent, Path(search.origin).parent):
        for file in sorted(package.rglob("*.*")):
            if file.suffix in (".py", ".html", ".js", ".json", ".css", ".toml", ".txt"):
                digest.update(file.read_bytes())
    return digest.hexdigest()


def _write(stage: Path, files: dict[str, bytes]) -> dict[str, int]:
    for folder in {path.rpartition("/")[0] for path in files}:
        (stage / folder).mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        (stage / path).write_bytes(content)
    return {path: len(content) for path, content in files.items()}


def _write_bundle(
    stage: Path,
    folder: str,
    fingerprint: str,
    files: dict[str, bytes],
    indexed: list[str],
    kept_apart: Sequence[str] = (),
) -> Bundle:
    """`kept_apart` are the paths of pictures, which a phone keeps only on request."""
    digest = hashlib.sha256(repr(kept_apart).encode())
    for path in sorted(files):
        digest.update(f"{path} {len(files[path])}\n".encode() + files[path])
    version = digest.hexdigest()[:16]
    listing = {"version": version, "files": sorted(files), "pictures": kept_apart}
    listed = {folder + site_files.OFFLINE_LIST: json.dumps(listing).encode()}
    return Bundle(fingerprint, version, _write(stage, files | listed), indexed)


def _write_game(connection: Snapshot, job: _Job, game: str) -> Bundle:
    from arbitre_site.book import Book
    from arbitre_site.pages import GamePages
    from arbitre_site.static_index import game_files

    content, fingerprint = load_game(connection, game), job.fingerprints[game]
    pictures = stored_sizes(job.db, content)
    pages = GamePages(replace(job.site, version=fingerprint), Book(content, pictures))
    files = {path: renderer(path).encode() for path, renderer in pages.renderers.items()}
    files |= game_files(connection, game)
    copied: dict[str, int] = {}
    for name in pictures:
        copied |= _write(job.stage, {paths.picture(game, name): (picture_folder(job.db) / name).read_bytes()})
    bundle = _write_bundle(job.stage, paths.game(game, ""), fingerprint, files, pages.indexed(), list(copied))
    return replace(bundle, sizes=bundle.sizes | copied)


def _write_share(job: _Job, games: list[str]) -> Manifest:
    """In a worker. Empty if a build has replaced kb.db since the parent opened it."""
    written = {}
    parent = os.getppid()
    with read_once(job.db) as connection:
        for game in games if connection.stamp == job.build else ():
            if os.getppid() != parent:
                os._exit(1)
            written[game] = _write_game(connection, job, game)
    return written


def _unchanged(out: Path, job: _Job, last: Manifest) -> Manifest:
    """The games that have not changed, in the database or on disk."""
    written_at = (out / staging.MANIFEST).stat().st_mtime_ns if last else 0

    def untouched(path: str, size: int) -> bool:
        try:
            status = os.lstat(f"{out}/{path}")
        except OSError:
            return False
        return status.st_size == size and status.st_mtime_ns <= written_at and ".." not in path.split("/")

    return {
        game: bundle
        for game, fingerprint in job.fingerprints.items()
        if (bundle := last.get(game))
        and bundle.fingerprint == fingerprint
        and all(map(untouched, bundle.sizes, bundle.sizes.values()))
    }


def _write_site(connection: Snapshot, job: _Job, root: str | None, out: Path, last: Manifest) -> Manifest:
    """Workers render the games that changed, while this process does the rest."""
    manifest = _unchanged(out, job, last)
    changed = [game for game in job.fingerprints if game not in manifest]
    for_workers = changed if len(job.fingerprints) >= _FEWEST_FOR_WORKERS else []
    with in_shares(partial(_write_share, job), for_workers) as shares:
        staging.carry_own(out, job.stage, manifest)
        site = replace(job.site, version=_digest(repr(job.fingerprints)))
        shell = site_files.shell(connection, job.db, site, list(job.fingerprints), root)
        own = manifest[""] = _write_bundle(job.stage, "", "", shell, [paths.HOME, paths.ASK])
        for share in shares:
            manifest |= share
    manifest |= {game: _write_game(connection, job, game) for game in changed if game not in manifest}
    for_hosts = _write(
        job.stage, site_files.for_hosts(job.site, manifest) | dict(redirections(connection, manifest))
    )
    return manifest | {"": replace(own, sizes=own.sizes | for_hosts)}


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _missing_pictures(connection: Snapshot, db: Path) -> dict[str, list[str]]:
    """By game. Its pages change when these files come back."""
    missing: dict[str, list[str]] = {}
    for game, name in connection.execute(
        "select game, file from pictures union select game, file from sheets"
    ):
        if name and not stored_file(db, name):
            missing.setdefault(game, []).append(name)
    return missing


def _fingerprints(connection: Snapshot, db: Path, site: Site, names: Sequence[str]) -> dict[str, str]:
    chosen = {game_id(connection, name) for name in names}
    private = private_games(connection)
    if refused := sorted(chosen & private):
        raise ArbitreError(
            f"{refused[0]} is private. To publish it, remove `private = true` from its game.toml."
        )
    recipe, missing = _recipe(site), _missing_pictures(connection, db)
    return {
        game: _digest(f"{recipe} {fingerprint} {missing.get(game)}")
        for game, fingerprint in connection.execute("select game, fingerprint from builds order by game")
        if game not in private and (not chosen or game in chosen)
    }


def publish(
    db: Path, out: Path, base_url: str | None = None, games: Sequence[str] = (), lang: str = "fr"
) -> Publication:
    """Writes the site into `out`: all of it, or nothing. `games` are ids or titles; none means all."""
    wording.words(lang)
    address, root = _location(base_url)
    site = Site(lang, address)
    database = Database(db)
    folder = out.resolve()
    try:
        with staging.replacing(folder) as stage, database.reading() as connection:
            last = staging.last_manifest(out)
            fingerprints = _fingerprints(connection, database.path, site, games)
            job = _Job(database.path, connection.stamp, site, stage, fingerprints)
            manifest = _write_site(connection, job, root, folder, last)
            _write(stage, {staging.MANIFEST: staging.encode(manifest)})
            staging.carry_others(folder, stage, last)
            private = () if games else tuple(sorted(private_games(connection)))
    except OSError as error:
        raise ArbitreError(
            f"{out}: cannot publish: {error.strerror or error}. Nothing was changed."
        ) from None
    pages = sum(path.endswith(".html") for bundle in manifest.values() for path in bundle.sizes)
    return Publication(out, pages, list(job.fingerprints), private)
