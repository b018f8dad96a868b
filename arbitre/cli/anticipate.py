"""`arbitre anticipate`."""

import sys
from collections import Counter
from pathlib import Path

import click

from arbitre.cli import options
from arbitre.cli.library import announce, open_library
from arbitre.cli.output import counted, say
from arbitre_ingest.read.decoding import load_text
from arbitre_kb.errors import ArbitreError
from arbitre_kb.llm.settings import from_environment, is_configured
from arbitre_kb.writer import Anticipated, QuestionPrompt

_CAUSES = {
    "duplicate": "duplicate",
    "not_french": "not in French",
    "unknown_passage": "on no known passage",
    "malformed": "cut off or malformed",
}


@click.command()
@click.argument("files", nargs=-1, type=options.PATH, metavar="[FILE]...")
@click.option(
    "--export", "folder", type=options.PATH, metavar="DIR", help="Write prompts to paste in a chatbot."
)
@click.option("--import", "importing", is_flag=True, help="Read a chatbot's replies from the FILEs.")
@click.option("--yes", is_flag=True, help="Send without asking.")
@options.game
@options.db
def anticipate(
    files: tuple[Path, ...], folder: Path | None, importing: bool, yes: bool, game: str | None, db: Path
) -> None:
    """Have a language model write each rule's likely questions."""
    if importing != bool(files) or (importing and folder):
        raise click.UsageError("Give either --export DIR, or --import FILE..., or neither.")
    if importing:
        with open_library(db) as library:
            result = library.import_questions(*map(load_text, files), game=game)
        return _report(result)
    if not folder and not is_configured():
        raise ArbitreError(
            "no model is set. Set ARBITRE_LLM_URL and ARBITRE_LLM_MODEL, "
            "or use a chatbot with: arbitre anticipate --export prompts"
        )
    with open_library(db) as library:
        prompts = library.question_prompts(game, pasted=bool(folder))
    if not prompts:
        return say("No passage is new or changed, in the games that may be sent to a model.")
    if folder:
        return _export(prompts, folder)
    settings = from_environment()
    say(f"To send to {settings.host} ({settings.model}): {_amount(prompts)}.")
    if not yes and sys.stdin.isatty():
        click.confirm("Send?", abort=True)
    with open_library(db) as library:
        result = library.anticipate(game)
    _report(result)


def _amount(prompts: list[QuestionPrompt]) -> str:
    games = ", ".join(dict.fromkeys(prompt.game for prompt in prompts))
    passages, characters = sum(each.passages for each in prompts), sum(len(each.text) for each in prompts)
    sent = f"{characters:,} characters in {counted(len(prompts), 'prompt')}"
    return f"{counted(passages, 'passage')} of {games}, {sent}"


def _export(prompts: list[QuestionPrompt], folder: Path) -> None:
    if folder.is_dir() and any(folder.iterdir()):
        raise ArbitreError(f"{folder}: the folder is not empty. Name a new one.")
    folder.mkdir(parents=True, exist_ok=True)
    counts: Counter[str] = Counter()
    for prompt in prompts:
        counts[prompt.game] += 1
        (folder / f"{prompt.game}-{counts[prompt.game]:03}.txt").write_text(prompt.text, encoding="utf-8")
    say(f"Wrote in {folder}: {_amount(prompts)}.")
    say("Paste each file in a chatbot, save its replies, then run: arbitre anticipate --import FILE...")


def _report(result: Anticipated) -> None:
    dropped = ", ".join(f"{count} {_CAUSES[cause]}" for cause, count in result.dropped.items())
    say(f"Questions added: {result.added:,}." + (f" Dropped: {dropped}." if dropped else ""))
    if result.remaining:
        say(f"Passages still to do: {result.remaining:,}. Another run asks about those only.")
    announce(result.report)
    if result.stopped:
        raise ArbitreError(result.stopped)
