"""The work on one game, as a worker process does it."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from arbitre_ingest.anticipated.attach import question_files
from arbitre_ingest.cache import Cache, code_digest
from arbitre_ingest.corpus.digests import sha256
from arbitre_ingest.corpus.discover import GameSource
from arbitre_ingest.corpus.hazards import outward_links
from arbitre_ingest.corpus.history import ledger_path, recall, remember
from arbitre_ingest.corpus.layout import absolute
from arbitre_ingest.pictures import are_enabled, illustrate, without_unshown
from arbitre_ingest.pictures.cards import image_files
from arbitre_ingest.pictures.folder import state
from arbitre_ingest.pipeline.documents import read_documents
from arbitre_ingest.pipeline.game import game_content
from arbitre_kb import index
from arbitre_kb.analysis import dictionary
from arbitre_kb.errors import ArbitreError
from arbitre_kb.memory import NO_MEMORY, is_lack_of_memory
from arbitre_kb.model import Finding
from arbitre_kb.schema import GameRows, game_rows
from arbitre_kb.writer import Progress


@dataclass(frozen=True, slots=True)
class Job:
    source: GameSource
    profiles: bool
    stored_paths: frozenset[str]
    """The files that the last build read."""
    last_db: Path | None
    """The last build, if it has this game."""
    stored_as: str
    """Its id there."""
    pictures: Path
    cache: Cache


@dataclass(frozen=True, slots=True)
class Built:
    game: str
    fingerprint: str
    rows: GameRows
    index: index.Prepared


@dataclass(frozen=True, slots=True)
class Failed:
    """The game has nothing readable, or would lose a document that it had."""

    game: str
    causes: list[Finding]


def run(job: Job, progress: Progress | None = None) -> Built | Failed:
    """A game that needs more memory than there is fails alone."""
    try:
        return _run(job, progress)
    except Exception as error:
        if not is_lack_of_memory(error):
            raise
    largest = max(job.source.files, key=lambda file: file.path.stat().st_size if file.sha256 else 0)
    return Failed(job.source.id, [Finding("unreadable", NO_MEMORY, path=largest.relative, topic="no_memory")])


def _run(job: Job, progress: Progress | None) -> Built | Failed:
    source = job.source
    dictionary.keep_copies_in(job.cache.root)
    inputs = _inputs(source, job.profiles)  # first, so that what changes meanwhile is built the next time
    try:
        past = recall(source, job.last_db, job.stored_as)
        documents = read_documents(source, job.profiles, progress, job.cache, past)
    except ArbitreError as error:
        return Failed(source.id, [Finding("unreadable", _without_folders(str(error), source))])
    causes = [finding for finding in documents.findings if finding.kind == "unreadable"]
    if not documents.outlines or any(cause.path in job.stored_paths for cause in causes):
        return Failed(source.id, causes)
    content, ledger = game_content(source, documents, past)
    # A digest that stands in for a missing text is not the user's: building it leaves no file behind.
    if not all(documents.profile.entry(document.id).summarises for document in content.documents):
        remember(source, ledger)
    content = illustrate(content, source, documents.profile, documents.files, job.pictures, progress)
    prepared = index.prepare(content)
    rows = game_rows(without_unshown(content, documents.profile))
    return Built(source.id, _with_outputs(inputs, source, job.pictures), rows, prepared)


def _without_folders(message: str, source: GameSource) -> str:
    """It is stored, and served: the place of the corpus on this machine is nobody's business."""
    for folder in filter(None, (source.home, source.profile and source.profile.parent)):
        message = message.replace(f"{folder}{os.sep}", f"{absolute(folder).name}/")
    return message


def fingerprint(source: GameSource, profiles: bool, pictures: Path) -> str:
    """Changes whenever the game's rows could: with its files, profile or ledger, or Arbitre's own code."""
    return _with_outputs(_inputs(source, profiles), source, pictures)


def _inputs(source: GameSource, profiles: bool) -> list[object]:
    parts: list[object] = [code_digest(), source.name, profiles, source.profile_sha256, are_enabled()]
    parts += [f"{file.relative} {file.sha256}" for file in source.files]
    parts += map(sha256, question_files(source.home or source.folder, source.profile))
    parts += outward_links(source)
    parts += image_files(source.home or source.folder)
    return parts


def _with_outputs(inputs: list[object], source: GameSource, pictures: Path) -> str:
    """With what a build itself writes: the ledger, a scan's transcript and the record of the pictures."""
    ledger = ledger_path(source)
    transcripts = [file.ocr_state() for file in source.files]
    parts = [*inputs, ledger and sha256(ledger), transcripts, state(pictures, source.id)]
    return hashlib.sha256(repr(parts).encode()).hexdigest()
