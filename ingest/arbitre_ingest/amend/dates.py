"""The date that an entry gives itself."""

import datetime
import re

from arbitre_kb.folding import fold

_MONTHS = [
    "janvier",
    "fevrier",
    "mars",
    "avril",
    "mai",
    "juin",
    "juillet",
    "aout",
    "septembre",
    "octobre",
    "novembre",
    "decembre",
]
_YEAR = r"(?P<year>(?:19|20)\d\d)\b"
_DATES = (
    re.compile(rf"\b{_YEAR}-(?P<month>\d\d)-(?P<day>\d\d)\b"),
    re.compile(rf"\b(?P<day>\d\d?)/(?P<month>\d\d?)/{_YEAR}"),  # day first, as French writes it
    re.compile(rf"\b(?:(?P<day>\d\d?)(?:er)? )?(?P<month>{'|'.join(_MONTHS)}) {_YEAR}"),
)


def date_in(text: str) -> str | None:
    folded = fold(text)
    for found in filter(None, (pattern.search(folded) for pattern in _DATES)):
        month = _MONTHS.index(found["month"]) + 1 if found["month"] in _MONTHS else int(found["month"])
        try:
            date = datetime.date(int(found["year"]), month, int(found["day"] or 1)).isoformat()
        except ValueError:
            continue
        return date if found["day"] else date[:-3]
    return None
