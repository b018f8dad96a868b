"""Telling someone who has edited the corpus that the database does not know of it yet."""

import os
from contextlib import suppress
from pathlib import Path

from arbitre.cli.output import say
from arbitre_kb.errors import ArbitreError


def _touched_since(corpus: Path, moment: int) -> bool:
    return any(
        Path(folder, name).lstat().st_mtime_ns > moment
        for folder, _, names in os.walk(corpus)
        for name in ("", *names)
    )


def warn_if_stale(db: Path) -> None:
    """Dates are quick to read, and mostly rule a change out. Only the files' content proves one."""
    with suppress(ArbitreError, OSError):
        if _touched_since(db.parent / "corpus", db.stat().st_mtime_ns):
            from arbitre.cli.library import CurrentLibrary  # slow to import

            if CurrentLibrary(db).is_stale():
                say(
                    f"{db} is older than its documents. Run `arbitre build`, then this again.",
                    fg="yellow",
                    err=True,
                )
