"""Which `[[document]]` table of a profile speaks of a file?"""

from collections.abc import Mapping

from arbitre_ingest.blocks import Reading
from arbitre_ingest.profile import DocumentProfile, Profile
from arbitre_kb.folding import plain


def _words(reading: Reading) -> str:
    texts = (" ".join((block.title or "", block.text, *block.cells)) for block in reading.blocks)
    return f" {plain(' '.join((*reading.metadata.values(), *texts)))} "


def _entry(words: str, profile: Profile) -> DocumentProfile | None:
    # More than half of the phrases, so that another extraction, damaged elsewhere, is still known.
    for entry in profile.documents:
        if 2 * sum(f" {plain(phrase)} " in words for phrase in entry.recognise) > len(entry.recognise):
            return entry
    return None


def recognised(reading: Reading, profiles: Mapping[str, Profile]) -> str | None:
    """The game whose profile knows this text."""
    words = _words(reading)
    return next((game for game, profile in profiles.items() if _entry(words, profile)), None)


def entry_by_content(reading: Reading, profile: Profile) -> DocumentProfile | None:
    if not any(entry.recognise for entry in profile.documents):
        return None
    return _entry(_words(reading), profile)


def entry_by_name(relative: str, profile: Profile) -> DocumentProfile | None:
    name = plain(relative.split("/", 1)[-1])
    return next((entry for entry in profile.documents if entry.file and plain(entry.file) == name), None)
