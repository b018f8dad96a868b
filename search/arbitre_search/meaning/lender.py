"""Loading the models once, and lending them to one question at a time."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from arbitre_kb.semantic import models

_SECONDS_IN_LINE = 0.7
_MOST_IN_LINE = 2
"""Those that wait hold threads of the server, which keyword searches need too."""

_log = logging.getLogger("arbitre")
# One question already uses every core.
_turn = threading.Lock()
_line = threading.Semaphore(_MOST_IN_LINE)


class Models(NamedTuple):
    encoder: models.Encoder
    reranker: models.Reranker


def _load(identity: str) -> Models | None:
    try:
        if models.encoder_identity() != identity:
            raise models.MissingModelError(
                "the vectors were made by another model (`arbitre build --semantic` makes them again)"
            )
        return Models(models.encoder(), models.reranker())
    except models.MissingModelError as error:
        _log.warning("Searching by words alone: %s.", error)
        return None


class Lender:
    """Unless it is `patient`, it lends nothing rather than wait for the models to load, or in a long line."""

    def __init__(self, patient: bool) -> None:
        self._patient = patient
        self._loading = threading.Lock()
        self._loaded: dict[str, Models | None] = {}
        """By the identity of the encoder that the vectors call for."""

    def _load_once(self, identity: str, wait: bool) -> None:
        if self._loading.acquire(blocking=wait):
            try:
                if identity not in self._loaded:
                    self._loaded[identity] = _load(identity)
            finally:
                self._loading.release()

    def prepare(self, identity: str) -> None:
        if identity in self._loaded:
            return
        if self._patient:
            self._load_once(identity, wait=True)
        elif not self._loading.locked():
            threading.Thread(target=self._load_once, args=(identity, False), daemon=True).start()

    def _take_turn(self) -> bool:
        if self._patient:
            return _turn.acquire()
        if not _line.acquire(blocking=False):
            return False
        try:
            return _turn.acquire(timeout=_SECONDS_IN_LINE)
        finally:
            _line.release()

    @contextmanager
    def lend(self, identity: str) -> Iterator[Models | None]:
        self.prepare(identity)
        loaded = self._loaded.get(identity)
        if not loaded or not self._take_turn():
            yield None
            return
        try:
            yield loaded
        finally:
            _turn.release()
