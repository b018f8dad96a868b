"""Notes that a star calls."""

import re
from bisect import bisect_right
from collections import defaultdict

from arbitre_ingest.extract.tree import Tree, wording
from arbitre_kb.model import Rule

_NOTE_MARK = re.compile(r"\(?(\*{1,3}|†|‡)(?!\*)")


class Footnotes:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, rule in enumerate(tree.rules):
            if mark := _NOTE_MARK.match(rule.number or wording(rule)):
                self._places[mark[1]].append(place)

    def after(self, rule: Rule, mark: str) -> Rule | None:
        """The next note with this mark, unless it is printed on another page."""
        places = self._places.get(mark, [])
        index = bisect_right(places, self._tree.place[rule.id])
        note = self._tree.rules[places[index]] if index < len(places) else None
        return note if note and (note.page is None or rule.page is None or note.page == rule.page) else None
