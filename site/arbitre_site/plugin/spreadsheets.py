"""Keeps a rule that begins with = + - or @ from running as a formula in an exported CSV file."""

import re
from typing import Any

from datasette.utils import tilde_encode

from arbitre_site.plugin.reloading import App

_CELL = re.compile(rb'"[^"]*(?:""[^"]*)*"|[^,\r\n]+')
_FORMULA = re.compile(rb'"?(?:[\t\r]|\s*[=+\-@])')
_NUMBER = re.compile(rb"[+-]?\d+(?:\.\d+)?(?:e[+-]?\d+)?")
_DATABASE = re.compile(r"[^/.]*")


def as_text(rows: bytes) -> bytes:
    """Whole rows of CSV, with an apostrophe before each cell that a spreadsheet would evaluate."""

    def guard(match: re.Match[bytes]) -> bytes:
        cell = match[0]
        if not _FORMULA.match(cell) or _NUMBER.fullmatch(cell):
            return cell
        return b"\"'" + cell[1:] if cell.startswith(b'"') else b"'" + cell

    return _CELL.sub(guard, rows)


def guard_csv(app: App, datasette: Any, names: list[str]) -> App:
    routes = {tilde_encode(datasette.databases[name].route) for name in names}

    def is_export(scope: Any) -> bool:
        path = scope["path"].removeprefix(datasette.setting("base_url")).lstrip("/")
        return bool(path.endswith(".csv")) and _DATABASE.findall(path)[0] in routes

    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http" or not is_export(scope):
            return await app(scope, receive, send)
        is_csv = False

        # Datasette sends each row as one message.
        async def send_as_text(message: dict[str, Any]) -> None:
            nonlocal is_csv
            if message["type"] == "http.response.start":
                is_csv = (
                    dict(message["headers"])
                    .get(b"content-type", b"")
                    .startswith((b"text/csv", b"text/plain"))
                )
            elif is_csv:
                message = {**message, "body": as_text(message.get("body", b""))}
            await send(message)

        await app(scope, receive, send_as_text)

    return guarded
