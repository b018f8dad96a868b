"""A term or a card as plain text, for the popover of a rule that names it."""

from arbitre_kb.cards.fields import label
from arbitre_kb.cards.text import own_text
from arbitre_kb.model import Card, Term
from arbitre_site import wording
from arbitre_site.book import Book
from arbitre_site.views.errata import Errata
from arbitre_site.views.mentions import mentions
from arbitre_site.views.tokens import Tokens


def entry_preview(book: Book, entry: Term | Card, lang: str) -> str:
    words = wording.words(lang)

    def current(text: str) -> str:
        revision = book.derived(Errata).of_quotation(text, entry.rule)
        return revision.text if revision else text

    if isinstance(entry, Term):
        lines = [current(entry.definition or words["undefined"])]
    elif entry.from_prose:
        places = (f"• {book.place(each.rule)} — {each.text}" for each in mentions(book, entry))
        lines = [words["only_mentioned"], *places]
    else:
        hidden = {field.name for field in book.content.card_fields if field.hidden}
        fields = (
            f"{label(name, lang)}{words['colon']} {current(value)}"
            for name, value in entry.fields.items()
            if name not in hidden
        )
        lines = [current(own_text(entry.text, entry.fields)), *fields]
    return book.derived(Tokens).in_text("\n".join(filter(None, lines)))
