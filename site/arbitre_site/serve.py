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
from arbitre_kb.writer import Writer
from arbitre_site import wording
from arbitre_site.desk.state import Desk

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


def application(db: Path, base_url: str = "/", lang: str = "fr", desk: Desk | None = None) -> Any:
    """The Datasette instance. Without a desk, it is read-only and nobody signs in."""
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
        secret=desk and desk.invitations.secret,
        desk=desk,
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


def serve(db: Path, host: str, port: int, base_url: str, lang: str, writer: Writer | None = None) -> None:
    """With a `writer`, the server has a desk."""
    with _listen(host, port) as listener:
        # Only once the port is ours: opening a desk clears the uploads that another one may be receiving.
        desk = Desk(writer, host) if writer else None
        try:
            _run(application(db, base_url, lang, desk).app(), listener, db, host, base_url, desk)
        finally:
            if desk:
                desk.builder.close()


def _run(app: Any, listener: socket.socket, db: Path, host: str, base_url: str, desk: Desk | None) -> None:
    # Only now: imported before datasette.app, this module is registered without its hook.
    import uvicorn
    from datasette import handle_exception

    # Where it finds rich, Datasette spends a second printing a traceback for every mistyped table name.
    handle_exception.rich = None
    # Replies are written in two parts, and Nagle's algorithm would hold the second for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = _EVERY_INTERFACE.get(host, host)
    address = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}{prefix(base_url)}"
    print(f"Serving {db} at {address} (Ctrl-C stops it)", flush=True)
    if host in _EVERY_INTERFACE:
        print(f"On other devices, put this machine's network address in place of {name}.", flush=True)
    if desk:
        print("Bibliothécaire, ouvrez ce lien (il ne sert qu'une fois) :")
        print(f"{address}desk/enter/{desk.invitations.first_token}", flush=True)
        desk.build_later()
    server = uvicorn.Server(
        uvicorn.Config(app, log_level="warning", lifespan="on", timeout_graceful_shutdown=2)
    )
    with suppress(KeyboardInterrupt):
        server.run(sockets=[listener])
