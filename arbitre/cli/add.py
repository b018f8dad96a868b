"""`arbitre add`."""

import sys
import textwrap
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from arbitre.cli import options
from arbitre.cli.findings import in_file_order, print_digest
from arbitre.cli.library import announce, open_library
from arbitre.cli.output import complain, counted, print_json, say
from arbitre_ingest.corpus.layout import PROFILE, own_corpus
from arbitre_kb.citation import label
from arbitre_kb.database import Database
from arbitre_kb.model import AUTHORITY, Document, GameContent
from arbitre_kb.schema import load_game
from arbitre_kb.writer import AddedFile

_CHAPTERS_NAMED = 6
_MAX_TITLE_CHARACTERS = 40
_LINES_OF_FINDINGS = 7


@click.command()
@click.argument("files", nargs=-1, required=True, type=options.PATH, metavar="FILE...")
@click.option("--game", metavar="ID", help="The game's id or title. A new name makes a new game.")
@click.option(
    "--kind",
    type=click.Choice(AUTHORITY, case_sensitive=False),
    help="The document's kind, instead of a guess.",
)
@click.option("--replaces", metavar="DOCUMENT", help="The older edition: a document's id or file name.")
@options.db
@options.as_json
def add(
    files: tuple[Path, ...], game: str | None, kind: str | None, replaces: str | None, db: Path, as_json: bool
) -> None:
    """Copy documents into ./corpus, build, and sum them up."""
    if replaces and len(files) > 1:
        raise click.UsageError("--replaces takes one new file")
    own_corpus()
    with open_library(db) as library:
        result = library.add(*files, game=game, kind=kind, replaces=replaces)
    added, report = result.files, result.report
    complain(*"\n".join(result.refused).splitlines())
    announce(report)
    summaries = []
    with Database(db).reading() as connection:
        for copy in added:
            if copy.game in report.games:
                content = load_game(connection, copy.game)
                summaries += [
                    _summary(copy, d, content) for d in content.documents if d.sha256 == copy.sha256
                ][:1]
    if as_json:
        print_json({"documents": summaries})
    else:
        for summary in summaries:
            _print_summary(summary)
        folders = dict.fromkeys(copy.file.parent for copy in added if copy.is_new)
        if folders:
            profiles = ", ".join(str(folder / PROFILE) for folder in folders)
            say(f"A wrong title, kind or heading is mended in {profiles}.")
            say("`arbitre serve --watch` shows the site, and each change as you save it.")
    sys.exit(1 if result.refused or report.errors else 0)


def _summary(copy: AddedFile, document: Document, content: GameContent) -> dict[str, Any]:
    depths: dict[str | None, int] = {None: 0}
    outline = []
    for rule in content.rules:
        if rule.document == document.id:
            is_heading = rule.kind in ("section", "question", "record")
            depths[rule.id] = depths[rule.parent] + is_heading
            if is_heading:
                outline.append({"depth": depths[rule.id], "title": label(rule)})
    del depths[None]
    links = (ref for ref in content.refs if ref.kind == "explicit" and ref.status == "resolved")
    return {
        **asdict(document),
        "file": str(copy.file),
        "new": copy.is_new,
        "new_game": copy.is_new_game,
        "also_in": copy.also_in,
        "outline": outline,
        "rules": len(depths),
        "terms": sum(term.rule in depths for term in content.terms),
        "cards": sum(card.rule in depths for card in content.cards),
        "links": sum(ref.source in depths for ref in links),
        "attached": len({amendment.source for amendment in content.amendments} & depths.keys()),
        "changes": dict(Counter(change.kind for change in content.changes if change.document == document.id)),
        "replaces": next((old.id for old in content.documents if old.superseded_by == document.id), None),
        "findings": in_file_order([finding for finding in content.findings if finding.path == document.path]),
    }


def _print_summary(summary: dict[str, Any]) -> None:
    if not summary["new"]:
        say(f"Already there: {summary['file']} ({summary['id']}, {summary['kind']})")
        return
    say(
        f"Added {summary['file']}" + (f", in a new game: {summary['game']}" if summary["new_game"] else ""),
        bold=True,
    )
    if summary["also_in"]:
        say(
            f"The same file is also in: {', '.join(summary['also_in'])}. Delete one, if that is a slip.",
            fg="yellow",
        )
    edition = f", {summary['edition']}" if summary["edition"] else ""
    say(f"« {summary['title']} » ({summary['kind']}{edition}), as {summary['id']}")
    if outline := summary["outline"]:
        say(f"{counted(len(outline), 'heading')}: {_first_chapters(outline)}")
    counts = ", ".join(counted(summary[f"{noun}s"], noun) for noun in ("rule", "term", "card", "link"))
    say(
        counts
        + (f"; {summary['attached']} attached to the rules they amend." if summary["attached"] else ".")
    )
    if summary["replaces"]:
        changes = ", ".join(f"{count} {kind}" for kind, count in summary["changes"].items()) or "no change"
        old = summary["replaces"]
        say(f"Replaces {old}: {changes}. See `arbitre diff {old} {summary['id']}`.")
    if findings := summary["findings"]:
        say("To check:", bold=True)
        if left_out := print_digest(findings, _LINES_OF_FINDINGS):
            say(f"… and {left_out:,} more: `arbitre check --game {summary['game']}`")
    say()


def _first_chapters(outline: list[dict[str, Any]]) -> str:
    """The highest headings that are several: a book's title alone says nothing of its parts."""
    by_depth = Counter(line["depth"] for line in outline)
    depth = min((depth for depth, count in by_depth.items() if count > 1), default=max(by_depth))
    titles = [
        textwrap.shorten(line["title"], _MAX_TITLE_CHARACTERS, placeholder="…")
        for line in outline
        if line["depth"] == depth
    ]
    return " · ".join(titles[:_CHAPTERS_NAMED]) + " · …" * (len(titles) > _CHAPTERS_NAMED)
