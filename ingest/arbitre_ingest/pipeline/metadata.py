"""A document's title, kind, edition and language: from game.toml, else the file, else a guess."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from arbitre_ingest.amend.kinds import kind_named
from arbitre_ingest.blocks import Reading
from arbitre_ingest.corpus.discover import SourceFile
from arbitre_ingest.french.accents import Accents
from arbitre_ingest.french.sentences import opens_sentence
from arbitre_ingest.profile import DocumentProfile
from arbitre_kb.folding import plain
from arbitre_kb.model import AUTHORITY, Document, Language

_EDITION_IN_NAME = re.compile(
    r"(?<![a-z0-9])(v(?:ersion)?[ _-]?\d+(?:\.\d+)*|(?:19|20)\d\d(?:-(?:19|20)\d\d)?)(?![a-z0-9])",
    re.IGNORECASE,
)
_GENERIC_WORD = re.compile(
    r"(?:regles?|reglement|livrets?|livre|manuel|notice|mode|emploi|jeux?|du|des?|les?|la|officielles?|completes?"
    r"|rules?|rulebook|game|of|the|fr|vf|francais|francaise|web|final|scan|doc|document|fichier|pdf|v|\d+){1,3}|\w"
)
_ARTICLE = re.compile(r"^(?:les?|la|l|the) ")
_SEPARATORS = re.compile(r"[\s_-]+")
_FUNCTION_WORDS: dict[Language, tuple[str, ...]] = {
    "fr": ("le", "la", "les", "de", "des", "du", "un", "une", "et", "est", "vous", "dans", "qui"),
    "en": ("the", "of", "and", "to", "is", "you", "your", "with", "may", "that", "each", "from"),
}
_BLOCKS_SAMPLED = 60
_SCAN_NOTICES: dict[Language, str] = {
    "fr": "Ce texte a été lu sur des images, et peut contenir des fautes : la page imprimée fait foi.",
    "en": "This text was read from images, and may have mistakes: the printed page prevails.",
}


def _title_from_name(name: str) -> str:
    words = _SEPARATORS.sub(" ", name).strip() or name
    return words[:1].upper() + words[1:]


def _title_from_file(stem: str, reading: Reading) -> str:
    return Accents(" ".join(block.text for block in reading.blocks)).restore(_title_from_name(stem))


def _own_title(reading: Reading, stem: str) -> str | None:
    """Where the file's name says something, it is better than a generic title, or than an advert's slogan."""
    title, name = reading.metadata.get("title"), _distinctive_words(stem)
    if not title or not name:
        return title
    words = _distinctive_words(title)
    if not words or set(words) & set(name) or not reading.sheets:
        return title if words else None
    text = f" {plain(' '.join(block.wording for block in reading.blocks))} "
    is_slogan = title.endswith(("?", "…", "...")) or (opens_sentence(title) and title.count(" ") > 5)
    is_named_otherwise = all(text.count(f" {word} ") > 1 for word in name)
    is_used = all(text.count(f" {word} ") > 1 for word in words)
    return None if is_slogan or (is_named_otherwise and not is_used) else title


def _distinctive_words(name: str) -> list[str]:
    return [word for word in plain(name).split() if not _GENERIC_WORD.fullmatch(word)]


def game_title(name: str | None, documents: Sequence[Document]) -> str:
    """A folder's name, spelt as a document spells it if one does: « Le Désert » for `desert`."""
    titles = [document.title for document in documents]
    if not name:
        return titles[0]
    spellings = (title for title in titles if plain(name) in (plain(title), _ARTICLE.sub("", plain(title))))
    return next(spellings, _title_from_name(name))


def _is_card_list(reading: Reading) -> bool:
    records = sum(block.kind == "record" for block in reading.blocks)
    others = sum(block.kind not in ("record", "heading") for block in reading.blocks)
    return records > others or reading.metadata.get("content") == "cards"


def _language(reading: Reading) -> Language:
    sample = reading.blocks[:: max(1, len(reading.blocks) // _BLOCKS_SAMPLED)]
    counts = Counter(" ".join(block.text[:300] for block in sample).lower().split())
    french, english = (sum(counts[word] for word in _FUNCTION_WORDS[key]) for key in ("fr", "en"))
    return "en" if english > french else "fr"


def describe(document_id: str, file: SourceFile, reading: Reading, entry: DocumentProfile) -> Document:
    stem = PurePosixPath(file.relative).stem
    said = reading.metadata
    title = entry.title or _own_title(reading, stem) or _title_from_file(stem, reading)
    stated_kind = next((kind for kind in AUTHORITY if kind == said.get("kind", "").lower()), None)
    named_edition = _EDITION_IN_NAME.search(stem)
    # The words decide: templates leave the wrong language in many files' metadata.
    language = entry.language or _language(reading)
    is_scan = 2 * sum(block.setting.scanned for block in reading.blocks) > len(reading.blocks)
    return Document(
        id=document_id,
        game=document_id.partition("/")[0],
        title=title,
        kind=entry.kind
        or stated_kind
        or kind_named(stem, title)
        or ("supplement" if _is_card_list(reading) else "rulebook"),
        edition=entry.edition or said.get("edition") or (named_edition[1] if named_edition else None),
        path=file.relative,
        sha256=file.sha256,
        language=language,
        date=entry.date or said.get("date"),
        notice=entry.notice or said.get("notice") or (_SCAN_NOTICES[language] if is_scan else None),
    )
