"""Which rules are the branches of a condition."""

import re
from collections.abc import Sequence

from arbitre_kb.model import Rule

_KEYWORD_IN_CAPITALS = re.compile(
    r"(?:(?:ET|OU|MAIS) SI|SINON(?:,? SI)?|SI|SOIT|ALORS|ELSE(?: IF)?|IF|OTHERWISE|EITHER)\b|S['’]ILS?\b"
)
_CONDITION = re.compile(r"(?:Si|S['’]ils?|If)\b")
_OTHERWISE = re.compile(r"(?:sinon(?:,? si)?|otherwise)\b", re.IGNORECASE)
_MAX_LIST_NUMBER_CHARACTERS = 3
_CHOICE = re.compile(r"soit\b", re.IGNORECASE)


def keywords(siblings: Sequence[Rule]) -> list[int]:
    """For each rule, the length of the keyword that opens its branch; 0 if it is none.

    Capitals always make a branch. An ordinary « Si » is prose, unless it stands beside another way.
    """
    openings = ["" if rule.kind in ("section", "question") else rule.title or rule.text for rule in siblings]
    matches = [
        _KEYWORD_IN_CAPITALS.match(text) or _OTHERWISE.match(text) or _CHOICE.match(text) for text in openings
    ]
    conditions = [_CONDITION.match(text) for text in openings]
    for place in reversed(range(len(siblings))):
        after = place + 1 < len(siblings) and matches[place + 1]
        # A rule with a number such as 7.8 stands by itself, whatever its neighbours say.
        listed = (
            siblings[place].kind == "item"
            and len(siblings[place].number or "") <= _MAX_LIST_NUMBER_CHARACTERS
            and any(0 <= other < len(siblings) and conditions[other] for other in (place - 1, place + 1))
        )
        if conditions[place] and (listed or (after and _OTHERWISE.match(openings[place + 1]))):
            matches[place] = conditions[place]
    return [match.end() if match else 0 for match in matches]
