"""`[elder_sign]` as a badge, or as the word or the picture that game.toml gives it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from markupsafe import Markup

from arbitre_kb.cards.text import TOKEN, token_key
from arbitre_site import paths
from arbitre_site.book import Book

_BADGE = Markup('<span class="token">{}</span>')
_PICTURE = Markup('<img class="glyph" src="{}" alt="{}" title="{}" width="{}" height="{}">')
_MARK = re.compile(r"</?mark>")
_MARKED_TOKEN = re.compile(r"[\[{](?:[\w/-]|</?mark>)+[\]}]")
"""In a hit, a token's words may be among those found."""


@dataclass(frozen=True, slots=True)
class Symbol:
    """How a token is shown."""

    word: str
    path: str | None = None
    width: int = 0
    height: int = 0


class Tokens:
    def __init__(self, book: Book) -> None:
        self._words = {token.name: token.word for token in book.content.tokens}
        self._pictures = {
            picture.name: picture
            for picture in book.content.pictures
            if picture.kind == "icon" and not picture.rule and picture.file in book.gallery.files
        }
        written = {
            token[0]
            for card in book.content.cards
            if not card.from_prose
            for token in TOKEN.finditer(card.text)
        }
        self._known = {*map(token_key, written), *self._words, *self._pictures}

    def _is_known(self, token: re.Match[str]) -> bool:
        """In a rulebook, brackets also hold a picture's caption or an editor's word."""
        return token_key(token[0]) in self._known or (bool(self._known) and "_" in token[0])

    def _word(self, token: re.Match[str]) -> str:
        written = token[1] or token[2]
        return self._words.get(token_key(written)) or written.replace("_", " ")

    def in_text(self, text: str) -> str:
        return TOKEN.sub(lambda token: f"[{self._word(token)}]" if self._is_known(token) else token[0], text)

    def _symbol(self, token: re.Match[str]) -> Symbol:
        if not (picture := self._pictures.get(token_key(token[0]))):
            return Symbol(self._word(token))
        path = paths.picture(picture.game, picture.file)
        return Symbol(self._word(token), path, picture.width, picture.height)

    def symbols(self, texts: Iterable[str]) -> dict[str, Symbol]:
        """By each token of these texts, as it is written."""
        found = (token for text in texts if self._known for token in TOKEN.finditer(text))
        return {token[0]: self._symbol(token) for token in found if self._is_known(token)}

    def in_html(self, html: Markup, root: str) -> Markup:
        return with_symbols(html, self.symbols([html]), root)


def with_symbols(html: Markup, symbols: Mapping[str, Symbol], root: str) -> Markup:
    """Escaping leaves a token as it is, and no tag of a quotation holds one. As in assets/icons.js."""

    def shown(token: re.Match[str]) -> str:
        symbol = symbols.get(_MARK.sub("", token[0]))
        if not symbol or token[0].count("<mark>") != token[0].count("</mark>"):
            return token[0]
        if not symbol.path:
            return _BADGE.format(symbol.word)
        return _PICTURE.format(root + symbol.path, symbol.word, symbol.word, symbol.width, symbol.height)

    return Markup(_MARKED_TOKEN.sub(shown, str(html))) if symbols else html
