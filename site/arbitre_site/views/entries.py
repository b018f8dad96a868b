"""What terms and cards share: their order, and their text as it stands today."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from markupsafe import Markup

from arbitre_kb.folding import plain
from arbitre_site.book import Item, grouped
from arbitre_site.prose import Wrap, wrapped_lines
from arbitre_site.views.errata import Errata, revised_wraps
from arbitre_site.views.links import Linker
from arbitre_site.views.tokens import Tokens

_NUMBER = re.compile(r"\d+")


class Wording(NamedTuple):
    current: Markup
    printed: Markup | None
    """Where an erratum has changed it."""


def natural(text: str) -> str:
    """A key that sorts without case or accents, with 2 before 10."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), plain(text))


def initial(name: str) -> str:
    first = plain(name)[:1].upper()
    return first if "A" <= first <= "Z" else "0"


def by_letter(items: Iterable[Item], name: Callable[[Item], str]) -> dict[str, list[Item]]:
    ordered = sorted(items, key=lambda item: (initial(name(item)), natural(name(item))))
    return grouped(ordered, lambda item: initial(name(item)))


def current_wording(linker: Linker, text: str, rule: str | None, wraps: list[Wrap]) -> Wording:
    """Of a text that `rule` holds, with its tokens and its icons."""

    def html(words: str, marks: list[Wrap]) -> Markup:
        illustrated = linker.illustrated(wrapped_lines(words, marks), rule)
        return linker.book.derived(Tokens).in_html(illustrated, linker.root)

    if revision := linker.book.derived(Errata).of_quotation(text, rule):
        return Wording(html(revision.text, revised_wraps(revision, text, wraps)), html(text, []))
    return Wording(html(text, wraps), None)
