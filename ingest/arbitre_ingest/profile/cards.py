"""The `[cards]` table of a game.toml: which fields to show, and what tokens stand for."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from arbitre_ingest.illustration import IMAGE_SUFFIXES
from arbitre_ingest.profile.table import Table
from arbitre_kb.cards.fields import field_keys
from arbitre_kb.cards.text import token_key
from arbitre_kb.model import Card, CardField, Finding, Token


@dataclass(frozen=True, slots=True)
class CardsProfile:
    show: tuple[str, ...] = ()
    hide: tuple[str, ...] = ()
    words: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, str] = field(default_factory=dict)
    """Both by token."""
    path: str = ""
    line: int | None = None

    def fields(self, game: str, cards: list[Card]) -> list[CardField]:
        """Each under the name that the cards have for it: « coût » is also `cost`."""
        names = dict.fromkeys(name for card in cards for name in (*card.fields, *card.links))
        return [
            CardField(game, name, given in self.hide)
            for given in (*self.show, *self.hide)
            for name in names
            if field_keys(given)[0] in field_keys(name)
        ]

    def tokens(self, game: str) -> list[Token]:
        return [Token(game, name, word) for name, word in self.words.items()]

    def findings(self, cards: list[Card]) -> Iterator[Finding]:
        names = {name for card in cards for name in (*card.fields, *card.links)}
        keys = {key for name in names for key in field_keys(name)}
        for given in (*self.show, *self.hide):
            if field_keys(given)[0] not in keys:
                yield Finding("profile", f"no card has a field « {given} »", self.line, path=self.path)


def cards_profile(top: Table) -> CardsProfile:
    if not (tables := top.tables("cards")):
        return CardsProfile()
    table = tables[0]
    words: dict[str, str] = {}
    pictures: dict[str, str] = {}
    for tokens in table.tables("tokens"):
        for name in tokens.names():
            for value in tokens.texts(name):
                (pictures if value.lower().endswith(IMAGE_SUFFIXES) else words)[token_key(name)] = value
    show, hide = table.texts("show"), table.texts("hide")
    return CardsProfile(show, hide, words, pictures, table.shown_path, table.line())
