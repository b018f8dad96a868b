"""`arbitre ask`."""

from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.output import print_json, quote, say
from arbitre.cli.search import heading, print_source
from arbitre_search import KnowledgeBase

_STATUS = {
    "found": ("Found: the text speaks of this.", "green"),
    "uncertain": ("Uncertain: these passages may not settle it.", "yellow"),
    "not_found": ("Not found: the texts do not seem to answer this.", "red"),
}


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="QUESTION")
@click.option("--no-reader", is_flag=True, help="Rank by words alone, even if a language model is set.")
@options.game
@options.db
@options.as_json
def ask(words: tuple[str, ...], no_reader: bool, game: str | None, db: Path, as_json: bool) -> None:
    """Quote the passages that settle a question or a dispute."""
    answer = KnowledgeBase(db).ask(" ".join(words), game=game, lang="en", reader=not no_reader)
    if as_json:
        print_json(answer)
        return
    sentence, colour = _STATUS[answer.status]
    say(sentence, fg=colour, bold=True)
    if answer.chosen_by == "model":
        say("A language model read the texts. The quotations are their own words.")
    if answer.games:
        say(f"Several games fit. Choose one with --game: {', '.join(answer.games)}")
    elif answer.game and not game:
        say(f"Game: {answer.game}")
    if answer.unknown_words:
        say(f"Words that the texts never use: {', '.join(answer.unknown_words)}")
    if answer.elsewhere:
        say(f"The text points to another book: {'; '.join(answer.elsewhere)}")
    say()
    for rank, passage in enumerate(answer.passages, 1):
        say(f"{rank}. {heading(passage)}", bold=True)
        if passage.role != "nearest":
            say(f"   {passage.reason}", italic=True)
        for condition in passage.conditions:
            if condition.removesuffix("…") not in passage.text:
                quote(f"Under: {condition}")
        quote(passage.text, [passage.deciding] if passage.deciding else [], brackets=(">>", "<<"))
        print_source(passage)
