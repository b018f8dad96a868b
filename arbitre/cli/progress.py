"""A progress bar for long work, on a terminal only."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from arbitre.cli.output import clean
from arbitre_kb.writer import Progress

_SECONDS_BETWEEN_DRAWS = 0.1


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    # No refreshing thread: a build forks its workers only from a process that has a single one.
    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
    )
    task = bar.add_task("Reading", total=None)
    drawn = 0.0

    def show(name: str, done: int, total: int) -> None:
        nonlocal drawn
        if time.monotonic() - drawn > _SECONDS_BETWEEN_DRAWS:
            bar.update(task, description=clean(name), completed=done, total=total, refresh=True)
            drawn = time.monotonic()

    with bar:
        yield show
