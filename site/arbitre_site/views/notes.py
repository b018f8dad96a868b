"""What a result needs beyond its own JSON: its game's title, notices, kinds, guessed names and amendments."""

import sqlite3
import sys
from dataclasses import dataclass
from pathlib import Path

from arbitre_kb.model import AMENDING_KINDS, Amendment, Card, Document, Game
from arbitre_kb.schema import load_game, select
from arbitre_site import wording
from arbitre_site.book import Book
from arbitre_site.gallery import stored_file, stored_sizes

_MAX_UNFOLDED_CHARACTERS = 280


@dataclass(frozen=True, slots=True)
class AmendmentNote:
    path: str
    kind: str
    signature: str
    """Its date and its author."""
    text: str
    more: str
    """The words that unfold a long FAQ entry. What changes a rule is never folded."""
    copied: str
    """What a copied citation of the rule adds. Nothing for a FAQ's answer, which overrides no text."""


@dataclass(frozen=True, slots=True)
class Notes:
    title: str
    notices: dict[str, str]
    """By document id."""
    kinds: dict[str, str]
    """What to call the documents that amend others, by id."""
    guessed: list[str]
    """Ids of the cards whose name is a guess, and of their rules."""
    amendments: dict[str, AmendmentNote]
    """By the id of the amending rule."""
    printed: list[str]
    """Ids of the documents whose printed pages can be shown."""
    has_figures: bool


def amendment_note(book: Book, amendment: Amendment, lang: str) -> AmendmentNote:
    words = wording.words(lang)
    source = book.rules[amendment.source]
    author = amendment.author and words["by"].format(amendment.author)
    text = book.quotation(source, sys.maxsize)
    # A ruling's heading only repeats the rule's name, the date and the author.
    titled = source.title and amendment.via != "address"
    title = " ".join(filter(None, [source.number, source.title])) if titled else ""
    whole = "\n".join(filter(None, [title, text])) or source.title or ""
    kind, is_faq = words[f"kind_{amendment.kind}"], amendment.kind == "faq"
    rulings = (each for each in book.content.rulings if each.rule == source.id)
    occasion = [part for each in rulings for part in (each.event, each.table and f"table {each.table}")]
    signature = ", ".join(filter(None, [wording.date(lang, amendment.date), author, *occasion]))
    return AmendmentNote(
        path=book.path(source),
        kind=kind,
        signature=signature,
        text=whole,
        more=words["read_on"] if is_faq and len(text) > _MAX_UNFOLDED_CHARACTERS else "",
        copied=""
        if is_faq
        else words["overridden_by"].format(", ".join(filter(None, [kind, signature])), whole),
    )


def _notes(
    game: Game,
    documents: list[Document],
    cards: list[Card],
    amendments: dict[str, AmendmentNote],
    printed: list[str],
    has_figures: bool,
    lang: str,
) -> Notes:
    notices = {document.id: document.notice for document in documents if document.notice}
    guessed = [name for card in cards if card.guessed for name in (card.id, card.rule) if name]
    words = wording.words(lang)
    kinds = {each.id: words[f"kind_{each.kind}"] for each in documents if each.kind in AMENDING_KINDS}
    return Notes(game.title, notices, kinds, guessed, amendments, printed, has_figures)


def notes_of(book: Book, lang: str) -> Notes:
    content = book.content
    amendments = {amendment.source: amendment_note(book, amendment, lang) for amendment in content.amendments}
    printed, has_figures = sorted(book.gallery.sheets), bool(book.gallery.figures)
    return _notes(book.game, content.documents, content.cards, amendments, printed, has_figures, lang)


def read_notes(connection: sqlite3.Connection, db: Path, game: str, lang: str) -> Notes:
    """The same notes, without loading the game's rules unless some are amended."""
    found = select(connection, Game, "id = ?", game)
    if not found or connection.execute("select 1 from amendments where game = ?", (game,)).fetchone():
        content = load_game(connection, game)
        return notes_of(Book(content, stored_sizes(db, content)), lang)
    cards = select(connection, Card, "game = ? and guessed", game)
    printed: list[str] = []
    for document, file in connection.execute("select document, file from sheets where game = ?", (game,)):
        if document not in printed and stored_file(db, file):
            printed.append(document)
    figure = connection.execute(
        "select 1 from pictures where game = ? and kind = 'figure'", (game,)
    ).fetchone()
    documents = select(connection, Document, "game = ?", game)
    return _notes(found[0], documents, cards, {}, sorted(printed), bool(figure), lang)
