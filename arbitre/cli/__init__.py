"""The `arbitre` command. A command's module is imported only when it is run, to keep search quick."""

import atexit
import difflib
import gc
import io
import sys
from importlib import import_module
from typing import Any

import click

from arbitre.cli.output import complain
from arbitre_kb.errors import ArbitreError
from arbitre_kb.memory import is_lack_of_memory

COMMANDS = (
    "build",
    "add",
    "remove",
    "search",
    "ask",
    "show",
    "check",
    "diff",
    "ruling",
    "anticipate",
    "serve",
    "publish",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            close = None if ctx.resilient_parsing else difflib.get_close_matches(cmd_name, COMMANDS, n=1)
            if close:
                ctx.fail(f"No such command {cmd_name!r}. Did you mean {close[0]!r}?")
            return None
        command: click.Command = getattr(import_module(f"arbitre.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        gc.set_threshold(50_000)  # imports and builds make many objects and few cycles
        atexit.register(gc.freeze)  # nor are they worth collecting on the way out
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except ArbitreError as error:
            complain(*str(error).splitlines())
        except BrokenPipeError:
            raise
        except OSError as error:
            complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        except Exception as error:
            if not is_lack_of_memory(error):
                raise
            complain("there is not enough memory: close other programs, and try again")
        ctx.exit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="arbitre")
def main() -> None:
    """Search the rules of tabletop games, settle disputes, and publish a rules site."""
