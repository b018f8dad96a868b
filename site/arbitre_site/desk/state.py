"""What the desk keeps while the server runs."""

import shutil
import sys
import time
from operator import methodcaller
from pathlib import Path

from arbitre_kb.errors import ArbitreError
from arbitre_kb.writer import Writer
from arbitre_site.desk.builder import Builder
from arbitre_site.desk.invitations import Invitations
from arbitre_site.desk.news import Item, News


def _own_folder(writer: Writer) -> Path:
    """Hidden beside the database, but never in the corpus, which people share."""
    is_in_corpus = writer.db.resolve().is_relative_to(writer.corpus.resolve())
    return (writer.corpus.resolve() if is_in_corpus else writer.db).with_name(f".{writer.db.name}.desk")


class Desk:
    def __init__(self, writer: Writer, listening_on: str = "127.0.0.1") -> None:
        folder = _own_folder(writer)
        self.transfers = folder / "transfers"
        """Uploads and downloads under way. A server that was killed may have left some."""
        try:
            folder.mkdir(mode=0o700, exist_ok=True)
            folder.chmod(0o700)
            (folder / ".gitignore").write_text("*\n", encoding="utf-8")
            shutil.rmtree(self.transfers, ignore_errors=True)
            self.transfers.mkdir(exist_ok=True)
        except OSError as error:
            raise ArbitreError(f"{folder}: cannot be written: {error.strerror}") from error
        self.listening_on = listening_on
        self.invitations = Invitations(folder / "invitations.json")
        self.writer = writer.without_building()
        """For reading, and for a judge's writes, which must not wait behind the reading of a book."""
        self.builder = Builder(writer)
        self.news = News()
        self.last_edits: dict[str, str] = {}
        """By game: what its last edit was about, for the button that undoes it."""

    def build_later(self, game: str | None = None, news: Item | None = None) -> None:
        def build() -> None:
            try:
                self.builder.run(methodcaller("refresh_game", game) if game else methodcaller("refresh"))
            except ArbitreError as error:
                if not self.builder.is_closed:
                    print(error, file=sys.stderr)
            if news:
                news.built_at = time.monotonic()

        if news:
            self.news.add(news)
        self.builder.queue.submit(build)
