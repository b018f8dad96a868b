"""Running jobs on all cores, in order and in bounded memory."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from types import ModuleType
from typing import TypeVar

from arbitre_kb.errors import ArbitreError

Task = TypeVar("Task")
Result = TypeVar("Result")

_QUEUED_PER_WORKER = 3
_SECONDS_BETWEEN_CHECKS = 1.0
_MAX_WINDOWS_WORKERS = 61
_PARENT_WATCHER = "arbitre-parent-watcher"

_allowed_cores: int | None = None
"""Set in a worker."""
_hiding_main = threading.Lock()


def workers() -> int:
    """How many processes this one may start."""
    if _allowed_cores:
        return _allowed_cores
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _MAX_WINDOWS_WORKERS)


def can_fork() -> bool:
    """Forking is quick, but safe only on Linux, and while no other thread may hold a lock."""
    threads = [thread for thread in threading.enumerate() if thread.name != _PARENT_WATCHER]
    return sys.platform == "linux" and len(threads) == 1


@contextmanager
def _main_hidden() -> Iterator[None]:
    """A spawned process would run the caller's script over again, which has no reason to expect it."""
    with _hiding_main:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


def _start_worker(cores: int) -> None:
    global _allowed_cores, _hiding_main
    _allowed_cores, _hiding_main = cores, threading.Lock()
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

    try:
        threading.Thread(target=exit_with_parent, name=_PARENT_WATCHER, daemon=True).start()
    except RuntimeError:  # no memory for it, which the parent reports
        os._exit(1)


@contextmanager
def in_parallel(
    work: Callable[[Task], Result], tasks: Sequence[Task], count: int
) -> Iterator[Iterator[Result]]:
    """The work starts at once, so the caller can do something else before it asks for the results."""
    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    # A few tasks are seldom of one size, so each may start workers, on twice its share of the cores.
    cores = min(workers(), 2 * workers() // count) if len(tasks) <= 2 * count and not _allowed_cores else 1
    pool = ProcessPoolExecutor(count, context, _start_worker, (max(cores, 1),))

    def submit(task: Task) -> Future[Result]:
        with _main_hidden():
            return pool.submit(work, task)

    submitted = map(submit, tasks)

    def results(running: deque[Future[Result]]) -> Iterator[Result]:
        while running:
            running.extend(islice(submitted, 1))
            while not wait([running[0]], _SECONDS_BETWEEN_CHECKS).done:
                if not _is_managed(pool):
                    raise BrokenProcessPool
            yield running.popleft().result()

    try:
        yield results(deque(islice(submitted, count * _QUEUED_PER_WORKER)))
    except BrokenProcessPool as error:
        raise ArbitreError("a build process was killed, perhaps for lack of memory") from error
    finally:
        is_managed = _is_managed(pool)
        for process in () if is_managed else list(pool._processes.values()):
            process.kill()
        pool.shutdown(wait=is_managed, cancel_futures=True)


def _is_managed(pool: ProcessPoolExecutor) -> bool:
    """Short of memory, the pool's thread may not start, or die: its workers would then wait for ever."""
    thread = getattr(pool, "_executor_manager_thread", None)
    return isinstance(thread, threading.Thread) and thread.is_alive()
