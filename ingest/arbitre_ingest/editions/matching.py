"""Pairing the rules of two versions of a text by their content. Their numbers play no part."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Indel

from arbitre_kb.folding import plain
from arbitre_kb.model import Rule

_DOTTED_NUMBER = re.compile(r"\d+(?:\.\d+)+")
_SHORT_TEXT_CHARACTERS = 25
"""Characters below which a text, such as « Exemple », says too little to be known by outside its place."""
_MIN_SIMILARITY_ANYWHERE = 0.72
_MIN_SIMILARITY_SAME_PARENT = 0.55
_MIN_SIMILARITY_SAME_PLACE = 0.4
_ROUNDS = 3
"""Each pair found tells where its neighbours belong, so the passes run again."""
_RARE_WORDS = 6
_MAX_CANDIDATES = 40


@dataclass(frozen=True, slots=True)
class _Node:
    id: str
    parent: str | None
    previous: str | None
    title: str
    words: str


def _nodes(rules: Sequence[Rule]) -> dict[str, _Node]:
    nodes = {}
    last_child: dict[str, str] = {}
    for rule in rules:
        title = plain(rule.title or "")
        words = f"{title} {plain(_DOTTED_NUMBER.sub('0', rule.text))}".strip()
        family = rule.parent or rule.document
        nodes[rule.id] = _Node(rule.id, rule.parent, last_child.get(family), title, words)
        last_child[family] = rule.id
    return nodes


def _similarity(old: _Node, new: _Node) -> float:
    """By words above all: any two French sentences share many letters, but a typo spoils a whole word."""
    by_words = Indel.normalized_similarity(old.words.split(), new.words.split())
    by_letters = Indel.normalized_similarity(old.words, new.words)
    return max(by_words, 2 * by_letters - 1)


class _Matcher:
    def __init__(self, old: Sequence[Rule], new: Sequence[Rule], known: Mapping[str, str]) -> None:
        self.old, self.new = _nodes(old), _nodes(new)
        self.pairs = dict(known)
        self.taken = set(known.values())

    def pair(self, old: str, new: str) -> None:
        if old not in self.pairs and new not in self.taken:
            self.pairs[old] = new
            self.taken.add(new)

    def left(self) -> tuple[list[_Node], list[_Node]]:
        return (
            [node for node in self.old.values() if node.id not in self.pairs],
            [node for node in self.new.values() if node.id not in self.taken],
        )

    def became(self, old: str | None) -> str | None:
        """An old id in the new version's terms. One without a partner equals no new id."""
        return old and self.pairs.get(old, f"gone:{old}")

    def by_key(self, key: Callable[[_Node], Hashable]) -> None:
        """Pair the rules that are alone, on each side, in having their key."""
        sides = [defaultdict[Hashable, list[str]](list) for _ in range(2)]
        for groups, nodes in zip(sides, self.left(), strict=True):
            for node in nodes:
                groups[key(node)].append(node.id)
        for value, olds in sides[0].items():
            if value and len(olds) == 1 and len(sides[1][value]) == 1:
                self.pair(olds[0], sides[1][value][0])

    def by_place(self, key: Callable[[_Node], str]) -> None:
        """Top down, pair the rules that have the same key under the same parent, in order."""
        olds, news = self.left()
        groups = defaultdict(list)
        for node in reversed(news):
            groups[node.parent, key(node)].append(node.id)
        for node in olds:
            if key(node) and (group := groups[self.became(node.parent), key(node)]):
                self.pair(node.id, group.pop())

    def by_children(self) -> None:
        """Bottom up, a section is the one where most of its children went, whatever it is now called."""
        children = defaultdict(list)
        for node in self.old.values():
            children[node.parent].append(node.id)
        for node in reversed(self.left()[0]):
            parents = Counter(
                self.new[self.pairs[child]].parent for child in children[node.id] if child in self.pairs
            )
            for parent, votes in parents.most_common(1):
                if parent and 2 * votes >= len(children[node.id]) and parent in self.new:
                    self.pair(node.id, parent)

    def by_similarity(self) -> None:
        olds, news = self.left()
        holding = defaultdict(list)
        siblings = defaultdict(list)
        for node in news:
            siblings[node.parent].append(node)
            for word in dict.fromkeys(node.words.split()):
                holding[word].append(node)
        after = {(node.parent, node.previous): node for node in news}
        scored = []
        for old in olds:
            parent, previous = self.became(old.parent), self.became(old.previous)
            shared = (holding[word] for word in dict.fromkeys(old.words.split()) if word in holding)
            groups = [*sorted(shared, key=len)[:_RARE_WORDS], siblings[parent]]
            candidates = {new.id: new for group in groups for new in group[:_MAX_CANDIDATES]}
            if (parent, previous) in after:
                candidates[after[parent, previous].id] = after[parent, previous]
            for new in candidates.values():
                if new.parent != parent:
                    needed = _MIN_SIMILARITY_ANYWHERE if len(old.words) > _SHORT_TEXT_CHARACTERS else 0.9
                else:
                    needed = (
                        _MIN_SIMILARITY_SAME_PLACE
                        if new.previous == previous
                        else _MIN_SIMILARITY_SAME_PARENT
                    )
                if (similarity := _similarity(old, new)) >= needed:
                    scored.append((similarity - needed / 4, old.id, new.id))
        for _, old_id, new_id in sorted(scored, key=lambda candidate: -candidate[0]):
            self.pair(old_id, new_id)


def match(old: Sequence[Rule], new: Sequence[Rule], known: Mapping[str, str] | None = None) -> dict[str, str]:
    """For each old rule that survives, its new id. `known` pairs are taken as they are."""
    matcher = _Matcher(old, new, known or {})
    parents = {rule.parent for rule in (*old, *new)}
    matcher.by_key(lambda node: node.words if len(node.words) > _SHORT_TEXT_CHARACTERS else None)
    # A section that keeps its title is itself, even if a new subheading takes most of its text.
    matcher.by_key(lambda node: node.title if node.id in parents else None)
    for _ in range(_ROUNDS):
        matcher.by_children()
        matcher.by_place(lambda node: node.words)
        matcher.by_key(lambda node: node.words)
        matcher.by_place(lambda node: node.title)
        matcher.by_key(lambda node: node.title)
        matcher.by_similarity()
    return matcher.pairs
