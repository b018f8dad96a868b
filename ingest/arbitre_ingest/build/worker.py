"""The work on one game, as a worker process does it."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from arbitre_ingest.anticipated.attach import attach_questions, question_files
from arbitre_ingest.cache import Cache, code_digest
from arbitre_ingest.corpus.discover import GameSource, sha256
from arbitre_ingest.corpus.hazards import outward_links
from arbitre_ingest.corpus.history import ledger_path, recall, remember
from arbitre_ingest.pictures import are_enabled, illustrate, without_unshown
from arbitre_ingest.pictures.folder import state
from arbitre_ingest.pipeline.documents import read_documents
from arbitre_ingest.pipeline.game import assemble
from arbitre_kb import index
from arbitre_kb.analysis import dictionary
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Finding, Synonym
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
    source = job.source
    dictionary.keep_copies_in(job.cache.root)
    try:
        past = recall(source, job.last_db, job.stored_as)
        documents = read_documents(source, job.profiles, progress, job.cache, past)
    except ArbitreError as error:
        return Failed(source.id, [Finding("unreadable", str(error))])
    causes = [finding for finding in documents.findings if finding.kind == "unreadable"]
    if not documents.outlines or any(cause.path in job.stored_paths for cause in causes):
        return Failed(source.id, causes)
    content, ledger = assemble(source, documents, past)
    files = question_files(source.home or source.folder, documents.profile_path)
    anticipated = attach_questions(files, content, documents.profile, past)
    content.questions.extend(anticipated.questions)
    content.findings.extend(anticipated.findings)
    ledger = replace(ledger, phrases=anticipated.phrases)
    # A digest that stands in for a missing text is not the user's: building it leaves no file behind.
    if not all(documents.profile.entry(document.id).summarises for document in content.documents):
        remember(source, ledger)
    words = documents.profile.words
    content.synonyms.extend(Synonym(source.id, word, other) for word in words for other in words[word])
    content = illustrate(content, source, documents.profile, documents.files, job.pictures, progress)
    prepared = index.prepare(content)
    rows = game_rows(without_unshown(content))
    return Built(source.id, fingerprint(source, job.profiles, job.pictures), rows, prepared)


def fingerprint(source: GameSource, profiles: bool, pictures: Path) -> str:
    """Changes whenever the game's rows could: with its files, profile or ledger, or Arbitre's own code."""
    ledger = ledger_path(source)
    parts = [code_digest(), source.name, profiles, source.profile_sha256, ledger and sha256(ledger)]
    parts += [f"{file.relative} {file.sha256}" for file in source.files]
    parts += map(sha256, question_files(source.home or source.folder, source.profile))
    parts += outward_links(source)
    parts += [are_enabled(), repr(state(pictures, source.id))]
    return hashlib.sha256(repr(parts).encode()).hexdigest()
