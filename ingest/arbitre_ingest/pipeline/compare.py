"""Two editions, from files or from kb.db, and the differences between them."""

import sqlite3
from dataclasses import dataclass
from pathlib import Path

from arbitre_ingest.blocks import Outline
from arbitre_ingest.corpus.discover import discover
from arbitre_ingest.editions.changes import changes
from arbitre_ingest.editions.ledger import Ledger
from arbitre_ingest.editions.matching import match
from arbitre_ingest.pipeline.documents import read_documents
from arbitre_ingest.pipeline.game import game_content
from arbitre_kb.citation import label, lineage
from arbitre_kb.errors import ArbitreError
from arbitre_kb.folding import slug
from arbitre_kb.model import Document, Ref, Rule, Span
from arbitre_kb.schema import select


@dataclass(frozen=True, slots=True)
class Edition:
    outline: Outline
    refs: list[Ref]


@dataclass(frozen=True, slots=True)
class Side:
    """A rule as one of the editions has it."""

    id: str
    parent: str | None
    number: str | None
    title: str | None
    path: list[str]
    text: str
    """The title, if there is one, a line break, then the text."""
    marks: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Difference:
    old: Side | None
    new: Side | None


def edition_in_file(path: Path, game: str) -> Edition:
    [source] = discover([path], game).games.values()
    documents = read_documents(source, profiles=True)
    if not documents.outlines:
        raise ArbitreError("\n".join(finding.sentence() for finding in documents.findings))
    content, _ = game_content(source, documents, Ledger())
    return Edition(documents.outlines[0], content.refs)


def find_document(documents: list[Document], name: str) -> Document:
    """By its id, with or without the game, or by its file's name."""
    tests = (
        lambda document: name in (document.id, document.path),
        lambda document: Path(name).parts[-2:] == Path(document.path).parts,
        lambda document: Path(name).name == Path(document.path).name,
        lambda document: slug(name) in (document.id.partition("/")[2], slug(document.title)),
    )
    found = next(filter(None, (list(filter(test, documents)) for test in tests)), [])
    if len(found) == 1:
        return found[0]
    listed = ", ".join(document.id for document in (found or documents)[:20])
    cause = "several documents go by this name" if found else "no such file or document"
    raise ArbitreError(f"{name}: {cause}. Give one of: {listed}")


def edition_in_database(connection: sqlite3.Connection, name: str) -> Edition:
    document = find_document(select(connection, Document), name)
    rules = select(connection, Rule, "document = ?", document.id)
    return Edition(Outline(document, rules), select(connection, Ref, "game = ?", document.game))


def compare(old: Edition, new: Edition) -> dict[str, list[Difference]]:
    rules = {rule.id: rule for rule in (*old.outline.rules, *new.outline.rules)}

    def side(rule_id: str | None, text: str, marks: tuple[Span, ...]) -> Side | None:
        if not rule_id:
            return None
        *above, rule = lineage(rules[rule_id], rules.__getitem__)
        return Side(
            rule.id, rule.parent, rule.number, rule.title, [label(step) for step in above], text, marks
        )

    found: dict[str, list[Difference]] = {"added": [], "removed": [], "moved": [], "changed": []}
    pairs = match(old.outline.rules, new.outline.rules)
    for change in changes(old.outline, new.outline, pairs, old.refs + new.refs):
        sides = (
            side(change.old, change.old_text, change.old_marks),
            side(change.new, change.new_text, change.new_marks),
        )
        found[change.kind].append(Difference(*sides))
    return found
