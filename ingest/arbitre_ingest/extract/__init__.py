"""From a game's outlines to its glossary and its cards."""

from dataclasses import dataclass

from arbitre_ingest.blocks import Outline
from arbitre_ingest.extract.aliases import Pair, pairs
from arbitre_ingest.extract.cards import make_cards
from arbitre_ingest.extract.curated import Curation
from arbitre_ingest.extract.definitions import definitions, headed
from arbitre_ingest.extract.draft import CardDraft, TermDraft
from arbitre_ingest.extract.glossary import glossary
from arbitre_ingest.extract.listed import listed_cards
from arbitre_ingest.extract.named import named_cards
from arbitre_ingest.extract.quoted import quoted
from arbitre_ingest.extract.records import records
from arbitre_ingest.extract.spelling import with_misspellings
from arbitre_ingest.extract.terms import make_terms
from arbitre_ingest.extract.tree import Tree
from arbitre_ingest.profile import Profile
from arbitre_kb.model import Card, Finding, Term

_MIN_GLOSSARY_TERMS = 5


@dataclass(frozen=True, slots=True)
class Extraction:
    terms: list[Term]
    cards: list[Card]
    findings: list[Finding]


def extract(game: str, outlines: list[Outline], profile: Profile) -> Extraction:
    trees = [Tree(outline) for outline in outlines]
    curation = Curation(trees, profile)
    term_drafts: list[TermDraft] = []
    card_drafts: list[CardDraft] = []
    found_pairs: list[Pair] = []
    for tree in trees:
        terms, cards, names = _drafts(tree)
        found_pairs += names
        term_drafts += terms
        card_drafts += curation.with_field_names(tree, cards)
    found_pairs = curation.kept_pairs(found_pairs)
    made_cards = make_cards(game, trees, curation.cards(card_drafts), found_pairs)
    made_terms = make_terms(game, trees, curation.terms(term_drafts), found_pairs, made_cards)
    made_terms, misprints = with_misspellings(trees, made_terms, made_cards)
    findings = [*curation.findings(), *_guesses(trees, made_cards), *_unreported(outlines, misprints)]
    return Extraction(made_terms, made_cards, findings)


def _drafts(tree: Tree) -> tuple[list[TermDraft], list[CardDraft], list[Pair]]:
    """A document that lists its terms or its cards has said which they are. A commentary defines none."""
    cards = records(tree)
    if not tree.is_commentary:
        cards += listed_cards(tree, _inside(tree, cards))
    in_cards = _inside(tree, cards)
    terms = [term for term in glossary(tree) if term.rule not in in_cards]
    names = pairs(
        tree, in_cards | {term.rule or "" for term in terms if tree.by_id[term.rule or ""].kind == "item"}
    )
    has_glossary = len(terms) >= _MIN_GLOSSARY_TERMS
    if not (has_glossary and cards):
        cards += named_cards(tree, in_cards)
    if not has_glossary and not tree.is_commentary:
        in_cards = _inside(tree, [card for card in cards if card.text is not None or card.type])
        terms += [*definitions(tree, in_cards), *quoted(tree)]
    if not tree.is_commentary:
        terms += headed(tree, [pair for pair in names if pair.rule not in in_cards])
    return terms, cards, names


def _inside(tree: Tree, cards: list[CardDraft]) -> set[str]:
    return {tree.rules[place].id for card in cards if card.rule for place in tree.span(tree.by_id[card.rule])}


def _unreported(outlines: list[Outline], misprints: list[Finding]) -> list[Finding]:
    """Mending has already sent a person to some of these lines."""
    lines = {(o.document.path, found.line) for o in outlines for found in o.findings if found.kind == "ocr"}
    return [found for found in misprints if found.line is None or (found.path, found.line) not in lines]


def _guesses(trees: list[Tree], cards: list[Card]) -> list[Finding]:
    return [
        tree.finding(
            "guess",
            rule,
            f"the title « {card.name} » is only probable",
            topic="probable_card",
            subject=card.name,
        )
        for card in cards
        for tree in trees
        if card.guessed and (rule := tree.by_id.get(card.rule or ""))
    ]
