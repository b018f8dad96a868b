"""Sharing a list of games between all the cores."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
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


def in_shares(work: Callable[[list[str]], Result], games: list[str]) -> list[Result]:
    """The results of the workers that finished. The caller does whatever is missing from them."""
    count = min(_cores(), len(games))
    if count < 2:
        return []
    context = multiprocessing.get_context("fork")
    workers, pipes, results = [], [], []
    try:
        for place in range(count):
            receiving, sending = context.Pipe(duplex=False)
            pipes.append(receiving)
            worker = context.Process(target=_run, args=(work, games[place::count], sending, pipes))
            worker.start()
            workers.append(worker)
            sending.close()
        for pipe in pipes:
            with suppress(EOFError):
                results.append(pipe.recv())
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
    return results
