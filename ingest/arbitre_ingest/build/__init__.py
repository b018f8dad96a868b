"""The build: find the games, work again on those that changed, and store them."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from arbitre_ingest.atomic import draft_of
from arbitre_ingest.build import embed
from arbitre_ingest.build.job import Built, Failed, Job, fingerprint, run
from arbitre_ingest.build.recipe import Recipe
from arbitre_ingest.build.store import Stored, drafting, last_build
from arbitre_ingest.corpus.discover import Discovery, discover
from arbitre_ingest.parallel import in_parallel, workers
from arbitre_ingest.pictures.folder import remove_unused
from arbitre_ingest.pipeline.documents import Progress
from arbitre_kb import pictures
from arbitre_kb.database import read_once
from arbitre_kb.errors import ArbitreError
from arbitre_kb.locking import locked
from arbitre_kb.model import Finding
from arbitre_kb.schema import select

_SLOW_TO_COPY = 50_000_000


@dataclass(frozen=True, slots=True, kw_only=True)
class BuildReport:
    games: list[str]
    """Every game in the database."""
    built: list[str]
    """Those that were new or had changed."""
    kept: list[str]
    """Those left as they were, because one of their files can no longer be read."""
    removed: list[str]
    errors: list[str]
    """One line for each file that could not be read."""
    withheld: list[str]
    """One line for each place where personal details were left out."""
    skipped: list[str]
    """Files of a format that Arbitre does not read."""
    embedded: int
    """How many passages were given a vector."""


def build(
    recipe: Recipe, db: Path, progress: Progress | None = None, semantic: bool | None = None
) -> BuildReport:
    """Unless `semantic` says otherwise, the database has vectors if it had them."""
    if db.is_dir():
        raise ArbitreError(f"{db}: is a folder. Give --db the name of a file.")
    if not db.parent.is_dir():
        raise ArbitreError(f"{db}: no such folder: {db.parent}")
    with locked(db):
        stored = last_build(db)
        draft_of(db.resolve()).unlink(missing_ok=True)
        found = discover(recipe.sources(), recipe.game, recipe.profiles)
        last = stored or Stored()
        plan = embed.plan(semantic, last)
        stored_paths = last.paths_by_game()
        jobs = [
            Job(
                source,
                recipe.profiles,
                stored_paths.get(game, frozenset()),
                db if game in stored_paths or (stored is None and db.exists()) else None,
                pictures.folder(db),
            )
            for game, source in found.games.items()
            if fingerprint(source, recipe.profiles, pictures.folder(db)) != last.fingerprints.get(game)
        ]
        built: list[str] = []
        kept: list[str] = []
        embedded = 0
        removed = sorted(last.fingerprints.keys() - found.games.keys())
        needs_writing = last.failures or last.upgraded_copy or recipe.dump(db) != last.recipe
        if jobs or removed or needs_writing or plan.changes(last):
            with _running(jobs, db, progress) as results, drafting(db, stored) as draft:
                failures: list[Finding] = []
                for done, result in enumerate(results, 1):
                    if progress:
                        progress(result.game, done, len(jobs))
                    if isinstance(result, Built):
                        draft.put(result)
                        built.append(result.game)
                    else:
                        failures += result.causes
                        kept += _games_at_stake(result, last)
                if not built and len(jobs) == len(found.games):
                    raise ArbitreError("\n".join(failure.sentence() for failure in failures))
                kept = sorted(set(kept) - set(built))
                removed = [game for game in removed if game not in kept]
                for game in removed:
                    draft.remove(game)
                embedded = embed.embed(draft.connection, plan, db, last, progress)
                draft.close(failures, recipe.dump(db))
            _remove_unused_pictures(db)
        return _report(db, found, built, kept, removed, embedded)


def is_stale(db: Path) -> bool:
    """Whether building `db` again, from the same sources, would read or remove a game."""
    last = last_build(db)
    if not last:
        return False
    recipe = Recipe.load(last.recipe, db)
    games = discover(recipe.sources(), recipe.game, recipe.profiles).games
    return last.fingerprints != {
        game: fingerprint(source, recipe.profiles, pictures.folder(db)) for game, source in games.items()
    }


def _running(
    jobs: Sequence[Job], db: Path, progress: Progress | None
) -> AbstractContextManager[Iterator[Built | Failed]]:
    """A lone job runs here, where it can show its progress, unless a large database is copied meanwhile."""
    is_large = db.exists() and db.stat().st_size > _SLOW_TO_COPY
    if workers() > 1 and len(jobs) >= (1 if is_large else 2):
        return in_parallel(run, jobs, min(workers(), len(jobs)))
    return nullcontext(run(job, progress) for job in jobs)


def _remove_unused_pictures(db: Path) -> None:
    if pictures.folder(db).is_dir():
        with read_once(db) as connection:
            files = connection.execute("select file from sheets union select file from pictures").fetchall()
            games = connection.execute("select id from games").fetchall()
        remove_unused(pictures.folder(db), {file for (file,) in files}, {game for (game,) in games})


def _games_at_stake(failed: Failed, last: Stored) -> set[str]:
    """A loose file that can no longer be recognised fails under another id than its game's."""
    games = {failed.game, *(last.games_by_path.get(cause.path) for cause in failed.causes)}
    return {game for game in games if game and game in last.fingerprints}


def _report(
    db: Path, found: Discovery, built: list[str], kept: list[str], removed: list[str], embedded: int
) -> BuildReport:
    with read_once(db) as connection:
        findings = select(connection, Finding, "kind in ('unreadable', 'withheld')")
        games = [game for (game,) in connection.execute("select id from games order by id")]
    return BuildReport(
        games=games,
        built=built,
        kept=kept,
        removed=removed,
        errors=[finding.sentence() for finding in findings if finding.kind == "unreadable"],
        withheld=[finding.sentence() for finding in findings if finding.kind == "withheld"],
        skipped=[str(path) for path in found.skipped if path.name != db.name],
        embedded=embedded,
    )
