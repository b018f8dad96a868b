"""Noticing that the corpus has changed, by polling: it works on every system and on network shares."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from arbitre_ingest.build.recipe import Recipe
from arbitre_ingest.build.store import last_recipe
from arbitre_ingest.corpus.layout import LEDGER, PROFILE
from arbitre_ingest.read import SUFFIXES
from arbitre_kb.errors import ArbitreError

_SECONDS_BETWEEN_LOOKS = 0.4

State = dict[Path, tuple[int, int]]


def _state(paths: Sequence[Path]) -> State:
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


def rebuild_on_change(db: Path, rebuild: Callable[[Recipe], None]) -> None:
    """Watches what `db` was last built from, which `add`, `ruling` or `build` may change meanwhile."""

    @lru_cache(maxsize=1)
    def recipe_of(_modified: int) -> Recipe | None:
        return last_recipe(db)

    def watch(recipe: Recipe, built: State) -> None:
        seen = built
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            with suppress(ArbitreError, OSError):
                recipe = recipe_of(db.stat().st_mtime_ns) or recipe
            before, seen = seen, _state(recipe.sources())
            # Only once two looks agree, so as not to read a file that is still being saved.
            if seen == before and seen != built:
                built = seen
                rebuild(recipe)

    first = last_recipe(db) or Recipe()
    threading.Thread(target=watch, args=(first, _state(first.sources())), daemon=True).start()
