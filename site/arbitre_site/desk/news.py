"""The rulings of the last minutes. Open pages ask for them, and need not wait for a build to show one."""

import time
import zlib
from collections import deque
from collections.abc import Container
from dataclasses import dataclass, field

_MAX_ITEMS = 50
_KEPT_SECONDS = 600


@dataclass(slots=True)
class Item:
    game: str
    heading: str
    text: str = ""
    written_at: float = field(default_factory=time.monotonic)
    built_at: float | None = None

    @property
    def id(self) -> int:
        """The same for a double tap, which a page then shows once."""
        return zlib.crc32(f"{self.game} {self.heading} {self.text}".encode())


class News:
    def __init__(self) -> None:
        self._items: deque[Item] = deque(maxlen=_MAX_ITEMS)

    def add(self, item: Item) -> None:
        self._items.append(item)

    def recent(self) -> list[Item]:
        now = time.monotonic()
        return [each for each in list(self._items) if now - (each.built_at or now) < _KEPT_SECONDS]

    def about(self, games: Container[str]) -> list[dict[str, object]]:
        """Times are ages in seconds, since a phone's clock may be wrong."""
        now = time.monotonic()
        return [
            {
                "id": each.id,
                "game": each.game,
                "heading": each.heading,
                "text": each.text,
                "written": now - each.written_at,
                "built": each.built_at and now - each.built_at,
            }
            for each in self.recent()
            if each.game in games
        ]
