"""Noticing that the corpus has changed, by polling: it works on every system and on network shares."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from arbitre_ingest.corpus import LEDGER, PROFILE
from arbitre_ingest.read import SUFFIXES

_SECONDS_BETWEEN_LOOKS = 0.4


def _state(paths: Sequence[Path]) -> dict[Path, tuple[int, int]]:
    files = [path for path in paths if not path.is_dir()]
    for path in paths:
        for folder, folders, names in os.walk(path):
            folders[:] = [name for name in folders if not name.startswith((".", "_"))]
            files += [Path(folder, name) for name in names if name != LEDGER]
    state = {}
    for file in files:
        if file.name == PROFILE or file.suffix.lower() in SUFFIXES:
            try:
                status = file.stat()
            except OSError:
                continue
            state[file] = status.st_mtime_ns, status.st_size
    return state


def rebuild_on_change(paths: Sequence[Path], rebuild: Callable[[], None]) -> None:
    def watch(built: dict[Path, tuple[int, int]]) -> None:
        seen = built
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            before, seen = seen, _state(paths)
            # Only once two looks agree, so as not to read a file that is still being saved.
            if seen == before and seen != built:
                built = seen
                rebuild()

    threading.Thread(target=watch, args=(_state(paths),), daemon=True).start()
