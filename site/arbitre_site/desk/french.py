"""Arbitre's messages are English sentences. The desk says the same in French, from `french.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from arbitre_kb.errors import ArbitreError, RefusalError
from arbitre_kb.model import Finding

_QUOTED = re.compile(r"« .+? »")


@cache
def section(name: str) -> dict[str, Any]:
    return dict(tomllib.loads(Path(__file__).with_name("french.toml").read_text(encoding="utf-8"))[name])


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number}\u00a0{one if number < 2 else many or one + 's'}"


def _cause(message: str) -> str | None:
    causes = section("causes").items()
    return next((french for english, french in causes if re.search(english, message, re.IGNORECASE)), None)


def refusal(error: ArbitreError) -> str | None:
    if isinstance(error, RefusalError) and error.reason in section("refusals"):
        return str(section("refusals")[error.reason])
    return _cause(str(error))


def finding(found: Finding) -> str | None:
    """None if its topic has no wording."""
    if wording := section("topics").get(found.topic):
        return str(wording).format(subject=found.subject, suggestion=found.suggestion)
    if (quoted := _QUOTED.search(found.message)) and (wording := section("quoting").get(found.kind)):
        return str(wording).format(subject=quoted[0])
    return _cause(found.message) if found.kind == "unreadable" else None
