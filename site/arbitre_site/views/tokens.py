"""`[elder_sign]` as a badge, or as the word or the picture that game.toml gives it."""

import re

from markupsafe import Markup

from arbitre_kb.cards.text import TOKEN, token_key
from arbitre_site import paths
from arbitre_site.book import Book

_BADGE = Markup('<span class="token">{}</span>')
_PICTURE = Markup('<img class="glyph" src="{}" alt="{}" title="{}" width="{}" height="{}">')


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

    def in_html(self, html: Markup, root: str) -> Markup:
        """Escaping leaves a token as it is, and no tag of a quotation holds one."""

        def shown(token: re.Match[str]) -> str:
            if not self._is_known(token):
                return token[0]
            word, picture = self._word(token), self._pictures.get(token_key(token[0]))
            if not picture:
                return _BADGE.format(word)
            source = root + paths.picture(picture.game, picture.file)
            return _PICTURE.format(source, word, word, picture.width, picture.height)

        return Markup(TOKEN.sub(shown, str(html))) if self._known else html
