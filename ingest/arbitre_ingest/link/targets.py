"""The rules of one document that a reference can reach: by anchor, number, title or page."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from functools import cached_property

from arbitre_ingest.blocks import Outline
from arbitre_ingest.extract.footnotes import Footnotes
from arbitre_ingest.extract.tree import Tree, labelled
from arbitre_ingest.french.words import DIVISIONS, PARENTHESIS, Key, content, identity, key
from arbitre_ingest.markup import HeadingAnchors
from arbitre_kb.folding import plain
from arbitre_kb.model import Rule

_MIN_ANCHORS_OF_A_PART = 5
_FINAL_QUOTE = re.compile(r"«\s?([^«»]{2,60}?)\s?»\s?:?$")
_SUBSTEP = re.compile(r"(\d+) ?a")
_MAX_NEAR_TITLES = 40
_MIN_PAGES = 8
_MIN_PAGE_CHARACTERS = 1000
_MIN_TITLE_SIMILARITY = 0.88
_DOTTED_NAME = re.compile(r"\d+(?: \d+)+")
_MIN_HALF_RULES = 50
_NEARER_FACTOR = 3


class Scoped:
    """Rules by a name that several of them may have."""

    def __init__(self, tree: Tree, named: Iterable[tuple[Hashable, Rule]]) -> None:
        self._tree = tree
        self._places: dict[Hashable, list[int]] = defaultdict(list)
        self._children: dict[tuple[Hashable, str | None], list[Rule]] = defaultdict(list)
        for name, rule in named:
            if self._places[name][-1:] != [tree.place[rule.id]]:
                self._places[name].append(tree.place[rule.id])
                self._children[name, rule.parent].append(rule)

    def __contains__(self, name: Hashable) -> bool:
        return name in self._places

    def nearest(self, name: Hashable, source: Rule | None) -> Rule | None:
        """The one rule of that name in the smallest scope around `source` that has any."""
        for scope in (*self._tree.lineage(source), None):
            if found := self.within(name, scope):
                return found[0] if len(found) == 1 else self._much_nearer(name, source)
        return None

    def _much_nearer(self, name: Hashable, source: Rule | None) -> Rule | None:
        """A book printed in two languages has each dotted number twice, and each half cites its own."""
        places = self._places[name]
        if not source or len(places) != 2 or not _DOTTED_NAME.fullmatch(str(name)):
            return None
        near, far = sorted(places, key=lambda place: abs(place - self._tree.place[source.id]))
        distances = [abs(place - self._tree.place[source.id]) for place in (near, far)]
        is_clear = abs(far - near) >= _MIN_HALF_RULES and _NEARER_FACTOR * distances[0] < distances[1]
        return self._tree.rules[near] if is_clear else None

    def within(self, name: Hashable, scope: Rule | None) -> list[Rule]:
        """The scope's own children if any has the name, else its descendants. Two stand for many."""
        if children := self._children.get((name, scope.id if scope else None)):
            return children[:2]
        places, span = self._places.get(name, []), self._tree.span(scope)
        first = bisect_left(places, span.start + (scope is not None))
        return [self._tree.rules[place] for place in places[first : first + 2] if place < span.stop]


class Targets:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.tree = Tree(outline)

    @cached_property
    def anchors(self) -> dict[str, Rule]:
        """The file's own anchors, then the slugs that GitHub gives to headings."""
        anchors: dict[str, Rule] = {}
        automatic = HeadingAnchors()
        for rule in self.tree.rules:
            for anchor in self.tree.markup(rule).anchors:
                anchors.setdefault(anchor, rule)
        for rule in self.tree.rules:
            if rule.title and rule.kind in ("section", "question", "record"):
                heading = f"{rule.number} {rule.title}" if rule.number else rule.title
                anchors.setdefault(automatic.next(heading), rule)
        return anchors

    @cached_property
    def loose_anchors(self) -> dict[str, Rule]:
        return {loose(anchor): rule for anchor, rule in reversed(self.anchors.items())}

    @cached_property
    def absent_parts(self) -> set[str]:
        """The first word of many links' anchors, and of no anchor here: they lead to another file."""
        cited = {
            link.href[1:]
            for markup in self.outline.markup.values()
            for link in markup.links
            if link.href[:1] == "#"
        }
        counts = Counter(anchor.partition("-")[0] for anchor in cited if "-" in anchor)
        present = {anchor.partition("-")[0] for anchor in self.anchors}
        return {word for word, count in counts.items() if count >= _MIN_ANCHORS_OF_A_PART} - present

    @cached_property
    def numbers(self) -> Scoped:
        return Scoped(self.tree, ((name, rule) for rule in self.tree.rules for name in _numbers(rule)))

    @cached_property
    def _titled(self) -> list[tuple[Key, Rule]]:
        return [(name, rule) for rule in self.tree.rules for name in self._titles(rule) if name]

    @cached_property
    def titles(self) -> Scoped:
        return Scoped(self.tree, self._titled)

    @cached_property
    def _titles_by_word(self) -> dict[str, dict[Key, None]]:
        titles: dict[str, dict[Key, None]] = defaultdict(dict)
        for name, _ in self._titled:
            for word in content(name):
                titles[word[:4]][name] = None
        return titles

    @cached_property
    def pages(self) -> dict[int, list[Rule]]:
        pages: dict[int, list[Rule]] = defaultdict(list)
        for rule in self.tree.rules:
            if rule.page is not None:
                pages[rule.page].append(rule)
        return dict(pages)

    @cached_property
    def last_page(self) -> int:
        """For a document without pages, the most that it could have had in print."""
        length = sum(len(rule.text) for rule in self.tree.rules)
        return max(self.pages, default=_MIN_PAGES + length // _MIN_PAGE_CHARACTERS)

    @cached_property
    def footnotes(self) -> Footnotes:
        return Footnotes(self.tree)

    def near_title(self, name: Key, source: Rule | None) -> Rule | None:
        """A title that is quoted in part, or a little wrong, if one rule alone fits."""
        sharing = [self._titles_by_word.get(word[:4], {}) for word in content(name)]
        candidates = {title for titles in sharing if len(titles) <= _MAX_NEAR_TITLES for title in titles}
        words = " ".join(name)
        fitting = [
            title for title in candidates if len(content(name)) > 1 and f" {words} " in f" {' '.join(title)} "
        ]
        fitting = fitting or [title for title in candidates if _is_close(words, " ".join(title))]
        rules = {self.titles.nearest(title, source) for title in fitting} - {source}
        return rules.pop() if len(rules) == 1 else None

    def _titles(self, rule: Rule) -> Iterator[Key]:
        title = rule.title if rule.kind != "question" else None
        if not rule.title and rule.kind in ("item", "paragraph"):
            if self.tree.children(rule) and (quote := _FINAL_QUOTE.search(rule.text[-70:])):
                title = quote[1]
            elif rule.number and (parts := labelled(rule)):
                title = parts[0]
        if title:
            short = PARENTHESIS.sub("", title)
            for form in dict.fromkeys((title, short, *short.split(" : "))):
                yield (name := identity(form))
                if len(name) > 1 and name[0] in DIVISIONS:
                    yield name[1:]


def _is_close(one: str, other: str) -> bool:
    same_digits = [c for c in one if c.isdigit()] == [c for c in other if c.isdigit()]
    matcher = SequenceMatcher(None, one, other)
    return (
        same_digits
        and matcher.quick_ratio() >= _MIN_TITLE_SIMILARITY
        and matcher.ratio() >= _MIN_TITLE_SIMILARITY
    )


def _numbers(rule: Rule) -> Iterator[str | tuple[str, str]]:
    """A number alone, and with the word that a title such as « Étape 3 » gives it."""
    if rule.number:
        yield (number := plain(rule.number))
        if substep := _SUBSTEP.fullmatch(number):
            yield substep[1]
    opening = key(f"{rule.number or ''} {(rule.title or '')[:24]}")
    if len(opening) > 1 and opening[0] in DIVISIONS:
        yield opening[0], opening[1]
    elif rule.number and rule.title and (first := key(rule.title[:24])[:1]) and first[0] in DIVISIONS:
        yield first[0], plain(rule.number)


def loose(anchor: str) -> str:
    return plain(anchor).replace(" ", "")
