"""Running jobs on all cores, in order and in bounded memory."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from arbitre_kb.errors import ArbitreError

Task = TypeVar("Task")
Result = TypeVar("Result")

_QUEUED_PER_WORKER = 3


def workers() -> int:
    """1 where forking is unsafe. Spawning would run the script that called `build` over again."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return len(os.sched_getaffinity(0))


def _start_worker() -> None:
    # The stages make many small objects and few cycles, so frequent collections only cost time.
    gc.freeze()
    gc.set_threshold(100_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def exit_with_parent() -> None:
        # An orphan would hold the build's lock, which it inherited, for ever.
        if parent:
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], count: int
) -> Iterator[Iterator[Result]]:
    """The work starts at once, so the caller can do something else before it asks for the results."""
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start_worker)
    submitted = (pool.submit(work, task) for task in tasks)

    def results(running: deque[Future[Result]]) -> Iterator[Result]:
        while running:
            running.extend(islice(submitted, 1))
            yield running.popleft().result()

    try:
        yield results(deque(islice(submitted, count * _QUEUED_PER_WORKER)))
    except BrokenProcessPool as error:
        raise ArbitreError("a build process was killed, perhaps for lack of memory") from error
    finally:
        pool.shutdown(cancel_futures=True)
