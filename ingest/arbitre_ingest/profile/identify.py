"""Which `[[document]]` table of a profile speaks of a file?"""

import re
from collections.abc import Mapping

from arbitre_ingest.blocks import Reading
from arbitre_ingest.profile import DocumentProfile, Profile
from arbitre_kb.folding import fold, plain


class _Text:
    def __init__(self, reading: Reading) -> None:
        texts = (" ".join((block.title or "", block.text, *block.cells)) for block in reading.blocks)
        self._folded = fold(" ".join((*reading.metadata.values(), *texts)))

    def holds(self, phrase: str) -> bool:
        words = plain(phrase).split()
        return bool(words and re.search(r"[\W_]+".join(words) + r"\b", self._folded))

    def entry(self, profile: Profile) -> DocumentProfile | None:
        # More than half of the phrases, so that another extraction, damaged elsewhere, is still known.
        for entry in profile.documents:
            if 2 * sum(map(self.holds, entry.recognise)) > len(entry.recognise):
                return entry
        return None


def recognised(reading: Reading, profiles: Mapping[str, Profile]) -> str | None:
    """The game whose profile knows this text."""
    text = _Text(reading)
    return next((game for game, profile in profiles.items() if text.entry(profile)), None)


def entry_by_content(reading: Reading, profile: Profile) -> DocumentProfile | None:
    if not any(entry.recognise for entry in profile.documents):
        return None
    return _Text(reading).entry(profile)


def entry_by_name(relative: str, profile: Profile) -> DocumentProfile | None:
    name = plain(relative.split("/", 1)[-1])
    return next((entry for entry in profile.documents if entry.file and plain(entry.file) == name), None)
