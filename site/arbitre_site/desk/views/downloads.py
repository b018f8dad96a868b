"""The static site and the corpus, each as a zip."""

import datetime
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from datasette.utils.asgi import asgi_send_file

from arbitre_kb.writer import Writer
from arbitre_site.desk.call import Call
from arbitre_site.publish import publish


class _Download:
    """A Datasette response, whose file is deleted once it is sent."""

    def __init__(self, call: Call, name: str, write: Callable[..., object]) -> None:
        self.headers: dict[str, str] = {}
        self._folder = TemporaryDirectory(dir=call.desk.transfers)
        self._path = Path(self._folder.name, f"{name}-{datetime.date.today()}.zip")
        try:
            call.desk.builder.run(partial(write, path=self._path))
        except BaseException:
            self._folder.cleanup()
            raise

    async def asgi_send(self, send: Any) -> None:
        with self._folder:
            await asgi_send_file(
                send, self._path, self._path.name, "application/zip", chunk_size=1 << 18, headers=self.headers
            )


def _zip_site(writer: Writer, path: Path, address: str | None, lang: str) -> None:
    folder = publish(writer.db, path.with_name("site"), address, lang=lang).folder
    shutil.make_archive(str(path.with_suffix("")), "zip", folder)


def _zip_corpus(writer: Writer, path: Path) -> None:
    writer.back_up(path)


def site(call: Call) -> Any:
    lang = call.datasette.plugin_config("arbitre")["lang"]
    return _Download(call, "site", partial(_zip_site, address=call.line("address") or None, lang=lang))


def backup(call: Call) -> Any:
    return _Download(call, "sauvegarde", _zip_corpus)
