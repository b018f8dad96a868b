"""A Datasette whose own links carry the base URL exactly once.

Datasette 0.65 builds some links from the request's path as it is, and others by prefixing that path.
One kind or the other is wrong, depending on whether a proxy has removed the prefix.
"""

from pathlib import Path
from typing import Any

from datasette.app import Datasette
from datasette.url_builder import Urls
from datasette.utils import PrefixedUrlString

from arbitre_site.plugin.reloading import App


class _Urls(Urls):  # type: ignore[misc]
    def path(self, path: str, format: str | None = None) -> Any:
        prefixed = path.startswith(self.ds.setting("base_url"))
        return super().path(PrefixedUrlString(path) if prefixed else path, format)


class PrefixedDatasette(Datasette):  # type: ignore[misc]
    def __init__(self, *arguments: Any, desk: object = None, **options: Any) -> None:
        if desk:
            self.arbitre_desk = desk  # first, since Datasette asks its plugins for their routes at once
        super().__init__(*arguments, **options)

    @property
    def urls(self) -> _Urls:
        return _Urls(self)

    def _connected_databases(self) -> list[dict[str, Any]]:
        """For `/-/databases`, without the machine's folders."""
        return [each | {"path": Path(each["path"] or "").name} for each in super()._connected_databases()]

    def _threads(self) -> dict[str, Any]:
        """For `/-/threads`, without the tasks, which name their source files."""
        return {key: value for key, value in super()._threads().items() if key != "tasks"}

    def app(self) -> App:
        app, prefix = super().app(), self.setting("base_url")

        async def with_prefix(scope: Any, receive: Any, send: Any) -> None:
            if scope["type"] == "http" and not scope["path"].startswith(prefix):
                bare = scope["path"] == prefix[:-1]
                path = prefix + ("" if bare else scope["path"][1:])
                raw_path = prefix.encode() + (b"" if bare else scope["raw_path"][1:])
                scope = {**scope, "path": path, "raw_path": raw_path}
            await app(scope, receive, send)

        return with_prefix
