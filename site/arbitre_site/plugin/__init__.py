"""Arbitre as a Datasette plugin.

Every Datasette imports this module, so it imports the rest only once an Arbitre database is found.
It is a package so that Datasette does not take the site's `templates` folder for its own.
"""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast
from weakref import WeakKeyDictionary

import datasette as host

if TYPE_CHECKING:
    from arbitre_site.plugin.routes import Routes

Hook = TypeVar("Hook", bound=Callable[..., Any])

_hook = cast(Callable[[Hook], Hook], host.hookimpl)
_wrapping_hook = cast(Callable[[Hook], Hook], host.hookimpl(wrapper=True))
_found: WeakKeyDictionary[Any, list[str]] = WeakKeyDictionary()


def _is_arbitre(path: str | None) -> bool:
    from arbitre_kb.database import format_version
    from arbitre_kb.errors import ArbitreError

    try:
        return path is not None and format_version(Path(path)) is not None
    except ArbitreError:
        return False


def _databases(datasette: Any) -> list[str]:
    """The names of the Arbitre databases. The first one gets the site."""
    if datasette not in _found:
        _found[datasette] = [
            name for name, database in datasette.databases.items() if _is_arbitre(database.path)
        ]
    return _found[datasette]


def _routes(datasette: Any) -> "Routes":
    from arbitre_site.plugin.routes import Routes

    if not hasattr(datasette, "arbitre_routes"):
        datasette.arbitre_routes = Routes(datasette, _databases(datasette))
    return cast(Routes, datasette.arbitre_routes)


@_hook
def register_routes(datasette: Any) -> list[tuple[str, Any]]:
    return _routes(datasette).table() if _databases(datasette) else []


@_hook
def asgi_wrapper(datasette: Any) -> Callable[[Any], Any]:
    if not _databases(datasette):
        return lambda app: app
    from arbitre_site.plugin.reloading import with_reloading
    from arbitre_site.plugin.spreadsheets import guard_csv

    names = _databases(datasette)
    return lambda app: guard_csv(with_reloading(app, datasette, names), datasette, names)


@_hook
def actor_from_request(datasette: Any, request: Any) -> dict[str, str] | None:
    if not hasattr(datasette, "arbitre_desk"):
        return None
    from arbitre_site.desk.access import actor_of

    return actor_of(datasette, datasette.arbitre_desk.invitations, request)


@_hook
def permission_allowed(datasette: Any, actor: dict[str, Any] | None, action: str) -> bool | None:
    if not hasattr(datasette, "arbitre_desk"):
        return None
    from arbitre_site.desk.access import is_allowed

    return is_allowed(actor, action)


@_hook
def get_metadata(datasette: Any, key: str | None) -> dict[str, Any]:
    # Datasette asks for these keys at every permission check, and copies whatever it is given.
    if key in ("allow", "allow_sql", "tables", "plugins") or not _databases(datasette):
        return {}
    from arbitre_site.plugin.tables import description

    return {"databases": {name: description() for name in _databases(datasette)}}


@_hook
def canned_queries(datasette: Any, database: str) -> dict[str, Any]:
    if database not in _databases(datasette):
        return {}
    from arbitre_site.plugin.tables import queries

    return queries()


@_hook
def menu_links(datasette: Any) -> list[dict[str, str]]:
    return [{"href": datasette.urls.path("index.html"), "label": "Arbitre"}] if _databases(datasette) else []


@_wrapping_hook
def handle_exception(
    datasette: Any, request: Any, exception: Exception
) -> Generator[None, list[Any], list[Any]]:
    handlers = yield
    if isinstance(exception, host.NotFound) and _databases(datasette) and _routes(datasette).owns(request):
        # In place of Datasette's handler, which would also print a traceback.
        return [lambda: _routes(datasette).not_found(request)]
    return handlers
