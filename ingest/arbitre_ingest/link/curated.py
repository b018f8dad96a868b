"""A game.toml's links, which prevail over those that are found."""

from collections import defaultdict

from arbitre_ingest.extract.tree import Tree
from arbitre_ingest.link.spot import Reference, external, reference_to
from arbitre_ingest.profile import DocumentProfile, LinkEntry
from arbitre_ingest.profile.pointing import BRACKETED, Lost, Pointer
from arbitre_kb.folding import plain
from arbitre_kb.model import Finding, Rule

Curated = dict[tuple[str, str], list[tuple[Reference, bool]]]
"""By rule id and part: each link, and whether it only stands there to be dropped."""


def curated_links(tree: Tree, others: list[Tree], entry: DocumentProfile) -> tuple[Curated, list[Finding]]:
    links: Curated = defaultdict(list)
    findings = []
    for link in entry.links:
        try:
            target = rule_at([tree, *others], link.to) if link.to else None
            for rule, part, start, end in _labels(tree, link):
                found = reference_to(start, end, target) if target else external(start, end)
                links[rule.id, part].append((found, link.drop))
        except Lost as problem:
            findings.append(entry.finding(link.line, str(problem)))
    return links, findings


def _labels(tree: Tree, link: LinkEntry) -> list[tuple[Rule, str, int, int]]:
    """In « words [label] words », only the label becomes a link."""
    labels = []
    inner = BRACKETED.search(link.at)
    for first, start, last, end in tree.pointer.every(link.at):
        rule = tree.rules[first]
        if inner and first == last and plain(inner[1]):
            label = Pointer([f"{rule.title or ''} {rule.text}"[start:end]]).every(inner[1])[:1]
            start, end = (start + label[0].start, start + label[0].end) if label else (start, end)
        shift = len(rule.title or "") + 1
        if first == last and end < shift:
            labels.append((rule, "title", start, end))
        elif first == last and start >= shift:
            labels.append((rule, "text", start - shift, end - shift))
    if not labels:
        raise Lost(f"« {link.at} » is not in the document")
    return labels


def rule_at(trees: list[Tree], words: str) -> Rule:
    """The rule that has this title, else the one that holds these words, in the first document that can."""
    for tree in trees:
        titled = [rule for rule in tree.rules if rule.title and plain(rule.title) == plain(words)]
        if len(titled) == 1:
            return titled[0]
        if tree.pointer.every(words):
            return tree.rules[tree.pointer.one(words).first]
    raise Lost(f"« {words} » is in no document of the game")
