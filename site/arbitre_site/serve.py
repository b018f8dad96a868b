"""`arbitre serve`: Datasette, with Arbitre as its plugin."""

import errno
import os
import re
import socket
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from arbitre_kb.database import connect
from arbitre_kb.errors import ArbitreError
from arbitre_site import wording

_PLAIN_PATH = re.compile(r"(?:/[\w~-][\w.~-]*)*/", re.ASCII)
_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def prefix(base_url: str) -> str:
    """`regles`, `/regles` and `https://club.example/regles/` all give `/regles/`."""
    path = (
        urlsplit(base_url).path.strip("/")
        if "://" in base_url and "[" not in base_url
        else base_url.strip("/")
    )
    path = f"/{path}/" if path else "/"
    if not _PLAIN_PATH.fullmatch(path):
        raise ArbitreError(
            f"--base-url {base_url!r}: use a path of plain letters, digits and hyphens, such as /regles/"
        )
    return path


def application(db: Path, base_url: str = "/", lang: str = "fr") -> Any:
    """The Datasette instance, read-only."""
    from arbitre_site.prefixed import PrefixedDatasette

    connect(db).close()
    wording.words(lang)
    return PrefixedDatasette(
        [str(db)],
        settings={
            "base_url": prefix(base_url),
            # Its pages must not outlast a rebuild in a browser's cache.
            "default_cache_ttl": 0,
            # The useful facets are set, and looking for others costs a query for each column.
            "suggest_facets": False,
        },
        metadata={"title": "Arbitre", "plugins": {"arbitre": {"lang": lang}}},
    )


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = min(socket.getaddrinfo(host, None, type=socket.SOCK_STREAM))
        return socket.create_server((str(address[0]), port), family=family, backlog=512)
    except (socket.gaierror, UnicodeError):
        raise ArbitreError(
            f"unknown host {host!r}. Use 127.0.0.1, or 0.0.0.0 for the local network."
        ) from None
    except OverflowError:
        raise ArbitreError(f"port {port} does not exist. Choose one up to 65535 with --port.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ArbitreError(
                f"port {port} is already in use on {host}. Choose another with --port."
            ) from None
        raise ArbitreError(f"cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}") from None


def serve(db: Path, host: str, port: int, base_url: str, lang: str) -> None:
    app = application(db, base_url, lang).app()
    # Only now: imported before datasette.app, this module is registered without its hook.
    import uvicorn
    from datasette import handle_exception

    # Where it finds rich, Datasette spends a second printing a traceback for every mistyped table name.
    handle_exception.rich = None
    with _listen(host, port) as listener:
        # Replies are written in two parts, and Nagle's algorithm would hold the second for 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        name = _EVERY_INTERFACE.get(host, host)
        address = (
            f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}{prefix(base_url)}"
        )
        print(f"Serving {db} at {address} (Ctrl-C stops it)", flush=True)
        if host in _EVERY_INTERFACE:
            print(f"On other devices, put this machine's network address in place of {name}.", flush=True)
        server = uvicorn.Server(
            uvicorn.Config(app, log_level="warning", lifespan="on", timeout_graceful_shutdown=2)
        )
        with suppress(KeyboardInterrupt):
            server.run(sockets=[listener])
