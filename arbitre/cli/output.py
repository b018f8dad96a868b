"""Printing to a terminal. Documents' text is shown as text: control codes in it are dropped."""

import json
import re
import shutil
import sys
import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import click

from arbitre_kb.model import Span

_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_MAX_COLUMNS = 100
# Stand-ins for the ends of a marked span while the text is wrapped; `clean` leaves none in a text.
_OPEN, _CLOSE = "\x01", "\x02"


def clean(text: str) -> str:
    return _CONTROL_CODES.sub(" ", text)


def say(text: str = "", **style: Any) -> None:
    click.secho(clean(text), **style)


def complain(*lines: str) -> None:
    for line in lines:
        prefix = "" if line.startswith(" ") else click.style("Error: ", fg="red")
        click.echo(prefix + clean(line), err=True)


def print_json(value: object) -> None:
    in_utf8 = "utf" in (sys.stdout.encoding or "").lower()
    click.echo(json.dumps(value, ensure_ascii=not in_utf8, indent=2, default=asdict))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quote(
    text: str,
    marks: Sequence[Span] = (),
    indent: int = 3,
    colour: str = "yellow",
    brackets: Sequence[str] = ("", ""),
) -> None:
    """Print wrapped text with its marks in colour or, off a terminal, between `brackets`."""
    text = clean(text)
    for start, end in sorted(marks, reverse=True):
        text = f"{text[:start]}{_OPEN}{text[start:end]}{_CLOSE}{text[end:]}"
    if sys.stdout.isatty():
        width = min(shutil.get_terminal_size().columns, _MAX_COLUMNS) - indent
        text = "\n".join(textwrap.fill(line, max(width, 20)) for line in text.split("\n"))
        brackets = click.style("", fg=colour, bold=True, reset=False), click.style("", reset=True)
    click.echo(textwrap.indent(text, " " * indent).replace(_OPEN, brackets[0]).replace(_CLOSE, brackets[1]))
