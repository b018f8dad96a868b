"""A game.toml's `amendment` entries, which say what an erratum amends where Arbitre cannot tell."""

from collections.abc import Mapping, Sequence

from arbitre_ingest.blocks import Outline
from arbitre_ingest.extract.tree import Tree
from arbitre_ingest.link.curated import rule_at
from arbitre_ingest.profile import DocumentProfile
from arbitre_ingest.profile.pointing import Lost
from arbitre_kb.addresses import follow
from arbitre_kb.model import Finding


def stated_targets(
    own: Outline, others: Sequence[Outline], entry: DocumentProfile, current: Mapping[str, str | None]
) -> tuple[dict[str, list[str]], list[Finding]]:
    """By the rule that holds an entry's words: what it amends, which may be nothing."""
    stated: dict[str, list[str]] = {}
    findings = []
    trees = [Tree(each) for each in (*others, own)] if entry.amendments else []
    for correction in entry.amendments:
        try:
            source, targets = rule_at(trees[-1:], correction.at), []
            if to := correction.to:
                targets = [
                    follow(current, f"{source.game}/{to}") or follow(current, to) or rule_at(trees, to).id
                ]
            stated.setdefault(source.id, []).extend(key for key in targets if key != source.id)
        except Lost as problem:
            findings.append(entry.finding(correction.line, str(problem)))
    return stated, findings
