"""From a game's files to its outlines: read, identify, recognise and outline each one."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain, count
from pathlib import Path, PurePosixPath

from arbitre_ingest.amend.in_force import with_rulings_in_force
from arbitre_ingest.blocks import Outline, Reading
from arbitre_ingest.cache import NO_CACHE, Cache
from arbitre_ingest.corpus.companions import keep_transcript
from arbitre_ingest.corpus.discover import GameSource, SourceFile, in_game
from arbitre_ingest.corpus.layout import HOUSE_RULES, RULINGS, bundled_profiles, make_id
from arbitre_ingest.editions.ledger import Ledger
from arbitre_ingest.illustration import PrintedSheet
from arbitre_ingest.outline import outline
from arbitre_ingest.pictures import with_icons
from arbitre_ingest.pipeline.completeness import missing_text, still_missing
from arbitre_ingest.pipeline.corrected import with_printed_ids
from arbitre_ingest.pipeline.metadata import describe
from arbitre_ingest.profile import DocumentProfile, Profile, load_profile
from arbitre_ingest.profile.corrections import curate
from arbitre_ingest.profile.identify import entry_by_content, entry_by_name, recognised
from arbitre_ingest.profile.page_order import in_page_order
from arbitre_ingest.profile.rewording import reword
from arbitre_ingest.read import NoTextError
from arbitre_ingest.recognise import recognise
from arbitre_kb.errors import ArbitreError
from arbitre_kb.model import Finding, Ruling
from arbitre_kb.writer import Progress

_NO_PAST = Ledger()


@dataclass(slots=True)
class Documents:
    profile: Profile
    outlines: list[Outline] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    files: dict[SourceFile, tuple[Outline, list[PrintedSheet]]] = field(default_factory=dict)
    profile_path: Path | None = None
    rulings: list[Ruling] = field(default_factory=list)


def read_documents(
    source: GameSource,
    profiles: bool,
    progress: Progress | None = None,
    cache: Cache = NO_CACHE,
    past: Ledger = _NO_PAST,
) -> Documents:
    """A file that cannot be read becomes a finding. A game.toml that cannot be read is an error."""
    found = Documents(
        load_profile(source.profile) if source.profile else Profile(), profile_path=source.profile
    )
    readings: dict[SourceFile, Reading] = {}
    for file in source.files:
        with _reporting(file, source, found.findings):
            readings[file] = file.read(cache, _pages(file, progress))
            keep_transcript(file, readings[file], source)
    if profiles and not source.profile:
        found.profile_path, found.profile = _bundled_profile(readings)
    found.findings += found.profile.findings
    entries = _entries(readings, found.profile, past.documents)
    present = {entry.id for entry in entries.values()}
    found.findings += _absent_files(source, found.profile, present)
    for file, entry in entries.items():
        if entry.summarises in present - {entry.id}:
            continue
        with _reporting(file, source, found.findings):
            sheets = readings[file].sheets
            # Only a PDF's outline takes longer to make than to keep.
            tree, missing = _cached_outline(
                source.id, file, readings.pop(file), entry, cache if sheets else NO_CACHE
            )
            tree = with_icons(tree, source, file, found.profile)
            if not tree.rules and not sheets:
                raise NoTextError("no text")
            tree, rulings = with_rulings_in_force(tree, file.path)
            found.rulings += rulings
            if not tree.rules and not sheets:
                continue
            found.outlines.append(tree)
            found.files[file] = tree, sheets
            for finding in dict.fromkeys((*tree.findings, *missing)):
                found.findings.append(replace(finding, path=finding.path or file.relative))
    return found


def _cached_outline(
    game: str, file: SourceFile, reading: Reading, entry: DocumentProfile, cache: Cache
) -> tuple[Outline, list[Finding]]:
    """With the findings about the text that it lacks."""

    def fresh() -> tuple[Outline, list[Finding]]:
        ordered = in_page_order(reading, entry)
        tree = _outline(game, file, ordered, replace(entry, texts=()))
        missing = missing_text(ordered, tree)
        if entry.texts:
            tree = with_printed_ids(_outline(game, file, ordered, entry), tree)
            missing = still_missing(missing, tree)
        return tree, missing

    # Where its table stands matters only to a correction: so `add` makes the outline once.
    is_corrected = entry.pages or entry.texts or entry.headings or entry.cards or entry.tables
    said = entry if is_corrected else replace(entry, file=None, path="", line=None)
    tree, missing = cache.get(file.sha256, f"outline {file.path.name}", (game, said, file.ocr_state()), fresh)
    return replace(tree, document=replace(tree.document, path=file.relative)), missing


def _outline(game: str, file: SourceFile, reading: Reading, entry: DocumentProfile) -> Outline:
    reading = recognise(reading, lambda printed: curate(reword(printed, entry), entry))
    return outline(reading, describe(f"{game}/{entry.id}", file, reading, entry))


@contextmanager
def _reporting(file: SourceFile, source: GameSource, findings: list[Finding]) -> Iterator[None]:
    try:
        yield
    except ArbitreError as error:
        if isinstance(error, NoTextError) and _may_be_empty(file, source):
            return
        cause = str(error).removeprefix(f"{file.path}: ")
        findings.append(Finding("unreadable", cause, path=file.relative))


def _may_be_empty(file: SourceFile, source: GameSource) -> bool:
    """A file of rulings may have lost its last one, as long as the game has a document of another kind."""
    names = (RULINGS, HOUSE_RULES)
    return file.path.name in names and any(each.path.name not in names for each in source.files)


def _pages(file: SourceFile, progress: Progress | None) -> Callable[[int, int], None] | None:
    return (lambda done, total: progress(file.relative, done, total)) if progress else None


def _bundled_profile(readings: dict[SourceFile, Reading]) -> tuple[Path | None, Profile]:
    profiles = {game: profile for game, (_, profile) in bundled_profiles().items()}
    games = filter(None, (recognised(reading, profiles) for reading in readings.values()))
    return bundled_profiles().get(next(games, ""), (None, Profile()))


def _entries(
    readings: dict[SourceFile, Reading], profile: Profile, last_ids: Mapping[str, str]
) -> dict[SourceFile, DocumentProfile]:
    """Each file's table, or an empty one, with an id that no other file has: the one it had, if it can."""
    entries: dict[SourceFile, DocumentProfile] = {}
    for file in readings:
        if (entry := entry_by_name(file.relative, profile)) and entry not in entries.values():
            entries[file] = entry
    for file, reading in readings.items():
        entry = None if file in entries else entry_by_content(reading, profile)
        if entry and entry not in entries.values():
            entries[file] = entry
    taken = {entry.id for entry in profile.documents}
    # Those that had an id choose first, then those nearest to the game's folder.
    for file in sorted(
        readings, key=lambda each: (in_game(each.relative) not in last_ids, each.relative.count("/"))
    ):
        if file not in entries:
            last = last_ids.get(in_game(file.relative))
            own = (
                [last]
                if last and last == make_id(last) and last.startswith(next(document_ids(file.relative)))
                else []
            )
            free = next(name for name in chain(own, document_ids(file.relative)) if name not in taken)
            taken.add(free)
            entries[file] = DocumentProfile(id=free)
    return {file: entries[file] for file in readings}


def document_ids(relative: str) -> Iterator[str]:
    """Ids for a file, from the best one on."""
    path = PurePosixPath(relative)
    yield make_id(path.stem)
    for copy in count(1):
        yield f"{make_id(path.stem)}-{make_id(path.suffix)}" + (f"-{copy}" if copy > 1 else "")


def _absent_files(source: GameSource, profile: Profile, present: set[str | None]) -> Iterator[Finding]:
    named = [entry_by_name(file.relative, profile) for file in source.files]
    for entry in profile.documents:
        if entry.file and entry not in named and entry.id not in present and not entry.summarises:
            yield entry.finding(entry.line, f"no file {entry.file!r} in the game's folder")
