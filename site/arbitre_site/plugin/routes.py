"""The live site's routes. docs/http.md describes each."""

import asyncio
import gzip
import json
import re
import zlib
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import parse_qsl

from datasette import Forbidden, Response
from datasette.utils import add_cors_headers, tilde_decode

from arbitre_kb.errors import ArbitreError
from arbitre_site import paths
from arbitre_site.live import Arguments, LiveSite, MissingError, UnavailableError
from arbitre_site.plugin.access import Access
from arbitre_site.rendering import Site, assets

View = Callable[[Any], Awaitable[Any]]

_MIN_COMPRESSED_BYTES = 1400
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json; charset=utf-8",
    ".png": "image/png",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}
_STATUSES = {MissingError: 404, UnavailableError: 503}
_STEP = re.compile("GAME|DOCUMENT|FILE")
# For an SVG that is opened by itself.
_NO_SCRIPTS = "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_READING = ("GET", "HEAD")

PAGES = (
    "/index.html",
    "/ask.html",
    "/games/GAME/",
    "/games/GAME/index.html",
    "/games/GAME/ask.html",
    "/games/GAME/rules/DOCUMENT.html",
    "/games/GAME/changes/DOCUMENT.html",
    "/games/GAME/pages/DOCUMENT.html",
    "/games/GAME/glossary.html",
    "/games/GAME/cards.html",
    "/games/GAME/map.html",
    "/games/GAME/qr.html",
    "/games/GAME/notes.js",
    "/games/GAME/data/FILE.js",
)
"""A name in capitals stands for one step of the path."""


def _arguments(request: Any) -> Arguments:
    return dict(parse_qsl(request.query_string, keep_blank_values=True))


def _fields(result: Any) -> dict[str, Any]:
    """`dataclasses.asdict` copies every value, which takes half as long as the search."""
    return {name: getattr(result, name) for name in result.__dataclass_fields__}


def _respond(request: Any, body: bytes, suffix: str, status: int = 200) -> Any:
    given = request.headers
    tag = f'W/"{len(body):x}-{zlib.crc32(body):x}"'
    headers = {
        "etag": tag,
        "cache-control": "no-cache",
        "vary": "Accept-Encoding",
        "x-content-type-options": "nosniff",
    }
    if status == 200 and given.get("if-none-match") == tag:
        return Response(b"", 304, headers, _TYPES[suffix])
    if len(body) >= _MIN_COMPRESSED_BYTES and suffix != ".png" and "gzip" in given.get("accept-encoding", ""):
        body, headers["content-encoding"] = gzip.compress(body, compresslevel=3, mtime=0), "gzip"
    return Response(body, status, headers | {"content-length": str(len(body))}, _TYPES[suffix])


class Routes:
    def __init__(self, datasette: Any, names: list[str]) -> None:
        self._datasette = datasette
        self._name = names[0]
        self._access = Access(datasette, self._name)
        self._assets = assets()
        self._desk = getattr(datasette, "arbitre_desk", None)
        self._live_sites: dict[Path, LiveSite] = {}
        # Beside other databases, the root and the not-found page stay Datasette's.
        self._alone = not datasette.databases.keys() - {self._name, "_internal", "_memory"}

    @property
    def _live(self) -> LiveSite:
        """On the file that this request may read: see `audience.py`."""
        database = self._datasette.databases[self._name]
        path = Path(database.path)
        if path not in self._live_sites:
            try:
                self._live_sites[path] = LiveSite(path, database.public.source)
            except ArbitreError as error:
                raise UnavailableError(str(error).replace(str(path), path.name)) from None
        return self._live_sites[path]

    @cached_property
    def _site(self) -> Site:
        urls, settings = self._datasette.urls, self._datasette.plugin_config("arbitre") or {}
        return Site(
            settings.get("lang", "fr"),
            root=str(urls.instance()),
            tables=str(urls.database(self._name)),
            desk=bool(self._desk),
        )

    def views(self) -> dict[str, View]:
        return {
            "/api/search": partial(self._api, LiveSite.search),
            "/api/ask": partial(self._api, LiveSite.ask),
            "/api/show": partial(self._api, LiveSite.show),
            "/games/GAME/pictures/FILE": self._picture,
            **dict.fromkeys(("/", *PAGES) if self._alone else PAGES, self._page),
        }

    def table(self) -> list[tuple[str, Any]]:
        def entry(path: str, view: View) -> tuple[str, Any]:
            async def answer(request: Any) -> Any:
                return await view(request)

            return _STEP.sub("[^/]+", path.replace(".", r"\.")) + "$", answer

        desk = []
        if self._desk:
            from arbitre_site.desk.routes import ASSETS, DeskRoutes

            self._assets |= {f"desk/assets/{file.name}": file for file in ASSETS.iterdir()}
            desk = DeskRoutes(self._datasette, self._desk, self._name, self._site).table()
        files = {f"/{path}": self._asset for path in self._assets}
        return desk + [entry(path, view) for path, view in (self.views() | files).items()]

    def _path(self, request: Any) -> str:
        """From the site's root, whether or not a proxy has removed the prefix."""
        return str(request.scope.get("route_path", request.path)).lstrip("/")

    def owns(self, request: Any) -> bool:
        """Whether an address that leads nowhere is the site's to answer."""
        first = self._path(request).partition("/")[0]
        routes = {"-", *(database.route for database in self._datasette.databases.values())}
        ours = self._alone or first in ("api", "games")
        return ours and tilde_decode(first.partition(".")[0]) not in routes and not first.endswith(".json")

    async def not_found(self, request: Any) -> Any:
        path = self._path(request)
        if path.startswith("api/"):
            return self._json(
                request, {"error": "no such route. Known routes: /api/search, /api/ask, /api/show"}, 404
            )
        try:
            await self._access.ensure(request.actor)
            if path.startswith("games/") and path.count("/") == 1:
                return Response.redirect(self._datasette.urls.path(f"{path}/index.html"))
            page = await self._in_thread(lambda: self._live.not_found(self._site, tilde_decode(path)))
        except (Forbidden, ArbitreError):
            return Response.text("Not found", status=404)
        return _respond(request, page.encode(), ".html", 404)

    async def _in_thread(self, work: Callable[[], Any]) -> Any:
        return await asyncio.to_thread(lambda: self._live.on_one_build(work))

    def _json(self, request: Any, content: object, status: int = 200) -> Any:
        body = json.dumps(content, ensure_ascii=False, default=_fields)
        response = _respond(request, body.encode(), ".json", status)
        if self._datasette.cors:
            add_cors_headers(response.headers)
        return response

    async def _api(self, verb: Callable[[LiveSite, Arguments], object], request: Any) -> Any:
        if request.method not in _READING:
            response = self._json(request, {"error": "Arbitre is read-only: use GET"}, 405)
            response.headers["allow"] = ", ".join(_READING)
            return response
        try:
            await self._access.ensure(request.actor)
            arguments = _arguments(request)
            if verb is LiveSite.search and self._live.is_quick(arguments):
                # Handing it to a thread would take longer than the search.
                return self._json(request, self._live.on_one_build(lambda: self._live.search(arguments)))
            return self._json(request, await self._in_thread(lambda: verb(self._live, arguments)))
        except Forbidden:
            return self._json(request, {"error": "you may not view this database"}, 403)
        except ArbitreError as error:
            return self._json(request, {"error": str(error)}, _STATUSES.get(type(error), 400))

    async def _page(self, request: Any) -> Any:
        if request.method not in _READING:
            return Response.text("Arbitre is read-only: use GET", 405, {"allow": ", ".join(_READING)})
        path = self._path(request)
        if not path or path.endswith("/"):
            path += paths.HOME
        site = replace(self._site, address=self._datasette.absolute_url(request, self._site.root))
        try:
            await self._access.ensure(request.actor)
            page = await self._in_thread(lambda: self._live.page(site, path, _arguments(request)))
        except MissingError:
            return await self.not_found(request)
        except ArbitreError as error:
            return Response.text(str(error), status=503)
        return await asyncio.to_thread(_respond, request, page.encode(), PurePosixPath(path).suffix)

    async def _picture(self, request: Any) -> Any:
        _, game, _, name = self._path(request).split("/")
        try:
            await self._access.ensure(request.actor)
            body = await self._in_thread(lambda: self._live.picture(game, name))
        except ArbitreError as error:
            return Response.text("Not found", status=_STATUSES.get(type(error), 404))
        # Its name comes from its content, so it never changes; but not everyone may be allowed to see it.
        headers = {
            "cache-control": "private, max-age=31536000, immutable",
            "content-length": str(len(body)),
            "content-security-policy": _NO_SCRIPTS,
            "x-content-type-options": "nosniff",
        }
        return Response(body, 200, headers, _TYPES[PurePosixPath(name).suffix])

    async def _asset(self, request: Any) -> Any:
        file = self._assets[self._path(request)]
        return _respond(request, file.read_bytes(), file.suffix)
