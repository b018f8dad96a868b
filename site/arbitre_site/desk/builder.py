"""The process that builds, so that readers never wait. It stays, since starting one takes a second."""

import multiprocessing
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from arbitre_kb.errors import ArbitreError, RefusalError
from arbitre_kb.writer import Writer

Result = TypeVar("Result")


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server gets Ctrl-C too, and stops this process
    with suppress(EOFError, ConnectionError):
        writer: Writer = pipe.recv()
        writer.progress = lambda *step: pipe.send(("progress", step))
        while True:
            job = pipe.recv()
            try:
                pipe.send(("done", job(writer)))
            except ArbitreError as error:
                pipe.send(("failed", error))
            except OSError as error:
                pipe.send(("failed", ArbitreError(f"{error.filename or writer.corpus}: {error.strerror}")))
            except Exception as error:
                traceback.print_exc()
                pipe.send(("failed", RefusalError(repr(error), "crash")))


class Builder:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._running: tuple[BaseProcess, Any] | None = None
        self.queue = ThreadPoolExecutor(1, "arbitre-builder")
        """The one thread that may call `run`."""
        self.progress: tuple[str, int, int] | None = None
        """Of the job under way, if there is one."""
        self.is_closed = False

    def run(self, job: Callable[[Writer], Result]) -> Result:
        """`job` must be picklable, such as a `methodcaller`."""
        pipe = self._pipe()
        self.progress = ("", 0, 0)
        try:
            pipe.send(job)
            while (message := pipe.recv())[0] == "progress":
                self.progress = message[1]
        except (EOFError, OSError):
            self._stop()
            raise RefusalError("the process that builds has stopped", "crash") from None
        finally:
            self.progress = None
        if message[0] == "failed":
            raise message[1]
        result: Result = message[1]
        return result

    def close(self) -> None:
        self.is_closed = True
        self.queue.shutdown(wait=False, cancel_futures=True)
        self._stop()

    def _pipe(self) -> Any:
        if not self._running or not self._running[0].is_alive():
            context = multiprocessing.get_context("spawn")  # forking a server's threads is unsafe
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs,), name="arbitre-builder")
            process.start()
            theirs.close()
            ours.send(self._writer)
            self._running = process, ours
        return self._running[1]

    def _stop(self) -> None:
        running, self._running = self._running, None
        if running:
            running[0].kill()
            running[0].join()
