"""Caps on a server's calls to the model, so that its visitors can neither run up a bill nor hold it."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from arbitre_kb.llm.settings import ModelError, Settings

_MINUTE_SECONDS, _DAY_SECONDS = 60, 86_400
_MAX_CALLS_AT_ONCE = 2
"""Each call holds one of the few threads that also render the pages."""


class Quota:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._starts: deque[float] = deque()
        self._running = 0

    def _take(self, settings: Settings) -> None:
        now = self._clock()
        while self._starts and self._starts[0] <= now - _DAY_SECONDS:
            self._starts.popleft()
        if len(self._starts) >= settings.calls_per_day:
            raise ModelError(f"ARBITRE_LLM_PER_DAY allows {settings.calls_per_day} calls a day")
        if sum(start > now - _MINUTE_SECONDS for start in self._starts) >= settings.calls_per_minute:
            raise ModelError(f"ARBITRE_LLM_PER_MINUTE allows {settings.calls_per_minute} calls a minute")
        if self._running >= _MAX_CALLS_AT_ONCE:
            raise ModelError("the model is busy with other questions")
        self._starts.append(now)
        self._running += 1

    @contextmanager
    def call(self, settings: Settings) -> Iterator[None]:
        """A call that fails counts too: it may have been billed."""
        with self._lock:
            self._take(settings)
        try:
            yield
        finally:
            with self._lock:
                self._running -= 1
