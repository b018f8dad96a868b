"""From rule to rule: explicit references, and the mentions of terms and cards."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from arbitre_ingest.blocks import Outline
from arbitre_ingest.editions.succession import cited_editions
from arbitre_ingest.extract import Extraction
from arbitre_ingest.extract.mentions import Mentions
from arbitre_ingest.link.curated import curated_links
from arbitre_ingest.link.hyperlinks import hyperlinks
from arbitre_ingest.link.nearby import above_or_below, stars
from arbitre_ingest.link.numbers import dotted_numbers, letters, numbers
from arbitre_ingest.link.pages import pages
from arbitre_ingest.link.spot import Reference, Spot
from arbitre_ingest.link.targets import Targets
from arbitre_ingest.link.titles import named_steps, see_also
from arbitre_ingest.profile import Profile
from arbitre_kb.model import CELL_GAP, Card, Finding, Part, Ref, Rule, Term

RECOGNISERS: tuple[Callable[[Spot], Iterator[Reference]], ...] = (
    hyperlinks,
    see_also,
    numbers,
    letters,
    pages,
    dotted_numbers,
    named_steps,
    above_or_below,
    stars,
)
"""Where two of them claim the same words, the earlier one has them."""


@dataclass(frozen=True, slots=True)
class Linking:
    refs: list[Ref]
    findings: list[Finding]


def link(game: str, outlines: list[Outline], extraction: Extraction, profile: Profile) -> Linking:
    documents = [Targets(outline) for outline in outlines]
    current = [targets for targets in documents if not targets.tree.document.superseded_by]
    mentions = Mentions([targets.tree for targets in current], extraction.terms, extraction.cards)
    linking = Linking([], [])
    for own in documents:
        tree = own.tree
        in_force = not tree.document.superseded_by
        cited = cited_editions(
            [outline.document for outline in outlines], profile.entry(tree.document.id).amends
        )
        others = [
            other for other in documents if other is not own and in_force and other.tree.document.id in cited
        ]
        curated, lost = curated_links(tree, [other.tree for other in others], profile.entry(tree.document.id))
        linking.findings.extend(lost)
        for rule in tree.rules:
            mentioned: set[str] = set()
            for part, text in _parts(rule):
                taken = bytearray(len(text))
                spot = Spot(rule, part, text, own, others)
                refs = [
                    Ref(
                        rule.id,
                        to.id if to else None,
                        text[start:end],
                        "explicit",
                        status,
                        game,
                        part,
                        start,
                        end,
                    )
                    for start, end, to, status in _explicit(spot, curated.get((rule.id, part), []), taken)
                ]
                if in_force:
                    unresolved = [ref for ref in refs if ref.status == "unresolved"]
                    linking.findings.extend(
                        tree.finding(
                            "unresolved",
                            rule,
                            f"no single rule fits the reference « {ref.label} »",
                            topic="unresolved_reference",
                            subject=ref.label,
                        )
                        for ref in unresolved
                    )
                    refs += _mentions(mentions, spot, part, taken, mentioned)
                linking.refs.extend(sorted(refs, key=lambda ref: ref.start))
    return linking


def _parts(rule: Rule) -> Iterator[tuple[Part, str]]:
    if rule.title:
        yield "title", rule.title
    if rule.text:
        yield "text", rule.text


def _explicit(spot: Spot, curated: list[tuple[Reference, bool]], taken: bytearray) -> Iterator[Reference]:
    recognised = ((found, False) for recognise in RECOGNISERS for found in recognise(spot))
    for found, is_dropped in (*curated, *recognised):
        if not any(taken[found.start : found.end]):
            taken[found.start : found.end] = b"\1" * (found.end - found.start)
            if not is_dropped and found.target is not spot.rule:
                yield found


def _mentions(mentions: Mentions, spot: Spot, part: Part, taken: bytearray, seen: set[str]) -> Iterator[Ref]:
    """The first mention of each entry in a rule, and every cell that names one, but none in its own rule."""
    rule = spot.rule
    is_row = part == "text" and CELL_GAP.join(rule.cells) == spot.text
    if part == "title" and rule.kind == "record":
        return
    shift = 0
    for piece in rule.cells if is_row else (spot.text,):
        for start, end, entry in mentions.find(piece, is_cell=is_row):
            start, end = start + shift, end + shift
            is_new = is_row or entry.id not in seen
            if is_new and not any(taken[start:end]) and not _is_own(spot, entry):
                seen.add(entry.id)
                kind: Literal["term", "card"] = "card" if isinstance(entry, Card) else "term"
                label = spot.text[start:end]
                yield Ref(rule.id, entry.rule, label, kind, "resolved", rule.game, part, start, end, entry.id)
        shift += len(piece) + len(CELL_GAP)


def _is_own(spot: Spot, entry: Term | Card) -> bool:
    rule = spot.rule
    if isinstance(entry, Card) and entry.rule == rule.id:
        # A card that is only named has for its rule the first that names it, which should lead to it too.
        return rule.title is not None or rule.kind == "row"
    return entry.rule is not None and entry.rule in (
        rule.id,
        rule.parent if isinstance(entry, Term) else None,
    )
