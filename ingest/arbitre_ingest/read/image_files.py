"""The image files that a document names."""

import os
import unicodedata
from pathlib import Path
from urllib.parse import unquote, urlsplit

from arbitre_ingest.read.decoding import load_bytes
from arbitre_kb.errors import ArbitreError


def named_files(address: str, beside: Path, root: Path) -> list[Path]:
    """The files that an address may mean, as typed and as a URL. None of them is outside `root`."""
    written = address.replace("\\", "/")
    if written.startswith("//") or ":" in written.partition("/")[0]:
        raise ArbitreError("it is not in the game's folder, and Arbitre downloads nothing: save it there")
    start = root if written.startswith("/") else beside
    try:
        names = (written, unicodedata.normalize("NFD", written), unquote(urlsplit(written).path))
        paths = [(start / name.lstrip("/")).resolve() for name in dict.fromkeys(names)]
    except (OSError, ValueError, RuntimeError) as error:
        raise ArbitreError("it is not the name of a file") from error
    if inside := [path for path in paths if path.is_relative_to(root.resolve())]:
        return inside
    raise ArbitreError("it is outside the game's folder: copy it there")


def load_first(paths: list[Path]) -> bytes:
    """The first that exists. If none does, the error is the last one's."""
    return load_bytes(next(filter(os.path.isfile, paths), paths[-1]))
