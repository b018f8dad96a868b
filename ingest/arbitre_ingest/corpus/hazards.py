"""What a game's files may hold by accident: a link that leads out of the corpus, or a git conflict."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from arbitre_ingest.corpus.discover import GameSource, printable
from arbitre_ingest.corpus.layout import ANTICIPATED, absolute
from arbitre_ingest.read.conflicts import MERGED_SUFFIXES, first_conflict
from arbitre_kb.model import Finding


def outward_links(source: GameSource) -> dict[str, Path]:
    """By the link's own name, as findings show it: where it leads."""
    links = {}
    for file in source.files:
        steps = Path(file.relative).parts
        path = absolute(file.path)
        inside = path.parents[len(steps) - 1].resolve()
        for depth, step in enumerate(reversed([path, *path.parents][: len(steps)]), 1):
            if step.is_symlink() and not step.resolve().is_relative_to(inside):
                links["/".join(steps[:depth])] = step.resolve()
                break
    return links


def hazards(source: GameSource) -> Iterator[Finding]:
    for name in outward_links(source):
        message = "this link leads out of the corpus, and what it leads to will be published"
        yield Finding("corpus", message, path=name, game=source.id, topic="outward_link")
    own = [source.profile, source.home and source.home / ANTICIPATED]
    files = {file.relative: file.path for file in source.files if file.path.suffix.lower() in MERGED_SUFFIXES}
    files |= {printable(f"{absolute(path).parent.name}/{path.name}"): path for path in own if path}
    for name, path in files.items():
        with suppress(OSError):
            if line := first_conflict(path.read_bytes()):
                message = "an unresolved git conflict: both sides were read. Resolve it"
                yield Finding("corpus", message, line, path=name, game=source.id, topic="git_conflict")
