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

    def _word(self, token: re.Match[str]) -> str:
        written = token[1] or token[2]
        return self._words.get(token_key(written)) or written.replace("_", " ")

    def in_text(self, text: str) -> str:
        return TOKEN.sub(lambda token: f"[{self._word(token)}]", text)

    def in_html(self, html: Markup, root: str) -> Markup:
        """Escaping leaves a token as it is, and no tag of a quotation holds one."""

        def shown(token: re.Match[str]) -> str:
            word, picture = self._word(token), self._pictures.get(token_key(token[0]))
            if not picture:
                return _BADGE.format(word)
            source = root + paths.picture(picture.game, picture.file)
            return _PICTURE.format(source, word, word, picture.width, picture.height)

        return Markup(TOKEN.sub(shown, str(html)))
