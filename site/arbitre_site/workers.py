"""Sharing a list of games between all the cores."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import TypeVar

Result = TypeVar("Result")


def _cores() -> int:
    """1 where forking is unsafe."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return len(os.sched_getaffinity(0))


def _run(
    work: Callable[[list[str]], object], share: list[str], results: Connection, inherited: list[Connection]
) -> None:
    # With the parent as their only reader, its death cannot leave a worker blocked on a full pipe.
    for pipe in inherited:
        pipe.close()
    # Whatever stopped a worker will stop its parent too, which reports it.
    with suppress(Exception, KeyboardInterrupt):
        results.send(work(share))


@contextmanager
def in_shares(work: Callable[[list[str]], Result], games: list[str]) -> Iterator[Iterator[Result]]:
    """Starts at once, and lends the results of the workers that finish. The caller does what is missing."""
    count = min(_cores(), len(games)) if _cores() > 1 else 0
    workers = []
    pipes: list[Connection] = []

    def results() -> Iterator[Result]:
        for pipe in pipes:
            with suppress(EOFError):
                yield pipe.recv()

    try:
        for place in range(count):
            context = multiprocessing.get_context("fork")
            receiving, sending = context.Pipe(duplex=False)
            pipes.append(receiving)
            worker = context.Process(target=_run, args=(work, games[place::count], sending, pipes))
            worker.start()
            workers.append(worker)
            sending.close()
        yield results()
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
