"""Noticing that the corpus has changed, by polling: it works on every system and on network shares."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from arbitre.cli.library import CurrentLibrary
from arbitre_ingest.corpus.discover import files_below
from arbitre_ingest.corpus.layout import ANTICIPATED, LEDGER, PROFILE
from arbitre_ingest.read import SUFFIXES
from arbitre_kb.errors import ArbitreError

_SECONDS_BETWEEN_LOOKS = 0.4

State = dict[Path, tuple[int, int]]


def _state(paths: Sequence[Path]) -> State:
    state = {}
    for path in paths:
        with suppress(OSError):
            for file in files_below(path) if path.is_dir() else [path]:
                if file.name != LEDGER and (
                    file.name in (PROFILE, ANTICIPATED) or file.suffix.lower() in SUFFIXES
                ):
                    with suppress(OSError):
                        status = file.stat()
                        state[file] = status.st_mtime_ns, status.st_size
    return state


def rebuild_on_change(library: CurrentLibrary, rebuild: Callable[[], None]) -> None:
    """Watches what the database was last built from, which `add`, `ruling` or `build` may change."""

    @lru_cache(maxsize=1)
    def paths_at(_modified: int) -> list[Path]:
        return library.source_paths()

    def watch(paths: list[Path], built: State) -> None:
        seen = built
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            with suppress(ArbitreError, OSError):
                paths = paths_at(library.db.stat().st_mtime_ns)
            before, seen = seen, _state(paths)
            # Only once two looks agree, so as not to read a file that is still being saved.
            if seen == before and seen != built:
                built = seen
                rebuild()

    first = library.source_paths()
    threading.Thread(target=watch, args=(first, _state(first)), daemon=True).start()
