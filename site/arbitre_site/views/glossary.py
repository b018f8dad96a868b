"""The glossary: the defined terms by letter, then those that the rules only use."""

from dataclasses import dataclass

from arbitre_kb.folding import plain
from arbitre_kb.model import Term
from arbitre_site import paths
from arbitre_site.views.entries import Wording, by_letter, current_wording, initial, natural
from arbitre_site.views.links import Backlinks, Link, Linker
from arbitre_site.views.notes import AmendmentNote, amendment_note

UNDEFINED = "undefined"
"""The group of the terms that have no definition. The others are grouped by their initial."""


@dataclass(frozen=True, slots=True)
class TermView:
    term: Term
    anchor: str
    wording: Wording
    source: Link | None
    uses: Backlinks
    amendments: list[AmendmentNote]


@dataclass(frozen=True, slots=True)
class Headword:
    """A name in the glossary: a term's own, or an alias that leads to it."""

    name: str
    view: TermView
    alias: bool


def group_of(term: Term) -> str:
    return initial(term.name) if term.definition else UNDEFINED


def in_order(terms: list[Term]) -> list[Term]:
    return sorted(terms, key=lambda term: (group_of(term), natural(term.name)))


def term_view(linker: Linker, term: Term) -> TermView:
    book = linker.book
    rule = book.rules.get(term.rule or "")
    amendments = book.amendments_of.get(term.rule or "", [])
    return TermView(
        term=term,
        anchor=paths.anchor(term.id),
        wording=current_wording(linker, term.definition or "", term.rule, []),
        source=linker.plain(rule) if rule else None,
        uses=linker.uses(term),
        amendments=[amendment_note(book, amendment, linker.lang) for amendment in amendments],
    )


def headwords(linker: Linker, terms: list[Term], with_aliases: bool) -> dict[str, list[Headword]]:
    """By group."""
    own = [Headword(term.name, term_view(linker, term), alias=False) for term in terms]
    defined = [each for each in own if each.view.term.definition]
    undefined = [each for each in own if not each.view.term.definition]
    aliases = [
        Headword(alias, each.view, alias=True)
        for each in (defined if with_aliases else ())
        for alias in each.view.term.aliases
        # An alias that would sort right beside its term needs no line of its own.
        if plain(alias)[:4] != plain(each.name)[:4]
    ]
    letters = by_letter([*defined, *aliases], lambda headword: headword.name)
    return letters | ({UNDEFINED: undefined} if undefined else {})


def term_index(terms: list[Term]) -> dict[str, object]:
    """For `assets/glossary.js`."""
    return {
        "rows": [
            [paths.anchor(term.id), term.name, " · ".join(term.aliases), group_of(term)] for term in terms
        ],
        "names": ["|".join(map(plain, (term.name, *term.aliases))) for term in terms],
    }


def term_words(terms: list[Term]) -> list[str]:
    return [" ".join(dict.fromkeys(plain(term.definition or "").split())) for term in terms]
