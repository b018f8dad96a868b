"""From the model's reply to checked numbers. Nothing else of the reply is kept."""

import json
import re
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from arbitre_kb.llm.settings import ModelError
from arbitre_search.ask.lines import Place
from arbitre_search.ask.status import Status
from arbitre_search.hits import Excerpts
from arbitre_search.results import Role

_STATUSES: dict[str, Status] = {"sure": "found", "unsure": "uncertain", "silent": "not_found"}
_ROLES: dict[str, Role] = {"rule": "governs", "exception": "exception", "definition": "definition"}
_OBJECT_START = re.compile(r'\{\s*"')
_MAX_QUOTES = 4
_MAX_REPLY_CHARACTERS = 20_000


class Choice(NamedTuple):
    status: Status
    quotes: tuple[tuple[Place, Role], ...]


def _objects(reply: str) -> Iterator[Any]:
    """Models put code fences and chatter around their JSON."""
    reply = reply[-_MAX_REPLY_CHARACTERS:]
    for start in _OBJECT_START.finditer(reply):
        try:
            yield json.JSONDecoder().raw_decode(reply, start.start())[0]
        except (ValueError, RecursionError):
            continue


def _number(value: object) -> int:
    """0, which names nothing, for anything but a whole number."""
    return int(str(value)) if re.fullmatch(r"[0-9]{1,9}", str(value)) else 0


def _quote(given: object, excerpts: Excerpts, shown: Container[int]) -> tuple[Place, Role]:
    if isinstance(given, dict) and (passage := _number(given.get("passage")) - 1) in shown:
        lines, line = excerpts.record(passage).lines, _number(given.get("line"))
        if 0 < line <= len(lines):
            return Place(passage, lines[line - 1]), _ROLES.get(str(given.get("role")), "governs")
    raise ModelError("the model named a line that it was not given")


def read_choice(reply: str, excerpts: Excerpts, shown: Container[int]) -> Choice:
    verdicts = [each for each in _objects(reply) if str(each.get("verdict")) in _STATUSES]
    if not verdicts:
        raise ModelError("the model's reply is not in the form asked for")
    status, quotes = _STATUSES[verdicts[-1]["verdict"]], verdicts[-1].get("quotes")
    if status == "not_found":
        return Choice(status, ())
    if not isinstance(quotes, list) or not quotes:
        raise ModelError("the model named no line")
    return Choice(status, tuple(_quote(each, excerpts, shown) for each in quotes[:_MAX_QUOTES]))
