"""The « terms » that a document keeps quoting."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from arbitre_ingest.extract.draft import Origin, TermDraft
from arbitre_ingest.extract.names import is_name
from arbitre_ingest.extract.tree import Tree, wording
from arbitre_ingest.french.words import Key, identity

_QUOTED = re.compile(r"«\s?([^«»\n]{2,50}?)\s?»|“([^“”\n]{2,50})”")


def quoted(tree: Tree) -> Iterator[TermDraft]:
    spellings: dict[Key, Counter[str]] = defaultdict(Counter)
    for rule in tree.rules:
        for match in _QUOTED.finditer(wording(rule)) if rule.kind != "record" else ():
            is_cited = match.string.endswith(("voir ", "Voir "), 0, match.start())
            name = match[1] or match[2]
            # Two names joined by « et » are the title of a book or of a chapter.
            if is_name(name, verbs=True, generic=True) and not is_cited and " et " not in name:
                spellings[identity(name)][name] += 1
    for names in spellings.values():
        name = min(names, key=lambda name: (name[0].islower(), _plurals(name), -names[name]))
        if names.total() > (1 if name[0].isupper() else 2):
            yield TermDraft(name, Origin.USE, uses=2)


def _plurals(name: str) -> int:
    return sum(word.endswith(("s", "x")) for word in name.split())
