"""All the stages for one game, from its files to its rows. Games are independent of each other."""

from dataclasses import replace

from arbitre_ingest.describe import title_from_name
from arbitre_ingest.discover import GameSource
from arbitre_ingest.documents import Documents
from arbitre_ingest.extract import extract
from arbitre_ingest.link import link
from arbitre_kb.model import Game, GameContent


def assemble(source: GameSource, documents: Documents) -> GameContent:
    profile, outlines = documents.profile, documents.outlines
    extraction = extract(source.id, outlines, profile)
    linking = link(source.id, outlines, extraction, profile)
    title = profile.title or (title_from_name(source.name) if source.name else outlines[0].document.title)
    findings = [*documents.findings, *extraction.findings, *linking.findings]
    return GameContent(
        game=Game(source.id, title),
        documents=[tree.document for tree in outlines],
        rules=[rule for tree in outlines for rule in tree.rules],
        terms=list(extraction.terms),
        cards=list(extraction.cards),
        refs=list(linking.refs),
        findings=[replace(finding, game=source.id) for finding in findings],
    )
