"""What every recogniser of references is given, and what it answers."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from arbitre_ingest.french.words import CAPITAL, identity, tokens
from arbitre_ingest.link.targets import Targets
from arbitre_kb.model import Part, Rule

_BOOK = re.compile(
    r",? (?:du|de la|des|dans le|dans la|of the) "
    r"((?:[Mm]anuel|[Ll]ivret?|[Gg]uide|[Cc]ompendium|[Ss]upplément|[Rr]ègles|[Rr]èglement|FAQ|[Rr]ulebook)\b"
    rf"(?: (?:de|des|du) [\w’'-]+| [{CAPITAL}]\w+)*)"
)
_RULEBOOK = re.compile(r"(?:(?:livret?|manuel) )?(?:regle|reglement|rulebook)(?: (?:base|jeu))?")


class Reference(NamedTuple):
    start: int
    end: int
    target: Rule | None
    status: Literal["resolved", "external", "unresolved"] = "resolved"


def reference_to(start: int, end: int, target: Rule | None) -> Reference:
    return Reference(start, end, target, "resolved" if target else "unresolved")


def external(start: int, end: int) -> Reference:
    return Reference(start, end, None, "external")


@dataclass(frozen=True, slots=True)
class Spot:
    """One part of one rule."""

    rule: Rule
    part: Part
    text: str
    own: Targets
    others: list[Targets]
    """The game's other documents in force; none for a superseded edition."""

    @property
    def cited(self) -> Targets | None:
        """The document whose numbers and pages this one means: for a FAQ, the game's one rulebook."""
        return self._rulebook() if self.own.tree.is_commentary else self.own

    def has(self, words: frozenset[str]) -> bool:
        """A quick test, which spares most texts a slower pattern."""
        return not words.isdisjoint(tokens(self.text)[0])

    def source_in(self, targets: Targets) -> Rule | None:
        return self.rule if targets is self.own else None

    def book_after(self, end: int) -> tuple[int, Targets | None] | None:
        """Where « du livret X » ends, and that document if the game has it."""
        if not (book := _BOOK.match(self.text, end)):
            return None
        name = identity(book[1])
        if _RULEBOOK.fullmatch(" ".join(name)):
            is_own = self.own.tree.document.kind == "rulebook" and len(name) == 1
            return book.end(), self.own if is_own else self._rulebook()
        named = [other for other in self.others if identity(other.tree.document.title) == name]
        return book.end(), named[0] if len(named) == 1 else None

    def _rulebook(self) -> Targets | None:
        language = self.own.tree.document.language
        books = [
            other
            for other in self.others
            if other.tree.document.kind == "rulebook" and not other.tree.is_commentary
        ]
        books = [book for book in books if book.tree.document.language == language] or books
        return books[0] if len(books) == 1 else None
