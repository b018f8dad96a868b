"""The desk's routes, each with the permission that it needs. docs/desk.md describes them."""

import asyncio
import inspect
import json
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal
from urllib.parse import parse_qsl

from datasette import Response

from arbitre_kb.errors import ArbitreError, RefusalError
from arbitre_site.desk import french
from arbitre_site.desk.access import JUDGE, MANAGE
from arbitre_site.desk.call import Call
from arbitre_site.desk.state import Desk
from arbitre_site.desk.views import corrections, downloads, games, people, questions, rulings, uploads
from arbitre_site.plugin.audience import READ_PRIVATE
from arbitre_site.rendering import Site

ASSETS = Path(__file__).with_name("assets")
_MAX_FORM_BYTES = 2_000_000
_STATUSES = {
    "forbidden": 403,
    "signed_out": 403,
    "missing": 404,
    "method": 405,
    "too_large": 413,
    "crash": 500,
}
_PATH_STEP = re.compile(r"<(\w+)>")
_FOLDERS = re.compile(r"(?<![\w.])(?:[A-Za-z]:)?[/\\](?:[^/\\:\n]+[/\\])+")


@dataclass(frozen=True, slots=True)
class Route:
    method: Literal["GET", "POST"]
    path: str
    """Under `/desk/`. A `<name>` stands for one step."""
    permission: str | None
    view: Callable[[Call], Any]
    builds: bool = False
    """It waits for its turn at the process that builds."""


ROUTES = (
    Route("GET", "", None, people.home),
    Route("GET", "enter/<token>", None, people.enter),
    Route("GET", "session", None, people.session),
    Route("GET", "news", None, rulings.news),
    Route("GET", "rulings", None, rulings.listing),
    Route("POST", "sign-out", READ_PRIVATE, people.sign_out),
    Route("POST", "rulings/give", JUDGE, rulings.give),
    Route("POST", "rulings/edit", JUDGE, rulings.edit),
    Route("POST", "rulings/withdraw", JUDGE, rulings.withdraw),
    Route("POST", "rulings/close", JUDGE, rulings.close_event),
    Route("POST", "pin", JUDGE, rulings.pin),
    Route("GET", "invitations", MANAGE, people.invitations),
    Route("GET", "invitation/<id>", MANAGE, people.invitation),
    Route("POST", "invitations/make", MANAGE, people.invite),
    Route("POST", "invitations/revoke", MANAGE, people.revoke),
    Route("POST", "rename", MANAGE, people.rename),
    Route("GET", "progress", MANAGE, uploads.progress),
    Route("GET", "add", MANAGE, uploads.form),
    Route("POST", "upload", MANAGE, uploads.document),
    Route("POST", "club", MANAGE, games.name_club, builds=True),
    Route("GET", "games/<game>/", MANAGE, games.game),
    Route("POST", "games/<game>/describe", MANAGE, games.describe, builds=True),
    Route("POST", "games/<game>/cover", MANAGE, uploads.cover),
    Route("POST", "games/<game>/document", MANAGE, games.describe_document, builds=True),
    Route("POST", "games/<game>/undo", MANAGE, games.undo, builds=True),
    Route("POST", "games/<game>/remove", MANAGE, games.remove, builds=True),
    Route("GET", "games/<game>/review", MANAGE, corrections.review),
    Route("GET", "games/<game>/rule", MANAGE, corrections.rule),
    Route("GET", "games/<game>/entries", MANAGE, corrections.entries),
    Route("GET", "games/<game>/icons", MANAGE, corrections.icons),
    Route("POST", "games/<game>/correct/<what>", MANAGE, corrections.correct, builds=True),
    Route("GET", "games/<game>/questions", MANAGE, questions.page),
    Route("POST", "games/<game>/questions/paste", MANAGE, questions.paste, builds=True),
    Route("POST", "games/<game>/questions/ask", MANAGE, questions.ask_model, builds=True),
    Route("POST", "games/<game>/questions/allow", MANAGE, questions.allow, builds=True),
    Route("GET", "bin", MANAGE, games.bin),
    Route("POST", "bin/restore", MANAGE, games.restore, builds=True),
    Route("POST", "bin/delete", MANAGE, games.delete, builds=True),
    Route("GET", "site.zip", MANAGE, downloads.site, builds=True),
    Route("GET", "backup.zip", MANAGE, downloads.backup, builds=True),
)


async def _form(request: Any) -> dict[str, str]:
    """An upload's body is left for its view to read."""
    if not request.headers.get("content-type", "").startswith("application/json"):
        return {}
    body = bytearray()
    async for chunk in uploads.chunks(request, _MAX_FORM_BYTES, "too_long"):
        body += chunk
    try:
        return {name: value for name, value in json.loads(body).items() if isinstance(value, str)}
    except (ValueError, AttributeError, RecursionError):
        raise RefusalError("the form is not a JSON object", "bad_request") from None


def _refused(call: Call, route: Route, error: ArbitreError) -> Any:
    status = _STATUSES.get(error.reason, 400) if isinstance(error, RefusalError) else 400
    known = french.refusal(error)
    said = {
        "error": known or french.section("refusals")["other"],
        "detail": "" if known else _FOLDERS.sub("", str(error)),
    }
    return Response.json(said, status) if route.method == "POST" else call.page("refused", status, **said)


class DeskRoutes:
    def __init__(self, datasette: Any, desk: Desk, database: str, site: Site) -> None:
        self._datasette = datasette
        self._desk = desk
        self._database = database
        self._site = replace(site, lang="fr")

    def table(self) -> list[tuple[str, Any]]:
        def pattern(path: str) -> str:
            return "/desk/" + _PATH_STEP.sub(r"(?P<\1>[^/]+)", path.replace(".", r"\.")) + "$"

        return [(pattern(route.path), self._handler(route)) for route in ROUTES] + [
            ("/desk$", lambda: Response.redirect(f"{self._site.root}desk/"))
        ]

    def _handler(self, route: Route) -> Callable[[Any], Awaitable[Any]]:
        async def answer(request: Any) -> Any:
            db = Path(self._datasette.databases[self._database].path)
            call = Call(self._desk, self._datasette, request, self._site, db, {})
            try:
                await self._ensure_allowed(route, request)
                values = dict(parse_qsl(request.query_string)) | await _form(request) | request.url_vars
                response = await self._run(route, replace(call, values=values))
            except ArbitreError as error:
                response = _refused(call, route, error)
            response.headers |= {"cache-control": "private, no-store", "x-content-type-options": "nosniff"}
            return response

        return answer

    async def _ensure_allowed(self, route: Route, request: Any) -> None:
        if request.method != route.method:
            raise RefusalError(f"use {route.method}", "method")
        if route.permission and not await self._datasette.permission_allowed(request.actor, route.permission):
            raise RefusalError(route.permission, "forbidden" if request.actor else "signed_out")

    async def _run(self, route: Route, call: Call) -> Any:
        if inspect.iscoroutinefunction(route.view):
            return await route.view(call)
        threads = self._desk.builder.queue if route.builds else None
        return await asyncio.get_running_loop().run_in_executor(threads, route.view, call)
