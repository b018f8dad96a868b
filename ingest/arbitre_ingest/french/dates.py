"""Dates as documents print them. In figures the day comes first, as in French."""

import datetime
import re
from dataclasses import dataclass

from arbitre_kb.folding import fold

MONTHS = "janvier février mars avril mai juin juillet août septembre octobre novembre décembre".split()  # noqa: SIM905
_ENGLISH_MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
_MONTHS = "|".join([*map(fold, MONTHS), _ENGLISH_MONTHS])
_DATE_IN_FIGURES = re.compile(r"\b(\d{1,2})[/.-](\d{1,2})[/.-](\d{4}|\d\d)\b")
_DATE_IN_WORDS = re.compile(rf"\b(?:(\d{{1,2}})(?:er)? )?({_MONTHS}) ((?:19|20)\d\d)\b")
_ISO_DATE = re.compile(r"\b((?:19|20)\d\d)-(\d\d)-(\d\d)\b")


@dataclass(frozen=True, slots=True)
class PrintedDate:
    iso: str
    start: int
    printed: str

    @property
    def may_be_a_rule_number(self) -> bool:
        return "." in self.printed


def find_date(folded: str) -> PrintedDate | None:
    if found := _ISO_DATE.search(folded):
        year, month, day = map(int, found.groups())
    elif found := _DATE_IN_FIGURES.search(folded):
        day, month, year = map(int, found.groups())
        year += 0 if year > 99 else 1900 if year > 69 else 2000
    elif found := _DATE_IN_WORDS.search(folded):
        day, month, year = int(found[1] or 0), _MONTHS.split("|").index(found[2]) % 12 + 1, int(found[3])
    else:
        return None
    try:
        iso = datetime.date(year, month, day or 1).isoformat()
    except ValueError:
        return None
    return PrintedDate(iso if day else iso[:7], found.start(), found[0])
