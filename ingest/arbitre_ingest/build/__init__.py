"""The build: find the games, work again on those that changed, and store them."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path

from arbitre_ingest.build import embedding
from arbitre_ingest.build.database import Stored, drafting, last_build
from arbitre_ingest.build.worker import Built, Failed, Job, fingerprint, run
from arbitre_ingest.cache import Cache
from arbitre_ingest.corpus.club import club_name
from arbitre_ingest.corpus.companions import settle_transcripts
from arbitre_ingest.corpus.discover import Discovery
from arbitre_ingest.corpus.history import retire_all
from arbitre_ingest.corpus.sources import Sources
from arbitre_ingest.parallel import can_fork, in_parallel, workers
from arbitre_ingest.pictures.folder import load_record, remove_unused
from arbitre_ingest.profile import says_private
from arbitre_ingest.read import SUFFIXES
from arbitre_kb import pictures
from arbitre_kb.damage import DamagedDatabaseError
from arbitre_kb.database import forget_upgraded_copies, read_once
from arbitre_kb.errors import ArbitreError
from arbitre_kb.locking import locked
from arbitre_kb.model import Finding
from arbitre_kb.renaming import draft_of
from arbitre_kb.schema import select
from arbitre_kb.writer import BuildReport, Progress

_SLOW_TO_COPY_BYTES = 50_000_000
_WORTH_SPAWNING_BYTES = 300_000
"""A spawned worker takes about a second to start."""


def build(
    sources: Sources,
    db: Path,
    progress: Progress | None = None,
    semantic: bool | None = None,
    may_be_empty: bool = False,
) -> BuildReport:
    """Unless `semantic` says otherwise, the database has vectors if it had them."""
    if db.is_dir():
        raise ArbitreError(f"{db}: is a folder. Give --db the name of a file.")
    if not db.parent.is_dir():
        raise ArbitreError(f"{db}: no such folder: {db.parent}")
    cache = Cache.beside(db)
    with locked(db):
        stored = last_build(db)
        draft_of(db.resolve()).unlink(missing_ok=True)
        if stored:
            with suppress(DamagedDatabaseError):
                sources = sources.keeping_games_whole(Sources.load(stored.sources, db, sources.corpus), cache)
        found = sources.discover(cache, progress)
        if (fuller := sources.with_rulings(found)) != sources:
            sources, found = fuller, fuller.discover(cache)
        if not found.games and not may_be_empty:
            where = ", ".join(map(str, sources.roots()))
            raise ArbitreError(f"{where}: no documents. Arbitre reads {' '.join(sorted(SUFFIXES))}")
        settle_transcripts(found)
        outcome = _update(db, stored, sources, found, progress, semantic)
        for source in found.emptied:
            with suppress(ArbitreError):  # a damaged ledger is reported once its game has a document again
                retire_all(source)
        cache.keep_only({file.sha256 for source in found.games.values() for file in source.files})
        forget_upgraded_copies(db)
        return _report(db, stored or Stored(), found, outcome)


@dataclass(slots=True)
class _Outcome:
    built: list[str] = field(default_factory=list)
    kept: set[str] = field(default_factory=set)
    embedded: int = 0


def _renamed(last: Stored, found: Discovery) -> dict[str, str]:
    """For a new game that has a file of one that has just left: that one's id."""
    left = {sha256: game for sha256, game in last.games_by_content.items() if game not in found.games}
    new = (source for game, source in found.games.items() if game not in last.fingerprints)
    return {source.id: left[file.sha256] for source in new for file in source.files if file.sha256 in left}


def _jobs(db: Path, stored: Stored | None, sources: Sources, found: Discovery) -> list[Job]:
    """One for each game that is new or has changed."""
    last = stored or Stored()
    stored_paths, renamed = last.paths_by_game(), _renamed(last, found)
    return [
        Job(
            source,
            sources.profiles,
            stored_paths.get(game, frozenset()),
            db if game in stored_paths or game in renamed or (stored is None and db.exists()) else None,
            renamed.get(game, game),
            pictures.folder(db),
            Cache.beside(db),
        )
        for game, source in found.games.items()
        if fingerprint(source, sources.profiles, pictures.folder(db)) != last.fingerprints.get(game)
    ]


def _hide_newly_private(db: Path, stored: Stored, jobs: Sequence[Job]) -> Stored | None:
    """Before their builds, which may fail or be interrupted. Returns what is now stored."""
    games = [
        job.stored_as
        for job in jobs
        if job.stored_as in stored.fingerprints and job.stored_as not in stored.private
        if job.source.profile and says_private(job.source.profile)
    ]
    if not games:
        return stored
    with drafting(db, stored) as draft:
        draft.make_private(games)
    return last_build(db)


def _update(
    db: Path,
    stored: Stored | None,
    sources: Sources,
    found: Discovery,
    progress: Progress | None,
    semantic: bool | None,
) -> _Outcome:
    jobs = _jobs(db, stored, sources, found)
    stored = stored and _hide_newly_private(db, stored, jobs)
    last, outcome = stored or Stored(), _Outcome()
    plan = embedding.plan(semantic, last)
    absent = last.fingerprints.keys() - found.games.keys()
    club = club_name(sources.corpus)
    needs_writing = (
        last.failures or last.upgraded_copy or (sources.dump(db), club) != (last.sources, last.club)
    )
    if not (jobs or absent or needs_writing or plan.changes(last)):
        return outcome
    with _running(jobs, db, progress) as results, drafting(db, stored) as draft:
        failures: list[Finding] = []
        for done, result in enumerate(results, 1):
            if progress:
                progress(result.game, done, len(jobs))
            if isinstance(result, Built):
                draft.put(result)
                outcome.built.append(result.game)
            else:
                failures += result.causes
                outcome.kept |= _games_at_stake(result, last)
        if jobs and not outcome.built and len(jobs) == len(found.games):
            raise ArbitreError("\n".join(failure.sentence() for failure in failures))
        outcome.kept -= set(outcome.built)
        for game in sorted(absent - outcome.kept):
            draft.remove(game)
        outcome.embedded = embedding.embed(draft.connection, plan, db, last, progress)
        draft.close(failures, sources.dump(db), club)
    _remove_unused_pictures(db)
    return outcome


def is_stale(sources: Sources, db: Path) -> bool:
    """Whether building `db` again would read or remove a game."""
    last = last_build(db)
    if not last:
        return False
    found = sources.discover(Cache.beside(db))
    return last.fingerprints.keys() != found.games.keys() or bool(_jobs(db, last, sources, found))


def _running(
    jobs: Sequence[Job], db: Path, progress: Progress | None
) -> AbstractContextManager[Iterator[Built | Failed]]:
    """A lone job runs here, where it can show its progress, unless a large database is copied meanwhile."""
    is_large = db.exists() and db.stat().st_size > _SLOW_TO_COPY_BYTES
    is_worth_it = len(jobs) >= (1 if is_large else 2) and (can_fork() or _bytes(jobs) > _WORTH_SPAWNING_BYTES)
    if workers() > 1 and is_worth_it:
        return in_parallel(run, jobs, min(workers(), len(jobs)))
    return nullcontext(run(job, progress) for job in jobs)


def _bytes(jobs: Sequence[Job]) -> int:
    return sum(file.path.stat().st_size for job in jobs for file in job.source.files if file.sha256)


def _remove_unused_pictures(db: Path) -> None:
    if pictures.folder(db).is_dir():
        with read_once(db) as connection:
            files = connection.execute("select file from sheets union select file from pictures").fetchall()
            games = connection.execute("select id from games").fetchall()
        remove_unused(pictures.folder(db), {file for (file,) in files}, {game for (game,) in games})


def _games_at_stake(failed: Failed, last: Stored) -> set[str]:
    """A loose file that can no longer be recognised fails under another id than its game's."""
    paths = {cause.path for cause in failed.causes}
    return {game for game, path in last.documents if game == failed.game or path in paths}


def _report(db: Path, last: Stored, found: Discovery, outcome: _Outcome) -> BuildReport:
    with read_once(db) as connection:
        findings = select(connection, Finding, "kind in ('unreadable', 'withheld')")
        games = [game for (game,) in connection.execute("select id from games order by id")]
        documents = set(connection.execute("select game, path from documents"))
    records = (load_record(pictures.folder(db), game) for game in games if found.skipped)
    shown = {path for record in records for path in record.sources}
    return BuildReport(
        games=games,
        built=outcome.built,
        kept=sorted(outcome.kept),
        removed=sorted(last.fingerprints.keys() - set(games)),
        errors=[finding.sentence() for finding in findings if finding.kind == "unreadable"],
        withheld=[finding.sentence() for finding in findings if finding.kind == "withheld"],
        skipped=[str(path) for path in found.skipped if path.name != db.name and path.resolve() not in shown],
        embedded=outcome.embedded,
        removed_documents=[path for _, path in sorted(last.documents - documents)],
    )
