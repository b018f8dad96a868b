"""Receiving files. Each waits in a folder of its own, outside the corpus, until it is whole and readable."""

import asyncio
import re
import unicodedata
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from datasette import Response

from arbitre_kb.errors import ArbitreError, RefusalError
from arbitre_kb.model import AUTHORITY, Document, Finding
from arbitre_kb.schema import select
from arbitre_kb.writer import Added
from arbitre_site import paths
from arbitre_site.desk import french
from arbitre_site.desk.call import Call, done

MAX_DOCUMENT_BYTES = 250_000_000
MAX_COVER_BYTES = 20_000_000
_MAX_SILENCE_SECONDS = 60
_MAX_STEM_BYTES = 120
_FORBIDDEN_IN_NAMES = re.compile(r'[\x00-\x1f\x7f\ud800-\udfff<>:"|?*\u202a-\u202e\u2066-\u2069]')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", re.IGNORECASE)


def safe_name(given: str) -> str:
    """A name that every system accepts, and that leads into no other folder."""
    last = re.split(r"[/\\]", unicodedata.normalize("NFC", given))[-1]
    name = Path(_FORBIDDEN_IN_NAMES.sub("-", last).strip(". ") or "document")
    stem = name.stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore")
    return f"{'document-' if _WINDOWS_DEVICE.match(stem) else ''}{stem}{name.suffix[:12]}"


async def chunks(request: Any, most_bytes: int, reason: str) -> AsyncIterator[bytes]:
    too_large = RefusalError(f"the request is over {most_bytes} bytes", reason)
    announced = request.headers.get("content-length", "")
    if announced.isdecimal() and int(announced) > most_bytes:
        raise too_large
    size, more = 0, True
    while more:
        try:
            message = await asyncio.wait_for(request.receive(), _MAX_SILENCE_SECONDS)
        except TimeoutError:
            break
        if message["type"] != "http.request":
            break
        body, more = message.get("body", b""), message.get("more_body", False)
        size += len(body)
        if size > most_bytes:
            raise too_large
        yield body
    if more or (announced.isdecimal() and size != int(announced)):
        raise RefusalError("the request was cut short", "cut_short")


async def _with_file(call: Call, most_bytes: int, use: Callable[[Call, Path], Any]) -> Any:
    try:
        with TemporaryDirectory(dir=call.desk.transfers) as folder:
            path = Path(folder, safe_name(call.required("name", 1000)))
            with path.open("xb") as file:
                async for chunk in chunks(call.request, most_bytes, "too_large"):
                    await asyncio.to_thread(file.write, chunk)
            return await asyncio.wrap_future(call.desk.builder.queue.submit(use, call, path))
    except OSError as error:
        raise ArbitreError(f"the file cannot be kept: {error.strerror}") from error


def form(call: Call) -> Any:
    with call.reading() as connection:
        documents = select(connection, Document, "superseded_by is null and kind not in ('ruling', 'house')")
    return call.page(
        "add",
        games=call.games(),
        documents=documents,
        chosen=call.line("game"),
        most=MAX_DOCUMENT_BYTES,
        only_examples=not call.desk.writer.corpus.is_dir(),
    )


async def progress(call: Call) -> Any:
    return Response.json(call.desk.builder.progress)


async def document(call: Call) -> Any:
    if call.line("kind") not in ("", *AUTHORITY):
        raise RefusalError("unknown kind", "bad_request")
    return await _with_file(call, MAX_DOCUMENT_BYTES, _add)


def _add(call: Call, path: Path) -> Any:
    added: Added = call.write(
        "add",
        path,
        game=call.line("game") or call.line("title") or None,
        kind=call.line("kind") or None,
        replaces=call.line("replaces") or None,
        private=bool(call.line("private")),
    )
    [file] = added.files
    with call.reading() as connection:
        documents = select(connection, Document, "game = ? and sha256 = ?", file.game, file.sha256)
        if not documents:
            return done(
                "Le fichier est copié, mais le jeu n’a pas pu être mis à jour.",
                game=file.game,
                links={"Voir pourquoi": call.url(f"games/{file.game}/review")},
            )
        read = documents[0]
        (rules,) = connection.execute("select count(*) from rules where document = ?", (read.id,)).fetchone()
        (title,) = connection.execute("select title from games where id = ?", (file.game,)).fetchone()
        findings = len(
            select(connection, Finding, "game = ? and path = ? and kind != 'withheld'", file.game, read.path)
        )
    links = {
        "Lire": f"{call.site.root}{paths.document(read.id)}",
        "Fiche du jeu": call.url(f"games/{file.game}/"),
    }
    if findings:
        links[f"{french.counted(findings, 'point')} à vérifier"] = call.url(f"games/{file.game}/review")
    kind = french.section("kinds")[read.kind].lower()
    message = f"Ajouté à « {title} » : « {read.title} » ({kind}, {french.counted(rules, 'passage')})."
    return done(
        message if file.is_new else f"Ce fichier était déjà dans « {title} ».", game=file.game, links=links
    )


async def cover(call: Call) -> Any:
    def use(call: Call, path: Path) -> Any:
        call.write("set_cover", call.game().id, path)
        return done("La couverture est changée.")

    return await _with_file(call, MAX_COVER_BYTES, use)
