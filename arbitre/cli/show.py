"""`arbitre show`."""

from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.output import print_json, quote, say
from arbitre_kb.cards.fields import label
from arbitre_kb.cards.text import own_text
from arbitre_search import KnowledgeBase
from arbitre_search.entry import Connection, Entry

_LINKS_LISTED = 15


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="REF")
@options.game
@options.db
@options.as_json
def show(words: tuple[str, ...], game: str | None, db: Path, as_json: bool) -> None:
    """Show a rule, a term or a card, with its links both ways.

    REF is an id, a rule's number or title, or the name of a term or a card.
    """
    entry = KnowledgeBase(db).show(" ".join(words), game=game)
    if as_json:
        print_json(entry)
        return
    if entry.path:
        say(" › ".join(entry.path), dim=True)
    if entry.title:
        say(entry.title + ("" if entry.type == "rule" else f" ({entry.type})"), bold=True)
    if entry.aliases:
        say(f"Also: {', '.join(entry.aliases)}")
    if entry.type == "card":
        _print_card(entry)
    elif entry.text:
        _print_wording(entry.text, entry.current_text)
    elif entry.type == "term":
        say("  The texts use this term without defining it.", italic=True)
    for subrule in entry.subrules:
        if entry.type == "rule" or subrule.text not in entry.text:
            head = " ".join(
                filter(None, (subrule.number or "•", subrule.title, subrule.title and subrule.text and ":"))
            )
            quote(f"{head} {subrule.text}".rstrip(), indent=2 * subrule.depth)
    for amendment in entry.amendments:
        say(
            f"\nAmended: {', '.join(filter(None, (amendment.kind, amendment.date, amendment.author)))}",
            fg="red",
        )
        quote(amendment.text, indent=2)
        say(f"  {amendment.citation}", dim=True)
    _print_links("Cites", entry.cites)
    _print_links("Cited by", entry.cited_by)
    say()
    for line in filter(None, (entry.notice, entry.citation, f"[{entry.id}]")):
        say(line, dim=True)


def _print_card(card: Entry) -> None:
    if card.from_prose:
        say("  No document gives this card's text. These rules mention it:", italic=True)
        quote(card.text, indent=2)
    elif text := own_text(card.text, card.fields):
        _print_wording(text, card.current_text and own_text(card.current_text, card.fields))
    for name, value in dict.fromkeys((label(name), value) for name, value in card.fields.items()):
        quote(f"{name}: {value}", indent=2)


def _print_wording(printed: str, current: str | None) -> None:
    if current:
        quote(current, indent=2)
        say("  As printed, before its errata:", italic=True)
    quote(printed, indent=4 if current else 2)


def _print_links(title: str, links: list[Connection]) -> None:
    if links:
        say(f"\n{title}", bold=True)
    for link in links[:_LINKS_LISTED]:
        say(f"  {link.title}  [{link.id or link.status}]")
    if len(links) > _LINKS_LISTED:
        say(f"  … and {len(links) - _LINKS_LISTED} more (--json lists all)")
