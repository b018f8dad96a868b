"""Replacing a published folder in one step, so that the last site stays whole until the next one is."""

import ctypes
import json
import os
import shutil
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from arbitre_kb.errors import ArbitreError
from arbitre_kb.locking import locked_folder

MANIFEST = ".arbitre-site.json"

_REMOVERS = 16
_SYSTEM_FILES = {".DS_Store", "Thumbs.db"}
_CURRENT_FOLDER, _EXCHANGE = -100, 2


@dataclass(frozen=True, slots=True)
class Bundle:
    """The files of one game, or the site's own."""

    fingerprint: str
    """Of all that they were made from."""
    version: str
    """Of their bytes."""
    sizes: dict[str, int]
    indexed: list[str] = field(default_factory=list)
    """The pages for the sitemap."""


Manifest = dict[str, Bundle]
"""By game. The site's own bundle has the empty name."""


def encode(manifest: Manifest) -> bytes:
    bundles = {
        name: {part: getattr(bundle, part) for part in Bundle.__slots__} for name, bundle in manifest.items()
    }
    return json.dumps({"format": 1, "bundles": bundles}, sort_keys=True, separators=(",", ":")).encode()


def last_manifest(out: Path) -> Manifest:
    """Refuses a folder that Arbitre did not write."""
    if not out.exists():
        return {}
    if not out.is_dir():
        raise ArbitreError(f"{out}: this is a file. Publish into a folder.")
    if not (out / MANIFEST).is_file():
        if {entry.name for entry in out.iterdir()} - _SYSTEM_FILES:
            raise ArbitreError(
                f"{out}: not empty, and not a site that Arbitre wrote. Publish into a new folder."
            )
        return {}
    try:
        return {
            name: Bundle(**bundle)
            for name, bundle in json.loads((out / MANIFEST).read_bytes())["bundles"].items()
        }
    except (ValueError, TypeError, KeyError, AttributeError):
        raise ArbitreError(
            f"{out / MANIFEST}: damaged, or from a newer Arbitre. Publish into a new folder."
        ) from None


def _carry(source: str, target: str) -> None:
    """A hard link where the file system has them, else a copy."""
    try:
        os.link(source, target, follow_symlinks=False)
    except (OSError, NotImplementedError):
        shutil.copy2(source, target, follow_symlinks=False)


def carry_own(out: Path, stage: Path, manifest: Manifest) -> None:
    """Keeps these bundles of the last site as they are."""
    paths = [path for bundle in manifest.values() for path in bundle.sizes]
    for folder in sorted({path.rpartition("/")[0] for path in paths}):
        (stage / folder).mkdir(parents=True, exist_ok=True)
    for path in paths:
        _carry(f"{out}/{path}", f"{stage}/{path}")


def carry_others(out: Path, stage: Path, manifest: Manifest) -> None:
    """Keeps what the user added to the last site, such as CNAME or .git."""
    own = {MANIFEST}.union(*(bundle.sizes for bundle in manifest.values()))

    def visit(folder: str) -> None:
        with os.scandir(f"{out}/{folder}") as found:
            entries = list(found)
        if not entries and folder:
            (stage / folder).mkdir(parents=True, exist_ok=True)
        for entry in entries:
            path = folder + entry.name
            if entry.is_dir(follow_symlinks=False):
                visit(f"{path}/")
            elif path not in own:
                if os.path.lexists(stage / path):
                    raise ArbitreError(
                        f"{out / path}: Arbitre did not write this file, and needs its name. Move it away."
                    )
                (stage / folder).mkdir(parents=True, exist_ok=True)
                _carry(entry.path, str(stage / path))

    if out.is_dir():
        visit("")


def _exchange(one: Path, other: Path) -> bool:
    """Swaps two folders atomically, where the system can."""
    if os.name != "posix":
        return False
    system = ctypes.CDLL(None)
    if sys.platform == "darwin":
        return bool(system.renamex_np(bytes(one), bytes(other), _EXCHANGE) == 0)
    swap = getattr(system, "renameat2", None)
    return (
        swap is not None and swap(_CURRENT_FOLDER, bytes(one), _CURRENT_FOLDER, bytes(other), _EXCHANGE) == 0
    )


def _remove(entry: os.DirEntry[str]) -> None:
    """With half the system calls of `shutil.rmtree`. A link is removed, never followed."""
    if entry.is_dir(follow_symlinks=False):
        for child in list(os.scandir(entry)):
            _remove(child)
        os.rmdir(entry)  # noqa: PTH106
    else:
        os.unlink(entry)  # noqa: PTH108


def _recover(out: Path, work_folder: Path) -> None:
    """Clears what a run left. Without an atomic swap, it may have stopped with the last site set aside."""
    if (work_folder / "old").is_dir() and not out.exists():
        (work_folder / "old").rename(out)
    # Removing a folder mostly waits for the disk, and there are several for each game.
    with ThreadPoolExecutor(_REMOVERS) as pool:
        for games in work_folder.glob("*/games"):
            if games.resolve() == games:
                with suppress(OSError):
                    pool.map(_remove, list(os.scandir(games)))
    shutil.rmtree(work_folder, ignore_errors=True)


@contextmanager
def replacing(out: Path) -> Iterator[Path]:
    """Gives an empty folder beside `out`, which becomes `out` if the block succeeds. Other runs wait."""
    if Path.cwd().is_relative_to(out):
        raise ArbitreError(
            f"{out}: publishing replaces this folder, so run it from outside, or name a new folder."
        )
    if os.path.ismount(out):
        raise ArbitreError(f"{out}: a mount point cannot be replaced. Publish into a folder inside it.")
    out.parent.mkdir(parents=True, exist_ok=True)
    work_folder = out.with_name(f".{out.name}.publishing")
    stage = work_folder / "new"
    with locked_folder(out.parent):
        _recover(out, work_folder)
        try:
            stage.mkdir(parents=True)
            yield stage
            if not out.exists():
                stage.rename(out)
                return
            shutil.copymode(out, stage)
            if not _exchange(stage, out):
                out.rename(work_folder / "old")
                stage.rename(out)
        finally:
            _recover(out, work_folder)
