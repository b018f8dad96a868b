"""Which document replaces which?"""

from collections.abc import Sequence
from dataclasses import replace

from arbitre_ingest.blocks import Outline
from arbitre_ingest.profile import Profile
from arbitre_kb.model import Document, Finding


def in_succession(outlines: Sequence[Outline], profile: Profile) -> tuple[list[Outline], list[Finding]]:
    """The outlines with `superseded_by` set, and with an edition wherever there are several."""
    ids = {tree.document.id for tree in outlines}
    following: dict[str, str] = {}
    findings = []
    for document in (tree.document for tree in outlines):
        entry = profile.entry(document.id)
        for name in entry.amends:
            if f"{document.game}/{name}" not in ids:
                findings.append(entry.finding(entry.line, f"amends {name!r}, which is not a document"))
        if not entry.replaces:
            continue
        old = f"{document.game}/{entry.replaces}"
        if old not in ids:
            findings.append(
                entry.finding(entry.line, f"replaces {entry.replaces!r}, which is not a document")
            )
        elif old in following:
            findings.append(
                entry.finding(entry.line, f"{entry.replaces!r} is already replaced by {following[old]}")
            )
        elif old in _chain(document.id, following):
            findings.append(
                entry.finding(entry.line, f"replacing {entry.replaces!r} makes a circle of editions")
            )
        else:
            following[old] = document.id
    editions = {tree.document.id: tree.document.edition or tree.document.date for tree in outlines}
    names = {}
    for first in following.keys() - set(following.values()):
        chain = _chain(first, following)
        told = [editions[document] for document in chain]
        for rank, (key, edition) in enumerate(zip(chain, told, strict=True), 1):
            names[key] = edition if edition and told.count(edition) == 1 else f"édition {rank}"
    return [
        replace(tree, document=replace(tree.document, edition=names[key], superseded_by=following.get(key)))
        if (key := tree.document.id) in names
        else tree
        for tree in outlines
    ], findings


def cited_editions(documents: Sequence[Document], amends: Sequence[str]) -> frozenset[str]:
    """The documents that a text's numbers and pages mean: those in force, or older ones that it amends."""
    following = {document.id: document.superseded_by for document in documents if document.superseded_by}
    older = {_chain(old, following)[-1]: old for old in following if old.partition("/")[2] in amends}
    return frozenset(
        older.get(document.id, document.id) for document in documents if document.id not in following
    )


def _chain(document: str, following: dict[str, str]) -> list[str]:
    chain = [document]
    while chain[-1] in following:
        chain.append(following[chain[-1]])
    return chain
