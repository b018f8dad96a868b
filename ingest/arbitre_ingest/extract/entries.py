"""The name, the aliases and the id that a term or a card is listed under."""

from collections.abc import Iterable

from arbitre_ingest.french.words import WORD, key
from arbitre_kb.folding import slug


def displayed(name: str) -> str:
    """A name as a list shows it: a capital first, and not all capitals. Abbreviations stay."""
    if name.isupper() and any(len(word) > 4 for word in WORD.findall(name)):
        name = name.lower()
    return name[:1].upper() + name[1:]


def other_names(name: str, names: Iterable[str]) -> tuple[str, ...]:
    """One spelling of each of the names that differ from `name`. A colon is a difference."""
    spellings = {(key(name), ":" in name): name}
    for other in names:
        is_upper_case = other.isupper() and len(other) > 4
        spellings.setdefault((key(other), ":" in other), displayed(other) if is_upper_case else other)
    return tuple(spellings.values())[1:]


class EntryIds:
    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._copies: dict[str, int] = {}

    def new(self, name: str) -> str:
        first = free = slug(name) or "x"
        while free in self._copies:
            self._copies[first] += 1
            free = f"{first}-{self._copies[first]}"
        self._copies[free] = 1
        return self._prefix + free
