"""The stages that need all of a game's documents: editions, extract, link, addresses and amendments."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from arbitre_ingest.amend.attach import attach
from arbitre_ingest.amend.in_force import latest_rulings_first
from arbitre_ingest.amend.rulings import without_ruling_links
from arbitre_ingest.anticipated.attach import attach_questions, question_files
from arbitre_ingest.blocks import Outline
from arbitre_ingest.corpus.discover import GameSource, in_game
from arbitre_ingest.corpus.hazards import hazards
from arbitre_ingest.editions.changes import changes
from arbitre_ingest.editions.ledger import Ledger, addresses, advance, successors
from arbitre_ingest.editions.matching import match
from arbitre_ingest.editions.succession import in_succession
from arbitre_ingest.extract import extract
from arbitre_ingest.extract.details import qualified
from arbitre_ingest.link import link
from arbitre_ingest.pipeline.documents import Documents
from arbitre_ingest.pipeline.metadata import game_title
from arbitre_kb.addresses import follow
from arbitre_kb.model import Address, Change, FormerName, Game, GameContent, Region, Synonym

_REGION_DIGITS = 4


def game_content(source: GameSource, documents: Documents, past: Ledger) -> tuple[GameContent, Ledger]:
    game, profile = source.id, documents.profile
    outlines, succession_findings = in_succession(documents.outlines, profile)
    in_force = [tree for tree in outlines if not tree.document.superseded_by]
    extraction = extract(game, [without_ruling_links(tree) for tree in in_force], profile)
    linking = link(game, [without_ruling_links(tree) for tree in outlines], extraction, profile)

    superseded: list[Address] = []
    differences: list[Change] = []
    for old, new in _editions(outlines):
        pairs = match(old.rules, new.rules)
        superseded += successors(old.rules, new.rules, pairs)
        differences += changes(old, new, pairs, linking.refs)
    ledger = advance(
        past,
        [rule for tree in in_force for rule in tree.rules],
        superseded,
        [rule for tree in outlines for rule in tree.rules],
    )
    files = {in_game(tree.document.path): tree.document.id.partition("/")[2] for tree in outlines}
    ledger = replace(ledger, documents=files, names=ledger.names | {game})
    retired = addresses(ledger)
    today = {address.id: address.target for address in retired}
    attached = attach(outlines, extraction.cards, today, profile)
    # What cites an older edition leads to the rule in force, except within that edition.
    refs = [
        replace(ref, target=today[ref.target])
        if ref.target and today.get(ref.target) and ref.source not in today
        else ref
        for ref in linking.refs
    ]

    findings = [
        *hazards(source),
        *documents.findings,
        *succession_findings,
        *extraction.findings,
        *profile.cards.findings(extraction.cards),
        *linking.findings,
        *attached.findings,
    ]
    out_of_force = {tree.document.path for tree in outlines if tree.document.superseded_by}
    current = today | {rule.id: rule.id for tree in in_force for rule in tree.rules}
    title = profile.title or game_title(source.name, [tree.document for tree in in_force])
    content = GameContent(
        game=Game(game, title, profile.private, profile.players, profile.duration, profile.llm),
        documents=[tree.document for tree in outlines],
        rules=qualified([rule for tree in outlines for rule in tree.rules], extraction.cards),
        terms=list(extraction.terms),
        card_fields=profile.cards.fields(game, extraction.cards),
        tokens=profile.cards.tokens(game),
        cards=list(extraction.cards),
        synonyms=[Synonym(game, word, other) for word in profile.words for other in profile.words[word]],
        refs=refs,
        amendments=latest_rulings_first(attached.amendments),
        rulings=[replace(each, target=follow(current, each.target or "")) for each in documents.rulings],
        addresses=retired,
        former_names=[FormerName(name, game) for name in sorted(ledger.names - {game})],
        changes=differences,
        regions=[
            Region(rule, game, area.sheet, *(round(edge, _REGION_DIGITS) for edge in area[1:]))
            for tree in outlines
            for rule, source in tree.sources.items()
            for area in source.regions()
        ],
        findings=[
            replace(finding, game=game)
            for finding in findings
            if finding.path not in out_of_force or finding.kind in ("withheld", "corpus")
        ],
    )
    questions = question_files(source.home or source.folder, documents.profile_path)
    anticipated = attach_questions(questions, content, profile, past)
    findings = [*content.findings, *anticipated.findings]
    content = replace(content, questions=anticipated.questions, findings=findings)
    return content, replace(ledger, phrases=anticipated.phrases)


def _editions(outlines: Sequence[Outline]) -> Iterator[tuple[Outline, Outline]]:
    by_id = {tree.document.id: tree for tree in outlines}
    return ((tree, by_id[tree.document.superseded_by]) for tree in outlines if tree.document.superseded_by)
